//! What a search rates positions by: a planner or a network.

use tetris_agents::{
    Brain, BrainError, Kernel, Planner,
    unstable::{DuelSettings, Networks, parts_of},
};
use tetris_guideline::{Field, RuleSet};

use super::{
    features::FEATURES,
    network::NetRater,
    placer::Placer,
    rater::{Rater, Rating},
};

/// Each layer's scores count this much of the last one's. Attack now is worth more than attack that
/// garbage may yet spoil.
const PLANNERS_DISCOUNT: f32 = 0.93;

/// A brain that can search the guideline game, ready for a kernel.
#[derive(Clone)]
pub(crate) enum Judge {
    Planner(Planner, Kernel),
    Network(Networks, DuelSettings, Kernel),
}

impl Judge {
    /// `None` if `brain` is of a kind that does not search.
    pub(crate) fn of(brain: &Brain, kernel: Kernel) -> Option<Self> {
        match brain {
            Brain::Planner(planner) => Some(Self::Planner(planner.clone(), kernel)),
            Brain::DuelNet(net) => {
                let (networks, (), settings) = parts_of(net);
                Some(Self::Network(networks.on(kernel), settings, kernel))
            }
            _ => None,
        }
    }

    pub(super) fn placer(&self, rules: &RuleSet) -> Result<Placer, BrainError> {
        let (rating, kernel) = match *self {
            Self::Planner(ref planner, kernel) => {
                let scorer = planner.scorer(FEATURES, Field::VISIBLE, kernel)?;
                (Rating::Planner(scorer.into()), kernel)
            }
            Self::Network(ref networks, settings, kernel) => {
                (Rating::Network(NetRater::new(networks.clone(), settings, kernel)), kernel)
            }
        };
        Ok(Placer::new(Rater::new(rating, rules, kernel), rules.generator(kernel)))
    }

    /// What a row of attack adds to a score.
    pub(super) fn score_per_row(&self) -> f32 {
        let Self::Planner(planner, _) = self else { return 1.0 };
        let attack = planner.named().find(|&(name, weight)| name == "attack" && weight > 0.0);
        attack.map_or(1.0, |(_, weight)| weight)
    }

    pub(super) fn discount(&self) -> f32 {
        match self {
            Self::Planner(..) => PLANNERS_DISCOUNT,
            Self::Network(_, settings, _) => settings.discount,
        }
    }
}
