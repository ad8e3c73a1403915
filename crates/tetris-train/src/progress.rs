//! All that has come of a recipe so far.

use std::sync::Arc;

use tetris_agents::Brain;
use tetris_text::counted;

use crate::{Generation, Recipe, Result, TrainError, method::Saved};

/// What [`Training::step`](crate::Training::step) gives: one generation, and the state after it.
#[derive(Clone, Debug)]
pub struct Step {
    pub(crate) generation: Generation,
    pub(crate) leaders: Vec<Brain>,
    /// The brain to keep from now on, if the generation [is kept](Generation::is_kept).
    pub(crate) kept: Option<Brain>,
    pub(crate) saved: Arc<Saved>,
    pub(crate) advice: Vec<&'static str>,
    /// Whether a stage of the curriculum ends with it.
    pub(crate) ends_stage: bool,
}

impl Step {
    /// Its figures.
    pub fn generation(&self) -> &Generation {
        &self.generation
    }

    /// Its most promising brains, best first.
    pub fn leaders(&self) -> &[Brain] {
        &self.leaders
    }

    /// What to do about brains that have outgrown the fitness or the validation. A
    /// [`Training`](crate::Training) gives each piece of advice once.
    pub fn advice(&self) -> &[&'static str] {
        &self.advice
    }
}

/// A recipe with its history, its kept brain, and the state that training goes on from. As
/// [bytes](Progress::to_bytes) it is a checkpoint.
#[derive(Clone, Debug)]
pub struct Progress {
    pub(crate) recipe: Recipe,
    pub(crate) history: Vec<Generation>,
    /// With the place of its generation in the history.
    pub(crate) kept: Option<(Brain, usize)>,
    pub(crate) saved: Arc<Saved>,
}

impl Progress {
    /// Before the first generation.
    pub fn new(recipe: Recipe) -> Self {
        Self { recipe, history: Vec::new(), kept: None, saved: Arc::default() }
    }

    /// The same run, to go on under `wanted`, which may end sooner or later.
    ///
    /// # Errors
    /// As [`Recipe::check_same_run`], or if the run is past that end already.
    pub fn with_recipe(self, wanted: Recipe) -> Result<Self> {
        self.recipe.check_same_run(&wanted)?;
        if let Some(all) = wanted.generations().filter(|&all| all < self.generations()) {
            let done = counted(self.generations(), "generation");
            return Err(TrainError::Conflict(format!("it has {done} already, not {all}")));
        }
        Ok(Self { recipe: wanted, ..self })
    }

    /// Adds the next generation.
    ///
    /// # Panics
    /// If `step` has another number than the next.
    pub fn add(&mut self, step: &Step) {
        assert_eq!(step.generation.number, self.generations() + 1, "steps are added in order");
        if let Some(brain) = &step.kept {
            self.kept = Some((brain.clone(), self.history.len()));
        }
        self.history.push(step.generation.clone());
        self.saved = step.saved.clone();
    }

    pub(crate) fn generations(&self) -> u64 {
        self.history.len() as u64
    }

    /// Its settings.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// Every finished generation.
    pub fn history(&self) -> &[Generation] {
        &self.history
    }

    /// Whether it has as many generations as its recipe asks for.
    pub fn is_finished(&self) -> bool {
        self.recipe.generations().is_some_and(|all| self.generations() >= all)
    }

    /// The brain with the best validation score, and the generation that it came from.
    pub fn kept(&self) -> Option<(&Brain, &Generation)> {
        self.kept.as_ref().map(|(brain, place)| (brain, &self.history[*place]))
    }

    /// What the weights of each generation's leader are shown as, and each one's name and values.
    /// Those of features are scaled to length 1, since only their ratios matter; larger brains show
    /// how big theirs have grown.
    pub fn leading_weights(&self) -> (&'static str, Vec<(String, Vec<f64>)>) {
        let (names, linear): (Vec<String>, _) = match self.kept() {
            Some((Brain::Planner(planner), _)) => {
                (planner.named().map(|(name, _)| name.into()).collect(), true)
            }
            Some((Brain::Linear(weights), _)) => {
                (weights.named().map(|(name, _)| name).collect(), true)
            }
            _ => (vec!["root mean square".into(), "largest".into()], false),
        };
        let mut weights: Vec<_> = names.into_iter().map(|name| (name, Vec::new())).collect();
        for generation in &self.history {
            let own = generation.weights.iter().map(|&weight| f64::from(weight));
            let length = own.clone().map(|weight| weight * weight).sum::<f64>().sqrt();
            let scale = if linear && length > 0.0 { length } else { 1.0 };
            weights
                .iter_mut()
                .zip(own)
                .for_each(|((_, values), weight)| values.push(weight / scale));
        }
        (if linear { "relative size" } else { "size" }, weights)
    }
}
