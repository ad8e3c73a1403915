//! The line that a search expects, and what its score is made of.

use tetris_agents::{Planner, Term};
use tetris_guideline::Move;

use super::{
    features::Values,
    layer::Layer,
    pieces::Pieces,
    rater::{Child, Rater},
    state::State,
};
use crate::{Plan, Planned};

/// The best of the longest lines through node `chosen` of layer 1. Its moves are rated once more.
pub(super) fn of(
    layers: &[Layer],
    chosen: u32,
    pieces: &Pieces,
    planner: &Planner,
    rater: &mut Rater,
) -> Option<Plan> {
    let end = |depth: usize| Some((depth, layers[depth].best(|node| node.first == chosen)?));
    let (depths, mut node) = (1..layers.len()).rev().find_map(end)?;
    let mut plan = Plan::default();
    plan.terms.extend(planner.named().map(|(name, _)| Term::new(name, 0.0, 0.0)));
    for depth in (1..=depths).rev() {
        let layer = &layers[depth];
        let edge = layer.edges[node.edge as usize];
        let parent = &layers[depth - 1].nodes[edge.parent as usize];
        let state = State { reserve: node.state.reserve, ..parent.state };
        rater.add(&parent.field, Child { state, parent: 0, next: edge.next });
        rater.rate(pieces.t_wait(depth));
        rater.count = 0;
        let values = Values::new(rater.scorer.own());
        let next = Move { spin: rater.rules.counted(edge.next.spin), ..edge.next };
        plan.steps.insert(0, Planned::new(next, values.lines[0] as usize, values.attack[0] as u32));
        let terms = plan.terms.iter_mut().zip(planner.named()).zip(rater.scorer.values(0));
        for ((term, (_, weight)), (value, is_of_move)) in terms {
            if is_of_move || depth == depths {
                term.value += value;
                term.adds += layer.weight * weight * value;
            }
        }
        node = parent;
    }
    Some(plan)
}
