//! 95% confidence intervals for positive, skewed quantities.

use std::fmt;

use statrs::distribution::{ContinuousCDF, Gamma, StudentsT};
use tetris_text::rounded;

/// A mean with its 95% confidence interval.
///
/// Game lengths are close to exponential, so intervals are symmetric in the logarithm.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval {
    mean: f64,
    low: f64,
    high: Option<f64>,
    /// Some game was cut short, so the true mean is no lower.
    censored: bool,
}

impl Interval {
    /// `mean` with a standard error of `relative_error` times itself, known from `samples` samples.
    pub(crate) fn around(mean: f64, relative_error: f64, samples: usize) -> Self {
        if samples < 2 {
            return Self { mean, low: 0.0, high: None, censored: false };
        }
        let factor = libm::exp(student(samples - 1) * relative_error);
        Self { mean, low: mean / factor, high: Some(mean * factor), censored: false }
    }

    pub(crate) fn of_samples(samples: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let count = samples.len();
        let mean = mean(samples.clone());
        let error = standard_error(samples.map(|sample| sample - mean));
        Self::around(mean, if mean > 0.0 { error / mean } else { 0.0 }, count)
    }

    /// All numerators over all denominators of independent samples: a rate of at most `most`.
    pub(crate) fn of_ratio(
        samples: impl ExactSizeIterator<Item = (u64, u64)> + Clone,
        exact: bool,
        most: f64,
    ) -> Self {
        let count = samples.len();
        let above = samples.clone().map(|sample| sample.0).sum::<u64>() as f64;
        let below = samples.clone().map(|sample| sample.1).sum::<u64>().max(1) as f64;
        let mean = above / below;
        let interval = if above > 0.0 {
            let residuals = samples.map(|(above, below)| above as f64 - mean * below as f64);
            let error = standard_error(residuals) * count as f64 / above;
            // A few games that happen to agree do not make a rate exact.
            Self::around(mean, error, if error == 0.0 && !exact && count < 10 { 1 } else { count })
        } else {
            // A tetris is four lines, so what was never seen comes four at a time.
            let high = if exact { 0.0 } else { 4.0 * most * gamma(1.0, 0.975) / below };
            Self { mean, low: 0.0, high: Some(high), censored: false }
        };
        interval.map(|rate| rate.min(most))
    }

    /// A mean with its interval, from independent samples that are not negative.
    pub fn of(samples: &[f64]) -> Self {
        Self::of_samples(samples.iter().copied())
    }

    /// `samples` random counts all came to `value`. Another value may still be as likely as an event
    /// that was never seen.
    pub(crate) fn of_equal_counts(value: f64, samples: usize) -> Self {
        let reach = gamma(1.0, 0.975) / samples as f64;
        Self {
            mean: value,
            low: (value - reach).max(0.0),
            high: Some(value + reach),
            censored: false,
        }
    }

    /// The mean time between events, when `events` were seen in `exposure` (Poisson).
    pub(crate) fn per_event(exposure: f64, events: u64) -> Self {
        let seen = events as f64;
        let low = exposure / gamma(seen + 1.0, 0.975);
        match events {
            0 => Self { mean: low, low, high: None, censored: true },
            _ => Self {
                mean: exposure / seen,
                low,
                high: Some(exposure / gamma(seen, 0.025)),
                censored: false,
            },
        }
    }

    /// The same, for a quantity that may be larger than was seen.
    #[must_use]
    pub fn at_least(self) -> Self {
        Self { high: None, censored: true, ..self }
    }

    pub(crate) fn map(self, rising: impl Fn(f64) -> f64) -> Self {
        Self { mean: rising(self.mean), low: rising(self.low), high: self.high.map(rising), ..self }
    }

    /// The best guess. If there is no [`Interval::high`], read it as "at least".
    pub const fn mean(self) -> f64 {
        self.mean
    }

    /// The lower end.
    pub const fn low(self) -> f64 {
        self.low
    }

    /// The upper end; `None` if games were capped, or too few to tell.
    pub const fn high(self) -> Option<f64> {
        self.high
    }

    /// Whether `value` lies between the ends.
    pub fn contains(self, value: f64) -> bool {
        self.low <= value && self.high.is_none_or(|high| value <= high)
    }

    /// The ratio of two independent means; `None` unless both are bounded and above zero.
    pub fn over(self, other: Self) -> Option<Self> {
        let reach = |of: Self| Some(libm::log(of.high? / of.low) / 2.0).filter(|r| r.is_finite());
        let factor = libm::exp(libm::hypot(reach(self)?, reach(other)?));
        let mean = self.mean / other.mean;
        Some(Self { mean, low: mean / factor, high: Some(mean * factor), censored: false })
    }
}

/// `5,012 (4,903 to 5,124)`, or `at least 5,012`.
impl fmt::Display for Interval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mean = rounded(self.mean);
        let low = rounded(self.low);
        f.pad(&match self.high {
            Some(high) => format!("{mean} ({low} to {})", rounded(high)),
            None if !self.censored => format!("{mean} (no interval)"),
            None => format!("at least {mean}"),
        })
    }
}

/// The 97.5% point of Student's t.
fn student(freedom: usize) -> f64 {
    // With more it changes by a ten-thousandth, and the library's series no longer converges.
    let freedom = freedom.min(10_000) as f64;
    quantile(&StudentsT::new(0.0, 1.0, freedom).expect("there are two samples"), 0.975)
}

fn gamma(shape: f64, share: f64) -> f64 {
    quantile(&Gamma::new(shape, 1.0).expect("there is an event"), share)
}

/// In single precision, which hides the last bits in which systems' logarithms differ.
fn quantile(distribution: &impl ContinuousCDF<f64, f64>, share: f64) -> f64 {
    f64::from(distribution.inverse_cdf(share) as f32)
}

pub(crate) fn mean(samples: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = samples.len() as f64;
    samples.sum::<f64>() / count
}

/// The standard error of a mean, given each sample's distance from it.
pub(crate) fn standard_error(residuals: impl ExactSizeIterator<Item = f64>) -> f64 {
    let count = residuals.len() as f64;
    (residuals.map(|residual| residual * residual).sum::<f64>() / (count * (count - 1.0))).sqrt()
}

#[cfg(test)]
mod tests {
    use tetris_core::Stream;

    use super::*;

    #[test]
    fn quantiles_match_the_tables() {
        for (freedom, expected) in [(1, 12.706), (5, 2.571), (63, 1.998), (9_999_999, 1.960)] {
            assert!((student(freedom) - expected).abs() < 0.005);
        }
        assert!((gamma(1e7, 0.975) - 10_006_199.0).abs() < 5.0);
        let ten = Interval::per_event(1.0, 10);
        assert!(
            (1.0 / ten.low - 18.39).abs() < 0.05 && (1.0 / ten.high.unwrap() - 4.795).abs() < 0.05
        );
    }

    #[test]
    fn twenty_exponential_games_are_covered_about_95_times_in_100() {
        let mut stream = Stream::new(0, "test", 0);
        let covered = (0..4000).filter(|_| {
            let games: Vec<f64> = (0..20).map(|_| -libm::log(1.0 - stream.unit())).collect();
            Interval::of_samples(games.into_iter()).contains(1.0)
        });
        assert!((3680..3880).contains(&covered.count()));
    }
}
