//! A contender during one game, and what it uses there.

use std::time::Duration;

use tetris_guideline::Bot;
use tetris_referee::{Interruption, Seating, Turn, ask};

use crate::{
    clock::{Clock, own_cpu_time},
    entry::Started,
    timing::Total,
};

/// What one side has used. A trace holds none of this, so resumed games have no part in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Usage {
    /// The time from the start of each turn until the answer.
    pub(crate) time: Total,
    /// The CPU time, where the system tells.
    pub(crate) cpu: Total,
    /// The placements that an agent of ours has rated. Other programs do not tell.
    pub(crate) rated: u64,
    /// The sum of the sizes of its search trees, and the number of moves for which it told one.
    pub(crate) tree_nodes: f64,
    pub(crate) trees: u64,
}

impl Usage {
    pub(crate) fn add(&mut self, other: Self) {
        self.time.add(other.time.time, other.time.moves);
        self.cpu.add(other.cpu.time, other.cpu.moves);
        self.rated = self.rated.saturating_add(other.rated);
        self.tree_nodes += other.tree_nodes;
        self.trees += other.trees;
    }
}

pub(crate) struct Seat {
    bot: Started,
    clock: Clock,
    /// What an agent has used. A program keeps its own account, which leaves out its start.
    time: Total,
    cpu: Total,
}

impl Seat {
    pub(crate) fn new(bot: Started, clock: Clock) -> Self {
        Self { bot, clock, time: Total::default(), cpu: Total::default() }
    }

    pub(crate) fn take_turn(&mut self, seating: Seating<'_>) -> Result<Turn, Interruption> {
        match &mut self.bot {
            Started::Program(outsider) => ask(&mut **outsider, seating, true),
            Started::Agent(bot) => {
                let started = self.clock.now();
                let cpu_before = own_cpu_time();
                let turn = ask(&mut **bot, seating, true);
                if let Some((before, after)) = cpu_before.zip(own_cpu_time()) {
                    self.cpu.add(after - before, 1);
                }
                self.time.add(self.clock.now() - started, 1);
                turn
            }
        }
    }

    pub(crate) fn usage(&self) -> Usage {
        match &self.bot {
            Started::Program(outsider) => {
                let time = outsider.time();
                let over_its_moves = |cpu: Duration| Total { time: cpu, moves: time.moves };
                let cpu = outsider.cpu_elsewhere().filter(|_| time.moves > 0).map(over_its_moves);
                let sizes = outsider.tree_sizes();
                Usage {
                    time,
                    cpu: cpu.unwrap_or_default(),
                    rated: 0,
                    tree_nodes: sizes.iter().sum(),
                    trees: sizes.len() as u64,
                }
            }
            // Our search builds a new tree for each move.
            Started::Agent(bot) => Usage {
                time: self.time,
                cpu: self.cpu,
                rated: bot.nodes(),
                tree_nodes: bot.nodes() as f64,
                trees: if bot.nodes() > 0 { self.time.moves } else { 0 },
            },
        }
    }
}
