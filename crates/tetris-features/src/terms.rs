//! Weights in the form that the kernel reads.

use crate::{Feature, feature::NAMED, lanes::Lanes, measure::Stacks};

/// A feature whose weight is zero is never measured.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// The weight of each of [`NAMED`].
    named: [f32; NAMED.len()],
    /// Which of them are not zero, a bit for each.
    used: u32,
    /// The features of single columns.
    columns: Vec<(Feature, f32)>,
}

impl Terms {
    pub(crate) fn new(weights: impl Iterator<Item = (Feature, f32)>) -> Self {
        let mut terms = Self { named: [0.0; _], used: 0, columns: Vec::new() };
        for (feature, weight) in weights.filter(|&(_, weight)| weight != 0.0) {
            match NAMED.iter().position(|&(named, _)| named == feature) {
                Some(i) => (terms.named[i], terms.used) = (weight, terms.used | 1 << i),
                None => terms.columns.push((feature, weight)),
            }
        }
        terms
    }

    /// The score of each lane, summed in the order of [`Feature::all`].
    #[inline(always)]
    pub(crate) fn weigh<V: Lanes>(&self, stacks: &Stacks<V>, width: usize) -> V::Scores {
        let mut scores = V::no_scores();
        // Written out, each feature is a constant behind a branch that never changes. In a loop
        // the compiler would measure all of them first, used or not.
        macro_rules! unrolled {
            ($($i:literal)*) => {
                const { assert!(NAMED.len() <= [$($i),*].len()) };
                $(if let Some(&(feature, _)) = NAMED.get($i) && self.used & 1 << $i != 0 {
                    let weight = self.named[$i % NAMED.len()] / feature.divisor(width);
                    scores = stacks.count(feature, width).weigh(weight, scores);
                })*
            };
        }
        unrolled!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23);
        if !self.columns.is_empty() {
            // A copy, because looking up columns by number would pin the original to memory.
            let by_number = *stacks;
            for &(feature, weight) in &self.columns {
                scores = by_number.count_column(feature, width).weigh(weight, scores);
            }
        }
        scores
    }
}
