//! A bot's move in one position, with its plan and the moves that it liked next best.

use tetris_agents::{Brain, Reasons};
use tetris_guideline::{Bot, Game, Move, Plan};
use tetris_referee::Turn;

use super::{
    Guideline, line,
    moves::{cells, keys},
    session::reasons_of,
};
use crate::{Analysis, Frame, GameError, Question, RunnerUp, error::Result};

const MOST_RUNNERS_UP: usize = 4;

pub(super) fn analyse(arena: &Guideline, brain: &Brain, question: &Question) -> Result<Analysis> {
    let game = arena.game(question.seed, 0);
    if let Some(loss) = game.loss() {
        return Err(GameError::NoMove(loss.to_string()).into());
    }
    let mut player = arena.player(&arena.maker(brain)?);
    let next = match player.take_turn(&game, None)? {
        Turn::Move(next) => next,
        Turn::Forfeit(why) => return Err(GameError::NoMove(why).into()),
    };
    let plan = player.bot.plan();
    let frame = Frame { aim: Some(cells(next.location)), ..arena.first_frame(&game) };
    let steps = plan.as_ref().map(|plan| &plan.steps[..]).filter(|steps| !steps.is_empty());
    let mut analysis = Analysis {
        keys: keys(&game, next),
        line: steps.map(|steps| line::of(frame.stack, game.situation(), game.rules(), steps)),
        reasons: plan.map_or(Reasons::Untold, reasons_of),
        runners_up: runners_up(&mut *player.bot, &game, next),
        ..Analysis::of_aim(frame, arena.setup.quiz().queue.len())
    };
    if analysis.runners_up.iter().any(|other| other.behind.is_some_and(|rows| rows < 0.0)) {
        let note = "A runner-up that is less than 0 behind did better once it had a whole search to itself. \
                    More nodes make that rarer.";
        analysis.notes.push(note.into());
    }
    Ok(analysis)
}

fn runners_up(bot: &mut dyn Bot, game: &Game, chosen: Move) -> Vec<RunnerUp> {
    let mut others = bot.runners_up();
    let context = game.context();
    let best = bot.appraise(game.situation(), &context, chosen).map(|own| own.worth);
    let mut seen = vec![chosen.location.canonical()];
    others.retain(|next| {
        let is_new = !seen.contains(&next.location.canonical());
        seen.push(next.location.canonical());
        is_new
    });
    let mut runners_up = Vec::new();
    for next in others.into_iter().take(2 * MOST_RUNNERS_UP) {
        let appraisal = bot.appraise(game.situation(), &context, next);
        let behind = best.zip(appraisal.as_ref()).map(|(best, own)| best - own.worth);
        let Plan { steps, .. } = appraisal.map(|own| own.plan).unwrap_or_default();
        let mut cells = cells(next.location);
        cells.sort_unstable();
        runners_up.push(RunnerUp {
            piece: next.location.piece,
            cells,
            keys: keys(game, next),
            effect: steps.first().map(|step| step.effect()).unwrap_or_default(),
            // If both moves lose, neither is behind.
            behind: behind.map(|rows| if rows.is_nan() { 0.0 } else { rows }),
        });
    }
    runners_up
        .sort_by(|one, other| one.behind.unwrap_or(0.0).total_cmp(&other.behind.unwrap_or(0.0)));
    runners_up.truncate(MOST_RUNNERS_UP);
    runners_up
}
