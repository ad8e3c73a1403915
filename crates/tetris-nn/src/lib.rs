//! Small neural networks over sparse inputs, which give the same results on every CPU.
//!
//! An [`IntegerNetwork`] is the fast kind, for rating the positions of a search. A [`Fitter`] trains it.
//!
//! A [`Network`] has floats, any number of outputs, and inputs other than 0 and 1. [`Adam`] trains it.
//! All its sums have a fixed order and nothing is fused. Its loops are plain Rust over sixteen units
//! at a time, and always inlined: they vectorise for whatever instructions their caller is compiled
//! with.
//!
//! ```
//! use tetris_nn::{Input, Network, Scratch};
//!
//! // Two inputs and no hidden layer: two weights, then the bias.
//! let network = Network::new(&[2, 1])?.with_parameters([3.0, 5.0, 1.0]);
//! let mut output = [0.0];
//! network.forward(Input::ones(&[1]), &mut Scratch::new(), &mut output);
//! assert_eq!(output, [6.0]);
//! # Ok::<(), tetris_nn::ShapeError>(())
//! ```

mod adam;
mod backward;
mod forward;
mod input;
mod integer;
mod lane;
mod many;
mod network;
mod rows;

pub use adam::{Adam, AdamPart};
pub use forward::Scratch;
pub use input::Input;
pub use integer::{Accumulator, Change, Examples, Fitter, IntegerNetwork, IntegerShapeError};
pub use lane::Lane;
pub use network::{Network, ShapeError};
pub use tetris_cpu::Kernel;
