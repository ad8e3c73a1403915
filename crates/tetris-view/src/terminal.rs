//! Taking over the terminal, running a screen on it, and giving it back.

use std::{
    io::{IsTerminal, stdin, stdout},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use ratatui::{
    DefaultTerminal,
    crossterm::{event, execute},
};
use signal_hook::consts::TERM_SIGNALS;

use crate::{
    ViewError,
    error::Result,
    events::{Event, Events},
    screen::{Screen, draw},
    widgets,
};

/// How often an idle screen wakes, only to look for signals and for a terminal that has gone.
const IDLE: Duration = Duration::from_millis(200);

#[cfg(unix)]
const HANG_UP: &[i32] = &[signal_hook::consts::SIGHUP];
#[cfg(not(unix))]
const HANG_UP: &[i32] = &[];

fn restore() {
    // If the terminal is gone, there is nothing left to restore.
    execute!(
        stdout(),
        event::DisableMouseCapture,
        event::DisableFocusChange,
        ratatui::crossterm::cursor::Show
    )
    .ok();
    ratatui::try_restore().ok();
}

/// Has the terminal tell when keys go up, by kitty's keyboard protocol, for as long as this lives. A
/// terminal that lacks the protocol passes over the request.
struct Releases;

impl Releases {
    fn ask() -> Self {
        let flags = event::KeyboardEnhancementFlags::DISAMBIGUATE_ESCAPE_CODES
            | event::KeyboardEnhancementFlags::REPORT_EVENT_TYPES;
        // Windows refuses the request, and tells of releases without it.
        execute!(stdout(), event::EnableFocusChange, event::PushKeyboardEnhancementFlags(flags))
            .ok();
        Self
    }
}

impl Drop for Releases {
    fn drop(&mut self) {
        execute!(stdout(), event::PopKeyboardEnhancementFlags).ok();
    }
}

struct Restore;

impl Drop for Restore {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            restore();
        }
    }
}

/// Runs `screen` until it quits, or until Ctrl-C, a signal to terminate or the terminal closes.
pub(crate) fn show(screen: &mut impl Screen) -> Result<()> {
    if !stdin().is_terminal() || !stdout().is_terminal() {
        return Err(ViewError::NoTerminal);
    }
    let signalled = Arc::new(AtomicBool::new(false));
    let signals = TERM_SIGNALS.iter().chain(HANG_UP);
    let hooks: Vec<_> = signals
        .map(|&signal| signal_hook::flag::register(signal, signalled.clone()))
        .collect::<std::io::Result<_>>()?;
    // The hook runs before the panic's message is printed, so that the message stays visible.
    let earlier = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        restore();
        earlier(panic);
    }));
    let result = run(screen, &signalled);
    for hook in hooks {
        signal_hook::low_level::unregister(hook);
    }
    if stdin().is_terminal() { result } else { Ok(()) }
}

fn run(screen: &mut impl Screen, signalled: &AtomicBool) -> Result<()> {
    let _restore = Restore;
    let mut terminal = ratatui::try_init()?;
    let result = run_on(&mut terminal, screen, signalled);
    if terminal.show_cursor().is_err() {
        // Dropping it would report the same failure on the same terminal, and panic.
        std::mem::forget(terminal);
    }
    result
}

fn run_on<S: Screen>(
    terminal: &mut DefaultTerminal,
    screen: &mut S,
    signalled: &AtomicBool,
) -> Result<()> {
    execute!(stdout(), event::EnableMouseCapture)?;
    let _releases = S::WANTS_RELEASES.then(Releases::ask);
    let events = Events::start();
    let mut last = Instant::now();
    let mut stale = true;
    let mut fits = true;
    while !signalled.load(Ordering::Relaxed) && stdin().is_terminal() {
        if std::mem::take(&mut stale) {
            terminal.draw(|frame| {
                fits = draw(screen, frame);
                widgets::obey_no_color(frame.buffer_mut());
            })?;
        }
        let pace = screen.pace().filter(|_| fits);
        let mut wait = pace.map_or(IDLE, |pace| pace.saturating_sub(last.elapsed()).min(IDLE));
        while let Some(event) = events.next(std::mem::take(&mut wait))? {
            stale = true;
            match event {
                Event::Interrupt => return Ok(()),
                Event::Input(input) if screen.handle(input).is_break() => return Ok(()),
                Event::Release(key) => screen.release(key),
                Event::FocusLost => screen.release_all(),
                Event::Input(_) | Event::Resize => {}
            }
        }
        let elapsed = last.elapsed();
        if pace.is_none_or(|pace| elapsed >= pace) {
            last = Instant::now();
        }
        if pace.is_some_and(|pace| elapsed >= pace) {
            screen.advance(elapsed);
            stale = true;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::ops::ControlFlow;

    use ratatui::{Frame, crossterm::terminal::is_raw_mode_enabled, layout::Size};

    use super::*;
    use crate::screen::Input;

    struct Broken;

    impl Screen for Broken {
        fn least_size(&self) -> Size {
            Size::ZERO
        }

        fn draw(&mut self, _: &mut Frame<'_>) {
            assert!(!is_raw_mode_enabled().unwrap(), "a fault while the screen is up");
        }

        fn handle(&mut self, _: Input) -> ControlFlow<()> {
            ControlFlow::Break(())
        }

        fn pace(&self) -> Option<Duration> {
            None
        }

        fn advance(&mut self, _: Duration) {}
    }

    #[test]
    #[ignore = "needs a terminal: cargo test -p tetris-view -- --ignored"]
    fn a_panic_gives_the_terminal_back() {
        assert!(std::panic::catch_unwind(|| show(&mut Broken).is_ok()).is_err());
        assert!(!is_raw_mode_enabled().unwrap());
    }
}
