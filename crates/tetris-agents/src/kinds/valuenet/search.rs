//! A value network that settles close calls by trying each of the seven pieces that may come next.

use arrayvec::ArrayVec;
use tetris_core::{Board, Landing, Piece, Placement, View};
use tetris_features::{Choice, Kernel};

use super::{ValueNet, shortlist::Listed};
use crate::{BrainError, Evaluator, evaluator::score_among_all};

/// Views that are settled together.
const CHUNK: usize = 32;

/// A [`ValueNet`] that checks its two best placements one piece further, if they are close.
///
/// It is shown no piece ahead: a board's risk is the mean over all seven of the network's risk
/// after the best placement. If that prefers the second, it scores just above the first.
///
/// ```
/// use tetris_agents::{Board, Brain, Evaluator, Piece, ValueSearch, View};
///
/// let Brain::ValueNet(net) = Brain::find("valuenet")? else { panic!("it is another kind") };
/// let scores = ValueSearch::new(net, 0.5)?.scores(&View::new(&Board::default(), Piece::O));
/// assert!(scores[0] > scores[1]);
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ValueSearch {
    pub(super) net: ValueNet,
    pub(super) margin: f32,
}

impl ValueSearch {
    /// It searches where the second placement scores less than `margin` below the first.
    ///
    /// # Errors
    /// If `margin` is not finite, or is larger than 1,000 in size.
    pub fn new(net: ValueNet, margin: f32) -> Result<Self, BrainError> {
        crate::parameters::check(&[margin], 1, 1000.0)?;
        Ok(Self { net, margin })
    }

    /// Its network, which can also play alone.
    pub fn net(&self) -> &ValueNet {
        &self.net
    }

    /// Runs on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn on(self, kernel: Kernel) -> Self {
        Self { net: self.net.on(kernel), ..self }
    }

    /// For each view, the network's best placement, and its second if the search prefers that.
    fn settle(&self, views: &[View<'_>]) -> [[Option<Choice>; 2]; CHUNK] {
        let mut pairs = [[None; 2]; CHUNK];
        self.net.rate(views, &mut |i, listed, scores| pairs[i] = best_two(listed, scores));
        for (view, [first, second]) in views.iter().zip(&mut pairs) {
            *second = second.filter(|&second| {
                first.is_some_and(|first| self.prefers_second(view.board(), first, second))
            });
        }
        pairs
    }

    fn prefers_second(&self, board: &Board, first: Choice, second: Choice) -> bool {
        if first.score() - second.score() >= self.margin {
            return false;
        }
        let afters = [first, second]
            .map(|choice| board.after(choice.placement()).map_or(*board, |(after, _)| after));
        let views: ArrayVec<View<'_>, 14> = afters
            .iter()
            .flat_map(|after| Piece::ALL.map(|piece| View::new(after, piece)))
            .collect();
        let mut best = [None; 14];
        self.net.best(&views, &mut best);
        // A loss has a risk of 1. All are taken relative to the first's, so that none rounds to zero.
        let risk = |best: &Option<Choice>| {
            libm::expf(first.score() - best.map_or(0.0, |best| best.score().max(0.0)))
        };
        let (after_first, after_second) = best.split_at(Piece::ALL.len());
        after_second.iter().map(risk).sum::<f32>() < after_first.iter().map(risk).sum()
    }
}

/// Among equals, the first ranks higher.
fn best_two(listed: &[Listed], scores: &[f32]) -> [Option<Choice>; 2] {
    let mut two = [None; 2];
    for (listed, &score) in listed.iter().zip(scores) {
        let beats = |known: Option<Choice>| known.is_none_or(|known| score > known.score());
        let choice = Some(Choice::new(listed.placement, score));
        if beats(two[0]) {
            two = [choice, two[0]];
        } else if beats(two[1]) {
            two[1] = choice;
        }
    }
    two
}

/// The preferred second takes the next score above the first's, so that it wins whatever its place.
fn promoted(first: Choice, second: Choice) -> Choice {
    Choice::new(second.placement(), first.score().next_up().min(f32::MAX))
}

impl Evaluator for ValueSearch {
    fn score(&self, before: &Board, _: &Board, landing: Landing) -> f32 {
        score_among_all(self, before, landing)
    }

    fn scores(&self, view: &View<'_>) -> [f32; Placement::MOST] {
        let mut scores = self.net.scores(view);
        if let [Some(first), Some(second)] = self.settle(&[*view])[0]
            && let Some(slot) =
                view.placements().position(|placement| placement == second.placement())
        {
            scores[slot] = promoted(first, second).score();
        }
        scores
    }

    fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        for (views, best) in views.chunks(CHUNK).zip(best.chunks_mut(CHUNK)) {
            for (best, [first, second]) in best[..views.len()].iter_mut().zip(self.settle(views)) {
                *best = first.map(|first| second.map_or(first, |second| promoted(first, second)));
            }
        }
    }

    fn effort(&self) -> u32 {
        6 * self.net.effort()
    }
}
