//! Weighted sums of features, for every placement of many pieces at once.

use std::{
    cell::Cell,
    sync::{Arc, OnceLock},
};

use tetris_core::{Board, Landing, Placement, Size, View};

use crate::{
    Choice, Feature, Kernel, Rated, Weights,
    batch::{BLOCKS, Job, Output},
    cpu,
    formula::{Memory, Rows},
    measure::Stacks,
    plan::Plan,
    rivals::Rivals,
    shortlist::Shortlist,
};

/// The plans for one width.
#[derive(Debug)]
struct Plans {
    whole: Plan,
    with_values: Plan,
    of_move: Plan,
    /// The move score where nothing is cleared, by twice the landing height. Lookahead asks for
    /// many. It is empty if a formula has a part in them.
    plain_moves: Vec<f32>,
}

/// [`Weights`] bound to a [`Kernel`].
///
/// ```
/// use tetris_core::{Board, Piece, View};
/// use tetris_features::{Feature, Kernel, Scorer, Weights};
///
/// let scorer = Scorer::new(&Weights::new([(Feature::MaxHeight, -1.0)])?, Kernel::fastest());
/// let scores = scorer.scores(&View::new(&Board::default(), Piece::I));
/// // Ten upright placements, and then seven flat ones.
/// assert_eq!(scores[..10], [-4.0; 10]);
/// assert_eq!(scores[10..17], [-1.0; 7]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// A score is summed in `f32`, in the order of [`Feature::all`](crate::Feature::all), and then of
/// the formulas, with each product rounded by itself.
#[derive(Clone, Debug)]
pub struct Scorer {
    weights: Weights,
    /// By width, each made when it is first needed.
    plans: Arc<[OnceLock<Box<Plans>>; Size::MAX.width() + 1]>,
    kernel: Kernel,
}

impl Scorer {
    /// Scores by `weights`, on `kernel`.
    pub fn new(weights: &Weights, kernel: Kernel) -> Self {
        Self { weights: weights.clone(), plans: Arc::default(), kernel }
    }

    #[inline]
    fn plans(&self, width: usize) -> &Plans {
        self.plans[width].get_or_init(|| {
            let features = self.weights.iter();
            let formulas = self.weights.formulas();
            let of_move = Plan::new(
                features.clone().filter(|(feature, _)| feature.is_of_move()),
                formulas.clone().filter(|(formula, _)| formula.is_of_move()),
                width,
                false,
            );
            let landing = features.clone().find(|&(feature, _)| feature == Feature::LandingHeight);
            let weight = landing.map_or(0.0, |(feature, weight)| weight / feature.divisor(width));
            let levels = if of_move.has_formulas() { 0 } else { 2 * Size::MAX.height() };
            Box::new(Plans {
                whole: Plan::new(features.clone(), formulas.clone(), width, false),
                with_values: Plan::new(features, formulas, width, true),
                of_move,
                plain_moves: (0..levels).map(|level| 0.0 + weight * level as f32).collect(),
            })
        })
    }

    fn run(&self, plan: &Plan, views: &[View<'_>], output: Output<'_>) {
        self.run_among(plan, views, None, output);
    }

    fn run_among(
        &self,
        plan: &Plan,
        views: &[View<'_>],
        rivals: Option<Rivals<'_>>,
        output: Output<'_>,
    ) {
        if plan.code.is_empty() {
            let rows = Rows::default();
            return cpu::run(
                self.kernel,
                &mut Job { plan, views, rivals, output, rows, values: &mut [] },
            );
        }
        thread_local!(static SPARE: Cell<Memory> = Cell::default());
        let mut memory = SPARE.take();
        let kept = plan.kept() * BLOCKS;
        let mut rows = memory.rows(&plan.code, kept);
        let first_kept = rows.floats.len() - kept;
        let values = rows.floats.split_off_mut(first_kept..).expect("they were asked for");
        cpu::run(self.kernel, &mut Job { plan, views, rivals, output, rows, values });
        SPARE.set(memory);
    }

    /// Each run of views of one width, with the number of its first and with its plans.
    fn by_width<'a, 'v>(
        &'a self,
        views: &'a [View<'v>],
    ) -> impl Iterator<Item = (usize, &'a [View<'v>], &'a Plans)> {
        let runs = views.chunk_by(|one, next| one.board().width() == next.board().width());
        runs.scan(0, |next, views| {
            let first = std::mem::replace(next, *next + views.len());
            Some((first, views, self.plans(views[0].board().width())))
        })
    }

    /// For each view, the first best placement that does not lose.
    ///
    /// # Panics
    /// If `best` is shorter than `views`.
    pub fn best(&self, views: &[View<'_>], best: &mut [Option<Choice>]) {
        for (first, views, plans) in self.by_width(views) {
            self.run(&plans.whole, views, Output::Best(&mut best[first..]));
        }
    }

    pub(crate) fn best_among_rivals(
        &self,
        views: &[View<'_>],
        rivals: Rivals<'_>,
        best: &mut [Option<Choice>],
    ) {
        for (first, views, plans) in self.by_width(views) {
            let rivals = rivals.among(first..first + views.len());
            self.run_among(&plans.whole, views, Some(rivals), Output::Best(&mut best[first..]));
        }
    }

    pub(crate) fn shortlists(&self, views: &[View<'_>], margins: &[f32], lists: &mut [Shortlist]) {
        for (first, views, plans) in self.by_width(views) {
            let output =
                Output::Shortlists { margins: &margins[first..], lists: &mut lists[first..] };
            self.run(&plans.whole, views, output);
        }
    }

    /// Hands `each` the number of every view, in no set order, with the scores and the feature
    /// values of its placements.
    ///
    /// ```
    /// use tetris_core::{Board, Piece, View};
    /// use tetris_features::{Feature, Kernel, Scorer, Weights};
    ///
    /// let weights = Weights::new([(Feature::Holes, -4.0), (Feature::MaxHeight, 0.0)])?;
    /// let board = Board::default();
    /// Scorer::new(&weights, Kernel::fastest()).rate(&[View::new(&board, Piece::S)], |_, rated| {
    ///     assert_eq!(rated.scores()[0], -4.0);
    ///     assert_eq!([rated.values(0)[0], rated.values(1)[0]], [1.0, 2.0]);
    /// });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn rate(&self, views: &[View<'_>], mut each: impl FnMut(usize, Rated<'_>)) {
        for (first, views, plans) in self.by_width(views) {
            self.run(
                &plans.with_values,
                views,
                Output::Each(&mut |i, rated| each(first + i, rated)),
            );
        }
    }

    /// The score of each of [`View::placements`]; minus infinity for one that loses, and past the
    /// last.
    pub fn scores(&self, view: &View<'_>) -> [f32; Placement::MOST] {
        self.scores_and_terms(view, &mut [])
    }

    /// As [`Scorer::scores`], and also what each score is made of.
    ///
    /// `terms[f][p]` becomes what the `f`th feature adds to the score of placement `p`. Only
    /// features whose weight is not zero count, in the order of [`Weights::iter`] and then
    /// [`Weights::formulas`], and as many as `terms` has rows. The entries of losing placements, and
    /// past the last, mean nothing.
    pub fn scores_and_terms(
        &self,
        view: &View<'_>,
        terms: &mut [[f32; 64]],
    ) -> [f32; Placement::MOST] {
        let mut scores = [f32::NEG_INFINITY; Placement::MOST];
        let plans = self.plans(view.board().width());
        let plan = if terms.is_empty() { &plans.whole } else { &plans.with_values };
        let mut each = |_, rated: Rated<'_>| {
            scores = rated.scores();
            let width = view.board().width();
            let features =
                self.weights.iter().map(|(feature, weight)| (weight, feature.divisor(width)));
            let all = features.chain(self.weights.formulas().map(|(_, weight)| (weight, 1.0)));
            let weighed = all.enumerate().filter(|(_, (weight, _))| *weight != 0.0);
            for (term, (i, (weight, divisor))) in terms.iter_mut().zip(weighed) {
                for (term, &value) in term.iter_mut().zip(rated.values(i)) {
                    // A score weighs the whole count, which rounds otherwise than the value would.
                    let count = if divisor > 1.0 { (value * divisor).round() } else { value };
                    *term = 0.0 + weight / divisor * count;
                }
            }
        };
        self.run(plan, &[*view], Output::Each(&mut each));
        scores
    }

    /// The score of one move, given the board after it.
    pub fn score(&self, after: &Board, landing: Landing) -> f32 {
        self.plans(after.width()).whole.score(&Stacks::of(after, landing), after)
    }

    /// The part of [`Scorer::score`] that comes from the move and not from the board.
    #[inline(always)]
    pub fn move_score(&self, after: &Board, landing: Landing) -> f32 {
        let plans = self.plans(after.width());
        match plans.plain_moves.get(2 * landing.y() + landing.placement().shape().height() - 1) {
            Some(&score) if landing.lines() == 0 => score,
            _ => self.measure_move(after, landing),
        }
    }

    #[inline(never)]
    fn measure_move(&self, after: &Board, landing: Landing) -> f32 {
        self.plans(after.width()).of_move.score(&Stacks::of_move(after, landing), after)
    }
}
