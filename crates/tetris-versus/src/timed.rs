//! One of our bots, held to a time for each move.

use tetris_guideline::{Appraisal, Bot, Context, Forfeit, Move, Plan, RuleSet, Situation};

use crate::{Budget, timing::TimeControl};

/// How much of the earlier moves' nodes and seconds still counts after one more move.
const MEMORY: f64 = 0.7;

/// Our bots know no clock, so this turns the time into a number of nodes, at the bot's recent speed.
pub(crate) struct Timed {
    bot: Box<dyn Bot>,
    control: TimeControl,
    recent_nodes: f64,
    recent_seconds: f64,
}

impl Timed {
    pub(crate) fn new(bot: Box<dyn Bot>, control: TimeControl) -> Self {
        // The first move assumes five million nodes a second, which any CPU reaches.
        Self { bot, control, recent_nodes: 5000.0, recent_seconds: 0.001 }
    }
}

impl Bot for Timed {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
        self.suggest_with(situation, &Context::of(situation))
    }

    fn suggest_with(&mut self, situation: &Situation, context: &Context) -> Result<Move, Forfeit> {
        let TimeControl { think, clock, spent, .. } = &self.control;
        let allowed = self.recent_nodes / self.recent_seconds * think.as_secs_f64();
        self.bot.set_nodes((allowed as u64).min(Budget::MOST_NODES));
        let nodes_before = self.bot.nodes();
        let started = clock.now();
        let next = self.bot.suggest_with(situation, context);
        let took = clock.now() - started;
        let rated = self.bot.nodes() - nodes_before;
        if rated > 0 {
            self.recent_nodes = MEMORY * self.recent_nodes + rated as f64;
            self.recent_seconds = MEMORY * self.recent_seconds + took.as_secs_f64();
        }
        spent.add_move(took);
        self.control.check(took.saturating_sub(*think))?;
        next
    }

    fn set_rules(&mut self, rules: &RuleSet) {
        self.bot.set_rules(rules);
    }

    fn set_threads(&mut self, threads: usize) {
        self.bot.set_threads(threads);
    }

    fn nodes(&self) -> u64 {
        self.bot.nodes()
    }

    fn plan(&mut self) -> Option<Plan> {
        self.bot.plan()
    }

    fn runners_up(&mut self) -> Vec<Move> {
        self.bot.runners_up()
    }

    fn appraise(
        &mut self,
        situation: &Situation,
        context: &Context,
        next: Move,
    ) -> Option<Appraisal> {
        self.bot.appraise(situation, context, next)
    }
}
