//! Tetris board features, and the vector kernel that scores weighted sums of them.
//!
//! ```
//! use tetris_core::{Board, Piece, View};
//! use tetris_features::{Feature, Kernel, Scorer, Weights};
//!
//! let weights = Weights::new([(Feature::Holes, -4.0), (Feature::LandingHeight, -1.0)])?;
//! let scorer = Scorer::new(&weights, Kernel::fastest());
//! let mut best = [None];
//! scorer.best(&[View::new(&Board::default(), Piece::I)], &mut best);
//! assert_eq!(best[0].unwrap().placement().shape().height(), 1);
//! # Ok::<(), tetris_features::WeightsError>(())
//! ```

mod batch;
mod block;
mod bound;
mod choice;
mod column;
mod cpu;
mod feature;
mod formula;
mod lanes;
mod layout;
mod measure;
mod plan;
mod rated;
mod rivals;
mod scorer;
mod shortlist;
mod terms;
pub mod unstable;
mod value;
mod weights;

pub use block::{BlockScorer, OwnFeature};
pub use choice::Choice;
pub use feature::Feature;
pub use formula::{Formula, FormulaError, FormulaErrorKind};
pub use rated::Rated;
pub use scorer::Scorer;
pub use tetris_cpu::{Kernel, KernelError};
pub use weights::{Weights, WeightsError};
