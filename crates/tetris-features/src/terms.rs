//! Weights in the form that the kernel reads.

use crate::{
    Feature,
    column::Column,
    feature::{NAMED, with_named},
    formula::{Input, Rows},
    lanes::Lanes,
    measure::Stacks,
};

#[derive(Clone, Copy, Debug, Default)]
struct Term {
    weight: f32,
    /// Where its count is also written out, for formulas.
    row: Option<usize>,
}

/// What is to be counted. Nothing else is ever measured.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    /// For each of [`NAMED`].
    named: [Option<Term>; NAMED.len()],
    /// The features of one column that have a weight.
    columns: Vec<(Column, f32)>,
    /// For each of [`Column::KINDS`], the columns that formulas need, each with its row.
    lists: [Vec<(u8, usize)>; Column::KINDS.len()],
    has_lists: bool,
}

impl Terms {
    /// `counted` has the inputs whose counts are written out, each with its row.
    pub(crate) fn new(
        weights: impl Iterator<Item = (Feature, f32)>,
        counted: impl Iterator<Item = (usize, Input)>,
    ) -> Self {
        let mut terms = Self {
            named: [None; _],
            columns: Vec::new(),
            lists: Default::default(),
            has_lists: false,
        };
        for (feature, weight) in weights.filter(|&(_, weight)| weight != 0.0) {
            match Input::of(feature) {
                Input::Named(feature) => terms.named_term(feature).weight = weight,
                Input::Column(column) => terms.columns.push((column, weight)),
            }
        }
        for (row, input) in counted {
            match input {
                Input::Named(feature) => terms.named_term(feature).row = Some(row),
                Input::Column(column) => {
                    let kind = Column::KINDS.iter().position(|kind| kind(column.x()) == column);
                    terms.lists[kind.expect("all kinds are listed")].push((column.x(), row));
                    terms.has_lists = true;
                }
            }
        }
        terms
    }

    /// Those of [`NAMED`] that are counted.
    pub(crate) fn features(&self) -> impl Iterator<Item = Feature> {
        NAMED.iter().zip(&self.named).filter_map(|(&(feature, _), term)| term.map(|_| feature))
    }

    fn named_term(&mut self, feature: Feature) -> &mut Term {
        let place = NAMED.iter().position(|&(named, _)| named == feature);
        self.named[place.expect("it is not of a column")].get_or_insert_default()
    }

    /// The score of each lane, summed in the order of [`Feature::all`]. Counts go into `rows`, from
    /// `lane` on.
    #[inline(always)]
    pub(crate) fn weigh<V: Lanes, const N: usize>(
        &self,
        stacks: &Stacks<V>,
        width: usize,
        rows: &mut Rows<'_, N>,
        lane: usize,
    ) -> V::Scores {
        let mut scores = V::no_scores();
        let mut next = 0;
        // Written out, each feature sits behind a branch that never changes. In a loop the
        // compiler would measure all of them first, used or not.
        macro_rules! unrolled {
            ($($feature:ident $name:literal $count:ident,)*) => {$(
                next += 1;
                if let Some(term) = self.named[next - 1] {
                    let count = stacks.$count(width);
                    if let Some(row) = term.row {
                        let counts = count.weigh(1.0, V::no_scores());
                        V::splat(0).store_unless(counts, &mut rows.floats[row][lane..]);
                    }
                    scores = count.weigh(term.weight / Feature::$feature.divisor(width), scores);
                }
            )*};
        }
        with_named!(unrolled);
        if self.has_lists || !self.columns.is_empty() {
            // A copy, because looking up columns by number would pin the original to memory.
            let by_number = *stacks;
            for &(column, weight) in &self.columns {
                scores = by_number.count_column(column, width).weigh(weight, scores);
            }
            // Written out, each loop knows its kind.
            macro_rules! lists {
                ($($kind:literal)*) => {$(
                    for &(x, row) in &self.lists[$kind] {
                        let count = by_number.count_column(Column::KINDS[$kind](x), width);
                        count.store_bytes(&mut rows.bytes[row][lane..]);
                    }
                )*};
            }
            lists!(0 1 2 3 4);
        }
        scores
    }
}
