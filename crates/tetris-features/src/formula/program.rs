//! Formulas as a list of steps, each of which works on many placements at once.
//!
//! Every step is one rounded `f32` operation on each lane, so all kernels give the same bits.

use std::collections::HashMap;

use crate::{Feature, column::Column};

/// The placements that a step works on.
pub(crate) const BLOCK: usize = 64;

/// Something that the kernel counts for a formula.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Named(Feature),
    Column(Column),
}

impl Input {
    pub(crate) fn of(feature: Feature) -> Self {
        Column::of(feature).map_or(Self::Named(feature), Self::Column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Unary {
    Abs,
    Exp,
    Negate,
    Sqrt,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    Less,
    AtMost,
    Equal,
    Unequal,
}

/// Steps name earlier steps by their place in the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Step {
    /// The bits of an `f32`.
    Constant(u32),
    /// The rows of the board.
    Rows,
    Input(Input),
    /// The feature of this number among those that a game counts itself.
    Own(usize),
    Unary(Unary, usize),
    Binary(Binary, usize, usize),
}

/// The steps of some formulas, on boards of one width.
#[derive(Clone, Debug, Default)]
pub(crate) struct Program {
    pub(crate) steps: Vec<Step>,
    places: HashMap<Step, usize>,
    /// The features that a game counts itself. They are the first steps.
    pub(crate) own: Vec<&'static str>,
}

impl Program {
    pub(crate) fn with_own(own: Vec<&'static str>) -> Self {
        Self { steps: (0..own.len()).map(Step::Own).collect(), places: HashMap::new(), own }
    }

    /// The place of `step`, which is added unless it is there already.
    pub(crate) fn add(&mut self, step: Step) -> usize {
        *self.places.entry(step).or_insert_with(|| {
            self.steps.push(step);
            self.steps.len() - 1
        })
    }

    /// Each input, with the place that its values must be put in before [`Program::run`].
    pub(crate) fn inputs(&self) -> impl Iterator<Item = (usize, Input)> {
        self.steps.iter().enumerate().filter_map(|(place, step)| match *step {
            Step::Input(input) => Some((place, input)),
            _ => None,
        })
    }

    /// Works out every step but the inputs.
    #[inline(always)]
    pub(crate) fn run<const N: usize>(&self, rows: usize, values: &mut [[f32; N]]) {
        for (place, step) in self.steps.iter().enumerate() {
            let (earlier, rest) = values.split_at_mut(place);
            let out = &mut rest[0];
            macro_rules! each {
                (|$($x:ident),*| $value:expr) => {{
                    $(let $x = &earlier[$x];)*
                    for lane in 0..N {
                        $(let $x = $x[lane];)*
                        out[lane] = $value;
                    }
                }};
            }
            match *step {
                Step::Constant(bits) => *out = [f32::from_bits(bits); N],
                Step::Rows => *out = [rows as f32; N],
                Step::Input(_) | Step::Own(_) => {}
                Step::Unary(Unary::Abs, a) => each!(|a| a.abs()),
                Step::Unary(Unary::Exp, a) => each!(|a| exp(a)),
                Step::Unary(Unary::Negate, a) => each!(|a| -a),
                Step::Unary(Unary::Sqrt, a) => each!(|a| (if a > 0.0 { a } else { 0.0 }).sqrt()),
                Step::Binary(Binary::Add, a, b) => each!(|a, b| a + b),
                Step::Binary(Binary::Subtract, a, b) => each!(|a, b| a - b),
                Step::Binary(Binary::Multiply, a, b) => each!(|a, b| a * b),
                Step::Binary(Binary::Divide, a, b) => {
                    each!(|a, b| if b == 0.0 { 0.0 } else { a / b })
                }
                Step::Binary(Binary::Min, a, b) => each!(|a, b| if b < a { b } else { a }),
                Step::Binary(Binary::Max, a, b) => each!(|a, b| if b > a { b } else { a }),
                Step::Binary(Binary::Less, a, b) => each!(|a, b| truth(a < b)),
                Step::Binary(Binary::AtMost, a, b) => each!(|a, b| truth(a <= b)),
                Step::Binary(Binary::Equal, a, b) => each!(|a, b| truth(a == b)),
                Step::Binary(Binary::Unequal, a, b) => each!(|a, b| truth(a != b)),
            }
        }
    }
}

#[inline(always)]
fn truth(holds: bool) -> f32 {
    if holds { 1.0 } else { 0.0 }
}

/// The nearest finite number; the lowest for NaN.
#[inline(always)]
pub(crate) fn finite(number: f32) -> f32 {
    let number = if number > f32::MIN { number } else { f32::MIN };
    if number < f32::MAX { number } else { f32::MAX }
}

/// A library's `exp` takes one number at a time. This one vectorises, and is right to six digits
/// from -87 to 88, where it is clipped.
#[inline(always)]
fn exp(x: f32) -> f32 {
    /// Adding this leaves a number's nearest whole in its lowest bits.
    const ROUNDER: f32 = 12_582_912.0;
    let x = if x > -87.0 { x } else { -87.0 };
    let x = if x < 88.0 { x } else { 88.0 };
    let shifted = x * std::f32::consts::LOG2_E + ROUNDER;
    let twos = shifted - ROUNDER;
    // ln 2 in two parts, the first of which multiplies exactly.
    let r = (x - twos * (355.0 / 512.0)) + twos * 2.121_944_4e-4;
    let tail = 1.0 / 24.0 + r * (1.0 / 120.0 + r * (1.0 / 720.0));
    let series = 1.0 + r * (1.0 + r * (0.5 + r * (1.0 / 6.0 + r * tail)));
    series * f32::from_bits(shifted.to_bits().wrapping_add(127) << 23)
}

#[cfg(test)]
mod tests {
    #[test]
    fn exp_is_right_to_six_digits() {
        for x in (-8700..8800).map(|x| x as f32 / 100.0) {
            assert!((f64::from(super::exp(x)) / f64::from(x).exp() - 1.0).abs() < 1e-6, "{x}");
        }
    }
}
