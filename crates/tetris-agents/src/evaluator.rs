//! Rating moves. Choosing, looking ahead and dealing the worst piece are built on this.

use std::sync::Arc;

use tetris_core::{Board, Landing, Placement, View};
use tetris_features::Choice;

/// Rates the placements of a piece. [`Search`](crate::Search) makes an agent of it.
///
/// Only [`Evaluator::score`] is required. Callers use the methods for a whole move or for many
/// games, which an implementation can replace with faster ones that give the same results.
///
/// ```
/// use tetris_agents::{Agent, Board, Evaluator, Landing, Piece, Search, View};
///
/// struct Flat;
///
/// impl Evaluator for Flat {
///     fn score(&self, _: &Board, after: &Board, _: Landing) -> f32 {
///         -(after.max_height() as f32)
///     }
/// }
///
/// let placement = Search::new(Flat).choose(&View::new(&Board::default(), Piece::I));
/// assert_eq!(placement.unwrap().shape().height(), 1);
/// ```
pub trait Evaluator: Send + Sync {
    /// The score of a move that did not lose, given the boards before and after it. Higher is
    /// better.
    fn score(&self, before: &Board, after: &Board, landing: Landing) -> f32;

    /// The part of the score that is earned by the move itself, such as a reward for lines. When
    /// looking ahead these add up along the path, while the rest counts only at its end.
    fn move_score(&self, before: &Board, after: &Board, landing: Landing) -> f32 {
        let _ = (before, after, landing);
        0.0
    }

    /// The score of each of [`View::placements`]: minus infinity for one that loses and past the
    /// last, and finite otherwise.
    fn scores(&self, view: &View<'_>) -> [f32; Placement::MOST] {
        let mut scores = [f32::NEG_INFINITY; Placement::MOST];
        for (score, placement) in scores.iter_mut().zip(view.placements()) {
            if let Some((after, landing)) = view.board().after(placement) {
                *score = finite(self.score(view.board(), &after, landing));
            }
        }
        scores
    }

    /// For each view, the first best placement that does not lose. Previews play no part.
    fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        for (view, best) in views.iter().zip(best) {
            *best = best_of(view, &self.scores(view));
        }
    }

    /// As [`Evaluator::best`], for the last moves of paths that have `earned` so much on their way. The
    /// paths of one game run up to the next of `ends`, and only the best of them is wanted. So a view
    /// whose path cannot draw level with that one may be given a worse choice, or none.
    fn best_of_paths(
        &self,
        views: &[View<'_>],
        earned: &[f32],
        ends: &[usize],
        best: &mut [Option<Choice>],
    ) {
        let _ = (earned, ends);
        self.best(views, best);
    }

    /// What a move costs; see [`Agent::effort`](tetris_core::Agent::effort).
    fn effort(&self) -> u32 {
        10
    }
}

/// However bad a score is, even NaN, it must beat losing.
#[inline(always)]
pub(crate) fn finite(score: f32) -> f32 {
    let score = if score > f32::MIN { score } else { f32::MIN };
    if score < f32::MAX { score } else { f32::MAX }
}

/// `scores`, with minus infinity for each placement that loses.
#[inline]
pub(crate) fn scores_of_safe(
    view: &View<'_>,
    mut scores: [f32; Placement::MOST],
) -> [f32; Placement::MOST] {
    let board = view.board();
    if board.max_height() + 4 > board.height() {
        for (score, placement) in scores.iter_mut().zip(view.placements()) {
            if board.after(placement).is_none() {
                *score = f32::NEG_INFINITY;
            }
        }
    }
    scores
}

/// One move's score by way of all its piece's, so that the sums are taken in the same order.
pub(crate) fn score_among_all(evaluator: &impl Evaluator, before: &Board, landing: Landing) -> f32 {
    let view = View::new(before, landing.placement().shape().piece());
    let mut scored = view.placements().zip(evaluator.scores(&view));
    let found = scored.find(|&(placement, _)| placement == landing.placement());
    found.map_or(f32::NEG_INFINITY, |(_, score)| score)
}

/// The placements that do not lose, with their scores.
pub(crate) fn choices(
    view: &View<'_>,
    scores: [f32; Placement::MOST],
) -> impl Iterator<Item = Choice> + use<> {
    let scored = view.placements().zip(scores).filter(|&(_, score)| score > f32::NEG_INFINITY);
    scored.map(|(placement, score)| Choice::new(placement, score))
}

/// [`first_best`] of [`choices`], without making the others.
#[inline(always)]
pub(crate) fn best_of(view: &View<'_>, scores: &[f32; Placement::MOST]) -> Option<Choice> {
    // Four running maxima vectorise; one would be a long chain of dependent steps.
    let larger = |a: f32, b: f32| if b > a { b } else { a };
    let (fours, rest) = scores.as_chunks::<4>();
    let most = fours.iter().fold([f32::NEG_INFINITY; 4], |most, four| {
        std::array::from_fn(|i| larger(most[i], four[i]))
    });
    let most = most.iter().chain(rest).copied().fold(f32::NEG_INFINITY, larger);
    let slot =
        scores.iter().position(|&score| score == most).filter(|_| most > f32::NEG_INFINITY)?;
    Some(Choice::new(placement_at(view, slot), most))
}

/// The placement at `slot` of [`View::placements`]. Orientations alternate between two widths.
#[inline(always)]
pub(crate) fn placement_at(view: &View<'_>, slot: usize) -> Placement {
    let shapes = view.piece().shapes();
    let room = view.board().width() + 1;
    let even = room - shapes[0].width();
    let odd = room - shapes[0].height();
    let later = usize::from(slot >= even + odd);
    let within = slot - later * (even + odd);
    let second = usize::from(within >= even);
    Placement::new(shapes[2 * later + second], within - second * even)
}

pub(crate) fn first_best(choices: impl Iterator<Item = Choice>) -> Option<Choice> {
    choices.reduce(|best, next| if next.score() > best.score() { next } else { best })
}

impl<E: Evaluator + ?Sized> Evaluator for Arc<E> {
    fn score(&self, before: &Board, after: &Board, landing: Landing) -> f32 {
        E::score(self, before, after, landing)
    }

    fn move_score(&self, before: &Board, after: &Board, landing: Landing) -> f32 {
        E::move_score(self, before, after, landing)
    }

    fn scores(&self, view: &View<'_>) -> [f32; Placement::MOST] {
        E::scores(self, view)
    }

    fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        E::best(self, views, best);
    }

    fn best_of_paths(
        &self,
        views: &[View<'_>],
        earned: &[f32],
        ends: &[usize],
        best: &mut [Option<Choice>],
    ) {
        E::best_of_paths(self, views, earned, ends, best);
    }

    fn effort(&self) -> u32 {
        E::effort(self)
    }
}
