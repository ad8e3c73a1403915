//! Training Tetris players: recipes, fitness, learners, run folders and checkpoints.
//!
//! ```
//! use std::ops::ControlFlow;
//! use tetris_train::{Recipe, Trainer};
//!
//! let recipe = Recipe::find("genetic")?.with([("generations", "2"), ("population", "20")])?;
//! let folder = tempfile::tempdir()?;
//! let run = Trainer::start(recipe, Some(folder.path()))?.train(|_| ControlFlow::Continue(()))?;
//! assert_eq!(run.history().len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod design;
mod error;
mod evolve;
mod learn;
mod measure;
mod method;
mod published;
mod recipe;
mod run;
mod setup;
mod shaping;
mod trainer;
mod workforce;

pub use error::TrainError;
pub use published::Published;
pub use recipe::Recipe;
pub use run::{Generation, Run, fitness_chart, weights_chart};
pub use setup::Setup;
pub use trainer::{Event, Trainer};
pub use workforce::{Workforce, work};
