//! Long searches for the best game of HATETRIS, or of the research game with a fixed sequence of
//! pieces. This is what `tetris solve` runs.
//!
//! `tetris-solver` has the beam itself. A [`Search`] adds what a job of hours needs: a beam that
//! widens each time it dies, restarts from its best game, a folder with a checkpoint, and a record that never gets worse.
//!
//! ```
//! use tetris_arena::{Brain, Setup};
//! use tetris_search::{Search, Task};
//!
//! # let temporary = tempfile::tempdir()?;
//! # let folder = temporary.path();
//! let setup = Setup::from_options([("variant", "hatetris")])?;
//! let task = Task::new(&setup, &Brain::find("well-weights")?)?.with_width(40);
//! let outcome = Search::start(task, Some(folder))?.run(|_| {})?;
//! assert!(outcome.is_finished && outcome.best.lines > 10);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod checkpoint;
mod error;
mod folder;
mod games;
mod record;
mod restarts;
mod search;
mod task;

pub use error::SearchError;
pub use games::Solution;
pub use search::{Outcome, Search, Status};
pub use task::{Limits, Task};
