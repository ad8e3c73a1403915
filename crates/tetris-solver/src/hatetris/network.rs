//! Rating wells by a brain's two networks.

use tetris_agents::{
    Kernel,
    unstable::{Networks, WellSettings},
};
use tetris_hatetris::Well;
use tetris_hatetris_moves::{LANES, MoveGenerator};
use tetris_nn::Accumulator;

use super::inputs::{self, Table};

/// The places of the two networks in their brain.
pub(super) const CORRECTION: usize = 0;
pub(super) const ROUGH: usize = 1;

/// An output of 1 stands for so many times the brain's temperature.
const TEMPERATURES_PER_OUTPUT: f32 = 8.0;

/// The points of a planner's score that an output of 1 stands for.
pub(super) fn points_per_output(settings: WellSettings) -> f32 {
    TEMPERATURES_PER_OUTPUT * settings.temperature
}

pub(super) struct ByNetworks {
    table: Table,
    networks: Networks,
    /// Each network's sums with no input on.
    blanks: [Accumulator; 2],
    points_per_output: f32,
    kernel: Kernel,
}

impl ByNetworks {
    pub(super) fn new(networks: &Networks, settings: WellSettings, kernel: Kernel) -> Box<Self> {
        Box::new(Self {
            table: Table::new(),
            blanks: [CORRECTION, ROUGH].map(|network| networks.all()[network].accumulator()),
            networks: networks.clone(),
            points_per_output: points_per_output(settings),
            kernel,
        })
    }

    /// Guesses the full score of each of `wells` from its cells. Finding its moves takes several times as long.
    pub(super) fn score_roughly(&mut self, wells: &[Well], scores: &mut [f32]) {
        for (wells, scores) in wells.chunks(LANES).zip(scores.chunks_mut(LANES)) {
            inputs::rough(&mut self.table, wells, self.kernel);
            self.rate_table(ROUGH, scores);
        }
    }

    /// What is to be added to the planner's score of each of the first wells that `moves` has.
    pub(super) fn correct(&mut self, moves: &MoveGenerator, corrections: &mut [f32]) {
        inputs::full(&mut self.table, moves, self.kernel);
        self.rate_table(CORRECTION, corrections);
    }

    fn rate_table(&self, network: usize, scores: &mut [f32]) {
        self.table.rate(&self.networks.all()[network], &self.blanks[network], scores);
        for score in scores {
            *score *= self.points_per_output;
        }
    }
}
