//! Keys and the mouse, read on a thread of their own.
//!
//! Once a terminal has closed, crossterm's `poll` never returns. On another thread it cannot keep
//! a screen from ending.

use std::{
    io::{self, IsTerminal, stdin},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    time::Duration,
};

use ratatui::{
    crossterm::event::{self, KeyCode, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind},
    layout::Position,
};

use crate::screen::Input;

/// How soon the thread notices that it should end.
const POLL: Duration = Duration::from_millis(100);

pub(crate) enum Event {
    Input(Input),
    Release(KeyCode),
    FocusLost,
    Resize,
    /// Ctrl-C.
    Interrupt,
}

pub(crate) struct Events {
    received: Receiver<io::Result<Event>>,
    done: Arc<AtomicBool>,
}

impl Events {
    pub(crate) fn start() -> Self {
        let (sender, received) = mpsc::channel();
        let done = Arc::new(AtomicBool::new(false));
        let events = Self { received, done: done.clone() };
        std::thread::spawn(move || {
            forward(&sender, &done).or_else(|error| sender.send(Err(error)))
        });
        events
    }

    /// The next event, if one comes within `wait`.
    pub(crate) fn next(&self, wait: Duration) -> io::Result<Option<Event>> {
        self.received.recv_timeout(wait).ok().transpose()
    }
}

/// Waits for the thread, which would otherwise take keys that are meant for whatever comes next.
impl Drop for Events {
    fn drop(&mut self) {
        self.done.store(true, Relaxed);
        while stdin().is_terminal()
            && !matches!(self.received.recv_timeout(POLL), Err(RecvTimeoutError::Disconnected))
        {
        }
    }
}

fn forward(sender: &Sender<io::Result<Event>>, done: &AtomicBool) -> io::Result<()> {
    while !done.load(Relaxed) {
        if event::poll(POLL)?
            && let Some(event) = translated(&event::read()?)
        {
            // Nobody listens only once `done` is set.
            sender.send(Ok(event)).ok();
        }
    }
    Ok(())
}

fn translated(event: &event::Event) -> Option<Event> {
    match *event {
        event::Event::Key(key) if key.kind == KeyEventKind::Release => {
            Some(Event::Release(key.code))
        }
        event::Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            (key.code == KeyCode::Char('c')).then_some(Event::Interrupt)
        }
        event::Event::Key(key) => Some(Event::Input(Input::Key(key.code))),
        event::Event::FocusLost => Some(Event::FocusLost),
        event::Event::Mouse(mouse) => mouse_input(mouse).map(Event::Input),
        event::Event::Resize(..) => Some(Event::Resize),
        _ => None,
    }
}

fn mouse_input(mouse: event::MouseEvent) -> Option<Input> {
    let at = Position::new(mouse.column, mouse.row);
    match mouse.kind {
        MouseEventKind::Down(MouseButton::Left) => Some(Input::Click(at)),
        MouseEventKind::Drag(MouseButton::Left) => Some(Input::Drag(at)),
        MouseEventKind::ScrollDown => Some(Input::Scroll(1)),
        MouseEventKind::ScrollUp => Some(Input::Scroll(-1)),
        _ => None,
    }
}
