//! A weighted sum of features.

mod kind;
mod mdptetris;
mod names;

use tetris_core::{Board, Landing, Placement, View};
use tetris_features::{
    Choice, Kernel, Scorer, Weights,
    unstable::{Rivals, best_among_rivals},
};

pub(crate) use mdptetris::read_mdptetris;
pub(crate) use names::{feature_list, read_features, unweighted};
pub use names::{find_feature, named_weights};

use crate::Evaluator;

/// The evaluator of every linear agent.
///
/// ```
/// use tetris_agents::{Board, Evaluator, Feature, Linear, Piece, View, Weights};
///
/// let flat = Linear::new(&Weights::new([(Feature::MaxHeight, -1.0)])?);
/// assert_eq!(flat.scores(&View::new(&Board::default(), Piece::I))[0], -4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Linear(Scorer);

impl Linear {
    /// Scores by `weights`, on the fastest kernel.
    pub fn new(weights: &Weights) -> Self {
        Self::on(weights, Kernel::fastest())
    }

    /// Scores by `weights`, on `kernel`.
    pub fn on(weights: &Weights, kernel: Kernel) -> Self {
        Self(Scorer::new(weights, kernel))
    }
}

impl Evaluator for Linear {
    fn score(&self, _: &Board, after: &Board, landing: Landing) -> f32 {
        self.0.score(after, landing)
    }

    #[inline(always)]
    fn move_score(&self, _: &Board, after: &Board, landing: Landing) -> f32 {
        self.0.move_score(after, landing)
    }

    fn scores(&self, view: &View<'_>) -> [f32; Placement::MOST] {
        self.0.scores(view)
    }

    fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        self.0.best(views, best);
    }

    fn best_of_paths(
        &self,
        views: &[View<'_>],
        earned: &[f32],
        ends: &[usize],
        best: &mut [Option<Choice>],
    ) {
        best_among_rivals(&self.0, views, Rivals::new(earned, ends), best);
    }

    fn effort(&self) -> u32 {
        1
    }
}
