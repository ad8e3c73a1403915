//! NES Tetris: the NTSC A-type game, exact to the frame.
//!
//! | To | Use |
//! |---|---|
//! | step a game with the buttons that are held | [`Game`], or [`Console`] from power-on |
//! | list the placements that a person's hands can reach | [`Generator`] |
//! | have a bot of your own play | [`Player`] and [`Pilot`] |
//! | read or write an emulator's movie | [`Movie`] |
//! | read a game that NestrisChamps has recorded | [`Capture`] |
//!
//! ```
//! use tetris_nes::{Buttons, Game, Randomiser, Rules};
//!
//! let mut game = Game::new(Rules::new(18), Randomiser::gym(0x123456));
//! while !game.is_over() {
//!     game.step(Buttons::NONE);
//! }
//! assert_eq!((game.pieces(), game.score()), (11, 0));
//! ```
//!
//! The timing was measured by negative-seven, whose meta_nestris this agrees with on every frame. The
//! model of a person's hands is that of Adrien Wu's BetaTetris, so that scores can be compared.

mod buttons;
mod capture;
mod console;
mod field;
mod game;
mod generator;
mod hands;
mod movie;
mod pilot;
mod placement;
mod randomiser;
mod record;
mod rules;
mod storage;

pub use buttons::Buttons;
pub use capture::{Capture, CaptureError};
pub use console::{BType, Console};
pub use field::Field;
pub use game::{Game, Phase};
pub use generator::{Adjustable, Aim, Generator, Inputs, Moves, Situation};
pub use hands::{Hands, Taps};
pub use movie::{Movie, MovieError};
pub use pilot::{Pilot, Player};
pub use placement::Placement;
pub use randomiser::{Randomiser, odds};
pub use record::{Recorded, Turn};
pub use rules::{Gravity, Progress, Rules};
#[doc(no_inline)]
pub use tetris_core::{Cell, Piece};

/// The frames that an NTSC console shows in a second.
pub const FRAMES_PER_SECOND: f64 = 60.0988;
