//! Rating wells through their clears.

use std::ops::Range;

use tetris_agents::{BrainError, Kernel, Planner};
use tetris_hatetris::Well;
use tetris_hatetris_moves::{LANES, MoveGenerator};

use super::weights::{BATCH, ByWeights};

pub(super) struct Rater {
    rating: ByWeights,
    generators: [Box<MoveGenerator>; 2],
    /// The wells that are to be scored, to which clears add. A well's origin is the index of the one
    /// that its series of clears began at.
    wells: Vec<Well>,
    origins: Vec<usize>,
}

impl Rater {
    pub(super) fn new(planner: &Planner, kernel: Kernel) -> Result<Self, BrainError> {
        Ok(Self {
            rating: ByWeights::new(planner, kernel)?,
            generators: [MoveGenerator::new(kernel), MoveGenerator::new(kernel)],
            wells: Vec::new(),
            origins: Vec::new(),
        })
    }

    /// Rates each of `wells` by the best well that an unbroken series of clears leads to, since a stack
    /// that is about to clear looks far worse than it is. The idea is David and Felipe's.
    pub(super) fn score(&mut self, wells: &[Well], scores: &mut Vec<f32>) {
        scores.clear();
        scores.resize(wells.len(), f32::NEG_INFINITY);
        self.wells.clear();
        self.wells.extend(wells);
        self.origins.clear();
        self.origins.extend(0..wells.len());
        let mut first = 0;
        while first < self.wells.len() {
            let batch = first..self.wells.len().min(first + BATCH);
            let own_scores = self.score_as_they_stand(batch.clone());
            for (lane, place) in batch.clone().enumerate() {
                let origin = self.origins[place];
                scores[origin] = scores[origin].max(own_scores[lane]);
                self.follow_clears(lane, origin);
            }
            first = batch.end;
        }
    }

    /// Scores a batch of its wells, and leaves their moves in the generators.
    fn score_as_they_stand(&mut self, batch: Range<usize>) -> [f32; BATCH] {
        let generators = &mut self.generators[..batch.len().div_ceil(LANES)];
        for (generator, wells) in generators.iter_mut().zip(self.wells[batch].chunks(LANES)) {
            generator.generate(wells);
        }
        self.rating.score(generators)
    }

    /// Notes the wells that the worst piece leaves by clearing rows of the well in a batch's `lane`.
    #[inline]
    fn follow_clears(&mut self, lane: usize, origin: usize) {
        let generator = &self.generators[lane / LANES];
        let worst = generator.worst_piece(lane % LANES);
        if !generator.can_clear(lane % LANES, worst) {
            return;
        }
        generator.each_clear(lane % LANES, worst, |well| {
            // Two orders of the same clears meet in one well, which need not be followed twice.
            let latest = self.origins.iter().zip(&self.wells).rev();
            let mut of_origin = latest.take_while(|&(&other, _)| other == origin);
            if !of_origin.any(|(_, &other)| other == well) {
                self.wells.push(well);
                self.origins.push(origin);
            }
        });
    }
}
