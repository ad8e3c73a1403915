//! Tunes the parameters of a bot that speaks the Tetris Bot Protocol, by SPSA or CMA-ES.
//!
//! A file names the parameters and says how candidates are judged; `docs/tuning.md` describes it. The
//! bot's command is never in that file, so a file from a stranger can run nothing.
//!
//! ```no_run
//! use tetris_tune::{Commands, Tuning};
//!
//! let commands = Commands::new("python3 bot.py --holes {holes}");
//! let tuning = Tuning::start("tune.toml".as_ref(), "runs/tuned".as_ref(), &commands)?;
//! let tuned = tuning.run(&mut |iteration| println!("{}", iteration.number))?;
//! println!("{} wins {:?}", tuned.command, tuned.closing.win_rate());
//! # Ok::<(), tetris_tune::TuneError>(())
//! ```

mod bots;
mod error;
mod folder;
mod judge;
mod parameter;
mod plan;
mod template;
mod tuning;

pub use error::TuneError;
pub use tuning::{Commands, Iteration, Tuned, TunedValue, Tuning};
