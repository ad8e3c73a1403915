//! Every placement of a piece, as an agent rates it.

use tetris_agents::{Brain, Candidate, Feature, Reasons, Weights};
use tetris_core::{Falling, Gravity, Key, View};

use crate::{
    Analysis, Frame, GameError, KeyPress, Question, RatedMove, Setup, Stack, error::Result,
};

pub(super) fn analyse(setup: &Setup, brain: &Brain, question: &Question) -> Result<Analysis> {
    let (&piece, previews) = question.queue.split_first().ok_or(GameError::NoPiece)?;
    let board = setup.start();
    let view = View::new(&board, piece).with_previews(previews).with_dice(question.seed);
    let gravity = setup.gravity().unwrap_or_default();
    let explanation = brain.explain(&view, setup.gravity())?;
    let chosen = explanation.best().map(|best| explanation.candidates()[best].landing());
    let reasons = brain.reasons(&view, chosen, Some(Falling::new(&board, piece, gravity)))?;
    let weights = if let Brain::Linear(weights) = brain { weights } else { &Weights::default() };

    let mut candidates = Vec::new();
    for candidate in explanation.candidates() {
        let landing = candidate.landing();
        candidates.push(RatedMove {
            cells: landing.cells(),
            turns: landing.placement().shape().orientation(),
            x: landing.placement().x(),
            score: candidate.score(),
            is_chosen: chosen == Some(landing),
            reasons: reasons_for(candidate, brain, &view, gravity, &reasons),
            features: features(candidate, weights),
        });
    }
    let frame = Frame {
        queue: previews.into(),
        aim: chosen.map(|landing| landing.cells()),
        ..Frame::new(Stack::new(&board))
    };
    let mut analysis = Analysis {
        queue: question.queue.clone(),
        keys: explanation.keys().iter().map(|key| key.letter()).collect(),
        reasons,
        fumen: board.fumen(chosen),
        candidates,
        weights: weights.named().collect(),
        presses: presses(brain, &view, gravity, explanation.keys())?,
        ..Analysis::new(frame)
    };
    if let Brain::Contour(table) = brain {
        analysis.states = table.spans(&board, chosen);
    }
    analysis.notes = notes(&analysis, setup, brain);
    Ok(analysis)
}

/// What would speak for `candidate`. `for_chosen` is what speaks for the move that is played.
pub(super) fn reasons_for(
    candidate: &Candidate,
    brain: &Brain,
    view: &View<'_>,
    gravity: Gravity,
    for_chosen: &Reasons,
) -> Reasons {
    // A ranking is of all placements, and slow to make for each.
    if let Reasons::Ranking(_) = for_chosen {
        return for_chosen.clone();
    }
    let landing = candidate.landing();
    let above = Falling::above(view.board(), landing.placement(), gravity);
    brain.reasons(view, Some(landing), Some(above)).unwrap_or(Reasons::Untold)
}

fn features(candidate: &Candidate, weights: &Weights) -> Vec<(String, f32)> {
    let after = candidate.after();
    let landing = candidate.landing();
    let mut values = Vec::new();
    for feature in Feature::all(after.rules().size()) {
        values.push((feature.to_string(), feature.value(after, landing)));
    }
    for (formula, _) in weights.formulas() {
        values.push((formula.name().into(), formula.value(after, landing)));
    }
    values
}

/// What a key network put out before each of `keys`. Other agents have no outputs, and give nothing.
fn presses(
    brain: &Brain,
    view: &View<'_>,
    gravity: Gravity,
    keys: &[Key],
) -> Result<Vec<KeyPress>> {
    let mut falling = Falling::new(view.board(), view.piece(), gravity);
    let mut presses = Vec::new();
    for &key in keys {
        let Reasons::Keys(outputs, _) = brain.reasons(view, None, Some(falling))? else { break };
        let placement = falling.placement();
        let turns = placement.shape().orientation();
        presses.push(KeyPress { turns, x: placement.x(), y: falling.y(), outputs, key });
        falling.press(view.board(), key);
    }
    Ok(presses)
}

fn notes(analysis: &Analysis, setup: &Setup, brain: &Brain) -> Vec<String> {
    let mut notes = Vec::new();
    let is_outscored = match analysis.ranked()[..] {
        [first, second, ..] => first.is_chosen && second.score > first.score,
        _ => false,
    };
    if !analysis.presses.is_empty() {
        notes.push(
            "This network never compares placements: in each tick it presses the key with the largest output. \
             A placement's score is only its output for drop with the piece over that spot.",
        );
    } else if analysis.reasons == Reasons::Chance {
        notes.push("This agent rates nothing, and picks a placement by chance.");
    } else if is_outscored && setup.gravity().is_some() {
        notes.push("The placements with higher scores cannot be reached in time at this gravity.");
    } else if is_outscored {
        notes.push("The placements with higher scores were not on the shortlist that this agent rates in full.");
    }
    if analysis.queue.len() > 1 {
        notes.push(if brain.looks_ahead() {
            "Scores are those of the best path through the previews; features are of this move alone."
        } else {
            "This agent does not look ahead, so the previews change nothing."
        });
    }
    notes.into_iter().map(String::from).collect()
}
