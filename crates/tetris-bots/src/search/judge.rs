//! What a search rates positions by: a planner, a network, or both.

use tetris_agents::{
    Brain, BrainError, Kernel, Planner,
    unstable::{DuelSettings, Networks, parts_of},
};
use tetris_guideline::{Field, RuleSet};

use super::{
    features::FEATURES,
    network::{Blend, NetRater},
    placer::Placer,
    rater::Rater,
};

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
        let (planner, network) = match brain {
            Brain::Planner(planner) => (planner, None),
            Brain::DuelNet(net) => {
                let (networks, planner, settings) = parts_of(net);
                (planner, Some((networks.on(kernel), settings)))
            }
            _ => return None,
        };
        Some(Self { planner: planner.clone(), network, kernel })
    }

    /// The judge of training, where the network must learn from its own ratings alone. So the planner
    /// has no share, and a line is scored by its last position only.
    pub(super) fn for_lessons(mut self) -> Self {
        if let Some((_, settings)) = &mut self.network {
            settings.planner_share = 0.0;
            settings.plan_trust = 1.0;
        }
        self
    }

    pub(super) fn placer(&self, rules: &RuleSet) -> Result<Placer, BrainError> {
        let scorer = self.planner.scorer(FEATURES, Field::VISIBLE, self.kernel)?;
        let network = self.network.as_ref().map(|(networks, settings)| {
            NetRater::new(networks.clone(), *settings, self.blend(), self.kernel)
        });
        let rater = Rater::new(scorer, network, rules, self.kernel);
        Ok(Placer::new(rater, rules.generator(self.kernel)))
    }

    pub(super) fn blend(&self) -> Blend {
        let Some((_, settings)) = self.network else { return Blend::PLANNER_ALONE };
        Blend {
            planner: settings.planner_share / self.planners_score_per_row(),
            network: 1.0 - settings.planner_share,
            trust: settings.plan_trust,
        }
    }

    /// What a row of attack adds to a score.
    pub(super) fn score_per_row(&self) -> f32 {
        if self.network.is_some() { 1.0 } else { self.planners_score_per_row() }
    }

    fn planners_score_per_row(&self) -> f32 {
        let attack = self.planner.named().find(|&(name, weight)| name == "attack" && weight > 0.0);
        attack.map_or(1.0, |(_, weight)| weight)
    }

    /// What each layer's scores count of the last one's.
    pub(super) fn discount(&self) -> f32 {
        let Some((_, settings)) = self.network else { return PLANNERS_DISCOUNT };
        let DuelSettings { discount, planner_share, plan_trust, .. } = settings;
        plan_trust * ((1.0 - planner_share) * discount + planner_share * PLANNERS_DISCOUNT)
    }
}
