//! Rating wells, by a planner's weights or by a network.

use std::sync::Arc;

use tetris_agents::{Brain, BrainError, Kernel, WellNet};
use tetris_features::{
    BlockScorer,
    OwnFeature::{self, OfPosition},
};
use tetris_hatetris::{Piece, Survey, Well};
use tetris_nn::{Input, Network, Scratch};

use super::{
    facts::{Facts, LANES, height},
    inputs::{self, ONES, WellInputs},
};
use crate::Position;

type Count = fn(&Facts, usize) -> u16;

macro_rules! features {
    ($($name:literal $count:expr,)*) => {
        /// `docs/hatetris.md` defines them.
        const FEATURES: &[OwnFeature] = &[$(OfPosition($name)),*];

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

enum Rating {
    Weights(Box<BlockScorer>),
    Network(Arc<Network>, Scratch),
}

pub(super) struct Rater {
    rating: Rating,
    survey: Box<Survey>,
    kernel: Kernel,
    /// The wells that clears lead to, each with the place of the one that they began at.
    cleared: [Vec<(Well, usize)>; 2],
}

/// What raters are made from.
pub(super) enum Source {
    Weights(tetris_agents::Planner),
    Network(Arc<Network>),
}

impl Source {
    pub(super) fn new(brain: &Brain) -> Result<Self, BrainError> {
        match brain {
            Brain::Planner(planner) => Ok(Self::Weights(planner.clone())),
            Brain::WellNet(net) => Ok(Self::Network(net.network().clone().into())),
            _ => Err(BrainError::CannotSearch("a planner or a well network, such as well-weights")),
        }
    }

    pub(super) fn rater(&self, kernel: Kernel) -> Result<Rater, BrainError> {
        let rating = match self {
            Self::Weights(planner) => {
                Rating::Weights(planner.scorer(FEATURES, Well::HEIGHT, kernel)?.into())
            }
            Self::Network(network) => Rating::Network(network.clone(), Scratch::new()),
        };
        Ok(Rater { rating, survey: Survey::new(kernel), kernel, cleared: Default::default() })
    }
}

#[inline(always)]
fn inputs_of(facts: &Facts) -> [WellInputs; LANES] {
    let mut ones = [[0; LANES]; ONES];
    inputs::find(facts, &mut ones);
    let mut inputs = [[0; ONES]; LANES];
    for (lane, inputs) in inputs.iter_mut().enumerate() {
        for (input, ones) in inputs.iter_mut().zip(&ones) {
            *input = ones[lane];
        }
    }
    inputs
}

impl Rater {
    /// The inputs of up to 32 wells.
    pub(super) fn inputs(&mut self, wells: &[Well]) -> [WellInputs; LANES] {
        self.survey.take(wells);
        self.kernel.accelerate(
            #[inline(always)]
            || inputs_of(&Facts::new(wells, &self.survey)),
        )
    }

    /// The scores of up to 32 wells as they stand. Those with more than `most_spoilt` spoilt rows get minus infinity.
    fn plain_scores(&mut self, wells: &[Well], most_spoilt: u32) -> [f32; LANES] {
        self.survey.take(wells);
        let mut scores = [0.0; LANES];
        self.kernel.accelerate(
            #[inline(always)]
            || {
                let facts = Facts::new(wells, &self.survey);
                match &mut self.rating {
                    Rating::Weights(scorer) => {
                        measure(&facts, scorer.own());
                        let mut columns = [[0; 64]; Well::WIDTH];
                        for (wide, narrow) in columns.iter_mut().zip(&facts.columns) {
                            wide.iter_mut()
                                .zip(narrow)
                                .for_each(|(wide, &narrow)| *wide = u32::from(narrow) << 16);
                        }
                        scores.copy_from_slice(&scorer.score(&columns)[1][..LANES]);
                    }
                    Rating::Network(network, scratch) => {
                        let inputs = inputs_of(&facts);
                        let pass =
                            |lane: usize| ([network.first_biases()], Input::ones(&inputs[lane]));
                        network.outputs(pass, scratch, &mut scores[..wells.len()]);
                    }
                }
                for (score, spoilt) in scores.iter_mut().zip(facts.spoilt_rows) {
                    let finite = if score.is_finite() { *score } else { f32::MIN };
                    *score =
                        if spoilt.count_ones() <= most_spoilt { finite } else { f32::NEG_INFINITY };
                }
            },
        );
        scores
    }

    /// Rates each of `wells` by the best that an unbroken series of clears leads to, after David and
    /// Felipe. A stack that is about to clear looks far worse than it is.
    pub(super) fn score(&mut self, wells: &[Well], most_spoilt: u32, scores: &mut Vec<f32>) {
        let [mut now, mut next] = std::mem::take(&mut self.cleared);
        now.extend(wells.iter().copied().zip(0..));
        scores.clear();
        scores.resize(wells.len(), f32::NEG_INFINITY);
        // What the clears so far earn, and what a score after them counts for.
        let mut earned = 0.0;
        let mut share = 1.0;
        while !now.is_empty() {
            for some in now.chunks(LANES) {
                let wells: [Well; LANES] =
                    std::array::from_fn(|lane| some[lane.min(some.len() - 1)].0);
                let plain = self.plain_scores(&wells[..some.len()], most_spoilt);
                for (lane, (&(well, first), plain)) in some.iter().zip(plain).enumerate() {
                    scores[first] = scores[first].max(earned + share * plain);
                    let worst = self.survey.worst(lane);
                    if self.survey.can_clear(lane, worst) {
                        let cells = Position::cells(&well);
                        self.survey.outcomes(lane, worst, |after| {
                            next.extend((Position::cells(&after) < cells).then_some((after, first)))
                        });
                    }
                }
            }
            if matches!(self.rating, Rating::Network(..)) {
                earned += share * WellNet::PIECE;
                share *= WellNet::DISCOUNT;
            }
            next.sort_unstable_by_key(|&(well, first)| (first, well));
            next.dedup();
            now.clear();
            std::mem::swap(&mut now, &mut next);
        }
        self.cleared = [now, next];
    }
}
