//! Ask-and-tell optimisers for any problem whose solutions are lists of numbers.
//!
//! Higher fitness is better. NaN counts as the worst fitness there is. A seed gives the same run
//! on every platform, bit for bit, also across a [`State`] saved and restored.
//!
//! ```
//! use tetris_evo::{Cma, Optimizer};
//!
//! let mut cma = Cma::new(vec![0.0; 3], 1.0, 12, 7)?;
//! for _ in 0..100 {
//!     let distance = |genome: &Vec<f64>| genome.iter().map(|x| (x - 2.0).powi(2)).sum::<f64>();
//!     let fitness: Vec<f64> = cma.ask().iter().map(|genome| -distance(genome)).collect();
//!     cma.tell(&fitness)?;
//! }
//! assert!((cma.centre().unwrap()[0] - 2.0).abs() < 1e-4);
//! # Ok::<(), tetris_evo::EvoError>(())
//! ```

mod checks;
mod cma;
mod cooperative;
mod cross_entropy;
mod error;
mod genetic;
mod optimizer;
mod sampler;
mod selection;
mod spsa;
mod strategy;
mod variation;

pub use cma::Cma;
pub use cooperative::Cooperative;
pub use cross_entropy::CrossEntropy;
pub use error::EvoError;
pub use genetic::Genetic;
pub use optimizer::{Optimizer, State};
pub use selection::{Selection, ranking};
pub use spsa::Spsa;
pub use strategy::Strategy;
pub use variation::Mutation;
