//! The locks of all seven pieces, and the enemy's choice among them.

use std::cmp::Reverse;

use tetris_core::Piece;
use tetris_cpu::Kernel;

use crate::{
    LANES, Shape, Well,
    flood::Flood,
    locks::{Locks, Stacks},
    well::highest,
};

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
    wells: [Well; LANES],
    kernel: Kernel,
}

impl MoveGenerator {
    /// `kernel` changes the speed and nothing else.
    pub fn new(kernel: Kernel) -> Box<Self> {
        Box::new(Self {
            stacks: Stacks::EMPTY,
            flood: Flood::EMPTY,
            locks: [Locks::NONE; 7],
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
        for (lane, well) in (0..LANES).zip(wells) {
            for (filled, &column) in self.stacks.filled.iter_mut().zip(well.columns()) {
                filled.0[lane] = column;
            }
        }
        self.kernel.accelerate(
            #[inline(always)]
            || {
                self.stacks.measure();
                for piece in Piece::ALL {
                    self.flood.fill(piece, &self.stacks.filled);
                    self.locks[piece.index()].find(piece, &self.flood, &self.stacks);
                }
            },
        );
    }

    /// The least height that `piece` can leave. One that must end the game leaves 17 to 20.
    #[inline]
    pub fn least_height(&self, lane: usize, piece: Piece) -> usize {
        self.locks[piece.index()].least_heights.0[lane].into()
    }

    /// Whether `piece` can clear a row.
    #[inline]
    pub fn can_clear(&self, lane: usize, piece: Piece) -> bool {
        self.locks[piece.index()].clearing.0[lane] != 0
    }

    /// The piece whose [least height](MoveGenerator::least_height) is greatest. The enemy deals it,
    /// unless it could lead to a well that the game has had.
    #[inline]
    pub fn worst_piece(&self, lane: usize) -> Piece {
        // Height and preference share one number, so that a maximum finds the piece with no branch.
        let mut worst = 0;
        for (order, piece) in PREFERENCE.into_iter().enumerate() {
            worst = worst.max(self.least_height(lane, piece) * 8 + (7 - order));
        }
        PREFERENCE[7 - worst % 8]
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
        for (shape, columns) in
            Shape::distinct_of(piece).iter().zip(&self.locks[piece.index()].safe)
        {
            for (x, locks) in columns[..=Well::WIDTH - shape.width].iter().enumerate() {
                let mut rows = locks.0[lane];
                while rows != 0 {
                    each(self.wells[lane].after_lock(shape, x, highest(rows)));
                    // This takes the highest row out.
                    rows &= rows - 1;
                }
            }
        }
    }
}
