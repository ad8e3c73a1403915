//! Rating wells by a planner's weights.

use tetris_agents::{BrainError, Kernel, Planner};
use tetris_features::{
    BlockScorer,
    OwnFeature::{self, OfPosition},
};
use tetris_hatetris::Well;
use tetris_hatetris_moves::{LANES, MoveGenerator, height_of};
use tetris_rows::keep_loop_scalar;

use super::{
    facts::{Counts, Facts},
    lanes::count_of,
};

/// The wells that are scored together. The scorer has twice as many lanes as a move generator.
pub(super) const BATCH: usize = 2 * LANES;

/// Declares each feature once: its name in formulas, and its values for the wells.
macro_rules! features {
    ($($name:literal $values:expr,)*) => {
        /// `docs/hatetris.md` defines them.
        pub(super) const FEATURES: &[OwnFeature] = &[$(OfPosition($name)),*];

        /// Puts each feature's values into its row, from the lane `first` on.
        #[inline(always)]
        fn measure(facts: &Facts, rows: &mut [[f32; BATCH]], first: usize) {
            let mut rows = rows.iter_mut();
            $(if let Some(row) = rows.next() {
                let values_of: fn(&Facts) -> Counts = $values;
                for (value, count) in row[first..][..LANES].iter_mut().zip(values_of(facts).0) {
                    *value = f32::from(count as i16);
                }
            })*
        }
    };
}

features! {
    "cells" |facts| facts.cells,
    "sealed" |facts| facts.sealed_cells,
    "sealed-rows" |facts| count_of(facts.sealed_rows),
    "sealed-height" |facts| facts.sealed_rows.map(height_of),
    "split-rows" |facts| count_of(facts.split_rows),
    "spoilt-rows" |facts| count_of(facts.spoilt_rows),
    "lowering" |facts| facts.lowering_pieces,
    "clearing" |facts| facts.clearing_pieces,
    "rise" |facts| facts.height_after_worst.zip(facts.height, u16::wrapping_sub),
    "deals-s" |facts| facts.worst_place.map(|place| (place == 0).into()),
    "deals-z" |facts| facts.worst_place.map(|place| (place == 1).into()),
}

pub(super) struct ByWeights {
    scorer: BlockScorer,
    /// The scorer's columns have 32 rows, also with the floor at the top bit.
    columns: [[u32; BATCH]; Well::WIDTH],
    kernel: Kernel,
}

impl ByWeights {
    pub(super) fn new(planner: &Planner, kernel: Kernel) -> Result<Self, BrainError> {
        let scorer = planner.scorer(FEATURES, Well::HEIGHT, kernel)?;
        Ok(Self { scorer, columns: [[0; _]; _], kernel })
    }

    /// Scores the wells of one or two `generators` as they stand, with a lane for each.
    pub(super) fn score(&mut self, generators: &[Box<MoveGenerator>]) -> [f32; BATCH] {
        self.kernel.accelerate(
            #[inline(always)]
            || {
                for (moves, first) in generators.iter().zip([0, LANES]) {
                    measure(&Facts::new(moves), self.scorer.own(), first);
                    for (wide_lanes, narrow_lanes) in self.columns.iter_mut().zip(moves.columns()) {
                        keep_loop_scalar();
                        for (wide, narrow) in wide_lanes[first..].iter_mut().zip(narrow_lanes.0) {
                            *wide = u32::from(narrow) << 16;
                        }
                    }
                }
            },
        );
        let [_of_moves, of_positions] = self.scorer.score(&self.columns);
        of_positions
    }
}
