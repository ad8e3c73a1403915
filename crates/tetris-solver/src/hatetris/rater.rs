//! Rating wells through their clears.

use std::ops::Range;

use tetris_agents::BrainError;
use tetris_hatetris::Well;
use tetris_hatetris_moves::{LANES, MoveGenerator};

use super::{
    Judge,
    network::ByNetworks,
    weights::{BATCH, ByWeights},
};

pub(super) struct Rater {
    rating: ByWeights,
    networks: Option<Box<ByNetworks>>,
    /// What a network has added to the score of each well that was last rated in full.
    pub(super) corrections: Vec<f32>,
    generators: [Box<MoveGenerator>; 2],
    /// The wells that are to be scored, to which clears add. A well's origin is the index of the one
    /// that its series of clears began at.
    wells: Vec<Well>,
    origins: Vec<usize>,
}

impl Rater {
    pub(super) fn new(judge: &Judge) -> Result<Self, BrainError> {
        let Judge { planner, networks, kernel } = judge;
        let kernel = *kernel;
        Ok(Self {
            rating: ByWeights::new(planner, kernel)?,
            networks: networks
                .as_ref()
                .map(|(all, settings)| ByNetworks::new(all, *settings, kernel)),
            corrections: Vec::new(),
            generators: [MoveGenerator::new(kernel), MoveGenerator::new(kernel)],
            wells: Vec::new(),
            origins: Vec::new(),
        })
    }

    /// Rates each of `wells` by the rough network, or in full if the brain has none.
    pub(super) fn score_roughly(&mut self, wells: &[Well], scores: &mut [f32]) {
        match &mut self.networks {
            Some(networks) => networks.score_roughly(wells, scores),
            None => self.score(wells, scores),
        }
    }

    /// Rates each of `wells` by the best well that an unbroken series of clears leads to, since a stack
    /// that is about to clear looks far worse than it is. The idea is David and Felipe's.
    pub(super) fn score(&mut self, wells: &[Well], scores: &mut [f32]) {
        scores.fill(f32::NEG_INFINITY);
        self.corrections.resize(if self.networks.is_some() { wells.len() } else { 0 }, 0.0);
        self.wells.clear();
        self.wells.extend(wells);
        self.origins.clear();
        self.origins.extend(0..wells.len());
        let mut first = 0;
        while first < self.wells.len() {
            let batch = first..self.wells.len().min(first + BATCH);
            let own_scores = self.score_as_they_stand(batch.clone());
            self.correct(first);
            for (lane, place) in batch.clone().enumerate() {
                let origin = self.origins[place];
                scores[origin] = scores[origin].max(own_scores[lane]);
                self.follow_clears(lane, origin);
            }
            first = batch.end;
        }
        for (score, correction) in scores.iter_mut().zip(&self.corrections) {
            *score += correction;
        }
    }

    /// Has the network correct the batch from `first` on. It rates only the wells that were asked for, and
    /// not those that their clears lead to.
    fn correct(&mut self, first: usize) {
        let Some(networks) = &mut self.networks else { return };
        let corrections = self.corrections.get_mut(first..).unwrap_or_default();
        for (moves, corrections) in self.generators.iter().zip(corrections.chunks_mut(LANES)) {
            networks.correct(moves, corrections);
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
