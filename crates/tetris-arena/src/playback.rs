//! Recorded games, to be stepped through both ways.

use std::sync::Arc;

use tetris_agents::Brain;
use tetris_core::{Fumen, Landing, Size};
use tetris_text::counted;

use crate::{Arena, Frame, Session, Stack, error::Result, exchange};

pub(crate) enum Recorded {
    Pages(Vec<Frame>),
    /// Each brain repeats the moves of one side.
    Played {
        arena: Arc<dyn Arena>,
        names: Vec<String>,
        brains: Vec<Brain>,
        seed: u64,
        number: u64,
        moves: u64,
    },
}

impl Recorded {
    fn steps(&self) -> u64 {
        match self {
            Self::Pages(pages) => pages.len() as u64,
            Self::Played { moves, .. } => moves + 1,
        }
    }
}

/// The pages of a fumen, or the games of a trace other than the research game's. Steps count from 0,
/// through all its games.
///
/// ```
/// use tetris_arena::{Brain, Playback, Setup};
///
/// let setup = Setup::from_options([("variant", "guideline")])?.with_max_pieces(Some(10));
/// let mut trace = Vec::new();
/// setup.arena().trace(&Brain::find("dt-20")?, 0, 2, &mut trace)?;
/// let mut playback = Playback::of_trace(&trace[..])?.unwrap();
/// assert_eq!(playback.starts(), [0, 11, 22]);
/// assert_eq!(playback.frames(14)[0].counter("pieces"), Some(3));
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
pub struct Playback {
    summary: String,
    games: Vec<Recorded>,
    starts: Vec<u64>,
    /// The sessions of the last step that was asked for, which a later one goes on from.
    playing: Option<(u64, Vec<Box<dyn Session>>)>,
}

impl Playback {
    pub(crate) fn new(summary: String, games: Vec<Recorded>) -> Option<Self> {
        let mut starts = vec![0];
        for game in &games {
            starts.push(starts[starts.len() - 1] + game.steps());
        }
        (!games.is_empty()).then_some(Self { summary, games, starts, playing: None })
    }

    /// Its pages, with their holds and queues.
    ///
    /// # Errors
    /// If a page has a piece beyond a wall or the floor.
    pub fn of_fumen(fumen: &Fumen) -> Result<Self> {
        let frame = |size: Size, number: usize| {
            let page = fumen.page(size, number)?;
            let quiz = fumen.quiz(number).unwrap_or_default();
            Ok(Frame {
                aim: page.piece().map(Landing::cells),
                current: quiz.queue.first().copied(),
                queue: quiz.queue.iter().copied().skip(1).take(14).collect(),
                hold: quiz.hold,
                counters: vec![
                    ("page", number as u64),
                    ("clears", page.piece().map_or(0, Landing::lines) as u64),
                ],
                ..Frame::new(Stack::new(page.board()))
            })
        };
        let on = |size: Size| {
            (1..=fumen.page_count()).map(|number| frame(size, number)).collect::<Result<Vec<_>>>()
        };
        // A fumen may use three rows more than the usual board has.
        let pages =
            on(Size::default()).or_else(|_| on(Size::new(10, 24).expect("it is in range")))?;
        Ok(Self::new(counted(pages.len() as u64, "page"), vec![Recorded::Pages(pages)])
            .expect("there is a page"))
    }

    /// One line about all of it.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The first step of each game, and then the number of all steps.
    pub fn starts(&self) -> &[u64] {
        &self.starts
    }

    /// The game that has `step`, or else the last.
    pub fn game_at(&self, step: u64) -> usize {
        (self.starts.partition_point(|&start| start <= step) - 1).min(self.games.len() - 1)
    }

    /// Who played on each board at `step`, as far as that is known.
    pub fn names(&self, step: u64) -> &[String] {
        match &self.games[self.game_at(step)] {
            Recorded::Pages(_) => &[],
            Recorded::Played { names, .. } => names,
        }
    }

    /// Each board at `step`, or else at the last, with the move that follows.
    pub fn frames(&mut self, step: u64) -> Vec<Frame> {
        let game = self.game_at(step);
        let start = self.starts[game];
        let step = step.min(self.starts[game + 1] - 1);
        let (arena, brains, seed, number, moves) = match &self.games[game] {
            Recorded::Pages(pages) => return vec![pages[(step - start) as usize].clone()],
            Recorded::Played { arena, brains, seed, number, moves, .. } => {
                (arena, brains, *seed, *number, *moves)
            }
        };
        let (at, mut sessions) =
            self.playing.take().filter(|(at, _)| (start..=step).contains(at)).unwrap_or_else(
                || {
                    let first = arena.start(&brains[0], seed, number);
                    let sessions = [first]
                        .into_iter()
                        .chain(brains.get(1).map(|rival| arena.start_rival(rival, seed, number)));
                    (start, sessions.collect::<Result<_>>().expect("the recording was checked"))
                },
            );
        for _ in at..step {
            sessions.iter_mut().for_each(|session| session.finish_move());
            if let [first, second] = &mut sessions[..] {
                exchange(&mut **first, &mut **second);
            }
        }
        let frame = |session: &mut Box<dyn Session>| {
            let frame = Frame { aim: session.aim(), falling: None, ..session.frame() };
            if step - start < moves || frame.end.is_some() || frame.current.is_none() {
                return frame;
            }
            // With no move left, a side says why it gave the game away, if it did.
            session.finish_move();
            Some(session.frame())
                .filter(|last| last.cause.as_ref().is_some_and(|why| !why.is_empty()))
                .unwrap_or(frame)
        };
        let frames = sessions.iter_mut().map(frame).collect();
        self.playing = (step - start < moves).then_some((step, sessions));
        frames
    }
}
