//! The locks of all seven pieces, and the enemy's choice among them.

use std::cmp::Reverse;

use tetris_core::Piece;
use tetris_cpu::Kernel;

use crate::{LANES, Rows, Shape, Well, flood::Flood, locks::Locks, stacks::Stacks, well::highest};

/// The order in which the enemy prefers pieces that are equally bad.
const PREFERENCE: [Piece; 7] =
    [Piece::S, Piece::Z, Piece::O, Piece::I, Piece::L, Piece::J, Piece::T];

/// Finds where each piece can lock in up to [`LANES`] wells. Its other methods answer for one of the
/// wells last [generated](MoveGenerator::generate), which they name by its lane: its index among them.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct MoveGenerator {
    stacks: Stacks,
    flood: Flood,
    /// By [`Piece::index`].
    locks: [Locks; 7],
    /// For each well, eight times the least height of the worst piece, plus 7 less its place in
    /// [`PREFERENCE`]. With both in one number, a maximum finds the piece.
    worst: Rows,
    wells: [Well; LANES],
    kernel: Kernel,
}

impl MoveGenerator {
    /// `kernel` changes the speed and nothing else.
    pub fn new(kernel: Kernel) -> Box<Self> {
        Box::new(Self {
            stacks: Stacks::new(),
            flood: Flood::EMPTY,
            locks: [Locks::NONE; 7],
            worst: Rows::NONE,
            wells: [Well::default(); LANES],
            kernel,
        })
    }

    /// Finds the locks of every piece in `wells`.
    ///
    /// # Panics
    /// If there are more than [`LANES`] wells.
    pub fn generate(&mut self, wells: &[Well]) {
        self.wells[..wells.len()].copy_from_slice(wells);
        self.kernel.accelerate(
            #[inline(always)]
            || {
                self.stacks.set(wells);
                self.worst = Rows::NONE;
                for (place, piece) in (0..).zip(PREFERENCE) {
                    self.flood.fill(piece, &self.stacks);
                    let locks = &mut self.locks[piece.index()];
                    locks.find(piece, &self.flood, &self.stacks);
                    let rank = |height: u16| height.wrapping_mul(8) | (7 - place);
                    self.worst = self.worst.zip(locks.least_heights.map(rank), u16::max);
                }
            },
        );
    }

    /// The cells of all the wells, column by column.
    #[inline]
    pub fn columns(&self) -> &[Rows; Well::WIDTH] {
        self.stacks.filled()
    }

    /// The height of each well.
    #[inline]
    pub fn heights(&self) -> Rows {
        self.stacks.heights
    }

    /// The [least height](MoveGenerator::least_height) of `piece` in each well.
    #[inline]
    pub fn least_heights(&self, piece: Piece) -> Rows {
        self.locks[piece.index()].least_heights
    }

    /// For each well, the rows that the top of `piece` can be in when it clears.
    #[inline]
    pub fn clearing(&self, piece: Piece) -> Rows {
        self.locks[piece.index()].clearing_tops
    }

    /// The least height of the [worst piece](MoveGenerator::worst_piece) in each well.
    #[inline(always)]
    pub fn worst_heights(&self) -> Rows {
        self.worst.map(|rank| rank / 8)
    }

    /// For each well, the place of the worst piece in the order S, Z, O, I, L, J, T.
    #[inline(always)]
    pub fn worst_places(&self) -> Rows {
        self.worst.map(|rank| 7 - rank % 8)
    }

    /// The least height that `piece` can leave. One that must end the game leaves 17 to 20.
    #[inline]
    pub fn least_height(&self, lane: usize, piece: Piece) -> usize {
        self.locks[piece.index()].least_heights.0[lane].into()
    }

    /// Whether `piece` can clear a row.
    #[inline]
    pub fn can_clear(&self, lane: usize, piece: Piece) -> bool {
        self.locks[piece.index()].clearing_tops.0[lane] != 0
    }

    /// The piece whose [least height](MoveGenerator::least_height) is greatest. The enemy deals it,
    /// unless it could lead to a well that the game has had.
    #[inline]
    pub fn worst_piece(&self, lane: usize) -> Piece {
        PREFERENCE[usize::from(7 - self.worst.0[lane] % 8)]
    }

    /// The piece that the enemy deals, given how often the game has had each well.
    pub fn dealt_piece(&self, lane: usize, visits: impl Fn(&Well) -> u32) -> Piece {
        let most_visits = |piece| {
            let mut most = 0;
            self.each_child(lane, piece, |child| most = most.max(visits(&child)));
            most
        };
        let worst = self.worst_piece(lane);
        if most_visits(worst) == 0 {
            return worst;
        }
        let rank = |&piece: &Piece| (most_visits(piece), Reverse(self.least_height(lane, piece)));
        PREFERENCE.into_iter().min_by_key(rank).unwrap_or(worst)
    }

    /// Gives `each` the well after every lock of `piece` that does not end the game, in a fixed order.
    #[inline]
    pub fn each_child(&self, lane: usize, piece: Piece, mut each: impl FnMut(Well)) {
        for turns in 0..Shape::distinct_of(piece).len() {
            self.each_lock(lane, piece, turns, !0, |well| each(well.cleared()));
        }
    }

    /// As [`MoveGenerator::each_child`], for only the locks that clear a row.
    #[inline]
    pub fn each_clear(&self, lane: usize, piece: Piece, mut each: impl FnMut(Well)) {
        for turns in 0..Shape::distinct_of(piece).len() {
            let rows = self.locks[piece.index()].clearing[turns].0[lane];
            if rows == 0 {
                continue;
            }
            // A lock in another column of those rows may clear nothing.
            self.each_lock(lane, piece, turns, rows, |well| {
                if well.full_rows() != 0 {
                    each(well.cleared());
                }
            });
        }
    }

    /// Gives `each` the uncleared cells after every safe lock of one shape that has its bottom edge
    /// `within` some rows.
    #[inline(always)]
    fn each_lock(
        &self,
        lane: usize,
        piece: Piece,
        turns: usize,
        within: u16,
        mut each: impl FnMut(Well),
    ) {
        let shape = &Shape::distinct_of(piece)[turns];
        let columns = &self.locks[piece.index()].safe[turns][..=Well::WIDTH - shape.width];
        for (x, locks) in columns.iter().enumerate() {
            let mut rows = locks.0[lane] & within;
            while rows != 0 {
                each(self.wells[lane].with_lock(shape, x, highest(rows)));
                // This takes the highest row out.
                rows &= rows - 1;
            }
        }
    }
}
