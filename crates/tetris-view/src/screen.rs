//! What every screen does, with or without a terminal.

use std::{ops::ControlFlow, time::Duration};

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Position, Size},
    widgets::{Paragraph, Wrap},
};

/// What the user did.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Key(KeyCode),
    Click(Position),
    Drag(Position),
    /// Lines scrolled down.
    Scroll(isize),
}

pub(crate) trait Screen {
    /// Whether the terminal is asked to tell when keys go up. Only some can.
    const WANTS_RELEASES: bool = false;

    /// The smallest window that it can be drawn in.
    fn least_size(&self) -> Size;

    fn draw(&mut self, frame: &mut Frame<'_>);

    /// `Break` quits.
    fn handle(&mut self, input: Input) -> ControlFlow<()>;

    /// A key has gone up.
    fn release(&mut self, _key: KeyCode) {}

    /// The window was left, so keys may go up unseen.
    fn release_all(&mut self) {}

    /// How soon it wants to [`Screen::advance`]; `None` while nothing moves.
    fn pace(&self) -> Option<Duration>;

    fn advance(&mut self, elapsed: Duration);
}

/// Draws `screen`, or says that the window is too small. Returns whether it fitted.
pub(crate) fn draw(screen: &mut impl Screen, frame: &mut Frame<'_>) -> bool {
    let area = frame.area();
    let least = screen.least_size();
    let fits = area.width >= least.width && area.height >= least.height;
    if fits {
        screen.draw(frame);
    } else {
        let message = format!(
            "This window is too small: it is {}, and this screen needs {least}. q quits.",
            area.as_size()
        );
        frame.render_widget(Paragraph::new(message).wrap(Wrap { trim: true }), area);
    }
    fits
}
