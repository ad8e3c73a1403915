//! Judging a recorded move by two searches: one that must start with it, and one that starts with the
//! agent's own.

use tetris_agents::Brain;
use tetris_bots::BotMaker;
use tetris_core::{Cell, Piece};
use tetris_guideline::{
    Appraisal, Bot, Context, Duel, Field, Game, Location, Move, Planned, RuleSet, Situation,
};

use super::{GAME, line, session::paint};
use crate::{
    Frame, GameError, Reviewer, Stack,
    error::Result,
    review::{Decision, Moment, Verdict},
};

/// A move that loses this many rows of attack is a blunder. With a quarter of the reviewer's nodes,
/// `duelist` loses as much in one move of two hundred, and with five times as many in none.
const BLUNDER: f32 = 3.0;
/// A move that seems to lose this much is looked at again, with so many times the nodes. A search is
/// noisy, and only a loss that both looks find is believed.
const SUSPECT: f32 = 2.0;
const SECOND_LOOK: u64 = 8;
/// What a move that loses the game counts as. No other counts as more, so that one mad move cannot
/// outweigh all the others of a player.
const MOST_LOSS: f32 = 30.0;

/// The agent that was evolved for rules most like these.
pub(crate) fn reviewer_for(rules: &RuleSet) -> &'static str {
    if rules.counts_chains() { "duelist-tetrio" } else { GAME.reviewer }
}

#[derive(Clone)]
pub(super) struct Turn {
    pub(super) rules: RuleSet,
    pub(super) stack: Stack,
    pub(super) situation: Situation,
    pub(super) context: Context,
    /// `None` if the rules cannot make the move that was recorded.
    pub(super) played: Option<Move>,
}

/// The move that was played and the agent's own, as one look sees them.
struct Look {
    played: Appraisal,
    own: Appraisal,
}

impl Look {
    fn loss(&self) -> f32 {
        (self.own.worth - self.played.worth).min(MOST_LOSS)
    }
}

impl Turn {
    pub(super) fn at(self, step: u64, side: usize) -> Moment {
        Moment { step, side, decision: Box::new(self) }
    }

    fn of(game: &Game, stack: Stack, context: Context, played: Move) -> Self {
        let (rules, situation) = (game.rules().clone(), game.situation().clone());
        Self { rules, stack, situation, context, played: game.resolve(played).ok() }
    }

    /// `None` if the bot would have played the same.
    fn look(&self, bot: &mut dyn Bot, played: Move) -> Option<Look> {
        let Self { situation, context, rules, .. } = self;
        let own = bot.suggest_with(situation, context).ok()?;
        let mut fields = [situation.field; 2];
        let lines = fields[0].lock(own.location);
        fields[1].lock(played.location);
        // A spin that clears nothing counts for nothing.
        let is_same_spin = lines == 0 || rules.counted(own.spin) == rules.counted(played.spin);
        if own.location.piece == played.location.piece && fields[0] == fields[1] && is_same_spin {
            return None;
        }
        let played = bot.appraise(situation, context, played)?;
        Some(Look { played, own: bot.appraise(situation, context, own)? })
    }
}

impl Decision for Turn {
    fn judge(&self, reviewer: &Reviewer) -> Result<Option<Verdict>> {
        if !matches!(reviewer.brain, Brain::Planner(_) | Brain::DuelNet(_)) {
            return Err(GameError::NoReviewer(GAME.phrase).into());
        }
        let maker = BotMaker::of(&reviewer.brain, reviewer.kernel);
        let mut bot =
            maker.map_err(|cause| GAME.refusal(&reviewer.brain, cause))?.start(&self.rules);
        let Some(played) = self.played else { return Ok(None) };
        bot.set_nodes(reviewer.nodes);
        let Some(mut look) = self.look(&mut *bot, played) else { return Ok(Some(Verdict::Same)) };
        if look.own.worth == f32::NEG_INFINITY {
            return Ok(None);
        }
        let mut loss = look.loss();
        if loss >= SUSPECT {
            bot.set_nodes(reviewer.nodes.saturating_mul(SECOND_LOOK));
            let Some(second) = self.look(&mut *bot, played) else { return Ok(Some(Verdict::Same)) };
            loss = if second.own.worth.is_finite() { loss.min(second.loss()) } else { 0.0 };
            look = second;
        }
        if loss <= 0.0 {
            return Ok(Some(Verdict::AsGood));
        }
        let is_fatal = look.played.worth == f32::NEG_INFINITY;
        let turn = self.clone();
        let lines = Box::new(move || {
            // A move that locks out has no plan.
            if look.played.plan.steps.is_empty() {
                look.played.plan.steps.push(Planned::new(played, 0, 0));
            }
            let draw = |appraisal: Appraisal| {
                line::of(turn.stack, &turn.situation, &turn.rules, &appraisal.plan.steps)
            };
            [look.played, look.own].map(draw)
        });
        // Losses are shown in tenths, and two that look the same must have the same grade.
        let is_blunder = (10.0 * loss).round() >= 10.0 * BLUNDER;
        Ok(Some(Verdict::Worse { loss, is_blunder, is_fatal, lines }))
    }
}

/// The moments of a solo game that starts as `game`. Its `moves` have been checked.
pub(super) fn of_solo(mut game: Game, mut stack: Stack, moves: &[Move]) -> Vec<Moment> {
    let mut moments = Vec::new();
    for (step, &next) in (0..).zip(moves) {
        moments.push(Turn::of(&game, stack, game.context(), next).at(step, 0));
        paint(&mut stack, next, &game.play(next).expect("the trace was checked"));
    }
    moments
}

/// The same for both sides of a duel.
pub(super) fn of_duel(mut duel: Duel, stack: Stack, turns: &[[Option<Move>; 2]]) -> Vec<Moment> {
    let mut stacks = [stack; 2];
    let mut moments = Vec::new();
    for (step, &turn) in (0..).zip(turns) {
        let before = duel.clone();
        let locks = duel.play_turn(turn).expect("the trace was checked");
        for side in 0..2 {
            let (Some(next), Some(lock)) = (turn[side], &locks[side]) else { continue };
            let turn = Turn::of(&before.games()[side], stacks[side], before.context(side), next);
            moments.push(turn.at(step, side));
            paint(&mut stacks[side], next, lock);
        }
    }
    moments
}

/// The moments of a fumen's pages. Where it has no quiz, the pieces of the next pages are the queue.
pub(crate) fn of_pages(pages: &[Frame], rules: &RuleSet) -> Vec<Moment> {
    let mut moments = Vec::new();
    let (mut combo, mut chain) = (0, 0);
    for (step, page) in pages.iter().enumerate() {
        let Some((cells, piece)) = page.aim.zip(page.aimed_piece()) else { continue };
        let later = pages[step..].iter().filter_map(Frame::aimed_piece);
        let queue: Vec<Piece> = match page.current {
            Some(current) => [&[current], &page.queue[..]].concat(),
            None => later.take(1 + rules.previews()).collect(),
        };
        let field = Field::from_fn(|x, y| page.stack.cell(x, y) != Cell::Empty);
        let is_back_to_back = chain > 0;
        let situation = Situation {
            field,
            queue,
            hold: page.hold,
            combo,
            is_back_to_back,
            ..Situation::default()
        };
        let mut context = Context::of(&situation);
        context.chain = chain;

        // A fumen does not say how a piece got there, so it has the best spin that it can.
        let location = Location::of_cells(piece, cells.map(|(x, y)| (x as i8, y as i8)));
        let played = rules
            .moves(&situation)
            .into_iter()
            .filter(|next| Some(next.location) == location)
            .max();
        let mut game = Game::resumed(rules.clone(), &situation, &context, 0);
        (combo, chain) = match played.map(|next| game.play(next)) {
            Some(Ok(_)) => (game.situation().combo, game.chain()),
            _ => (0, 0),
        };
        let turn = Turn { rules: rules.clone(), stack: page.stack, situation, context, played };
        moments.push(turn.at(step as u64, 0));
    }
    moments
}
