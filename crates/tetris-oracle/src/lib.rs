//! A slow cell-by-cell Tetris that the tests and benchmarks hold the real one against.
//!
//! It is written straight from the rules and depends on no other crate of the workspace, so that
//! it cannot share a fault with them. It is not part of the product.

mod features;
mod grid;
pub mod hatetris;
pub mod modern;
pub mod sites;
mod strategies;

pub use features::{feature, list};
pub use grid::{Cells, Grid, Move, Refusal, orientations};
pub use strategies::{config, grids};
