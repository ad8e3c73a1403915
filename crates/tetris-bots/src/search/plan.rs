//! The line that a search expects, and what its score is made of.

use tetris_agents::Term;
use tetris_guideline::Move;

use super::{
    expand::Expander,
    judge::Judge,
    layer::{Layer, Node},
    queue::Queue,
    rater::{Child, Scores},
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

    let blend = judge.blend();
    let weighed = judge.planner.named().filter(|_| blend.planner > 0.0);
    let (mut terms, weights): (Vec<Term>, Vec<f32>) =
        weighed.map(|(name, weight)| (Term::new(name, 0.0, 0.0), blend.planner * weight)).unzip();
    let mut of_attack = Term::new("attack", 0.0, 0.0);
    let mut of_network = Term::new("network", 0.0, 0.0);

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

        // Every move of the line counts in full, and so does its last position. An earlier position counts
        // as far as the line may be given up there. A term shows its value in the last one.
        let is_last = depth == length;
        let position_weight = layer.weight * if is_last { 1.0 } else { 1.0 - blend.trust };
        for ((term, weight), (value, is_of_move)) in
            terms.iter_mut().zip(&weights).zip(rater.values(0))
        {
            if is_of_move || is_last {
                term.value += value;
            }
            term.adds += if is_of_move { layer.weight } else { position_weight } * weight * value;
        }
        if let Some(network) = &rater.network {
            let Scores { rewards: [reward, ..], ratings: [rating, ..] } = network.opinion;
            of_attack.value += step.attack as f32;
            of_attack.adds +=
                layer.weight * (blend.network * reward + worth.of(edge.sent, parent.load));
            if is_last {
                of_network.value = rating;
            }
            of_network.adds += position_weight * blend.network * rating;
        }
        plan.steps.push(step);
        node = parent;
    }
    plan.steps.reverse();

    if rater.network.is_some() {
        // The planner weighs the attack too, and one line of the explanation is enough for that.
        let planners_attack = terms.extract_if(.., |term| term.name == of_attack.name);
        of_attack.adds += planners_attack.map(|term| term.adds).sum::<f32>();
        plan.terms = vec![of_attack, of_network];
    }
    plan.terms.extend(terms);
    Some(plan)
}
