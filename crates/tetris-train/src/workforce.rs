//! A generation's games and searches as pure jobs, for other machines to play.

use std::sync::Arc;

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tetris_agents::Brain;
use tetris_files::Envelope;
use tetris_lessons::Lessons;
use tetris_sim::Monitor;

use crate::{
    Recipe, Result, TrainError,
    method::Remote,
    reading::Reading,
    recipe::{MethodSettings, Packed},
};

const JOB: Envelope = Envelope::new("job", *b"WORK", 1);
const ANSWER: Envelope = Envelope::new("job's answer", *b"DONE", 1);
/// Enough jobs to even out their lengths, and few enough that sending them costs little.
const JOBS_A_WORKER: usize = 6;

/// Has jobs answered somewhere else, by [`work`]. A job may be run any number of times.
pub trait Workforce: Send + Sync {
    /// How many jobs can run at once.
    fn workers(&self) -> usize;

    /// The answer to each job, in order. If `monitor` is stopped it may return early, with
    /// anything.
    ///
    /// # Errors
    /// Says why the jobs cannot be answered.
    fn run(
        &self,
        jobs: Vec<Vec<u8>>,
        monitor: &Monitor,
    ) -> std::result::Result<Vec<Vec<u8>>, String>;

    /// Whether it is also given a population's validation, as a job for each candidate. That pays
    /// where training itself has only one core.
    fn validates(&self) -> bool {
        false
    }
}

#[derive(Serialize, Deserialize)]
struct Job {
    release: String,
    recipe: Packed,
    task: Task,
    /// The first brain's place among all.
    first: usize,
    brains: Vec<Vec<u8>>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Task {
    Fitness { stage: u64, seed: u64, champions: Vec<Vec<u8>> },
    Validation,
    Lessons { seeds: Vec<u64> },
}

/// A workforce, and the recipe that its jobs belong to.
pub(crate) struct Jobs {
    workforce: Arc<dyn Workforce>,
    recipe: Packed,
}

impl Jobs {
    pub(crate) fn new(workforce: Arc<dyn Workforce>, recipe: &Recipe) -> Self {
        Self { workforce, recipe: Packed::new(recipe) }
    }

    /// `None` if validation stays here.
    pub(crate) fn validate(
        &self,
        brains: &[Brain],
        monitor: &Monitor,
    ) -> Option<Result<Vec<Reading>>> {
        self.workforce.validates().then(|| self.run(&Task::Validation, brains, monitor))
    }

    /// Has `brains` measured, in several jobs for each worker.
    fn run(&self, task: &Task, brains: &[Brain], monitor: &Monitor) -> Result<Vec<Reading>> {
        let each = brains.len().div_ceil(JOBS_A_WORKER * self.workforce.workers().max(1));
        let job = |(number, brains): (usize, &[Brain])| {
            self.job(task.clone(), number * each, brains.iter().map(Brain::to_bytes).collect())
        };
        self.answers(brains.chunks(each).enumerate().map(job).collect(), brains.len(), monitor)
    }

    fn job(&self, task: Task, first: usize, brains: Vec<Vec<u8>>) -> Vec<u8> {
        let release = env!("CARGO_PKG_VERSION").into();
        JOB.seal(&Job { release, recipe: self.recipe.clone(), task, first, brains })
    }

    /// All that `jobs` come to, in order, which must be so many results.
    fn answers<T: DeserializeOwned>(
        &self,
        jobs: Vec<Vec<u8>>,
        expected: usize,
        monitor: &Monitor,
    ) -> Result<Vec<T>> {
        let answers = self.workforce.run(jobs, monitor);
        monitor.count(0, 0)?;
        let mut results = Vec::new();
        for answer in answers.map_err(TrainError::Workforce)? {
            let (own, pieces, games): (Vec<T>, u64, u64) = ANSWER.open(&answer)?;
            results.extend(own);
            monitor.count(pieces, games)?;
        }
        if results.len() != expected {
            return Err(TrainError::Workforce("some jobs were not answered".into()));
        }
        Ok(results)
    }
}

impl Remote for Jobs {
    fn measure(
        &self,
        brains: &[Brain],
        champions: &[Brain],
        stage: u64,
        seed: u64,
        monitor: &Monitor,
    ) -> Result<Vec<Reading>> {
        let champions = champions.iter().map(Brain::to_bytes).collect();
        self.run(&Task::Fitness { stage, seed, champions }, brains, monitor)
    }

    fn lessons(&self, brain: &Brain, seeds: &[u64], monitor: &Monitor) -> Result<Vec<Lessons>> {
        // Each job carries a whole network, so a worker gets only one.
        let each = seeds.len().div_ceil(self.workforce.workers().max(1));
        let brain = brain.to_bytes();
        let job =
            |seeds: &[u64]| self.job(Task::Lessons { seeds: seeds.into() }, 0, vec![brain.clone()]);
        self.answers(seeds.chunks(each).map(job).collect(), seeds.len(), monitor)
    }
}

/// Answers a job of a [`Workforce`], on the current `rayon` pool. `monitor` must be a fresh one.
///
/// # Errors
/// If the job is damaged or from another release, or the monitor stops it.
pub fn work(job: &[u8], monitor: Monitor) -> Result<Vec<u8>> {
    let Job { release, recipe, task, first, brains } = JOB.open(job)?;
    let own = env!("CARGO_PKG_VERSION");
    if release != own {
        return Err(TrainError::Workforce(format!(
            "the job is from release {release}, and this worker has {own}"
        )));
    }
    let recipe = recipe.unpack()?;
    let read = |all: Vec<Vec<u8>>| {
        all.iter().map(|bytes| Brain::from_bytes(bytes)).collect::<std::result::Result<Vec<_>, _>>()
    };
    let setup = recipe.setup().clone().with_monitor(monitor.clone());
    let brains = read(brains)?;
    match (task, &recipe.fields.method, &brains[..]) {
        (Task::Fitness { stage, seed, champions }, MethodSettings::Evolve(evolve), _) => {
            let readings =
                evolve.measure(&setup, &brains, &read(champions)?, first, stage, seed)?;
            Ok(answer(readings, &monitor))
        }
        (Task::Validation, ..) => Ok(answer(recipe.validate(&setup, &brains)?, &monitor)),
        (Task::Lessons { seeds }, MethodSettings::Learn(learn), [brain]) => {
            Ok(answer(learn.learner.own.lessons(&setup, brain, &seeds)?, &monitor))
        }
        _ => Err(JOB.damaged("its task does not suit its recipe").into()),
    }
}

fn answer(results: Vec<impl Serialize>, monitor: &Monitor) -> Vec<u8> {
    ANSWER.seal(&(results, monitor.pieces(), monitor.games()))
}
