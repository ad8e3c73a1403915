//! Rating wells by a planner's weights.

use tetris_agents::{BrainError, Kernel, Planner};
use tetris_features::{
    BlockScorer,
    OwnFeature::{self, OfPosition},
};
use tetris_hatetris::{Piece, Well};
use tetris_hatetris_moves::{LANES, MoveGenerator, Rows, height_of};

use super::facts::Facts;
use crate::Position;

/// The scorer has twice as many lanes as the move generator. Only the first half is used.
const SCORER_LANES: usize = 64;

/// Declares each feature once: its name in formulas, and its value for the well in a lane.
macro_rules! features {
    ($($name:literal $value:expr,)*) => {
        /// `docs/hatetris.md` defines them.
        pub(super) const FEATURES: &[OwnFeature] = &[$(OfPosition($name)),*];

        /// Puts each feature's values into its row.
        #[inline(always)]
        fn measure(facts: &Facts, rows: &mut [[f32; SCORER_LANES]]) {
            let mut rows = rows.iter_mut();
            $(if let Some(row) = rows.next() {
                let value_in: fn(&Facts, usize) -> i16 = $value;
                for (lane, value) in row[..LANES].iter_mut().enumerate() {
                    *value = f32::from(value_in(facts, lane));
                }
            })*
        }
    };
}

features! {
    "cells" |facts, lane| facts.columns.iter().map(|column| count(column, lane)).sum(),
    "sealed" |facts, lane| facts.sealed_cells[lane] as i16,
    "sealed-rows" |facts, lane| count(&facts.sealed_rows, lane),
    "sealed-height" |facts, lane| height_of(facts.sealed_rows.0[lane]) as i16,
    "split-rows" |facts, lane| count(&facts.split_rows, lane),
    "spoilt-rows" |facts, lane| count(&facts.spoilt_rows, lane),
    "lowering" |facts, lane| facts.lowering_pieces[lane] as i16,
    "clearing" |facts, lane| facts.clearing_pieces[lane] as i16,
    "rise" |facts, lane| facts.height_after_worst[lane] as i16 - facts.height[lane] as i16,
    "deals-s" |facts, lane| i16::from(facts.worst_piece[lane] == Piece::S.index() as u16),
    "deals-z" |facts, lane| i16::from(facts.worst_piece[lane] == Piece::Z.index() as u16),
}

/// How many of `rows` the well in a lane has.
#[inline(always)]
fn count(rows: &Rows, lane: usize) -> i16 {
    rows.0[lane].count_ones() as i16
}

/// A well that an unbroken series of clears leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Reached {
    /// The index of the well that the series began at, among those that are being rated.
    origin: usize,
    well: Well,
}

pub(super) struct Rater {
    scorer: Box<BlockScorer>,
    generator: Box<MoveGenerator>,
    kernel: Kernel,
    /// The wells after some number of clears, and after one more. They are empty between calls.
    reached: Vec<Reached>,
    after_clear: Vec<Reached>,
}

impl Rater {
    pub(super) fn new(planner: &Planner, kernel: Kernel) -> Result<Self, BrainError> {
        Ok(Self {
            scorer: Box::new(planner.scorer(FEATURES, Well::HEIGHT, kernel)?),
            generator: MoveGenerator::new(kernel),
            kernel,
            reached: Vec::new(),
            after_clear: Vec::new(),
        })
    }

    /// Rates each of `wells` by the best well that an unbroken series of clears leads to, since a stack
    /// that is about to clear looks far worse than it is. The idea is David and Felipe's.
    pub(super) fn score(&mut self, wells: &[Well], scores: &mut Vec<f32>) {
        scores.clear();
        scores.resize(wells.len(), f32::NEG_INFINITY);
        let mut reached = std::mem::take(&mut self.reached);
        reached.extend(wells.iter().enumerate().map(|(origin, &well)| Reached { origin, well }));
        while !reached.is_empty() {
            for batch in reached.chunks(LANES) {
                let own_scores = self.score_as_they_stand(batch);
                for (lane, (entry, own_score)) in batch.iter().zip(own_scores).enumerate() {
                    scores[entry.origin] = scores[entry.origin].max(own_score);
                    self.follow_clears(lane, entry);
                }
            }
            self.after_clear.sort_unstable();
            self.after_clear.dedup();
            reached.clear();
            std::mem::swap(&mut reached, &mut self.after_clear);
        }
        self.reached = reached;
    }

    /// Scores up to [`LANES`] wells, and leaves their moves in the generator.
    fn score_as_they_stand(&mut self, batch: &[Reached]) -> [f32; SCORER_LANES] {
        let mut wells = [Well::default(); LANES];
        for (well, entry) in wells.iter_mut().zip(batch) {
            *well = entry.well;
        }
        let wells = &wells[..batch.len()];
        self.generator.generate(wells);
        self.kernel.accelerate(
            #[inline(always)]
            || {
                let facts = Facts::new(wells, &self.generator);
                measure(&facts, self.scorer.own());
                // The scorer's columns have 32 rows, also with the floor at the top bit.
                let mut columns = [[0; SCORER_LANES]; Well::WIDTH];
                for (wide_lanes, narrow_lanes) in columns.iter_mut().zip(&facts.columns) {
                    for (wide, &narrow) in wide_lanes.iter_mut().zip(&narrow_lanes.0) {
                        *wide = u32::from(narrow) << 16;
                    }
                }
                let [_of_moves, of_positions] = self.scorer.score(&columns);
                of_positions
            },
        )
    }

    /// Notes the wells that the worst piece leaves by clearing rows of the well in `lane`.
    #[inline]
    fn follow_clears(&mut self, lane: usize, entry: &Reached) {
        let worst = self.generator.worst_piece(lane);
        if !self.generator.can_clear(lane, worst) {
            return;
        }
        let cells_before = Position::cells(&entry.well);
        self.generator.each_child(lane, worst, |well| {
            if Position::cells(&well) < cells_before {
                self.after_clear.push(Reached { origin: entry.origin, well });
            }
        });
    }
}
