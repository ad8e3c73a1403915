//! Rating positions by a network, which has learned how much attack they will yield and how likely they
//! are to lose. All scores here are in rows of attack.

mod blend;
mod inputs;
mod worth;

use tetris_agents::{
    Kernel,
    unstable::{DuelSettings, Networks},
};
use tetris_features::BlockScorer;
use tetris_nn::Accumulator;

use super::{
    features::{Columns, LANES, Values},
    layer::Node,
    queue::Foresight,
    rater::{Child, Scores},
    state::PackedState,
};
pub(super) use blend::Blend;
use inputs::{Inputs, Table};
pub(super) use worth::{Load, Worth};

/// The rows of attack that an output of 1 stands for.
pub(super) const ROWS_PER_OUTPUT: f32 = 4.0;
/// Between these lengths of a combo, each further clear makes the rows that are sent worth more. Rows that
/// come without a pause leave no time to dig, and nearly every duel of strong bots ends by them.
const TELLING_COMBOS: [u8; 2] = [4, 12];

pub(super) struct NetRater {
    pub(super) inputs: Inputs,
    /// What the network alone made of the last batch of moves.
    pub(super) opinion: Scores,
    networks: Networks,
    /// The network's sums with no input on.
    blank: Accumulator,
    settings: DuelSettings,
    blend: Blend,
}

impl NetRater {
    pub(super) fn new(
        networks: Networks,
        settings: DuelSettings,
        blend: Blend,
        kernel: Kernel,
    ) -> Box<Self> {
        let blank = networks.all()[0].accumulator();
        let inputs = Inputs::new(kernel);
        Box::new(Self { inputs, opinion: Scores::ZERO, networks, blank, settings, blend })
    }

    /// Scores `children`, whose moves have left these `columns` and `states`. The `planner` must have been
    /// given the features of the moves and the states. Those of the boards are measured here, for both.
    pub(super) fn score(
        &mut self,
        children: &[Child],
        columns: &mut Columns,
        states: &[PackedState; LANES],
        foresight: &Foresight,
        planner: &mut BlockScorer,
    ) -> Scores {
        self.opinion.rewards = self.rewards(children);
        let table =
            self.inputs.of_boards(columns, states, &mut Values::new(planner.own()), foresight);
        self.opinion.ratings = ratings(&self.networks, &self.blank, table, children.len());
        let second_opinion =
            if self.blend.planner > 0.0 { Scores::by(planner, columns) } else { Scores::ZERO };
        self.blend.of(&second_opinion, &self.opinion)
    }

    /// The rewards of `children`, but for the [`Worth`] of the rows that they send.
    fn rewards(&self, children: &[Child]) -> [f32; LANES] {
        let DuelSettings { cancel_worth, combo_worth, .. } = self.settings;
        let [shortest, longest] = TELLING_COMBOS;
        let mut rewards = [0.0; LANES];
        for (reward, child) in
            rewards.iter_mut().zip(children).filter(|(_, child)| child.attack > 0)
        {
            let telling_clears = child.state.combo.clamp(shortest, longest) - shortest;
            *reward = cancel_worth * f32::from(child.cancelled)
                + combo_worth * f32::from(telling_clears) * f32::from(child.sent());
        }
        rewards
    }

    /// What the network alone makes of up to [`LANES`] `nodes`.
    fn rate_nodes(&mut self, nodes: &[Node], foresight: &Foresight) -> [f32; LANES] {
        let table = self.inputs.of_nodes(nodes, foresight);
        ratings(&self.networks, &self.blank, table, nodes.len())
    }
}

/// Those of the first `count` lanes. The other lanes are zero.
fn ratings(networks: &Networks, blank: &Accumulator, table: &Table, count: usize) -> [f32; LANES] {
    let mut outputs = [0.0; LANES];
    table.rate(&networks.all()[0], blank, &mut outputs[..count]);
    outputs.map(|output| output * ROWS_PER_OUTPUT)
}
