//! Tetris pieces, a bitboard with undo, the rules, and the traits that players implement.
//!
//! `x` counts from the left wall and `y` from the floor, both from 0.
//!
//! ```
//! use tetris_core::{Board, Piece, Placement, Size};
//!
//! let mut board = Board::parse(Size::new(6, 8)?, "##....")?;
//! let flat = Piece::I.shape().turned();
//! let landing = board.play(Placement::new(flat, 2))?;
//! assert_eq!(landing.lines(), 1);
//! assert_eq!(board.cells(), 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The `serde` feature
//!
//! It gives the data types these forms, shown as JSON. What is read passes the same checks as what
//! is constructed.
//!
//! | Type | Form |
//! |---|---|
//! | [`Piece`] | `"T"` |
//! | [`Shape`] | `{"piece": "T", "orientation": 1}` |
//! | [`Placement`] | `{"piece": "T", "orientation": 1, "x": 3}` |
//! | [`Size`] | `"10x20"` |
//! | [`TopOut`] | `"before-clear"` |
//! | [`Rules`] | `{"size": "10x20", "top_out": "before-clear"}` |
//! | [`Board`] | `{"rules": …, "rows": ["#...", "##.#"]}`, from the highest filled row down |
//! | [`Key`] | `"left"`, `"right"`, `"rotate"`, `"down"`, `"drop"` or `"wait"` |
//! | [`Gravity`] | `4`, the ticks for a row |

mod agent;
mod board;
mod cell;
mod column;
mod controller;
mod drawing;
mod falling;
mod fumen;
mod piece;
mod placement;
mod player;
mod position;
mod position_error;
mod rules;
#[cfg(feature = "serde")]
mod serialise;
mod shape;
mod source;
mod stream;
mod term;
mod undo;
mod view;

pub use agent::Agent;
pub use board::{Board, Inconsistency, PlaceError, Placed};
pub use cell::Cell;
pub use controller::{Controller, Keyboard};
pub use falling::{Falling, Gravity, Key};
pub use fumen::{Fumen, FumenPage, FumenWriter, QueueAndHold};
pub use piece::{Piece, UnknownPiece};
pub use placement::{Landing, Placement};
pub use player::Player;
pub use position_error::{PositionError, PositionErrorKind};
pub use rules::{Rules, RulesError, Size, TopOut};
pub use shape::Shape;
pub use source::PieceSource;
pub use stream::Stream;
pub use term::Term;
pub use undo::UndoBoard;
pub use view::View;

/// The former name of [`QueueAndHold`].
#[deprecated(note = "use `QueueAndHold`")]
pub type Quiz = QueueAndHold;
