//! Terminal screens and HTML reports for playing, watching and steering Tetris players.
//!
//! Each screen takes over the terminal until the user quits, and always gives it back as it was.

mod error;
mod events;
mod keyboard;
mod lab;
mod play;
mod replay;
mod report;
mod screen;
mod terminal;
mod watch;
mod widgets;

#[cfg(test)]
mod tests;

pub use error::ViewError;
pub use lab::Lab;
pub use play::Play;
pub use replay::Replay;
pub use report::{Report, report, write_review};
pub use watch::Watch;
