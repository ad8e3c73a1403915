//! Runs in folders: the only part of training that knows the disk and the clock.

mod chart;
mod csv;
mod entrant;
mod folder;
mod journal;
mod names;
mod open;
mod stored;
mod trainer;

pub use chart::{fitness_chart, weights_chart};
pub use entrant::Entrant;
pub(crate) use names::job_error;
pub use stored::Run;
pub use trainer::{Event, Trainer};
