//! What every way of training shares: train a generation, validate its leaders, keep the best.

use std::sync::Arc;

use tetris_agents::{Brain, Kernel};
use tetris_evo::ranking;
use tetris_sim::Monitor;

use crate::{
    Generation, Progress, Recipe, Result, Setup, Step, Workforce,
    checkpoint::CHECKPOINT,
    method::{Method, Remote, Saved},
    seeds::seed_for,
    workforce::Jobs,
};

const SATURATED: &str = "fitness has saturated: a quarter of the population never loses, so selection \
    cannot tell the best apart. Start a run with a higher fitness.max-pieces, a lower board such as \
    game.size = 10x10, or fitness.measure = splitting with a budget large enough to reach losses";
const UNMEASURED: &str = "validation reached too few losses to trust, so the latest brain is kept \
    unmeasured. Start a run with a higher validation.budget to have it chosen by its score";

/// Training that its caller steps, one generation at a time. It touches no disk and reads no clock,
/// and a step costs the same however many came before. Work runs on the current `rayon` pool.
///
/// ```
/// use tetris_train::{Progress, Recipe, Training};
///
/// let changes = [("size", "6x8"), ("population", "20"), ("generations", "3")];
/// let mut progress = Progress::new(Recipe::find("genetic")?.with(changes)?);
/// let mut training = Training::new(&progress)?;
/// while !progress.is_finished() {
///     progress.add(&training.step()?);
/// }
/// let checkpoint = progress.to_bytes();
/// assert_eq!(Progress::from_bytes(&checkpoint)?.history().len(), 3);
/// # Ok::<(), tetris_train::TrainError>(())
/// ```
pub struct Training {
    recipe: Recipe,
    setup: Setup,
    remote: Option<Jobs>,
    /// `None` after a step has failed halfway. It is then made again from `saved`.
    method: Option<Box<dyn Method>>,
    saved: Arc<Saved>,
    generations: u64,
    /// The best validation score so far.
    record: f64,
    advised: Vec<&'static str>,
}

impl Training {
    /// Goes on from `progress`, which may be [new](Progress::new).
    ///
    /// # Errors
    /// If the parts of its recipe do not fit together, or its state does not fit the recipe.
    pub fn new(progress: &Progress) -> Result<Self> {
        let scores = progress.history.iter().filter_map(Generation::validation);
        let mut training = Self {
            recipe: progress.recipe.clone(),
            setup: progress.recipe.setup().clone(),
            remote: None,
            method: None,
            saved: progress.saved.clone(),
            generations: progress.generations(),
            record: scores.fold(f64::MIN, f64::max),
            advised: Vec::new(),
        };
        training.method = Some(training.restored()?);
        Ok(training)
    }

    fn restored(&self) -> Result<Box<dyn Method>> {
        let mut method = self.recipe.method()?;
        if self.generations > 0 && method.restore(&self.saved).is_none() {
            return Err(CHECKPOINT.damaged("it does not fit its own recipe").into());
        }
        Ok(method)
    }

    /// Plays on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { setup: self.setup.with_kernel(kernel), ..self }
    }

    /// Reports to `monitor`, which must have no other work. Stopping it fails the step under way.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { setup: self.setup.with_monitor(monitor), ..self }
    }

    /// Has each generation's games played by `workforce`, which changes the speed and nothing else.
    /// Of a learner's work, only searches leave this machine. Validation stays unless the workforce
    /// [validates](Workforce::validates).
    #[must_use]
    pub fn with_workforce(self, workforce: Arc<dyn Workforce>) -> Self {
        Self { remote: Some(Jobs::new(workforce, &self.recipe)), ..self }
    }

    /// Trains the next generation, also past the recipe's last.
    ///
    /// # Errors
    /// If the monitor stops it, the workforce fails or the optimiser diverges. The next step then
    /// tries the same generation again.
    pub fn step(&mut self) -> Result<Step> {
        let mut method = self.method.take().map_or_else(|| self.restored(), Ok)?;
        let number = self.generations + 1;
        let pieces_before = self.setup.monitor().pieces();
        let remote = self.remote.as_ref().map(|jobs| jobs as &dyn Remote);
        let seed = seed_for(self.recipe.seed(), "training", number);
        let outcome = method.step(&self.setup, seed, remote)?;
        let validated = self.is_due(number).then(|| self.validate(&outcome.leaders)).transpose()?;
        let validation = validated.and_then(|(_, score)| score);
        // The later brain wins a tie, since a cap may hide that it is better. So does one that is
        // too good to be measured.
        let kept = validated.filter(|_| validation.is_none_or(|score| score >= self.record));
        let generation = Generation {
            number,
            stage: outcome.stage,
            best: outcome.best,
            mean: outcome.mean,
            validation,
            kept: kept.is_some(),
            pieces: self.setup.monitor().pieces() - pieces_before,
            weights: charted_weights(&outcome.leaders[0]),
        };
        let unmeasured = kept.is_some() && validation.is_none();
        let advice = [(outcome.saturated, SATURATED), (unmeasured, UNMEASURED)].into_iter();
        let advice = advice.filter(|(applies, advice)| *applies && !self.advised.contains(advice));
        let advice: Vec<_> = advice.map(|(_, advice)| advice).collect();

        self.advised.extend(&advice);
        self.generations = number;
        self.record = validation.into_iter().fold(self.record, f64::max);
        self.saved = method.save().into();
        self.method = Some(method);
        let kept = kept.map(|(leader, _)| outcome.leaders[leader].clone());
        Ok(Step {
            generation,
            leaders: outcome.leaders,
            kept,
            saved: self.saved.clone(),
            advice,
            ends_stage: outcome.ends_stage,
        })
    }

    /// Also at 1, 2, 4 and so on, so that a short run has a good brain to keep. Never just because
    /// a generation is the last, or extending a run would change its past.
    fn is_due(&self, number: u64) -> bool {
        let every = self.recipe.fields.validation.every;
        number.is_multiple_of(every) || (number < every && number.is_power_of_two())
    }

    /// The leader that does best on the validation games.
    fn validate(&self, leaders: &[Brain]) -> Result<(usize, Option<f64>)> {
        let validation = &self.recipe.fields.validation;
        let candidates = &leaders[..leaders.len().min(validation.candidates as usize)];
        let remote = self.remote.as_ref().filter(|_| self.recipe.evolves());
        let readings = remote
            .and_then(|jobs| jobs.validate(candidates, self.setup.monitor()))
            .unwrap_or_else(|| self.recipe.validate(&self.setup, candidates))?;
        let scores: Vec<f64> =
            readings.iter().map(|reading| reading.per_loss.unwrap_or(f64::INFINITY)).collect();
        let best = ranking(&scores)[0];
        Ok((best, readings[best].per_loss))
    }
}

/// See [`Generation::weights`].
fn charted_weights(leader: &Brain) -> Vec<f32> {
    let weights = leader.parameters();
    if matches!(leader, Brain::Linear(_) | Brain::Planner(_)) {
        return weights;
    }
    let mean_square = weights.iter().map(|w| w * w).sum::<f32>() / weights.len() as f32;
    vec![mean_square.sqrt(), weights.iter().fold(0.0, |most, w| w.abs().max(most))]
}
