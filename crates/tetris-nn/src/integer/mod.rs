//! A network in whole numbers, after the efficiently updatable networks (NNUE) that Yu Nasu made for
//! shogi.
//!
//! Every sum wraps round on overflow. Wrapping additions can be made in any order, so each CPU may
//! add in the order that suits it, and all give the same bits.

mod cpu;
mod examples;
mod fitter;
mod moments;
mod network;
mod pass;
mod shape;
mod vector;

pub use examples::Examples;
pub use fitter::Fitter;
pub use network::{Accumulator, IntegerNetwork};
pub use pass::Change;
pub use shape::IntegerShapeError;
