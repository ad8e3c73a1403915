//! The positions of a search.

use tetris_lessons::boards::{Columns, LANES};
use tetris_nes::{Field, Piece, Placement, Progress};

/// A game between two pieces.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Node {
    pub(crate) field: Field,
    pub(crate) progress: Progress,
    /// The piece that was placed last, which the odds of the next depend on.
    pub(crate) last: Piece,
}

/// A placement, with the position that it leads to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Child {
    pub(crate) placement: Placement,
    pub(crate) node: Node,
    pub(crate) lines: u8,
    /// The points that it scores.
    pub(crate) points: u32,
    /// Once it is rated: the worth of the move, and that of the position.
    pub(crate) reward: f32,
    pub(crate) rating: f32,
    /// Once a network has rated it: the planner's guess, to which the network's output was added.
    pub(crate) guess: f32,
}

impl Child {
    #[inline]
    pub(crate) fn new(mut field: Field, progress: Progress, placement: Placement) -> Self {
        let lines = field.lock(placement);
        let node = Node { field, progress: progress.after(lines), last: placement.piece() };
        let points = if lines > 0 { progress.points_for(lines) } else { 0 };
        Self { placement, node, lines: lines as u8, points, reward: 0.0, rating: 0.0, guess: 0.0 }
    }

    #[inline]
    pub(crate) fn worth(&self) -> f32 {
        self.reward + self.rating
    }
}

/// Sorts `children` from the best down. Equals keep their order, so that no sort can change a game.
pub(crate) fn sort(children: &mut [Child]) {
    children.sort_by(|one, other| other.worth().total_cmp(&one.worth()));
}

/// Puts the fields of up to [`LANES`] `nodes` side by side.
#[inline(always)]
pub(crate) fn gather<'a>(nodes: impl Iterator<Item = &'a Node>, columns: &mut Columns) {
    for (lane, node) in (0..LANES).zip(nodes) {
        for (lanes, &column) in columns.iter_mut().zip(node.field.columns()) {
            lanes[lane] = column;
        }
    }
}
