//! HATETRIS, by qntm: the Tetris that always deals the worst piece. Nothing in it is random, so a
//! score is proved by a replay. `docs/hatetris.md` has the rules.
//!
//! ```
//! use tetris_hatetris::{Enemy, Game, Key, Piece, Replay};
//!
//! let mut game = Game::new(Enemy::Hatetris);
//! assert_eq!(game.piece(), Piece::S);
//! while !game.is_over() {
//!     game.press(Key::Down);
//! }
//! let replay: Replay = game.replay().base2048().parse()?;
//! assert_eq!(replay.play(Enemy::Hatetris).pieces(), game.pieces());
//! # Ok::<(), tetris_hatetris::ReplayError>(())
//! ```

mod falling;
mod game;
mod replay;
mod survey;

pub use falling::Key;
pub use game::{Enemy, Game};
pub use replay::{Replay, ReplayError};
#[expect(deprecated, reason = "it keeps its released path")]
pub use survey::Survey;
#[doc(inline)]
pub use tetris_hatetris_moves::Well;
#[doc(no_inline)]
pub use {tetris_core::Piece, tetris_cpu::Kernel};
