//! Rating positions by a network, which has learned how much attack they will yield and how likely they
//! are to lose.

mod inputs;
mod worth;

use tetris_agents::{
    Kernel,
    unstable::{DuelSettings, Networks},
};
use tetris_nn::Accumulator;

use super::{
    features::LANES,
    layer::{Candidate, Node},
    queue::Foresight,
    rater::is_doomed,
};
use inputs::Inputs;
pub(super) use worth::Worth;

/// The rows of attack that an output of 1 stands for.
pub(super) const ROWS_PER_OUTPUT: f32 = 4.0;

pub(super) struct NetRater {
    pub(super) inputs: Inputs,
    networks: Networks,
    /// The network's sums with no input on.
    blank: Accumulator,
    pub(super) settings: DuelSettings,
    /// Its scores are in the planner's units, in which a row of attack is this much.
    pub(super) score_per_row: f32,
}

impl NetRater {
    pub(super) fn new(
        networks: Networks,
        settings: DuelSettings,
        score_per_row: f32,
        kernel: Kernel,
    ) -> Self {
        let blank = networks.all()[0].accumulator();
        Self { inputs: Inputs::new(kernel), networks, blank, settings, score_per_row }
    }

    /// The score of each of up to [`LANES`] `nodes`. The other lanes are zero.
    fn rate<'a>(
        &mut self,
        nodes: impl ExactSizeIterator<Item = &'a Node>,
        foresight: &Foresight,
    ) -> [f32; LANES] {
        let mut outputs = [0.0; LANES];
        let count = nodes.len();
        let table = self.inputs.of(nodes, foresight);
        table.rate(&self.networks.all()[0], &self.blank, &mut outputs[..count]);
        outputs.map(|output| output * ROWS_PER_OUTPUT * self.score_per_row)
    }

    /// Replaces the planner's opinion of each move and of its position by the network's. `parents` are
    /// the nodes that the moves are played in.
    pub(super) fn rate_candidates(
        &mut self,
        candidates: &mut [Candidate],
        parents: &[Node],
        foresight: &Foresight,
    ) {
        for batch in candidates.chunks_mut(LANES) {
            let ratings = self.rate(batch.iter().map(|candidate| &candidate.node), foresight);
            for (Candidate { node, arrival, attack }, rating) in batch.iter_mut().zip(ratings) {
                let parent = &parents[arrival.parent as usize];
                let cancelled = parent.state.garbage() - node.state.garbage();
                arrival.sent = attack.saturating_sub(cancelled);
                arrival.reward =
                    f32::from(cancelled) * self.settings.cancel_worth * self.score_per_row;
                // The network has never met a stack that blocks the next piece.
                if !is_doomed(node.rating) {
                    node.correction = rating - node.rating;
                    node.rating = rating;
                }
            }
        }
    }
}
