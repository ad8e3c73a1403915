//! What the score of a line is made of.
//!
//! A term of a move shows its sum over the line, and a term of a position its value in the last one.

use tetris_agents::Term;

use super::{judge::Judge, network::Blend, rater::Scores};

/// Where a move stands in its line.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// What the scores of its layer are multiplied by.
    pub(super) weight: f32,
    pub(super) is_last: bool,
}

impl Place {
    /// The last position counts in full, and an earlier one by the chance that the line is given up there.
    fn weight_of_position(self, blend: Blend) -> f32 {
        self.weight * if self.is_last { 1.0 } else { 1.0 - blend.trust }
    }
}

pub(super) struct Breakdown {
    blend: Blend,
    has_network: bool,
    /// The planner's terms with their weights. There are none if it has no share in the score.
    of_planner: Vec<(Term, f32)>,
    of_attack: Term,
    of_network: Term,
}

impl Breakdown {
    /// Starts with every term at zero.
    pub(super) fn new(judge: &Judge) -> Self {
        let blend = judge.blend();
        let unused = |name| Term::new(name, 0.0, 0.0);
        let weighed = judge.planner.named().filter(|_| blend.planner > 0.0);
        let of_planner = weighed.map(|(name, weight)| (unused(name), blend.planner * weight));
        Self {
            blend,
            has_network: judge.network.is_some(),
            of_planner: of_planner.collect(),
            of_attack: unused("attack"),
            of_network: unused("network"),
        }
    }

    /// Adds the [`values`](super::rater::Rater::values) of one move.
    pub(super) fn add_planners_terms(
        &mut self,
        place: Place,
        values: impl Iterator<Item = (f32, bool)>,
    ) {
        let of_position = place.weight_of_position(self.blend);
        for ((term, weight), (value, is_of_move)) in self.of_planner.iter_mut().zip(values) {
            if is_of_move || place.is_last {
                term.value += value;
            }
            term.adds += if is_of_move { place.weight } else { of_position } * *weight * value;
        }
    }

    /// Adds the network's `opinion` of the move in the first lane. `attack` is that move's, in rows, and
    /// `worth` is what the rows that reach the opponent [are worth](super::network::Worth).
    pub(super) fn add_networks_terms(
        &mut self,
        place: Place,
        opinion: &Scores,
        attack: u32,
        worth: f32,
    ) {
        let Scores { rewards: [reward, ..], ratings: [rating, ..] } = *opinion;
        self.of_attack.value += attack as f32;
        // Its rewards are for cancelling and for combos, so they go with the attack.
        self.of_attack.adds += place.weight * (self.blend.network * reward + worth);
        self.of_network.adds += place.weight_of_position(self.blend) * self.blend.network * rating;
        if place.is_last {
            self.of_network.value = rating;
        }
    }

    pub(super) fn into_terms(self) -> Vec<Term> {
        let Self { mut of_attack, of_network, .. } = self;
        let mut terms: Vec<Term> = self.of_planner.into_iter().map(|(term, _)| term).collect();
        if !self.has_network {
            return terms;
        }
        // The planner weighs the attack too, and one line of the explanation is enough for that.
        let planners_attack = terms.extract_if(.., |term| term.name == of_attack.name);
        of_attack.adds += planners_attack.map(|term| term.adds).sum::<f32>();
        [vec![of_attack, of_network], terms].concat()
    }
}
