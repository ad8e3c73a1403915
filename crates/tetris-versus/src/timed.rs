//! One of our bots, held to a time for each move.

use std::time::{Duration, Instant};

use tetris_bots::{Bot, Forfeit, Plan};
use tetris_guideline::{Move, Situation};

/// Bots know no clock, so this gives one as many nodes as it has lately rated in that time.
pub(crate) struct Timed {
    bot: Box<dyn Bot>,
    think: Duration,
    /// Nodes and seconds, of which older ones count less.
    nodes: f64,
    seconds: f64,
}

impl Timed {
    pub(crate) fn new(bot: Box<dyn Bot>, think: Duration) -> Self {
        // It starts from a rate that any CPU reaches.
        Self { bot, think, nodes: 5000.0, seconds: 0.001 }
    }
}

impl Bot for Timed {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
        let allowed = self.nodes / self.seconds * self.think.as_secs_f64();
        self.bot.set_nodes(allowed as u64);
        let before = self.bot.nodes();
        let started = Instant::now();
        let next = self.bot.suggest(situation);
        if let rated @ 1.. = self.bot.nodes() - before {
            self.nodes = 0.7 * self.nodes + rated as f64;
            self.seconds = 0.7 * self.seconds + started.elapsed().as_secs_f64();
        }
        next
    }

    fn nodes(&self) -> u64 {
        self.bot.nodes()
    }

    fn plan(&mut self) -> Option<Plan> {
        self.bot.plan()
    }
}
