//! Beams of one width or of growing widths, saved as they go.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use tetris_sim::Monitor;
use tetris_solver::Beam;
use tetris_text::{counted, grouped};

use super::{
    folder::{Folder, Task},
    games::{Position, Solution, Solvable},
};
use crate::progress::spinner;

const FIRST_WIDTH: u64 = 1000;
/// The least times between two checkpoints, and between two writes of a best game that is still growing.
const SAVE_EVERY: Duration = Duration::from_secs(30);
const BEST_EVERY: Duration = Duration::from_secs(1);

#[derive(Serialize, Deserialize)]
struct Checkpoint<P> {
    width: u64,
    beam: Beam<P>,
    /// Whether some step of this beam had to drop a position.
    is_full: bool,
    /// The best line of the beams that have ended, and the width that found it.
    record: (Vec<P>, u64),
    is_finished: bool,
}

impl<P: tetris_solver::Position> Checkpoint<P> {
    fn best(&self) -> (&[P], u64) {
        let is_better = Beam::cleared(self.beam.best()) > Beam::cleared(&self.record.0);
        if is_better { (self.beam.best(), self.width) } else { (&self.record.0, self.record.1) }
    }
}

pub(super) struct Outcome {
    pub(super) best: Solution,
    /// The width that found it.
    pub(super) width: u64,
    /// By this process.
    pub(super) expanded: u64,
    pub(super) is_finished: bool,
}

/// The widest beam that the task's memory holds for long.
fn widest<S: Solvable>(task: &Task) -> u64 {
    Beam::<Position<S>>::lasting_width(task.memory) as u64
}

pub(super) fn check_memory<S: Solvable>(task: &Task) -> Result<()> {
    let widest = widest::<S>(task);
    let width = task.width.unwrap_or(FIRST_WIDTH);
    ensure!(
        width <= widest,
        "{} bytes hold a beam of {}, not of {}; raise --memory",
        grouped(task.memory),
        grouped(widest),
        grouped(width)
    );
    Ok(())
}

pub(super) fn search<S: Solvable>(
    task: &Task,
    game: &S,
    folder: &Folder,
    is_stopped: &dyn Fn() -> bool,
) -> Result<Outcome>
where
    Position<S>: Serialize + DeserializeOwned,
{
    let start = [game.start()];
    let width = task.width.unwrap_or(FIRST_WIDTH);
    let first = Checkpoint {
        width,
        beam: Beam::new(&start),
        is_full: false,
        record: (start.into(), width),
        is_finished: false,
    };
    let mut now = folder.checkpoint(task.memory)?.unwrap_or(first);
    let damaged = || {
        format!("the checkpoint in {} is damaged, or of another search", folder.path().display())
    };
    ensure!(now.beam.is_sound() && !now.record.0.is_empty(), damaged());
    let write_best = |now: &Checkpoint<_>| -> Result<Solution> {
        let best = game.solution(now.best().0).with_context(damaged)?;
        folder.save_best(&best).map(|()| best)
    };
    let mut best = write_best(&now)?;
    let mut written = Beam::cleared(now.best().0);
    let monitor = Monitor::default();
    let progress = spinner(&monitor, "searching");
    let mut next_save = Instant::now() + SAVE_EVERY;
    let mut next_best = Instant::now();
    while !now.is_finished {
        let width = now.width.min(now.beam.width_within(task.memory) as u64) as usize;
        let expanded = now.beam.width() as u64;
        let Some(is_alive) = now.beam.step(game.puzzle(), width, is_stopped) else { break };
        monitor.count(expanded, 0)?;
        now.is_full |= now.beam.width() == width;
        if !is_alive || now.beam.depth() as u64 >= task.max_pieces {
            let (line, found_by) = now.best();
            now.record = (line.into(), found_by);
            let wider = now.width.saturating_mul(2).min(widest::<S>(task));
            // A beam that dropped nothing has seen every line.
            now.is_finished = task.width.is_some() || wider <= now.width || !now.is_full;
            now.width = wider;
            now.beam = Beam::new(&start);
            now.is_full = false;
        }
        if Beam::cleared(now.best().0) > written && Instant::now() >= next_best {
            let started = Instant::now();
            best = write_best(&now)?;
            written = Beam::cleared(now.best().0);
            next_best = Instant::now() + BEST_EVERY.max(20 * started.elapsed());
        }
        if Instant::now() >= next_save {
            let started = Instant::now();
            folder.save(&now, task.memory)?;
            next_save = Instant::now() + SAVE_EVERY.max(20 * started.elapsed());
        }
        progress.set_message(format!(
            "best {}; width {}, piece {}",
            counted(best.lines, "line"),
            grouped(now.width),
            now.beam.depth()
        ));
    }
    let best = write_best(&now)?;
    folder.save(&now, task.memory)?;
    Ok(Outcome {
        best,
        width: now.best().1,
        expanded: monitor.pieces(),
        is_finished: now.is_finished,
    })
}
