//! Rating positions by a network, which has learned how much attack they will yield and how likely they
//! are to lose. All scores here are in rows of attack.

mod inputs;
mod worth;

use tetris_agents::{
    Kernel,
    unstable::{DuelSettings, Networks},
};
use tetris_nn::Accumulator;

use super::{
    features::{Columns, LANES},
    layer::Node,
    queue::Foresight,
    rater::Child,
    state::PackedState,
};
pub(super) use inputs::Inputs;
use inputs::Table;
pub(super) use worth::Worth;

/// The rows of attack that an output of 1 stands for.
pub(super) const ROWS_PER_OUTPUT: f32 = 4.0;
/// Between these lengths of a combo, each further clear makes the rows that are sent worth more. Rows that
/// come without a pause leave no time to dig, and nearly every duel of strong bots ends by them.
const TELLING_COMBOS: [u8; 2] = [4, 12];

pub(super) struct NetRater {
    inputs: Inputs,
    networks: Networks,
    /// The network's sums with no input on.
    blank: Accumulator,
    settings: DuelSettings,
}

impl NetRater {
    pub(super) fn new(networks: Networks, settings: DuelSettings, kernel: Kernel) -> Box<Self> {
        let blank = networks.all()[0].accumulator();
        Box::new(Self { inputs: Inputs::new(kernel), networks, blank, settings })
    }

    /// Notes the rows that each of `children` sends. Returns their rewards, but for the [`Worth`] of those.
    pub(super) fn reward(&self, children: &mut [Child]) -> [f32; LANES] {
        let DuelSettings { cancel_worth, combo_worth, .. } = self.settings;
        let [shortest, longest] = TELLING_COMBOS;
        let mut rewards = [0.0; LANES];
        for (reward, child) in
            rewards.iter_mut().zip(children).filter(|(_, child)| child.attack > 0)
        {
            child.sent = child.attack.saturating_sub(child.cancelled);
            let telling_clears = child.state.combo.clamp(shortest, longest) - shortest;
            *reward = cancel_worth * f32::from(child.cancelled)
                + combo_worth * f32::from(telling_clears) * f32::from(child.sent);
        }
        rewards
    }

    /// The score of the positions in the first `count` lanes. The other lanes are zero.
    pub(super) fn rate_boards(
        &mut self,
        columns: &Columns,
        states: &[PackedState; LANES],
        count: usize,
        foresight: &Foresight,
    ) -> [f32; LANES] {
        let table = self.inputs.of_boards(columns, states, foresight);
        scores(&self.networks, &self.blank, table, count)
    }

    /// The same for up to [`LANES`] `nodes`.
    fn rate_nodes(&mut self, nodes: &[Node], foresight: &Foresight) -> [f32; LANES] {
        let table = self.inputs.of_nodes(nodes, foresight);
        scores(&self.networks, &self.blank, table, nodes.len())
    }
}

fn scores(networks: &Networks, blank: &Accumulator, table: &Table, count: usize) -> [f32; LANES] {
    let mut outputs = [0.0; LANES];
    table.rate(&networks.all()[0], blank, &mut outputs[..count]);
    outputs.map(|output| output * ROWS_PER_OUTPUT)
}
