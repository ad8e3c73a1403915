//! The research game: pieces dropped straight down, or steered by keys, without hold or kicks.

mod analysis;
mod description;
mod moves;
mod options;
mod pieces;
mod review;
mod session;
mod trace;

use std::io::Write;

use tetris_agents::Brain;
use tetris_core::{Gravity, Player};
use tetris_sim::{Score, Scoring};

use crate::{Arena, Results, Session, Setup, error::Result};
pub(crate) use description::GAME;
pub(crate) use options::Options;
pub(crate) use pieces::Source;
use session::ResearchSession;

/// Only one key counts in a tick, so people need many ticks to a row.
const TICKS_A_ROW_BY_HAND: u64 = 20;

/// About 70 MB of trace.
const TRACED_PIECES: u64 = 1_000_000;

struct Research {
    setup: Setup,
}

impl Research {
    fn players(&self, brains: &[Brain]) -> Result<Vec<Player>> {
        brains.iter().map(|brain| self.setup.player(brain)).collect()
    }
}

impl Arena for Research {
    fn result_names(&self) -> &'static [&'static str] {
        &Results::NAMES
    }

    fn check(&self, brain: &Brain) -> Result<()> {
        Ok(brain.check(self.setup.rules().size())?)
    }

    fn play(&self, brains: &[Brain], seed: u64, games: u64) -> Result<Vec<Results>> {
        let played = self.setup.sim().play_each(&self.players(brains)?, seed, games)?;
        Ok(played.into_iter().map(Score::Played).map(Results::from).collect())
    }

    fn assess(&self, brains: &[Brain], seed: u64, scoring: Scoring) -> Result<Vec<Results>> {
        let scores = self.setup.sim().assess_each(&self.players(brains)?, seed, scoring)?;
        Ok(scores.into_iter().map(Results::from).collect())
    }

    fn trace(&self, brain: &Brain, seed: u64, games: u64, out: &mut dyn Write) -> Result<Results> {
        let sim =
            self.setup.sim().with_max_pieces(self.setup.max_pieces().unwrap_or(TRACED_PIECES));
        let played = sim.trace_marked(&self.setup.player(brain)?, seed, games, out)?;
        Ok(Results::from(Score::Played(played)))
    }

    fn start(&self, brain: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        let game = self.setup.sim().game(seed, number);
        Ok(Box::new(ResearchSession::new(self.setup.clone(), brain, game)?))
    }

    fn start_by_hand(&self, helper: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        let gravity = self.setup.gravity().or(Gravity::new(TICKS_A_ROW_BY_HAND));
        let setup = self.setup.clone().with_gravity(gravity);
        // People always see the next piece, though the helper sees only the previews it was given.
        let game = setup.sim().with_preview(setup.preview().max(1))?.game(seed, number);
        Ok(Box::new(ResearchSession::new(setup, helper, game)?))
    }
}
