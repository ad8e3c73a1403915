//! Recorded games, to be stepped through both ways.

mod pages;
mod recording;
mod scripts;

use std::{io::BufRead, ops::Range, path::Path};

use tetris_core::Fumen;
use tetris_guideline::RuleSet;
use tetris_hatetris::{Enemy, Replay};
use tetris_sim::Trace;
use tetris_text::counted;

use crate::{
    Description, Frame, GameError, LabError,
    error::Result,
    games::{guideline, hatetris},
    opening::open_recording,
    review::Moment,
};
use pages::Pages;
pub(crate) use recording::Recording;
pub(crate) use scripts::{Scripted, Scripts};

/// What a replay text comes to when it is played by the rules. Such a text is the proof of a record.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReplayScore {
    /// The game with its options, as a [`Setup`](crate::Setup) displays.
    pub game: String,
    /// The lines that it clears.
    pub lines: u64,
    /// The pieces that it places.
    pub pieces: u64,
    /// Whether it goes on to the end of the game.
    pub is_over: bool,
    /// The name of each encoding that the game has, with the replay in it.
    pub encodings: Vec<(&'static str, String)>,
}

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
    description: Option<&'static Description>,
    summary: String,
    score: Option<ReplayScore>,
    warnings: Vec<String>,
    /// The agent that suits its rules, if that is not its game's usual reviewer.
    reviewer: Option<&'static str>,
    recording: Box<dyn Recording>,
    /// The first step of each game, and then the number of all steps.
    starts: Vec<u64>,
}

impl Playback {
    pub(crate) fn new(
        description: Option<&'static Description>,
        summary: String,
        recording: impl Recording + 'static,
    ) -> Self {
        let mut starts = vec![0];
        let mut total = 0;
        for steps in recording.steps() {
            total += steps;
            starts.push(total);
        }
        Self {
            description,
            summary,
            score: None,
            warnings: Vec::new(),
            reviewer: None,
            recording: Box::new(recording),
            starts,
        }
    }

    pub(crate) fn with_warnings(self, warnings: Vec<String>) -> Self {
        Self { warnings, ..self }
    }

    pub(crate) fn with_reviewer(self, agent: &'static str) -> Self {
        Self { reviewer: Some(agent), ..self }
    }

    pub(crate) fn reviewer(&self) -> Option<&'static str> {
        self.reviewer
    }

    pub(crate) fn moments(&mut self, game: usize, rules: &RuleSet) -> Result<Vec<Moment>> {
        self.recording.moments(game, rules)
    }

    pub(crate) fn with_score(self, score: ReplayScore) -> Self {
        Self { score: Some(score), ..self }
    }

    /// Checks a whole recording of any game, or a fumen. A fumen or a replay text may stand in place
    /// of the path.
    ///
    /// `options` are those of a [`Setup`](crate::Setup). They may be its game's
    /// [replay options](Description::replay_options), and `variant` to insist on a game.
    ///
    /// # Errors
    /// If it cannot be read, is no recording, is cut short or has a line that makes no sense; or if an
    /// option does not apply to it.
    pub fn open_with(path: &Path, options: &[(&str, &str)]) -> Result<Self> {
        open_recording(path, options)
    }

    /// As [`Playback::open_with`] without options.
    ///
    /// # Errors
    /// As that, but a file that cannot be read or is no recording always gives [`LabError::Trace`].
    pub fn open(path: &Path) -> Result<Self> {
        use GameError::{NoSuchRecording, OtherKind, Unrecognised};
        match open_recording(path, &[]) {
            Err(
                error @ (LabError::File(_)
                | LabError::Game(
                    Unrecognised { .. } | OtherKind { .. } | NoSuchRecording(_),
                )),
            ) => Err(Trace::open(path).err().map_or(error, LabError::Trace)),
            opened => opened,
        }
    }

    /// Reads a trace of the guideline game or of a match, and checks each move. `None` if `input` does
    /// not start as one.
    ///
    /// # Errors
    /// If it is cut short, of a newer version, or has a line that makes no sense.
    pub fn of_trace(input: impl BufRead) -> Result<Option<Self>> {
        guideline::trace::read(input)
    }

    /// A replay of HATETRIS, piece by piece, against `enemy`.
    pub fn of_replay(replay: &Replay, enemy: Enemy) -> Self {
        hatetris::replay::playback(replay, enemy)
    }

    /// Its pages, with their holds and queues.
    ///
    /// # Errors
    /// If a page has a piece beyond a wall or the floor.
    pub fn of_fumen(fumen: &Fumen) -> Result<Self> {
        Ok(Self::new(None, counted(fumen.page_count() as u64, "page"), Pages::of(fumen)?))
    }

    /// The game that it is of. A fumen does not say.
    pub fn description(&self) -> Option<&'static Description> {
        self.description
    }

    /// What it scores, if it is a replay text.
    pub fn score(&self) -> Option<&ReplayScore> {
        self.score.as_ref()
    }

    /// A sentence for each game that may not be shown as it was played. A recording that holds only key
    /// presses can have such games. The [summary](Playback::summary) mentions them too.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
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
            for (board, frame) in boards.iter_mut().zip(frames) {
                board.push(frame);
            }
        }
        let mut fumens = Vec::new();
        for frames in boards {
            let (fumen, pages) = Frame::fumen(frames).ok_or(LabError::NoFumen)?;
            let left_out = steps.end - steps.start - pages as u64;
            fumens.push((fumen, left_out));
        }
        Ok(fumens)
    }
}
