//! Training in a run folder, against the clock.

use std::{
    ops::ControlFlow,
    path::Path,
    sync::Arc,
    time::{Duration, Instant},
};

use tetris_agents::{Brain, Kernel};
use tetris_sim::{Monitor, SimError};

use super::{Run, folder::Folder};
use crate::{Generation, Progress, Recipe, Result, Step, TrainError, Training, Workforce};

/// Something that happened in training.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A generation has been finished and saved.
    #[non_exhaustive]
    Generation {
        /// Its figures.
        generation: &'a Generation,
        /// The run, this generation included.
        run: &'a Run,
        /// Its most promising brains, best first.
        leaders: &'a [Brain],
        /// What it added to the run's [`Progress`].
        step: &'a Step,
        /// A guess at the time left, if the run has an end.
        remaining: Option<Duration>,
    },
    /// Brains have outgrown the fitness or the validation. Sent once for each.
    #[non_exhaustive]
    Saturated {
        /// What to do about it.
        advice: &'a str,
    },
}

/// Drives a [`Training`] in a run folder, which it keeps locked. Work runs on the current `rayon` pool.
pub struct Trainer {
    folder: Folder,
    run: Run,
    training: Training,
    time_limit: Option<Duration>,
}

impl Trainer {
    /// Starts a run in `folder`, or else in a fresh folder under `runs/`.
    ///
    /// # Errors
    /// If the recipe's parts do not fit together, or the folder holds a run or cannot be written.
    pub fn start(recipe: Recipe, folder: Option<&Path>) -> Result<Self> {
        let progress = Progress::new(recipe);
        let training = Training::new(&progress)?;
        let folder = Folder::create(folder, progress.recipe())?;
        let run = Run { folder: folder.path().into(), progress };
        Ok(Self { folder, run, training, time_limit: None })
    }

    /// Goes on with the run in `folder`. `changes` are as for [`Recipe::with`], but only the number
    /// of generations may really change.
    ///
    /// # Errors
    /// If the folder holds no run or a damaged one, another process has it, or a setting conflicts.
    pub fn resume<K: AsRef<str>, V: AsRef<str>>(
        folder: &Path,
        changes: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self> {
        let mut folder = Folder::reopen(folder)?;
        let mut run = Run::open(folder.path())?;
        let wanted = run.recipe().with(changes)?;
        let is_extended = wanted.generations() != run.recipe().generations();
        run.progress = run.progress.with_recipe(wanted)?;
        let training = Training::new(&run.progress)?;
        if is_extended {
            folder.save_recipe(run.recipe())?;
        }
        folder.mend(&run)?;
        Ok(Self { folder, run, training, time_limit: None })
    }

    /// Plays on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { training: self.training.with_kernel(kernel), ..self }
    }

    /// Reports to `monitor`, which must have no other work. Stopping it abandons the generation
    /// under way, and ends training as if the callback had.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { training: self.training.with_monitor(monitor), ..self }
    }

    /// Has each generation's games played by `workforce`, which changes the speed and nothing else.
    /// Of a learner's work, only searches leave this machine. Validation stays unless the workforce
    /// [validates](Workforce::validates).
    #[must_use]
    pub fn with_workforce(self, workforce: Arc<dyn Workforce>) -> Self {
        Self { training: self.training.with_workforce(workforce), ..self }
    }

    /// Ends after the first generation that finishes past `limit`.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// The run so far.
    pub fn run(&self) -> &Run {
        &self.run
    }

    /// Trains until the run is finished, time is up, or `report` or the monitor says stop.
    ///
    /// # Errors
    /// If the folder cannot be written, or the optimiser diverges.
    pub fn train(mut self, mut report: impl FnMut(Event<'_>) -> ControlFlow<()>) -> Result<Run> {
        let started = Instant::now();
        let mut pace: Option<Duration> = None;
        while !self.run.is_finished() {
            let began = Instant::now();
            let step = match self.training.step() {
                Err(TrainError::Sim(SimError::Stopped)) => break,
                step => step?,
            };
            self.run.progress.add(&step);
            self.folder.save_step(&self.run, &step)?;

            // Generations slow down as players improve, so recent ones count the most.
            let took = began.elapsed();
            let pace = *pace.insert(pace.map_or(took, |pace| (pace * 2 + took) / 3));
            let generation = step.generation();
            let to_go = self.run.recipe().generations().map(|all| all - generation.number());
            let time_left = self.time_limit.map(|limit| limit.saturating_sub(started.elapsed()));
            let remaining =
                time_left.into_iter().chain(to_go.map(|count| pace * count as u32)).min();

            let done = Event::Generation {
                generation,
                run: &self.run,
                leaders: step.leaders(),
                step: &step,
                remaining,
            };
            let advice = step.advice().iter().map(|advice| Event::Saturated { advice });
            let flow = [done].into_iter().chain(advice).try_for_each(&mut report);
            if flow.is_break() || time_left == Some(Duration::ZERO) {
                break;
            }
        }
        self.folder.close(&self.run)?;
        Ok(self.run)
    }
}
