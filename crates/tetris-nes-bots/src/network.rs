//! Rating placements by a network, in the points that a game has still to give.

use tetris_agents::{
    Kernel,
    unstable::{NesSettings, Networks},
};
use tetris_lessons::boards::LANES;
use tetris_nn::Accumulator;

use crate::{
    child::Child,
    forecast::{Forecast, Stage},
    inputs::Inputs,
};

/// A rating of this size stands for twice as many tetrises. Near zero the two are the same. A loss may
/// cost a hundred, and fitted as it is, that would drown the small differences between good positions.
const BEND: f32 = 4.0;
/// The network's output for one unit of a rating. Fitting heeds an error only up to an output of 1, so
/// a large factor keeps the few positions near a loss from outweighing the many safe ones.
const OUTPUT_PER_RATING: f32 = 6.0;

/// The output that stands for so many `points` to come, where the planner's part is `guess`.
pub(crate) fn output_for(points: f32, guess: f32, stage: &Stage) -> f32 {
    let tetrises = (points - stage.points) / stage.tetris;
    let size = BEND / 2.0 * ((1.0 + 4.0 * tetrises.abs() / BEND).sqrt() - 1.0);
    (size.copysign(tetrises) - guess) * OUTPUT_PER_RATING
}

/// The points by which `output` and `guess` say that a position is ahead of the forecast.
#[inline]
fn lead_of(output: f32, guess: f32, stage: &Stage) -> f32 {
    let rating = guess + output / OUTPUT_PER_RATING;
    rating * (1.0 + rating.abs() / BEND) * stage.tetris
}

pub(crate) struct ByNetwork {
    pub(crate) inputs: Inputs,
    networks: Networks,
    /// The network's sums with no input on.
    blank: Accumulator,
    /// What the planner rates an empty field. Its guesses count from there.
    empty_rating: f32,
    pub(crate) settings: NesSettings,
}

impl ByNetwork {
    pub(crate) fn new(
        networks: &Networks,
        settings: NesSettings,
        empty_rating: f32,
        kernel: Kernel,
    ) -> Box<Self> {
        let networks = networks.on(kernel);
        let blank = networks.all()[0].accumulator();
        Box::new(Self { inputs: Inputs::new(kernel), networks, blank, empty_rating, settings })
    }

    /// The planner must have rated these `children`.
    pub(crate) fn rate(&mut self, children: &mut [Child], forecast: &Forecast) {
        let mut outputs = [0.0; LANES];
        for batch in children.chunks_mut(LANES) {
            let table = self.inputs.of(batch.iter().map(|child| &child.node), forecast);
            table.rate(&self.networks.all()[0], &self.blank, &mut outputs[..batch.len()]);
            for (child, &output) in batch.iter_mut().zip(&outputs) {
                let stage = forecast.at(child.node.progress);
                child.guess = self.settings.guidance * (child.rating - self.empty_rating);
                let lead = self.settings.discount * lead_of(output, child.guess, stage);
                child.reward = child.points as f32;
                child.rating =
                    if stage.lines_left == 0 { 0.0 } else { (stage.points + lead).max(0.0) };
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use tetris_nes::{Rules, Taps};

    use super::*;

    #[test]
    fn an_output_stands_for_the_points_that_it_was_made_from() {
        let start = Rules::new(18).start();
        let forecast = Forecast::new(Rules::new(18), Taps::PerSecond(12), start);
        let stage = forecast.at(start);
        for points in [0.0, 1_000_000.0, stage.points + 500.0, 2_000_000.0] {
            let back = stage.points + lead_of(output_for(points, -0.5, stage), -0.5, stage);
            assert!((back - points).abs() < 2.0, "{points} came back as {back}");
        }
    }
}
