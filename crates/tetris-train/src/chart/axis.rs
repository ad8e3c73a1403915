//! An axis that is fitted to its data, and has round numbers as its ticks.

use std::ops::Range;

use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};

/// Values that span more than this factor are drawn by their logarithm.
const WIDEST_LINEAR: f64 = 30.0;
const MOST_TICKS: usize = 7;

#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    low: f64,
    high: f64,
    is_log: bool,
    /// No two ticks are closer than this.
    finest_step: f64,
}

fn ends(values: impl Iterator<Item = f64>) -> (f64, f64) {
    let ends = values.map(|value| (value, value));
    ends.reduce(|(low, high), (value, _)| (low.min(value), high.max(value))).unwrap_or((0.0, 1.0))
}

impl Axis {
    /// From 1 to the last of `generations`.
    pub(super) fn of_generations(generations: impl Iterator<Item = f64>) -> Self {
        Self { low: 1.0, high: ends(generations).1.max(2.0), is_log: false, finest_step: 1.0 }
    }

    /// Just wide enough for `values`, with a little room at each end.
    pub(super) fn fitted(values: impl Iterator<Item = f64>) -> Self {
        const ROOM: f64 = 0.04;
        let (low, high) = ends(values);
        if low >= 0.0 && high > WIDEST_LINEAR * low.max(1.0) {
            let low = low.max(1.0);
            let room = libm::pow(high / low, ROOM);
            return Self { low: low / room, high: high * room, is_log: true, finest_step: 0.0 };
        }
        // Values that are all the same still need some width.
        let room = ROOM * (high - low).max(high.abs() / 100.0).max(0.01);
        Self { low: low - room, high: high + room, is_log: false, finest_step: 0.0 }
    }

    /// How far along it `value` lies, from 0 to 1.
    fn share(self, value: f64) -> f64 {
        let value = value.clamp(self.low, self.high);
        match self.is_log {
            true => libm::log(value / self.low) / libm::log(self.high / self.low),
            false => (value - self.low) / (self.high - self.low),
        }
    }

    fn linear_ticks(self) -> Vec<f64> {
        let least_step = ((self.high - self.low) / MOST_TICKS as f64).max(self.finest_step);
        let power = libm::exp10(libm::log10(least_step).floor());
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power);
        let step = steps.find(|&step| step >= least_step).unwrap_or(10.0 * power);
        let multiples = (self.low / step).ceil() as i64..=(self.high / step).floor() as i64;
        multiples.map(|multiple| multiple as f64 * step).collect()
    }

    /// Powers of ten, and also their triples if there are only a few.
    fn log_ticks(self) -> Vec<f64> {
        let [first, last] = [self.low, self.high].map(|end| libm::log10(end).floor() as i32);
        let factors: &[f64] = if last - first <= 3 { &[1.0, 3.0] } else { &[1.0] };
        let powers = (first..=last).step_by(((last - first) as usize).div_ceil(MOST_TICKS).max(1));
        let ticks = powers
            .flat_map(|power| factors.iter().map(move |factor| factor * libm::exp10(power.into())));
        ticks.filter(|tick| (self.low..=self.high).contains(tick)).collect()
    }
}

impl Ranged for Axis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (start, end): (i32, i32)) -> i32 {
        start + (f64::from(end - start) * self.share(*value)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, hint: Hint) -> Vec<f64> {
        match self.is_log {
            _ if hint.weight().allow_light_points() => Vec::new(),
            true => self.log_ticks(),
            false => self.linear_ticks(),
        }
    }

    fn range(&self) -> Range<f64> {
        self.low..self.high
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn data_fill_their_axis_whatever_their_range() {
        for values in [[48.0, 53.0], [35_000.0, 450_000.0], [1200.0, 2e9], [-3.0, 0.5]] {
            let axis = Axis::fitted(values.into_iter());
            assert!(axis.share(values[0]) < 0.05 && axis.share(values[1]) > 0.95, "{axis:?}");
        }
        assert_eq!(
            Axis::fitted([48.0, 53.0].into_iter()).linear_ticks(),
            [48.0, 49.0, 50.0, 51.0, 52.0, 53.0]
        );
        assert_eq!(Axis::of_generations([3.0].into_iter()).linear_ticks(), [1.0, 2.0, 3.0]);
    }
}
