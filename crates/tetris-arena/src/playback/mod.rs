//! Recorded games, to be stepped through both ways.

mod moves;
mod pages;
mod recording;
mod scripts;

use std::ops::Range;

use tetris_core::Fumen;
use tetris_text::counted;

use crate::{Frame, LabError, error::Result};
use moves::Moves;
use pages::Pages;
use recording::Recording;
pub(crate) use scripts::{Scripted, Scripts};

/// The games of a trace or a replay, or the pages of a fumen. Steps count from 0, through all its
/// games, and each game has one for the board after its last move.
///
/// ```
/// use tetris_arena::{Brain, Playback, Setup};
///
/// let setup = Setup::from_options([("variant", "guideline")])?.with_max_pieces(Some(10));
/// let mut trace = Vec::new();
/// setup.arena().trace(&Brain::find("dt-20")?, 0, 2, &mut trace)?;
/// let mut playback = Playback::of_trace(&trace[..])?.unwrap();
/// assert_eq!((playback.steps(), playback.game(1)), (22, Some(11..22)));
/// assert_eq!(playback.frames(14)?[0].counter("pieces"), Some(3));
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
pub struct Playback {
    summary: String,
    recording: Box<dyn Recording>,
    /// The first step of each game, and then the number of all steps.
    starts: Vec<u64>,
}

impl Playback {
    pub(crate) fn new(summary: String, recording: impl Recording + 'static) -> Self {
        let mut starts = vec![0];
        for steps in recording.steps() {
            starts.push(starts[starts.len() - 1] + steps);
        }
        Self { summary, recording: Box::new(recording), starts }
    }

    /// Its pages, with their holds and queues.
    ///
    /// # Errors
    /// If a page has a piece beyond a wall or the floor.
    pub fn of_fumen(fumen: &Fumen) -> Result<Self> {
        Ok(Self::new(counted(fumen.page_count() as u64, "page"), Pages::of(fumen)?))
    }

    pub(crate) fn of_research_trace(path: &std::path::Path) -> Result<Self> {
        let moves = Moves::open(path)?;
        let count = counted(moves.count(), "move");
        Ok(Self::new(format!("{}, {}, {count}", moves.rules.size(), moves.rules.top_out()), moves))
    }

    /// One line about all of it.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The number of its steps: at least one.
    pub fn steps(&self) -> u64 {
        self.starts[self.games()]
    }

    /// The number of its games: at least one.
    pub fn games(&self) -> usize {
        self.starts.len() - 1
    }

    /// The steps of game `number`, from 0.
    pub fn game(&self, number: usize) -> Option<Range<u64>> {
        Some(*self.starts.get(number)?..*self.starts.get(number + 1)?)
    }

    /// The game that has `step`, or else the last.
    pub fn game_at(&self, step: u64) -> usize {
        (self.starts.partition_point(|&start| start <= step) - 1).min(self.games() - 1)
    }

    /// Who played on each board at `step`; nobody, if that is not known.
    pub fn names(&self, step: u64) -> &[String] {
        self.recording.names(self.game_at(step))
    }

    /// Each board at `step`, or else at the last, with the move that follows.
    ///
    /// # Errors
    /// If a trace's file has changed since it was opened.
    pub fn frames(&mut self, step: u64) -> Result<Vec<Frame>> {
        let game = self.game_at(step);
        self.recording.frames(game, step.min(self.steps() - 1) - self.starts[game])
    }

    /// Game `number`, from 0, as a fumen for each board. With each comes the number of steps that it
    /// leaves out: see [`Frame::fumen`].
    ///
    /// # Errors
    /// If there is no such game, or no fumen can hold its first step.
    pub fn fumens(&mut self, number: u64) -> Result<Vec<(String, u64)>> {
        let steps = usize::try_from(number).ok().and_then(|number| self.game(number));
        let steps = steps.ok_or(LabError::NoSuchGame(number.saturating_add(1)))?;
        let mut boards: Vec<Vec<Frame>> = Vec::new();
        for step in steps.clone().take(Fumen::MOST_PAGES) {
            let frames = self.frames(step)?;
            boards.resize(frames.len(), Vec::new());
            boards.iter_mut().zip(frames).for_each(|(board, frame)| board.push(frame));
        }
        let fumen = |frames| {
            let (fumen, pages) = Frame::fumen(frames).ok_or(LabError::NoFumen)?;
            Ok((fumen, steps.end - steps.start - pages as u64))
        };
        boards.into_iter().map(fumen).collect()
    }
}
