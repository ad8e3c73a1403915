//! What every game needs to rate positions by a network, and to teach that network by search.
//!
//! A game works out the inputs of many positions at once, in an [`InputTable`]. To teach the network,
//! it runs a beam search of the size that a [`Course`] asks for, and notes each move in a [`Tree`]. The
//! tree then labels each position by the lines that the search found below it, and the labelled
//! positions are the [`Lessons`] that `tetris-train` fits the network to.
//!
//! This crate serves the other Tetris crates, and may change with them.

pub mod boards;
mod course;
mod lessons;
mod table;
mod tree;

pub use course::Course;
pub use lessons::{Lessons, Sheet};
pub use table::{Group, InputTable};
pub use tree::{NodeId, Tree};
