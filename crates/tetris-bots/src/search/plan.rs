//! The line that a search expects, and what its score is made of.

use tetris_agents::Term;
use tetris_guideline::Move;

use super::{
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

    let named_weights: Vec<(&str, f32)> = match judge {
        Judge::Planner(planner, _) => planner.named().collect(),
        Judge::Network(..) => Vec::new(),
    };
    let mut plan = Plan::default();
    plan.terms.extend(named_weights.iter().map(|&(name, _)| Term::new(name, 0.0, 0.0)));
    let mut node = end;
    let rater = expander.rater();
    for depth in (1..=length).rev() {
        let layer = &layers[depth];
        let edge = layer.best_edge_to(node);
        let parent = &layers[depth - 1].nodes[edge.parent as usize];
        let state = State { reserve: node.state.reserve, ..parent.state };
        let child = Child::new(state, edge.parent, edge.next);
        plan.steps.push(rater.rate_alone(&parent.field, child, &queue.foresight(depth)));

        let weights = named_weights.iter().map(|&(_, weight)| weight);
        let weighted_terms = plan.terms.iter_mut().zip(weights);
        for ((term, weight), (value, is_of_move)) in weighted_terms.zip(rater.values(0)) {
            // Every move of the line counts, but only its last position.
            if is_of_move || depth == length {
                term.value += value;
                term.adds += layer.weight * weight * value;
            }
        }
        node = parent;
    }
    plan.steps.reverse();

    if let Judge::Network(..) = judge {
        let attack: u32 = plan.steps.iter().map(|step| step.attack).sum();
        plan.terms = vec![
            Term::new("attack", attack as f32, end.earned),
            Term::new("network", end.rating, layers[length].weight * end.rating),
        ];
    }
    Some(plan)
}
