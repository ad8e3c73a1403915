//! Running a search in its folder.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use tetris_agents::Kernel;
use tetris_sim::Monitor;

use crate::{
    Limits, SearchError, Solution, Task,
    checkpoint::Checkpoint,
    error::Result,
    folder::Folder,
    games::{Game, Solvable},
    record::Record,
};

/// The least time between two checkpoints.
const CHECKPOINT_EVERY: Duration = Duration::from_secs(30);
/// The least time between two writes of a best game that is still growing.
const RECORD_EVERY: Duration = Duration::from_secs(1);

/// A search in its folder, which it keeps locked. Work runs on the current `rayon` pool. The
/// [crate's page](crate) has an example.
pub struct Search {
    task: Task,
    folder: Folder,
    kernel: Kernel,
    monitor: Monitor,
    time_limit: Option<Duration>,
}

/// Where a search stands after a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status {
    /// The rows that the saved best game clears.
    pub lines: u64,
    /// The width that the present beam may have.
    pub width: u64,
    /// The pieces that this beam has placed.
    pub depth: u64,
    /// How many beams have started from a position of the best game.
    pub restarts: u64,
}

/// What a search has come to.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Outcome {
    /// The best game.
    pub best: Solution,
    /// The file that holds it.
    pub best_file: PathBuf,
    /// The width of the beam that found it. After a restart, its first moves may come from a narrower one.
    pub width: u64,
    /// The positions that were expanded since the search was started or last resumed.
    pub expanded: u64,
    /// How many beams have started from a position of the best game.
    pub restarts: u64,
    /// Whether the search is over, rather than stopped.
    pub is_finished: bool,
}

impl Search {
    /// Starts `task` in `folder`, or else in a fresh folder under `runs/`.
    ///
    /// # Errors
    /// If the brain cannot rate this game, the beam does not fit the memory, or the folder holds a
    /// search or cannot be written. No folder is made for a task that cannot run.
    pub fn start(task: Task, folder: Option<&Path>) -> Result<Self> {
        task.check_limits()?;
        match Game::of(&task, Kernel::fastest())? {
            Game::Hatetris(game) => drop(Checkpoint::new(&task, game.puzzle(), game.start())?),
            Game::Sequence(game) => drop(Checkpoint::new(&task, game.puzzle(), game.start())?),
        }
        let folder = Folder::create(folder, &task)?;
        Ok(Self::new(task, folder))
    }

    /// Goes on with the search in `folder`.
    ///
    /// # Errors
    /// If it holds no search or a damaged one, or if another process has it.
    pub fn resume(folder: &Path) -> Result<Self> {
        let folder = Folder::reopen(folder)?;
        let task = folder.task()?;
        task.check_limits()?;
        Ok(Self::new(task, folder))
    }

    /// As [`Search::resume`], for a user who has given some `options` of the game or `limits` again.
    ///
    /// # Errors
    /// As that, or if any of them differs from what the search was started with.
    pub fn resume_with(
        folder: &Path,
        options: &[(String, String)],
        limits: Limits,
    ) -> Result<Self> {
        let search = Self::resume(folder)?;
        search.task.check_same(&search.task.clone().with_options(options)?.with_limits(limits))?;
        Ok(search)
    }

    fn new(task: Task, folder: Folder) -> Self {
        Self {
            task,
            folder,
            kernel: Kernel::fastest(),
            monitor: Monitor::default(),
            time_limit: None,
        }
    }

    /// Rates positions on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// Counts each expanded position as a piece of `monitor`, and saves and ends when that is stopped.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Saves and ends after `limit`. A task without a width may otherwise run for days.
    #[must_use]
    pub fn with_time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// What it was asked to do.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Where it saves.
    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// Searches until it is finished, time is up or the monitor is stopped. `report` is called after
    /// each piece.
    ///
    /// # Errors
    /// If the folder cannot be written, or has a checkpoint or a best game of another search.
    pub fn run(self, mut report: impl FnMut(Status)) -> Result<Outcome> {
        self.run_reporting(&mut report)
    }

    /// It is not generic, so that the search is compiled and optimised here and not in each caller.
    #[inline(never)]
    fn run_reporting(&self, report: &mut dyn FnMut(Status)) -> Result<Outcome> {
        match Game::of(&self.task, self.kernel)? {
            Game::Hatetris(game) => self.run_on(&game, report),
            Game::Sequence(game) => self.run_on(&game, report),
        }
    }

    fn run_on<S: Solvable>(&self, game: &S, report: &mut dyn FnMut(Status)) -> Result<Outcome> {
        let Self { task, folder, monitor, .. } = self;
        let started = Instant::now();
        let is_stopped = || {
            monitor.is_stopped() || self.time_limit.is_some_and(|limit| started.elapsed() >= limit)
        };
        let mut checkpoint = match folder.checkpoint(task.0.memory)? {
            Some(checkpoint) => checkpoint,
            None => Checkpoint::new(task, game.puzzle(), game.start())?,
        };
        if !checkpoint.is_sound() || checkpoint.restarts.is_some() != task.0.has_restarts {
            return Err(SearchError::OtherCheckpoint(folder.path().into()));
        }
        let mut record = Record::open(game, &checkpoint, folder)?;
        let mut record_timer = Timer::new(RECORD_EVERY);
        let mut checkpoint_timer = Timer::new(CHECKPOINT_EVERY);
        let mut expanded = 0;
        while !checkpoint.is_finished {
            let Some(step) = checkpoint.step(task, game.puzzle(), &is_stopped) else { break };
            expanded += step.expanded;
            // A stop is noticed by the next step, which leaves the checkpoint whole.
            monitor.count(step.expanded, 0).ok();
            if step.ends_beam || record_timer.is_due() {
                record_timer.time(|| record.update(game, &checkpoint, folder))?;
            }
            if step.ends_beam || checkpoint_timer.is_due() {
                checkpoint_timer.time(|| folder.save_checkpoint(&checkpoint, task.0.memory))?;
            }
            report(Status {
                lines: record.game.lines,
                width: checkpoint.width,
                depth: checkpoint.depth(),
                restarts: checkpoint.restarts.unwrap_or(0),
            });
        }
        record.update(game, &checkpoint, folder)?;
        folder.save_checkpoint(&checkpoint, task.0.memory)?;
        Ok(Outcome {
            best: record.game,
            best_file: folder.best_file(),
            width: record.width,
            expanded,
            restarts: checkpoint.restarts.unwrap_or(0),
            is_finished: checkpoint.is_finished,
        })
    }
}

/// Spaces out a kind of saving, so that it takes at most a twentieth of the time.
struct Timer {
    least_wait: Duration,
    due: Instant,
}

impl Timer {
    fn new(least_wait: Duration) -> Self {
        Self { least_wait, due: Instant::now() + least_wait }
    }

    fn is_due(&self) -> bool {
        Instant::now() >= self.due
    }

    fn time(&mut self, save: impl FnOnce() -> Result<()>) -> Result<()> {
        let started = Instant::now();
        save()?;
        self.due = Instant::now() + self.least_wait.max(20 * started.elapsed());
        Ok(())
    }
}
