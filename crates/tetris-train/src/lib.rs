//! Training Tetris players: recipes, fitness, learners, checkpoints and run folders.
//!
//! [`Training`] is stepped by its caller, and knows no disk and no clock. [`Trainer`] drives it in
//! a run folder:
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

// A browser has no disk and no clock, so run folders and experiments are left out there.
#![cfg_attr(target_os = "unknown", expect(dead_code, reason = "only those use it"))]

#[cfg(not(target_os = "unknown"))]
mod chart;
mod checkpoint;
mod evolve;
#[cfg(not(target_os = "unknown"))]
mod experiment;
mod history;
mod learn;
mod measure;
mod method;
mod moves;
#[cfg(not(target_os = "unknown"))]
mod page;
mod progress;
mod published;
mod reading;
mod recipe;
#[cfg(not(target_os = "unknown"))]
mod run;
mod seeds;
mod shaping;
mod training;
#[cfg(not(target_os = "unknown"))]
pub mod unstable;
mod win_rate;
mod workforce;

#[cfg(not(target_os = "unknown"))]
pub use experiment::{Experiment, Findings, OwnMethod, Trial, Trials, Verdict};
pub use history::Generation;
pub use progress::{Progress, Step};
pub use published::Published;
pub use recipe::Recipe;
#[cfg(not(target_os = "unknown"))]
pub use run::{Entrant, Event, Run, Trainer, fitness_chart, weights_chart};
pub use tetris_arena::{LabError as TrainError, Setting, Setup, Values};
pub use training::Training;
pub use win_rate::WinRate;
pub use workforce::{Workforce, work};

/// See [`unstable::html_page`].
#[cfg(not(target_os = "unknown"))]
#[deprecated(note = "it frames our own reports, and is in `unstable`")]
pub fn html_page(title: &str, body: &str) -> String {
    unstable::html_page(title, body)
}

type Result<T> = std::result::Result<T, TrainError>;
