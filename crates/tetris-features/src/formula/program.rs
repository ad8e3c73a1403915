//! Formulas as a list of steps. Every step means one rounded `f32` operation.

use std::collections::HashMap;

use crate::{Feature, column::Column};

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

    /// The place of `step`, which is added unless it is there already. So formulas share their terms.
    pub(crate) fn add(&mut self, step: Step) -> usize {
        use Binary::{Add, Divide, Equal, Multiply, Unequal};
        let step = match step {
            Step::Binary(commutative @ (Add | Multiply | Equal | Unequal), a, b) => {
                Step::Binary(commutative, a.min(b), a.max(b))
            }
            // The inverse of a power of two is exact, and a product is faster than a quotient.
            Step::Binary(Divide, a, b) => match self.steps[b] {
                Step::Constant(bits) if is_power_of_two(f32::from_bits(bits)) => {
                    let inverse = self.add(Step::Constant(f32::from_bits(bits).recip().to_bits()));
                    return self.add(Step::Binary(Multiply, a, inverse));
                }
                _ => step,
            },
            _ => step,
        };
        *self.places.entry(step).or_insert_with(|| {
            self.steps.push(step);
            self.steps.len() - 1
        })
    }

    /// Every input that a formula has named.
    pub(crate) fn inputs(&self) -> impl Iterator<Item = Input> {
        self.steps.iter().filter_map(|step| match *step {
            Step::Input(input) => Some(input),
            _ => None,
        })
    }

    /// For each step, how often it is read on the way to `results`, or as one of them.
    pub(super) fn uses_for(&self, results: &[usize]) -> Vec<u32> {
        let mut uses = vec![0; self.steps.len()];
        for &result in results {
            uses[result] += 1;
        }
        for (place, &step) in self.steps.iter().enumerate().rev() {
            match step {
                Step::Unary(_, a) if uses[place] > 0 => uses[a] += 1,
                Step::Binary(_, a, b) if uses[place] > 0 => {
                    uses[a] += 1;
                    uses[b] += 1;
                }
                _ => {}
            }
        }
        uses
    }
}

fn is_power_of_two(number: f32) -> bool {
    number.fract() == 0.0 && (number as u32).is_power_of_two()
}
