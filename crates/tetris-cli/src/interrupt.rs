//! Ctrl-C, and the other signals that ask us to end, during work that saves as it goes.

use std::{
    io,
    sync::{Arc, atomic::AtomicBool},
    thread,
    time::Duration,
};

use signal_hook::{consts::TERM_SIGNALS, flag};
use tetris_sim::Monitor;

/// A monitor that is stopped by a first Ctrl-C, by a request to terminate, or by the closing of the
/// terminal. Once it is stopped, another Ctrl-C ends the program at once.
pub(crate) fn monitor() -> io::Result<Monitor> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for &signal in TERM_SIGNALS {
        flag::register_conditional_default(signal, interrupted.clone())?;
        flag::register(signal, interrupted.clone())?;
    }
    // A closing terminal often sends its signal twice, so a second one must not cut the saving short.
    #[cfg(target_os = "linux")]
    if !is_under_nohup()? {
        flag::register(signal_hook::consts::SIGHUP, interrupted.clone())?;
    }
    Ok(Monitor::stopped_by(interrupted))
}

/// Whether we were started with SIGHUP ignored, in which case work must outlive its terminal.
#[cfg(target_os = "linux")]
fn is_under_nohup() -> io::Result<bool> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let ignored = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = ignored.and_then(|bits| u128::from_str_radix(bits.trim(), 16).ok());
    Ok(ignored.is_some_and(|bits| bits & (1 << (signal_hook::consts::SIGHUP - 1)) != 0))
}

/// Ends the program with the error `message` if it is still running a few seconds after `monitor` was
/// stopped. This is for work with nothing left to save, in which one of our bots may be deep in a move.
pub(crate) fn exit_soon_after(monitor: &Monitor, message: &'static str) -> io::Result<()> {
    /// Outside bots have ended by then, since each gets two seconds to quit.
    const WAIT: Duration = Duration::from_secs(5);
    let monitor = monitor.clone();
    let watch = move || {
        while !monitor.is_stopped() {
            thread::sleep(Duration::from_millis(100));
        }
        thread::sleep(WAIT);
        // The terminal may be gone, and there is nowhere else to report to.
        io::Write::write_all(&mut io::stderr(), format!("error: {message}\n").as_bytes()).ok();
        std::process::exit(1);
    };
    thread::Builder::new().spawn(watch).map(drop)
}
