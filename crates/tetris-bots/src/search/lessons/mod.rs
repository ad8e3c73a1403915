//! The search that a network learns from: one beam that goes on for hundreds of pieces, under garbage.
//!
//! A position is rated with what its inputs tell of the pieces to come, and labelled by the lines below
//! it, which go on with pieces and garbage that it could not know. So its label is a fair sample of
//! what a search makes of such a position.

mod beam;
mod echo;

use tetris_agents::{Brain, BrainError, Kernel};
use tetris_core::Stream;
use tetris_guideline::{Piece, RuleSet};
use tetris_lessons::{Course, Lessons};

use super::{Judge, queue::Foresight};
use beam::Beam;
use echo::Echo;

/// A [`Foresight`] looks no further than through the rest of one bag and the whole of the next.
const FORESEEN: usize = 14;

/// The lessons of one search by `brain`, which must be a duel network. Their score is the attack per
/// piece of its best line.
///
/// # Errors
/// If the brain is of another kind, or its planner uses a feature that this game lacks.
pub fn lessons(
    brain: &Brain,
    rules: &RuleSet,
    kernel: Kernel,
    course: &Course<'_>,
) -> Result<Lessons, BrainError> {
    let refusal = || BrainError::CannotSearch("a brain of the kind duelnet");
    let judge = Judge::of(brain, kernel).ok_or_else(refusal)?;
    let network = judge.net_rater().ok_or_else(refusal)?;
    let mut stream = Stream::new(course.seed, "lesson pieces", 0);
    let pieces = bags(course.moves + 1 + FORESEEN, &mut stream);
    let mut beam = Beam::new(judge.placer(rules)?, network, course, pieces[0]);
    let mut echo = Echo::new(course.seed);

    for upcoming in pieces[1..].windows(1 + FORESEEN).take(course.moves) {
        let mut foresight = Foresight::of(upcoming[1..].iter().copied());
        // In play, the last two layers see fewer pieces ahead.
        let in_view = stream.below(8) as usize;
        foresight.next[in_view.min(2)..].fill(None);
        if !beam.advance(upcoming[0], &foresight) || (course.is_stopped)() {
            break;
        }
        if let Some(sent) = beam.settled_attack() {
            echo.hear(sent);
        }
        echo.answer(&mut beam.nodes, rules);
    }
    Ok(beam.into_lessons())
}

/// At least `count` pieces, from shuffled bags.
fn bags(count: usize, stream: &mut Stream) -> Vec<Piece> {
    let mut pieces = Vec::new();
    while pieces.len() < count {
        let mut bag = Piece::ALL.to_vec();
        while !bag.is_empty() {
            pieces.push(bag.swap_remove(stream.below(bag.len() as u32) as usize));
        }
    }
    pieces
}
