//! The search: each step keeps the best distinct children of the last step's positions.

use serde::{Deserialize, Serialize};

use crate::{
    Position, Puzzle,
    expand::{self, CHILDREN_PER_POSITION, WAVE},
    lines::Lines,
    pool::Child,
};

/// How an attempt to [advance](Beam::advance) a beam ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The beam is one move deeper.
    Deeper,
    /// None of its positions has a move, so the search is over.
    Exhausted,
    /// The caller stopped it, and nothing has changed.
    Stopped,
}

/// A beam search under way. The [crate's page](crate) has an example.
// Checkpoints store these fields in this order, and those of `Lines` in theirs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Beam<P> {
    lines: Lines<P>,
    best: Vec<P>,
    expanded: u64,
}

/// The cells that a line of so many `moves` has cleared, less those that it started with.
fn cells_cleared(moves: usize, end: &impl Position) -> i64 {
    4 * moves as i64 - i64::from(end.cells())
}

impl<P: Position> Beam<P> {
    /// Goes on from the end of `line`.
    ///
    /// # Panics
    /// If that is empty.
    pub fn new(line: &[P]) -> Self {
        assert!(!line.is_empty(), "a line has its start");
        Self { lines: Lines::new(line), best: line.into(), expanded: 0 }
    }

    /// Whether it can be searched on, which one that was deserialised may not be.
    pub fn is_sound(&self) -> bool {
        self.lines.is_sound() && !self.best.is_empty()
    }

    /// The moves from the start to its positions.
    pub fn depth(&self) -> usize {
        self.lines.depth()
    }

    /// How many positions it has at that depth.
    pub fn width(&self) -> usize {
        self.lines.ends().len()
    }

    /// How many positions it has expanded in all.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The line that clears most, from its start. Of equal lines, it is the one that was met first.
    pub fn best(&self) -> &[P] {
        &self.best
    }

    /// The line to its best rated position, from its start.
    pub fn leading(&self) -> Vec<P> {
        self.lines.line_to(0)
    }

    /// The cells that `line` has cleared, less those that it started with.
    ///
    /// # Panics
    /// If it is empty.
    pub fn cleared(line: &[P]) -> i64 {
        let moves = line.len() - 1;
        cells_cleared(moves, &line[moves])
    }

    /// Goes one move deeper, with at most `width` positions. It asks `is_stopped` now and then.
    pub fn advance(
        &mut self,
        puzzle: &impl Puzzle<Position = P>,
        width: usize,
        is_stopped: impl Fn() -> bool,
    ) -> Step {
        // Through pointers, so that the search is compiled once for each kind of position.
        self.advance_by_pointers(puzzle, width.max(1), &is_stopped)
    }

    /// As [`Beam::advance`]. It gives true for a step, false if no move is left, and `None` if it was
    /// stopped.
    #[deprecated(note = "use `Beam::advance`, which names its three outcomes")]
    pub fn step(
        &mut self,
        puzzle: &impl Puzzle<Position = P>,
        width: usize,
        is_stopped: impl Fn() -> bool,
    ) -> Option<bool> {
        match self.advance(puzzle, width, is_stopped) {
            Step::Deeper => Some(true),
            Step::Exhausted => Some(false),
            Step::Stopped => None,
        }
    }

    fn advance_by_pointers(
        &mut self,
        puzzle: &dyn Puzzle<Position = P>,
        width: usize,
        is_stopped: &dyn Fn() -> bool,
    ) -> Step {
        let Some(children) = expand::all_ends(&self.lines, puzzle, width, is_stopped) else {
            return Step::Stopped;
        };
        self.expanded += self.width() as u64;
        let Some(emptiest) = children.emptiest() else { return Step::Exhausted };
        if cells_cleared(self.depth() + 1, &emptiest.position) > Self::cleared(&self.best) {
            self.best = self.lines.line_to(emptiest.parent as usize);
            self.best.push(emptiest.position);
        }
        self.lines.push(children.into_layer());
        Step::Deeper
    }

    /// The widest next step that stays within `bytes`, and leaves room to serialise it.
    pub fn width_within(&self, bytes: u64) -> usize {
        self.width_within_for(bytes, None)
    }

    /// As [`Beam::width_within`], for a puzzle with this [shortlist](Puzzle::shortlist).
    pub fn width_within_for(&self, bytes: u64, shortlist: Option<usize>) -> usize {
        let in_use = Self::BYTES_PER_KEPT_POSITION * self.lines.position_count() as u64;
        Self::width_for(bytes.saturating_sub(in_use), 1, shortlist)
    }

    /// About the widest beam that can stay within `bytes`, with all the earlier positions that lead to it.
    pub fn lasting_width(bytes: u64) -> usize {
        Self::lasting_width_for(bytes, None)
    }

    /// As [`Beam::lasting_width`], for a puzzle with this [shortlist](Puzzle::shortlist).
    pub fn lasting_width_for(bytes: u64, shortlist: Option<usize>) -> usize {
        // All the layers of a long search together hold about six times as many positions as the last.
        Self::width_for(bytes, 6, shortlist)
    }

    /// A kept position and its parent's index are in memory up to four times, while a checkpoint is
    /// written.
    const BYTES_PER_KEPT_POSITION: u64 = 4 * (size_of::<P>() + size_of::<u32>()) as u64;

    /// The width at which one step, and so many full `layers`, fit into `bytes`.
    fn width_for(bytes: u64, layers: u64, shortlist: Option<usize>) -> usize {
        let child = size_of::<Child<P>>() as u64;
        // A wave's children are held twice: by the jobs that found them, and with all the others.
        let one_wave = 2 * (WAVE * CHILDREN_PER_POSITION) as u64 * child;
        // A step collects twice as many children as it wants before it drops the worse half.
        let wanted = shortlist.unwrap_or(1) as u64;
        let per_position = 2 * wanted * child + layers * Self::BYTES_PER_KEPT_POSITION;
        (bytes.saturating_sub(one_wave) / per_position).min(u32::MAX.into()) as usize
    }
}
