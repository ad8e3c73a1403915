//! Judging a recorded placement by the points that a network expects after it.

use tetris_nes::{Generator, Moves, Placement, Recorded, Situation, Turn};
use tetris_nes_bots::Searcher;

use super::{GAME, Options, recordings::plain_stack, session::SKY};
use crate::{
    Brain, Frame, GameError, Line, Reviewer,
    error::Result,
    line::clear_name,
    review::{Decision, Moment, Verdict},
};

/// A placement that loses this share of the points that were still to come is a blunder, if that is also
/// more than one tetris.
const BLUNDER: f32 = 0.03;

struct Placed {
    turn: Turn,
    played: Placement,
    options: Options,
}

pub(super) fn moments(game: &Recorded, options: Options) -> Vec<Moment> {
    let moment = |(step, &turn): (u64, &Turn)| {
        let decision = Box::new(Placed { turn, played: turn.placement?, options });
        Some(Moment { step, side: 0, decision })
    };
    (0..).zip(game.turns()).filter_map(moment).collect()
}

/// The one move to `placement`.
fn draw(turn: &Turn, placement: Placement) -> Line {
    let queue = turn.next.into_iter().collect();
    let mut line = Line::new(Frame { sky: SKY, queue, ..Frame::new(plain_stack(&turn.field)) });
    line.push(placement.piece(), placement.cells(), clear_name({ turn.field }.lock(placement)));
    line
}

impl Decision for Placed {
    fn judge(&self, reviewer: &Reviewer) -> Result<Option<Verdict>> {
        let &Self { turn, played, options } = self;
        let brain = &reviewer.brain;
        if !matches!(brain, Brain::NesNet(_)) {
            return Err(GameError::NoReviewer(GAME.phrase).into());
        }
        let searcher = Searcher::new(brain, options.hands(), reviewer.kernel);
        let mut searcher = searcher.map_err(|cause| GAME.refusal(brain, cause))?;
        let situation =
            Situation::new(turn.field, played.piece(), options.rules()).at(turn.progress);
        let mut moves = Moves::default();
        Generator::new(options.hands()).generate(&situation, &mut moves);
        let placements: Vec<Placement> =
            moves.all().into_iter().map(|(placement, _)| placement).collect();

        let appraisals = searcher.appraise(&situation, turn.next, &placements, Some(played));
        let own = appraisals.iter().find(|appraisal| appraisal.placement == played);
        let (Some(&best), Some(own)) = (appraisals.first().filter(|best| !best.is_fatal), own)
        else {
            return Ok(None);
        };
        let loss = best.worth - own.worth;
        if loss <= 0.0 {
            return Ok(Some(if best.placement == played {
                Verdict::Same
            } else {
                Verdict::AsGood
            }));
        }
        let is_blunder = loss > (BLUNDER * best.worth).max(turn.progress.points_for(4) as f32);
        let lines =
            Box::new(move || [played, best.placement].map(|placement| draw(&turn, placement)));
        Ok(Some(Verdict::Worse { loss, is_blunder, is_fatal: own.is_fatal, lines }))
    }
}
