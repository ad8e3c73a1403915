//! A run in training, whose games other workers play.
//!
//! A worker cannot wait for others without shared memory, which needs special response headers. So a
//! step that needs jobs done fails, the page has them answered, and the step is tried again.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use tetris_agents::Brain;
use tetris_sim::Monitor;
use tetris_train::{Progress, Training, Workforce};

use super::{answer::Answer, recipe};
use crate::protocol::{Reply, Trained};

/// The leaders that the page shows at play.
const SHOWN: usize = 4;

type Batch = Vec<Vec<u8>>;

#[derive(Default)]
struct Batches {
    /// The answers to each batch of this generation so far, and how many this try has taken.
    answered: Vec<Batch>,
    taken: usize,
    waiting: Batch,
}

struct Workers {
    count: usize,
    batches: Mutex<Batches>,
}

impl Workers {
    fn batches(&self) -> MutexGuard<'_, Batches> {
        self.batches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Workforce for Workers {
    fn workers(&self) -> usize {
        self.count
    }

    fn run(&self, jobs: Batch, _: &Monitor) -> Result<Batch, String> {
        let mut batches = self.batches();
        let answers = batches.answered.get(batches.taken).cloned();
        batches.taken += 1;
        if answers.is_none() {
            batches.waiting = jobs;
        }
        answers.ok_or_else(|| "they are yet to be played".into())
    }

    fn validates(&self) -> bool {
        true
    }
}

pub(super) struct Run {
    progress: Progress,
    training: Training,
    workers: Arc<Workers>,
}

impl Run {
    pub(super) fn new(checkpoint: &[u8], workers: usize) -> Result<Self> {
        let progress = Progress::from_bytes(checkpoint)?;
        let workers = Arc::new(Workers { count: workers, batches: Mutex::default() });
        let mut training = Training::new(&progress)?;
        // A learner would fit its network anew at each try, which costs more than the workers save.
        if progress.recipe().evolves() {
            training = training.with_workforce(workers.clone());
        }
        Ok(Self { progress, training, workers })
    }

    /// Takes the answers to the last jobs. Gives either more jobs, or the run after its next
    /// generation with that one's leaders.
    pub(super) fn step(&mut self, answers: Batch) -> Result<Answer> {
        if !answers.is_empty() {
            self.workers.batches().answered.push(answers);
        }
        self.workers.batches().taken = 0;
        let step = self.training.step();
        let jobs = std::mem::take(&mut self.workers.batches().waiting);
        if !jobs.is_empty() {
            return Ok(Reply::Train(Trained::Jobs).with_parts(jobs));
        }
        self.workers.batches().answered.clear();
        let step = step?;
        self.progress.add(&step);
        let summary = Box::new(recipe::summary(&self.progress));
        let advice = step.advice().iter().map(|&text| text.into()).collect();
        let mut parts = recipe::files(&self.progress);
        parts.extend(step.leaders().iter().take(SHOWN).map(Brain::to_bytes));
        Ok(Reply::Train(Trained::Generation { summary, advice }).with_parts(parts))
    }
}
