//! Where a search stands: its beam, and the best line of the beams before it.

use serde::{Deserialize, Serialize};
use tetris_solver::{Beam, Position, Puzzle};

use crate::{SearchError, Task, error::Result, restarts};

/// The width of the first beam, unless the task has one of its own.
const FIRST_WIDTH: u64 = 1000;

/// This is the file `beam`, so its fields keep their order.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint<P> {
    /// The width that the present beam may have.
    pub(crate) width: u64,
    beam: Beam<P>,
    /// Whether some step of a beam of this width had to drop a position.
    is_full: bool,
    /// The best line of the beams that have ended, and the width that found it.
    earlier_line: Vec<P>,
    earlier_width: u64,
    pub(crate) is_finished: bool,
    /// How many beams have started from a position of the best game; `None` unless the task has restarts.
    /// It is stored after the rest, in version 2 of the file.
    #[serde(skip)]
    pub(crate) restarts: Option<u64>,
}

/// What one step of a search came to.
pub(crate) struct Step {
    /// The positions that it expanded.
    pub(crate) expanded: u64,
    /// Whether the beam ended, so that another has begun or the search is finished.
    pub(crate) ends_beam: bool,
}

impl<P: Position> Checkpoint<P> {
    /// A search that has not begun.
    pub(crate) fn new(task: &Task, puzzle: &impl Puzzle<Position = P>, start: P) -> Result<Self> {
        let width = task.0.width.unwrap_or(FIRST_WIDTH);
        let widest = Self::widest(task, puzzle);
        if width > widest {
            return Err(SearchError::TooWide { memory: task.0.memory, widest, width });
        }
        Ok(Self {
            width,
            beam: Beam::new(&[start]),
            is_full: false,
            earlier_line: vec![start],
            earlier_width: width,
            is_finished: false,
            restarts: task.0.has_restarts.then_some(0),
        })
    }

    /// The widest beam that the task's memory holds for long.
    fn widest(task: &Task, puzzle: &impl Puzzle<Position = P>) -> u64 {
        Beam::<P>::lasting_width_for(task.0.memory, puzzle.shortlist()) as u64
    }

    /// Whether it can be searched on, which one that was read from a file may not be.
    pub(crate) fn is_sound(&self) -> bool {
        self.beam.is_sound() && !self.earlier_line.is_empty()
    }

    /// The pieces that the present beam has placed.
    pub(crate) fn depth(&self) -> u64 {
        self.beam.depth() as u64
    }

    fn beam_leads(&self) -> bool {
        Beam::cleared(self.beam.best()) > Beam::cleared(&self.earlier_line)
    }

    /// The line that clears most, of all the beams so far.
    pub(crate) fn best_line(&self) -> &[P] {
        if self.beam_leads() { self.beam.best() } else { &self.earlier_line }
    }

    /// The width of the beam that found [that line](Checkpoint::best_line).
    pub(crate) fn best_width(&self) -> u64 {
        if self.beam_leads() { self.width } else { self.earlier_width }
    }

    /// Searches one piece deeper. `None`, with nothing changed, if `is_stopped` came to hold.
    pub(crate) fn step(
        &mut self,
        task: &Task,
        puzzle: &impl Puzzle<Position = P>,
        is_stopped: &dyn Fn() -> bool,
    ) -> Option<Step> {
        let room = self.beam.width_within_for(task.0.memory, puzzle.shortlist());
        let width = self.width.min(room as u64) as usize;
        let expanded = self.beam.width() as u64;
        let is_alive = match self.beam.advance(puzzle, width, is_stopped) {
            tetris_solver::Step::Deeper => true,
            tetris_solver::Step::Exhausted => false,
            tetris_solver::Step::Stopped => return None,
        };
        self.is_full |= self.beam.width() == width;
        let ends_beam = !is_alive || self.depth() >= task.0.max_pieces;
        if ends_beam {
            self.start_next_beam(task, puzzle);
        }
        Some(Step { expanded, ends_beam })
    }

    fn start_next_beam(&mut self, task: &Task, puzzle: &impl Puzzle<Position = P>) {
        (self.earlier_line, self.earlier_width) = (self.best_line().into(), self.best_width());
        if let Some(count) = &mut self.restarts
            && let Some(start) = restarts::next_start(&self.earlier_line, self.beam.best(), puzzle)
        {
            *count += 1;
            self.beam = Beam::new(&self.earlier_line[..=start]);
            return;
        }
        let wider = self.width.saturating_mul(2).min(Self::widest(task, puzzle));
        // Beams that dropped nothing have seen every line, so no wider one would find more.
        self.is_finished = task.has_one_beam() || wider <= self.width || !self.is_full;
        self.width = wider;
        self.beam = Beam::new(&self.earlier_line[..1]);
        self.is_full = false;
    }
}
