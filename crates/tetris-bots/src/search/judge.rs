//! What a search rates positions by: a planner alone, or a planner and then a network.

use tetris_agents::{
    Brain, BrainError, Kernel, Planner,
    unstable::{DuelSettings, Networks, duel_parts},
};
use tetris_guideline::{Field, RuleSet};

use super::{features::FEATURES, network::NetRater, placer::Placer, rater::Rater};

/// Each layer's scores count this much of the last one's. Attack now is worth more than attack that
/// garbage may yet spoil.
const PLANNERS_DISCOUNT: f32 = 0.93;

/// A brain that can search the guideline game, ready for a kernel.
#[derive(Clone)]
pub(crate) struct Judge {
    pub(super) planner: Planner,
    pub(super) network: Option<(Networks, DuelSettings)>,
    kernel: Kernel,
}

impl Judge {
    /// `None` if `brain` is of a kind that does not search.
    pub(crate) fn of(brain: &Brain, kernel: Kernel) -> Option<Self> {
        match brain {
            Brain::Planner(planner) => {
                Some(Self { planner: planner.clone(), network: None, kernel })
            }
            Brain::DuelNet(net) => {
                let (networks, planner, settings) = duel_parts(net);
                let network = Some((networks.on(kernel), settings));
                Some(Self { planner: planner.clone(), network, kernel })
            }
            _ => None,
        }
    }

    pub(super) fn placer(&self, rules: &RuleSet) -> Result<Placer, BrainError> {
        let scorer = self.planner.scorer(FEATURES, Field::VISIBLE, self.kernel)?;
        Ok(Placer::new(Rater::new(scorer, rules, self.kernel), rules.generator(self.kernel)))
    }

    pub(super) fn net_rater(&self) -> Option<Box<NetRater>> {
        let (networks, settings) = self.network.clone()?;
        Some(Box::new(NetRater::new(networks, settings, self.score_per_row(), self.kernel)))
    }

    /// What a row of attack adds to a score. The network's values are turned into such scores too.
    pub(super) fn score_per_row(&self) -> f32 {
        let attack = self.planner.named().find(|&(name, weight)| name == "attack" && weight > 0.0);
        attack.map_or(1.0, |(_, weight)| weight)
    }

    pub(super) fn discount(&self) -> f32 {
        self.network.as_ref().map_or(PLANNERS_DISCOUNT, |(_, settings)| settings.discount)
    }

    pub(super) fn listed_per_kept(&self) -> usize {
        self.network.as_ref().map_or(1, |(_, settings)| settings.shortlist as usize)
    }
}
