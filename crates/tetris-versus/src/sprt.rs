//! Wald's sequential test, on pairs of games as in Stockfish's Fishtest.

/// One of the two answers of a [`Sprt`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hypothesis {
    /// The first contender's lead is the lower Elo, rather than the higher.
    Lower,
    /// It is the higher, rather than the lower.
    Higher,
}

/// A test between two differences in Elo. Where either is true, it errs about once in twenty.
///
/// These are logistic Elo, as [`elo`](crate::elo) gives them. They are not the normalised Elo that
/// fastchess takes by default, so bounds that were chosen for it mean something else here.
///
/// ```
/// use tetris_versus::{Hypothesis, Sprt};
///
/// let sprt = Sprt::new(0.0, 100.0).unwrap();
/// assert_eq!(sprt.verdict([1, 0, 2, 0, 2]), None);
/// assert_eq!(sprt.verdict([2, 0, 10, 0, 20]), Some(Hypothesis::Higher));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt([f64; 2]);

impl Sprt {
    /// `None` unless `lower` is below `higher`, and both are within 1,000 of zero.
    pub fn new(lower: f64, higher: f64) -> Option<Self> {
        (-1000.0 <= lower && lower < higher && higher <= 1000.0).then_some(Self([lower, higher]))
    }

    /// The lower and the higher Elo.
    pub fn elos(self) -> [f64; 2] {
        self.0
    }

    /// What [pairs of games](crate::Pairing::pairs) show; `None` if more are needed.
    pub fn verdict(self, pairs: [u64; 5]) -> Option<Hypothesis> {
        let [lower, higher] =
            self.0.map(|elo| likelihood(pairs, 1.0 / (1.0 + libm::pow(10.0, -elo / 400.0))));
        let hypothesis = if higher > lower { Hypothesis::Higher } else { Hypothesis::Lower };
        ((higher - lower).abs() >= libm::log(0.95 / 0.05)).then_some(hypothesis)
    }
}

/// The logarithm of the greatest likelihood of `pairs` among distributions with this `mean`, but for
/// a constant. It is the least value of a convex function of Lagrange's multiplier.
fn likelihood(pairs: [u64; 5], mean: f64) -> f64 {
    let seen = || {
        (0..5)
            .filter(|&points| pairs[points] > 0)
            .map(|points| (pairs[points] as f64, points as f64 / 4.0 - mean))
    };
    let mut least = -1.0 / (1.0 - mean);
    let mut most = 1.0 / mean;
    for _ in 0..45 {
        let middle = (least + most) / 2.0;
        let slope: f64 = seen().map(|(count, gap)| count * gap / (1.0 + middle * gap)).sum();
        if slope > 0.0 {
            least = middle;
        } else {
            most = middle;
        }
    }
    -seen().map(|(count, gap)| count * libm::log1p((least + most) / 2.0 * gap)).sum::<f64>()
}
