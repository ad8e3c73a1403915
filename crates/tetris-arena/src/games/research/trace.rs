//! The moves of a trace of the research game, which may be too long to hold in memory.

use std::path::Path;

use tetris_core::{Board, Rules};
use tetris_guideline::RuleSet;
use tetris_sim::{Bookmark, Trace, TracedMove};
use tetris_text::counted;

use super::{GAME, review::Placed};
use crate::{
    Frame, GameError, LabError, Playback, Setup, Stack,
    error::Result,
    opening::{RecordingFormat, Sample},
    playback::Recording,
    review::Moment,
};

pub(super) const FORMAT: RecordingFormat = RecordingFormat {
    name: "trace",
    is_text: false,
    recognises: |sample| sample.has_header("tetris-trace"),
    open,
};

fn open(sample: &Sample<'_>, _: &Setup) -> Result<Playback> {
    let path = sample.file().ok_or_else(|| GameError::Pipe(sample.name().into()))?;
    let moves = Moves::open(path)?;
    let count = counted(moves.count(), "move");
    let summary = format!("{}, {}, {count}", moves.rules.size(), moves.rules.top_out());
    Ok(Playback::new(Some(&GAME), summary, moves))
}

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

struct Moves {
    trace: Trace,
    rules: Rules,
    /// Evenly spaced, from the start.
    marks: Vec<Mark>,
    here: Mark,
    /// The number of each game's first move, and then that of all moves.
    firsts: Vec<u64>,
}

/// A move, with the stack that it was made on.
struct Found {
    played: TracedMove,
    before: Stack,
}

/// Reads the move at `mark`, where `trace` must stand, and moves the mark past it.
fn read(trace: &mut Trace, mark: &mut Mark) -> Result<Option<Found>> {
    let Some(played) = trace.next_move()? else { return Ok(None) };
    let before = if played.pieces() == 1 { Stack::new(played.before()) } else { mark.stack };
    mark.stack = before;
    mark.stack.add(played.landing().placement().shape().piece(), played.landing().cells());
    mark.bookmark = trace.bookmark();
    mark.index += 1;
    Ok(Some(Found { played, before }))
}

impl Moves {
    /// Checks a whole trace.
    fn open(path: &Path) -> Result<Self> {
        let mut trace = Trace::open(path)?;
        let here =
            Mark { bookmark: trace.bookmark(), stack: Stack::new(&Board::default()), index: 0 };
        let mut marks = vec![here.clone()];
        let mut mark = here.clone();
        let mut stride = 64;
        let mut rules = None;
        let mut firsts = Vec::new();
        while let Some(Found { played, .. }) = read(&mut trace, &mut mark)? {
            rules = Some(played.before().rules());
            if played.pieces() == 1 {
                firsts.push(mark.index - 1);
            }
            if marks.len() == MOST_MARKS {
                stride *= 2;
                marks.retain(|mark| mark.index.is_multiple_of(stride));
            }
            if mark.index.is_multiple_of(stride) {
                marks.push(mark.clone());
            }
        }
        firsts.push(mark.index);
        let rules = rules.ok_or_else(|| LabError::NoMoves.in_file(path))?;
        Ok(Self { trace, rules, marks, here, firsts })
    }

    fn count(&self) -> u64 {
        self.firsts[self.firsts.len() - 1]
    }

    /// Finds move `index`, and leaves `here` after it.
    fn find(&mut self, index: u64) -> Result<Found> {
        let nearest = &self.marks[self.marks.partition_point(|mark| mark.index <= index) - 1];
        if !(nearest.index..=index).contains(&self.here.index) {
            self.here = nearest.clone();
        }
        self.trace.seek(&self.here.bookmark)?;
        loop {
            let found = read(&mut self.trace, &mut self.here)?.ok_or(LabError::Shrunk)?;
            if self.here.index > index {
                return Ok(found);
            }
        }
    }
}

impl Recording for Moves {
    fn steps(&self) -> Vec<u64> {
        self.firsts.windows(2).map(|pair| pair[1] - pair[0] + 1).collect()
    }

    fn moments(&mut self, game: usize, _: &RuleSet) -> Result<Vec<Moment>> {
        let mut moments = Vec::new();
        for (step, index) in (0..).zip(self.firsts[game]..self.firsts[game + 1]) {
            let Found { played, before } = self.find(index)?;
            let placed =
                Placed { board: *played.before(), stack: before, landing: played.landing() };
            moments.push(Moment { step, side: 0, decision: Box::new(placed) });
        }
        Ok(moments)
    }

    fn frames(&mut self, game: usize, step: u64) -> Result<Vec<Frame>> {
        let index = self.firsts[game] + step;
        let counters = |lines| vec![("lines", lines), ("pieces", step)];
        // A game's last step shows the board after its last move.
        if index == self.firsts[game + 1] {
            let Found { played, .. } = self.find(index - 1)?;
            let counters = counters(played.lines());
            return Ok(vec![Frame { counters, ..Frame::new(self.here.stack) }]);
        }
        let Found { played, before } = self.find(index)?;
        Ok(vec![Frame {
            aim: Some(played.landing().cells()),
            keys: played.keys().iter().map(|key| key.letter()).collect(),
            counters: counters(played.lines() - played.landing().lines() as u64),
            ..Frame::new(before)
        }])
    }
}
