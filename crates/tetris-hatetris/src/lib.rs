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
mod shapes;
mod survey;
mod well;

pub use falling::Key;
pub use game::{Enemy, Game};
pub use replay::{Replay, ReplayError};
pub use survey::Survey;
pub use well::Well;
#[doc(no_inline)]
pub use {tetris_core::Piece, tetris_cpu::Kernel};
