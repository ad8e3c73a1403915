//! Flags that several commands share.

mod bots;
mod bytes;
mod count;
mod game;
mod machine;
mod position;
mod scoring;

pub(crate) use bots::{BotFlags, THINK, duration};
pub(crate) use bytes::bytes;
pub(crate) use count::count;
pub(crate) use game::GameFlags;
pub(crate) use machine::MachineFlags;
pub(crate) use position::{Position, PositionFlags};
pub(crate) use scoring::ScoringFlags;

/// What an AGENT argument may be.
pub(crate) const AGENT: &str = "A built-in name (see `tetris agents`), a .brain file, a run folder or a file of weights (TOML, or MDPTetris's .dat); in the guideline game also tbp:COMMAND";

/// What `--objective` may be.
pub(crate) const OBJECTIVES: &str = "lines|pieces|score|classic-score|tetris-rate|attack";
