//! The line that a search expects, and the first moves that came closest to it.

use tetris_guideline::Move;

use super::{
    breakdown::{Breakdown, Place},
    expand::Expander,
    judge::Judge,
    layer::{Layer, Node},
    queue::Queue,
    rater::Child,
    state::State,
};
use crate::Plan;

const MOST_RUNNERS_UP: usize = 8;

/// The first moves other than `chosen` whose lines stayed longest in the beam, and of those the best.
pub(super) fn runners_up(layers: &[Layer], chosen: u32) -> Vec<Move> {
    let mut ranked = vec![chosen];
    for layer in layers[1..].iter().rev() {
        while ranked.len() <= MOST_RUNNERS_UP
            && let Some(best) = layer.best(|node| !ranked.contains(&node.first_move))
        {
            ranked.push(best.first_move);
        }
    }
    let first = &layers[1];
    ranked[1..].iter().map(|&index| first.best_edge_to(&first.nodes[index as usize]).next).collect()
}

/// The best of the longest lines that start with node `chosen` of layer 1. The search keeps only
/// scores, so the line's moves are rated once more to get their features.
pub(super) fn explain(
    layers: &[Layer],
    chosen: u32,
    queue: &Queue,
    judge: &Judge,
    expander: &mut Expander,
) -> Option<Plan> {
    let is_on_line = |node: &Node| node.first_move == chosen;
    let length = (1..layers.len()).rfind(|&depth| layers[depth].nodes.iter().any(is_on_line))?;
    let end = layers[length].best(is_on_line)?;

    let mut breakdown = Breakdown::new(judge);
    let mut plan = Plan::default();
    let mut node = end;
    let worth = expander.worth;
    let rater = expander.rater();
    for depth in (1..=length).rev() {
        let layer = &layers[depth];
        let edge = layer.best_edge_to(node);
        let parent = &layers[depth - 1].nodes[edge.parent as usize];
        let state = State { reserve: node.state.reserve, ..parent.state };
        let child = Child::new(state, edge.parent, edge.next);
        let step = rater.rate_alone(&parent.field, child, &queue.foresight(depth));

        let place = Place { weight: layer.weight, is_last: depth == length };
        breakdown.add_planners_terms(place, rater.values(0));
        if let Some(network) = &rater.network {
            let worth = worth.of(edge.sent, parent.load);
            breakdown.add_networks_terms(place, &network.opinion, step.attack, worth);
        }
        plan.steps.push(step);
        node = parent;
    }
    plan.steps.reverse();
    plan.terms = breakdown.into_terms();
    Some(plan)
}
