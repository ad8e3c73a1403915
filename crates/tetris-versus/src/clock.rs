//! The clocks that bots are timed by.

use std::{
    io,
    sync::{Arc, Mutex},
    thread,
    time::{Duration, Instant},
};

/// How often the clock's own thread reads it.
const BEAT: Duration = Duration::from_millis(20);
/// If nobody could read the clock for this long, this process was not running.
const LONGEST_GAP: Duration = Duration::from_millis(120);

/// The time by the wall, less the stretches in which this process was suspended or starved. A bot
/// must not lose because someone pressed Ctrl-Z while it was thinking.
#[derive(Clone)]
pub(crate) struct Clock(Arc<Mutex<Reading>>);

struct Reading {
    taken: Instant,
    time: Duration,
}

impl Clock {
    /// Starts a clock, with a thread that ends when the last clone is dropped.
    pub(crate) fn start() -> io::Result<Self> {
        let reading = Arc::new(Mutex::new(Reading { taken: Instant::now(), time: Duration::ZERO }));
        let weak = Arc::downgrade(&reading);
        thread::Builder::new().spawn(move || {
            while let Some(reading) = weak.upgrade() {
                Self(reading).now();
                thread::sleep(BEAT);
            }
        })?;
        Ok(Self(reading))
    }

    /// The time since it started.
    pub(crate) fn now(&self) -> Duration {
        let mut reading = self.0.lock().expect("nothing panics while holding the lock");
        let now = Instant::now();
        let gap = now - reading.taken;
        reading.taken = now;
        if gap <= LONGEST_GAP {
            reading.time += gap;
        }
        reading.time
    }
}

/// The CPU time of this thread. Only Unix tells.
pub(crate) fn own_cpu_time() -> Option<Duration> {
    #[cfg(unix)]
    return nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok().map(Duration::from);
    #[cfg(not(unix))]
    None
}
