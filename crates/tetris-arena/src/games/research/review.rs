//! Judging a recorded placement by an agent's scores of all placements.

use tetris_agents::{Candidate, Reasons};
use tetris_core::{Board, Landing, View};

use super::GAME;
use crate::{
    Frame, GameError, Line, Reviewer, Stack,
    error::Result,
    line::clear_name,
    review::{Decision, Verdict},
};

pub(super) struct Placed {
    pub(super) board: Board,
    pub(super) stack: Stack,
    pub(super) landing: Landing,
}

impl Decision for Placed {
    fn judge(&self, reviewer: &Reviewer) -> Result<Option<Verdict>> {
        let brain = &reviewer.brain;
        let piece = self.landing.placement().shape().piece();
        let view = View::new(&self.board, piece);
        let explained = brain.explain(&view, None).map_err(|cause| GAME.refusal(brain, cause))?;
        let candidates = explained.candidates();
        let Some(own) = explained.best().map(|best| &candidates[best]) else { return Ok(None) };
        if !explained.keys().is_empty() || brain.reasons(&view, None, None)? == Reasons::Chance {
            return Err(GameError::NoReviewer(GAME.phrase).into());
        }
        if own.landing() == self.landing {
            return Ok(Some(Verdict::Same));
        }
        // A piece that was tucked under an overhang is no candidate.
        let played = candidates.iter().find(|candidate| candidate.landing() == self.landing);
        let loss = played.map(|played| own.score() - played.score());
        let Some(loss) = loss.filter(|loss| loss.is_finite()) else { return Ok(None) };
        if loss <= 0.0 {
            return Ok(Some(Verdict::AsGood));
        }

        // Each agent has a scale of its own. So a blunder is a placement that most others would beat.
        let beats_it = |other: &&Candidate| own.score() - other.score() < loss;
        let is_blunder = 2 * candidates.iter().filter(beats_it).count() > candidates.len();
        let (stack, landings) = (self.stack, [self.landing, own.landing()]);
        let draw = move |landing: Landing| {
            let mut line = Line::new(Frame::new(stack));
            line.push(piece, landing.cells(), clear_name(landing.lines()));
            line
        };
        let lines = Box::new(move || landings.map(draw));
        Ok(Some(Verdict::Worse { loss, is_blunder, is_fatal: false, lines }))
    }
}
