//! What an agent would play in a position, and the placements that it likes next best.

use tetris_agents::Brain;
use tetris_nes::{Generator, Moves};

use super::{Nes, player::Agent};
use crate::{Analysis, RunnerUp, error::Result, line::clear_name};

pub(super) fn analyse(arena: &Nes, brain: &Brain, seed: u64) -> Result<Analysis> {
    let mut analysis = Analysis::of_first_move(&arena.setup, brain, seed)?;
    analysis.notes.clear();
    if arena.setup.quiz().queue.len() > 2 {
        analysis.notes.push(
            "The console shows one piece ahead, so the agent sees only the first two.".into(),
        );
    }
    let Agent::Searcher(mut searcher) = Agent::new(brain, arena)? else { return Ok(analysis) };
    let game = arena.game(seed, 0);
    let situation = game.situation();
    let hands = arena.options.hands();
    let mut generator = Generator::new(hands);
    let mut moves = Moves::default();
    generator.generate(&situation, &mut moves);
    let (placements, aims): (Vec<_>, Vec<_>) = moves.all().into_iter().unzip();

    let played =
        placements.iter().copied().find(|placement| Some(placement.cells()) == analysis.frame.aim);
    let next = hands.reaction().map(|_| game.next_piece());
    let appraisals = searcher.appraise(&situation, next, &placements, played);
    let Some(own) = appraisals.iter().find(|appraisal| Some(appraisal.placement) == played) else {
        return Ok(analysis);
    };
    if appraisals[0].worth > own.worth {
        let note = "A runner-up that is ahead could not be foreseen, or not reached once the next piece was known.";
        analysis.notes.push(note.into());
    }
    for other in appraisals.iter().filter(|appraisal| Some(appraisal.placement) != played) {
        let place = placements.iter().position(|&placement| placement == other.placement);
        let inputs = place
            .and_then(|place| generator.inputs(&situation, &moves, aims[place], other.placement));
        analysis.runners_up.push(RunnerUp {
            piece: situation.piece,
            cells: other.placement.cells(),
            keys: inputs.unwrap_or_default().to_string(),
            effect: clear_name({ situation.field }.lock(other.placement)),
            behind: searcher.counts_points().then(|| (own.worth - other.worth).round()),
        });
    }
    Ok(analysis)
}
