//! Rating wells by a planner's weights.

use tetris_agents::{BrainError, Kernel, Planner};
use tetris_features::{
    BlockScorer,
    OwnFeature::{self, OfPosition},
};
use tetris_hatetris::{Piece, Survey, Well};

use super::facts::{Facts, LANES, height};
use crate::Position;

type Count = fn(&Facts, usize) -> u16;

macro_rules! features {
    ($($name:literal $count:expr,)*) => {
        /// `docs/hatetris.md` defines them.
        pub(super) const FEATURES: &[OwnFeature] = &[$(OfPosition($name)),*];

        /// Puts each feature's values into its row.
        #[inline(always)]
        fn measure(facts: &Facts, rows: &mut [[f32; 64]]) {
            let mut rows = rows.iter_mut();
            $(if let Some(row) = rows.next() {
                let count: Count = $count;
                for (lane, value) in row[..LANES].iter_mut().enumerate() {
                    *value = f32::from(count(facts, lane) as i16);
                }
            })*
        }
    };
}

features! {
    "cells" |facts, lane| (0..Well::WIDTH).map(|x| facts.columns[x][lane].count_ones() as u16).sum(),
    "sealed" |facts, lane| facts.sealed[lane],
    "sealed-rows" |facts, lane| facts.sealed_rows[lane].count_ones() as u16,
    "sealed-height" |facts, lane| height(facts.sealed_rows[lane]),
    "split-rows" |facts, lane| facts.split_rows[lane].count_ones() as u16,
    "spoilt-rows" |facts, lane| facts.spoilt_rows[lane].count_ones() as u16,
    "lowering" |facts, lane| facts.lowering[lane].count_ones() as u16,
    "clearing" |facts, lane| facts.clearing[lane].count_ones() as u16,
    "rise" |facts, lane| facts.rise[lane].wrapping_sub(4),
    "deals-s" |facts, lane| u16::from(facts.worst[lane] == Piece::S.index() as u16),
    "deals-z" |facts, lane| u16::from(facts.worst[lane] == Piece::Z.index() as u16),
}

pub(super) struct Rater {
    scorer: Box<BlockScorer>,
    survey: Box<Survey>,
    kernel: Kernel,
    /// The wells that clears lead to, each with the place of the one that they began at.
    cleared: [Vec<(Well, usize)>; 2],
}

impl Rater {
    pub(super) fn new(planner: &Planner, kernel: Kernel) -> Result<Self, BrainError> {
        let scorer = planner.scorer(FEATURES, Well::HEIGHT, kernel)?.into();
        Ok(Self { scorer, survey: Survey::new(kernel), kernel, cleared: Default::default() })
    }

    /// The scores of up to 32 wells as they stand.
    fn plain_scores(&mut self, wells: &[Well]) -> [f32; 64] {
        self.survey.take(wells);
        self.kernel.accelerate(
            #[inline(always)]
            || {
                let facts = Facts::new(wells, &self.survey);
                measure(&facts, self.scorer.own());
                let mut columns = [[0; 64]; Well::WIDTH];
                for (wide, narrow) in columns.iter_mut().zip(&facts.columns) {
                    for (wide, &narrow) in wide.iter_mut().zip(narrow) {
                        *wide = u32::from(narrow) << 16;
                    }
                }
                self.scorer.score(&columns)[1]
            },
        )
    }

    /// Rates each of `wells` by the best that an unbroken series of clears leads to, after David and
    /// Felipe. A stack that is about to clear looks far worse than it is.
    pub(super) fn score(&mut self, wells: &[Well], scores: &mut Vec<f32>) {
        let [mut now, mut next] = std::mem::take(&mut self.cleared);
        now.extend(wells.iter().copied().zip(0..));
        scores.clear();
        scores.resize(wells.len(), f32::NEG_INFINITY);
        while !now.is_empty() {
            for some in now.chunks(LANES) {
                let wells: [Well; LANES] =
                    std::array::from_fn(|lane| some[lane.min(some.len() - 1)].0);
                let plain = self.plain_scores(&wells[..some.len()]);
                for (lane, (&(well, first), plain)) in some.iter().zip(plain).enumerate() {
                    scores[first] = scores[first].max(plain);
                    let worst = self.survey.worst(lane);
                    if self.survey.can_clear(lane, worst) {
                        let cells = Position::cells(&well);
                        self.survey.outcomes(lane, worst, |after| {
                            next.extend((Position::cells(&after) < cells).then_some((after, first)))
                        });
                    }
                }
            }
            next.sort_unstable_by_key(|&(well, first)| (first, well));
            next.dedup();
            now.clear();
            std::mem::swap(&mut now, &mut next);
        }
        self.cleared = [now, next];
    }
}
