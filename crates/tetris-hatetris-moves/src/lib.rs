//! HATETRIS's move generator: where each piece can lock, and which the enemy deals, in many wells at
//! once.
//!
//! This crate serves the other Tetris crates, and may change with them. Only [`Well`], which
//! `tetris-hatetris` re-exports, is stable.
//!
//! ```
//! use tetris_core::Piece;
//! use tetris_cpu::Kernel;
//! use tetris_hatetris_moves::{MoveGenerator, Well};
//!
//! let mut generator = MoveGenerator::new(Kernel::fastest());
//! generator.generate(&[Well::default()]);
//! assert_eq!(generator.worst_piece(0), Piece::S);
//! let mut children = Vec::new();
//! generator.each_child(0, Piece::S, |well| children.push(well));
//! assert_eq!(children.len(), 17);
//! ```

mod flood;
mod generator;
mod locks;
mod shapes;
mod stacks;
mod well;

pub use flood::{LANES, Rows, height_of};
pub use generator::MoveGenerator;
pub use shapes::Shape;
pub use well::{Well, with_cells};
