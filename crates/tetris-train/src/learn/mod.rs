//! Training from play, rather than by a population. To add a learner, implement [`Learner`] in a
//! file beside this one and list it here.

mod imitation;
mod learner;
mod reinforcement;
mod schedule;
mod search;
mod value_iteration;

use std::sync::Arc;

use tetris_settings::{Given, Selected, Settings, Table, Variant, settings};
use tetris_text::normalised;

use learner::Learner;

fn learners() -> Vec<Listed> {
    vec![
        listed::<reinforcement::Reinforcement>("reinforcement", &["contour", "contour-large"]),
        listed::<imitation::Imitation>("imitation", &["keynet"]),
        listed::<value_iteration::ValueIteration>(
            "value-iteration",
            &["valuenet", "valuenet-search", "valuenet-integer"],
        ),
        listed::<search::FromSearch>("search", &["wellnet", "duelnet", "nesnet"]),
    ]
}

struct Listed {
    name: &'static str,
    /// The kinds of brain that get it by default, unless an earlier learner names them too.
    brains: &'static [&'static str],
    variant: Variant<Arc<dyn Learner>>,
}

fn listed<L: Learner + Settings + 'static>(
    name: &'static str,
    brains: &'static [&'static str],
) -> Listed {
    Listed { name, brains, variant: Variant::new(name, |learner: L| Arc::new(learner) as _) }
}

fn variants() -> Vec<Variant<Arc<dyn Learner>>> {
    learners().into_iter().map(|listed| listed.variant).collect()
}

settings! {
    #[derive(Clone)]
    pub(crate) struct Chosen {
        /// How the brain learns. If it is left out, the learner for the brain's kind is taken.
        _kind: &'static str = Variant::choice(variants()),
        pub(crate) own: Arc<dyn Learner> = Selected::by("kind", variants()),
    }
}

settings! {
    /// The table of a recipe that learns.
    #[derive(Clone)]
    pub(crate) struct Learn {
        pub(crate) learner: Chosen = Table::new(),
    }
}

/// Names the learner of a recipe that learns and has named none.
pub(crate) fn choose_by_default(recipe: &mut Given) {
    let chosen = |path| recipe.get(path).map(|name| normalised(&name)).unwrap_or_default();
    if chosen("method") == "learn"
        && recipe.get("learner.kind").is_none()
        && let Some(listed) =
            learners().iter().find(|listed| listed.brains.contains(&chosen("brain.kind").as_str()))
    {
        recipe.set("learner.kind", listed.name);
    }
}
