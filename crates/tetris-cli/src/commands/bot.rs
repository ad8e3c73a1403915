//! `tetris bot`.

use std::{io, time::Duration};

use anyhow::Result;
use clap::Args;
use tetris_agents::Kernel;
use tetris_bots::protocol::{ProtocolError, serve};
use tetris_versus::Budget;

use super::versus::{RulesFlag, find_contender};
use crate::flags::{THINK, count, duration, start_threads};

#[derive(Args)]
pub(crate) struct Bot {
    #[arg(help = crate::flags::agent_help())]
    agent: String,
    /// The time for a move [default: 20ms]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    think: Option<Duration>,
    /// The placements to rate for a move, in place of a time; its moves then repeat exactly
    #[arg(long, value_name = "N", conflicts_with = "think", value_parser = count(1, Budget::MOST_NODES))]
    nodes: Option<u64>,
    /// The threads that share each search; with another number, ties may be settled otherwise
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = count(1, 64))]
    threads: u64,
    #[command(flatten)]
    rules: RulesFlag,
}

impl Bot {
    pub(crate) fn run(self) -> Result<()> {
        let budget = self.nodes.map_or(Budget::Time(self.think.unwrap_or(THINK)), Budget::Nodes);
        let maker = find_contender(&self.agent, Kernel::fastest())?.maker(budget)?;
        let threads = self.threads as usize;
        if threads > 1 {
            start_threads(threads)?;
        }
        let mut bot = maker.with_threads(threads).start(&self.rules.read()?);
        match serve(&mut *bot, &self.agent, io::stdin().lock(), io::stdout().lock()) {
            Err(ProtocolError::Io(error)) => Err(error.into()),
            served => Ok(served?),
        }
    }
}
