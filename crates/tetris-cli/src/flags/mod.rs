//! Flags that several commands share.

mod bots;
mod bytes;
mod count;
mod game;
mod machine;
mod options;
mod position;
mod scoring;

pub(crate) use bots::{BotFlags, LogFlag, THINK, duration};
pub(crate) use bytes::bytes;
pub(crate) use count::count;
pub(crate) use game::GameFlags;
pub(crate) use machine::{MachineFlags, start_threads};
pub(crate) use options::{
    OptionFlags, Selection, default_by_game, default_objective, flag_of, games_with,
};
pub(crate) use position::PositionFlags;
pub(crate) use scoring::ScoringFlags;

/// What an AGENT argument may be.
pub(crate) fn agent_help() -> String {
    format!(
        "A built-in name (see `tetris agents`), a .brain file, a run folder or a file of weights (TOML, \
         or MDPTetris's .dat); in {} also tbp:COMMAND",
        games_with(tetris_arena::Ability::TimedBots)
    )
}

/// What `--objective` may be.
pub(crate) const OBJECTIVES: &str = "lines|pieces|score|classic-score|tetris-rate|attack|points";
