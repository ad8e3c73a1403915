//! A checked list of feature weights.

use tetris_core::{Board, Landing, Size};

use crate::{Feature, Formula};

/// Weights that would make scores meaningless.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WeightsError {
    /// Infinite, NaN, or so large that a score could overflow.
    #[error("the weight of {0} is {1}; use a finite number no larger than {most:e} in size", most = Weights::LARGEST)]
    OutOfRange(Feature, f32),
    /// One feature has two weights.
    #[error("{0} is given twice")]
    Repeated(Feature),
    /// A column that no board has.
    #[error("no board is wide enough to have {0}")]
    NoSuchColumn(Feature),
    /// A formula's name is taken, or is no plain word.
    #[error("{0:?} cannot name a formula; use a new name of up to 40 letters, digits and dashes")]
    FormulaName(String),
    /// As [`WeightsError::OutOfRange`], for a formula.
    #[error("the weight of {0} is {1}; use a finite number no larger than {most:e} in size", most = Weights::LARGEST)]
    FormulaWeight(String, f32),
    /// More than [`Weights::MOST_FORMULAS`].
    #[error("the limit is {} formulas", Weights::MOST_FORMULAS)]
    TooManyFormulas,
}

/// A finite weight for each of some features, kept in the order of [`Feature::all`], and for each
/// of some [`Formula`]s, kept in the order of their names.
///
/// ```
/// use tetris_features::{Feature, Weights};
///
/// let weights = Weights::new([(Feature::Holes, -4.0), (Feature::Lines, 1.0)])?;
/// assert_eq!(weights.iter().next(), Some((Feature::Lines, 1.0)));
/// assert!(Weights::new([(Feature::Holes, f32::NAN)]).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weights {
    features: Vec<(Feature, f32)>,
    formulas: Vec<(Formula, f32)>,
}

impl Weights {
    /// The largest size of a weight. Below it, every score is finite.
    pub const LARGEST: f32 = 1e30;

    /// The most formulas.
    pub const MOST_FORMULAS: usize = 256;

    /// Checks and sorts `weights`.
    ///
    /// # Errors
    /// If a weight is out of range, or a feature is repeated or cannot exist.
    pub fn new(weights: impl IntoIterator<Item = (Feature, f32)>) -> Result<Self, WeightsError> {
        let mut weights: Vec<_> = weights.into_iter().collect();
        weights.sort_by_key(|&(feature, _)| feature);
        for (i, &(feature, weight)) in weights.iter().enumerate() {
            if !(0.0..=Self::LARGEST).contains(&weight.abs()) {
                return Err(WeightsError::OutOfRange(feature, weight));
            }
            if feature.least_width() > Size::MAX.width() {
                return Err(WeightsError::NoSuchColumn(feature));
            }
            if i > 0 && weights[i - 1].0 == feature {
                return Err(WeightsError::Repeated(feature));
            }
        }
        Ok(Self { features: weights, formulas: Vec::new() })
    }

    /// The same features, with these formulas.
    ///
    /// # Errors
    /// If a weight is out of range, a name is taken or no plain word, or there are too many.
    pub fn with_formulas(
        self,
        formulas: impl IntoIterator<Item = (Formula, f32)>,
    ) -> Result<Self, WeightsError> {
        let mut formulas: Vec<_> = formulas.into_iter().collect();
        formulas.sort_by(|(one, _), (other, _)| one.name().cmp(other.name()));
        Self::check_names(formulas.iter().map(|(formula, _)| formula.name()))?;
        for (formula, weight) in &formulas {
            let name = formula.name();
            if Feature::named(name).is_some() {
                return Err(WeightsError::FormulaName(name.into()));
            }
            if !(0.0..=Self::LARGEST).contains(&weight.abs()) {
                return Err(WeightsError::FormulaWeight(name.into(), *weight));
            }
        }
        Ok(Self { formulas, ..self })
    }

    /// Whether these are fit to name formulas.
    ///
    /// # Errors
    /// If one is repeated or no plain word, or there are too many.
    pub fn check_names<'a>(names: impl Iterator<Item = &'a str>) -> Result<(), WeightsError> {
        let is_plain = |mark: u8| matches!(mark, b'a'..=b'z' | b'0'..=b'9' | b'-');
        let mut seen = Vec::new();
        for name in names {
            if seen.len() == Self::MOST_FORMULAS {
                return Err(WeightsError::TooManyFormulas);
            }
            if seen.contains(&name)
                || !(1..=40).contains(&name.len())
                || !name.bytes().all(is_plain)
            {
                return Err(WeightsError::FormulaName(name.into()));
            }
            seen.push(name);
        }
        Ok(())
    }

    /// Each built-in feature with its weight.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (Feature, f32)> + Clone {
        self.features.iter().copied()
    }

    /// Each formula with its weight.
    pub fn formulas(&self) -> impl ExactSizeIterator<Item = (&Formula, f32)> + Clone {
        self.formulas.iter().map(|(formula, weight)| (formula, *weight))
    }

    /// The name and the weight of each feature, and then of each formula.
    pub fn named(&self) -> impl Iterator<Item = (String, f32)> {
        let features = self.iter().map(|(feature, weight)| (feature.to_string(), weight));
        features.chain(self.formulas().map(|(formula, weight)| (formula.name().into(), weight)))
    }

    /// The value of each of [`Weights::named`] for one move, given the board after it.
    pub fn values(&self, after: &Board, landing: Landing) -> impl Iterator<Item = f32> {
        let features = self.iter().map(move |(feature, _)| feature.value(after, landing));
        features.chain(self.formulas().map(move |(formula, _)| formula.value(after, landing)))
    }
}
