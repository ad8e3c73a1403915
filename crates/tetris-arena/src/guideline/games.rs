//! The games and the players of a guideline setup.

use tetris_agents::Brain;
use tetris_bots::BotMaker;
use tetris_guideline::{Field, Game, RuleSet};

use super::player::Player;
use crate::{Setup, error::Result, options::GuidelineOptions};

#[derive(Clone)]
pub(crate) struct Guideline {
    pub(super) setup: Setup,
    pub(super) options: GuidelineOptions,
    pub(super) rules: RuleSet,
}

impl Guideline {
    pub(crate) fn new(setup: &Setup, options: &GuidelineOptions) -> Self {
        Self { setup: setup.clone(), options: options.clone(), rules: setup.rule_set() }
    }

    pub(super) fn maker(&self, brain: &Brain) -> Result<BotMaker> {
        Ok(BotMaker::of(brain, self.setup.kernel())?.with_nodes(self.options.nodes))
    }

    pub(super) fn player(&self, maker: &BotMaker) -> Player {
        Player { bot: maker.start(&self.rules), sees_pending: self.options.pending }
    }

    pub(super) fn game(&self, seed: u64, number: u64) -> Game {
        let field = Field::from_board(&self.setup.start()).expect("the start was checked");
        let game = Game::new(self.rules.clone(), seed, number).with_garbage(self.options.garbage);
        game.with_field(field).with_hold(self.setup.quiz.hold).with_queue(&self.setup.quiz.queue)
    }
}

impl Setup {
    /// Game `number` of `seed`, for its caller to play, and whether its player is told of the garbage
    /// that waits; `None` unless this is the guideline game.
    pub fn guideline_game(&self, seed: u64, number: u64) -> Option<(Game, bool)> {
        let crate::options::Game::Guideline(options) = &self.game else { return None };
        Some((Guideline::new(self, options).game(seed, number), options.pending))
    }
}
