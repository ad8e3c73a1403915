//! The moves of a trace, which may be too long to hold in memory.

use std::path::{Path, PathBuf};

use ratatui::text::Line;
use tetris_arena::{Frame, Stack};
use tetris_core::Board;
use tetris_sim::{Bookmark, Trace, TracedMove};
use tetris_text::{counted, grouped};

use super::recording::{LEAD, Recording};
use crate::{ViewError, error::Result, widgets::fact};

/// However long the trace, at most this many places in it are remembered.
const MOST_MARKS: usize = 2048;

/// The place before some move.
#[derive(Clone)]
struct Mark {
    bookmark: Bookmark,
    stack: Stack,
    /// The move's number in the whole trace, from 0.
    index: u64,
}

pub(super) struct Moves {
    trace: Trace,
    path: PathBuf,
    /// Evenly spaced, from the start.
    marks: Vec<Mark>,
    here: Mark,
    shown: TracedMove,
    moves: u64,
}

/// Reads the move at `mark`, where `trace` must stand, and moves the mark past it.
fn read(trace: &mut Trace, mark: &mut Mark) -> Result<Option<TracedMove>> {
    let Some(played) = trace.next_move()? else { return Ok(None) };
    if played.pieces() == 1 {
        mark.stack = Stack::new(played.before());
    }
    mark.stack.add(played.landing().placement().shape().piece(), played.landing().cells());
    mark.bookmark = trace.bookmark();
    mark.index += 1;
    Ok(Some(played))
}

impl Moves {
    /// Checks a whole trace, and stands at its first move.
    pub(super) fn open(path: &Path) -> Result<Self> {
        let mut trace = Trace::open(path)?;
        let here =
            Mark { bookmark: trace.bookmark(), stack: Stack::new(&Board::default()), index: 0 };
        let mut marks = vec![here.clone()];
        let mut mark = here.clone();
        let mut stride = 64;
        let shown = read(&mut trace, &mut mark)?.ok_or_else(|| ViewError::NoMoves(path.into()))?;
        while read(&mut trace, &mut mark)?.is_some() {
            if marks.len() == MOST_MARKS {
                stride *= 2;
                marks.retain(|mark| mark.index.is_multiple_of(stride));
            }
            marks.extend(mark.index.is_multiple_of(stride).then(|| mark.clone()));
        }
        Ok(Self { trace, path: path.into(), marks, here, shown, moves: mark.index })
    }

    /// Shows the first move from `index` on that `wanted` accepts, or else the last.
    fn find(&mut self, index: u64, wanted: impl Fn(&TracedMove) -> bool) -> Result<()> {
        let index = index.min(self.moves - 1);
        let nearest = &self.marks[self.marks.partition_point(|mark| mark.index <= index) - 1];
        let mut mark = if (nearest.index..=index).contains(&self.here.index) {
            self.here.clone()
        } else {
            nearest.clone()
        };
        self.trace.seek(&mark.bookmark)?;
        loop {
            let before = mark.clone();
            let played = read(&mut self.trace, &mut mark)?
                .ok_or_else(|| ViewError::Shrunk(self.path.clone()))?;
            if (before.index >= index && wanted(&played)) || mark.index == self.moves {
                self.here = before;
                self.shown = played;
                return Ok(());
            }
        }
    }

    /// Goes to a few moves before the end of this game or, from there on, of the next.
    fn before_loss(&mut self) -> Result<()> {
        self.find(self.here.index + LEAD + 1, |played| played.pieces() == 1)?;
        if self.shown.pieces() == 1 {
            self.skip(-1)?;
        }
        self.skip(1 - LEAD.min(self.shown.pieces()) as i64)
    }
}

impl Recording for Moves {
    fn steps(&self) -> u64 {
        self.moves
    }

    fn index(&self) -> u64 {
        self.here.index
    }

    fn go(&mut self, index: u64) -> Result<()> {
        self.find(index, |_| true)
    }

    fn summary(&self) -> String {
        let rules = self.shown.before().rules();
        format!("{}, {}, {}", rules.size(), rules.top_out(), counted(self.moves, "move"))
    }

    fn game(&self) -> u64 {
        self.shown.game()
    }

    fn frames(&self) -> Vec<Frame> {
        let is_first = self.shown.pieces() == 1;
        let stack = if is_first { Stack::new(self.shown.before()) } else { self.here.stack };
        let mut frame = Frame::new(stack);
        frame.aim = Some(self.shown.landing().cells());
        vec![frame]
    }

    fn facts(&self) -> Vec<Line<'static>> {
        let played = &self.shown;
        let piece = played.landing().placement().shape().piece();
        let keys: String = played.keys().iter().map(|key| key.letter()).collect();
        vec![
            fact("game", played.game()),
            fact("piece", format!("{piece}, number {}", grouped(played.pieces()))),
            fact("clears", played.landing().lines()),
            fact("lines", grouped(played.lines())),
            if keys.is_empty() { Line::default() } else { fact("keys", keys) },
        ]
    }

    fn jumps(&self) -> &'static [(&'static str, &'static str)] {
        &[("l", "before the next loss"), ("n", "next game")]
    }

    fn jump(&mut self, key: char) -> Result<()> {
        match key {
            'l' => self.before_loss(),
            'n' => self.find(self.here.index + 1, |played| played.pieces() == 1),
            _ => Ok(()),
        }
    }
}
