//! A value network in whole numbers, which sees where the holes lie.

mod boards;
mod inputs;
mod kind;
mod rater;
mod search;

use tetris_core::{Board, Landing, Placement, Size, View};
use tetris_features::{Choice, Kernel};

use rater::Ratings;
pub use rater::ValueRater;
use search::Searching;

use crate::{Evaluator, evaluator::score_among_all};

/// A placement that is not on the shortlist scores this, plus its rough score.
const UNRATED: f32 = -1e6;

/// As a [`ValueNet`](crate::ValueNet), but faster and stronger. A move's score is minus the logarithm of
/// the risk of losing from the board that it leaves.
///
/// Its methods panic on a board of another size; [`Brain::check`](crate::Brain::check) tells first.
///
/// ```
/// use tetris_agents::{Board, Brain, Evaluator, Piece, View};
///
/// let Brain::IntegerValueNet(net) = Brain::find("valuenet-fast")? else { panic!("it is another kind") };
/// let scores = net.scores(&View::new(&Board::default(), Piece::O));
/// assert!(scores[0] > scores[1], "an O is safer in the corner than one column from it");
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
#[derive(Clone, Debug)]
pub struct IntegerValueNet {
    pub(crate) rater: ValueRater,
    searching: Searching,
}

impl PartialEq for IntegerValueNet {
    fn eq(&self, other: &Self) -> bool {
        (self.rater.size, self.rater.reach) == (other.rater.size, other.rater.reach)
            && self.searching == other.searching
            && self.rater.network() == other.rater.network()
    }
}

impl IntegerValueNet {
    /// The only board that it can play.
    pub fn size(&self) -> Size {
        self.rater.size
    }

    /// Runs on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn on(self, kernel: Kernel) -> Self {
        if kernel == self.rater.kernel() {
            self
        } else {
            Self { rater: self.rater.on(kernel), ..self }
        }
    }

    fn rate(&self, views: &[View<'_>], ratings: &mut Ratings) {
        self.rater.rate(views, ratings);
        if !self.searching.risks.is_empty() {
            self.searching.settle(&self.rater, views, ratings);
        }
    }
}

impl Evaluator for IntegerValueNet {
    fn score(&self, before: &Board, _: &Board, landing: Landing) -> f32 {
        score_among_all(self, before, landing)
    }

    fn scores(&self, view: &View<'_>) -> [f32; Placement::MOST] {
        let mut scores = self.rater.rough().scores(view).map(|rough| UNRATED + rough);
        Ratings::with_spare(|ratings| {
            self.rate(&[*view], ratings);
            let mut rated = ratings.placements.iter().zip(&ratings.risks).peekable();
            for (score, placement) in scores.iter_mut().zip(view.placements()) {
                if let Some((_, risk)) = rated.next_if(|&(&next, _)| next == placement) {
                    *score = -risk;
                }
            }
        });
        scores
    }

    fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        Ratings::with_spare(|ratings| {
            self.rate(views, ratings);
            for (best, list) in best.iter_mut().zip(ratings.lists()) {
                *best = ratings.safest(list);
            }
        });
    }

    fn effort(&self) -> u32 {
        let units = self.rater.network().hidden()[0];
        // Budgets are mostly spent on splitting, where many stacks are high and searched in full.
        (1 + units as u32 / 32) * 6u32.pow(self.searching.risks.len() as u32)
    }
}
