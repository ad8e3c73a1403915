//! Every position that a piece can reach, by flood fill over bits, on many fields at once.
//!
//! For each facing and each column of the centre, a word has a bit for each row, with the floor at
//! its top bit. Falling is then one addition, and a kick is a shift. Each field has a lane of its
//! own, so nothing moves between lanes and plain loops vectorise. A bare `black_box(())` emits no
//! instruction: it keeps the compiler from vectorising across columns instead of lanes.

use std::hint::black_box;

use tetris_core::Piece;
use tetris_cpu::Kernel;
use tetris_rows::{Rows, Word};

use crate::{
    Facing, Field,
    kicks::kicks,
    location::{CELLS, same_cells},
};

/// Low fields that are flooded together.
pub(crate) const LANES: usize = 32;
/// No cell or kick reaches further from a centre.
const MARGIN: usize = 2;
/// Where the board's own columns lie.
pub(crate) const INSIDE: std::ops::Range<usize> = MARGIN..MARGIN + Field::WIDTH;

/// The columns, with a margin on each side.
pub(crate) type Columns<W, const N: usize> = [Rows<W, N>; 16];

/// The place of the column `by` to the right of the one at `place`.
#[inline(always)]
pub(crate) fn beside(place: usize, by: i8) -> usize {
    place.wrapping_add_signed(by.into()) % 16
}

#[repr(align(64))]
pub(crate) struct Flood<W, const N: usize> {
    pub(crate) filled: Columns<W, N>,
    /// By facing: where the piece fits, where it can get to, and from where it has been turned.
    pub(crate) free: [Columns<W, N>; 4],
    pub(crate) reached: [Columns<W, N>; 4],
    turned: [Columns<W, N>; 4],
}

/// [`Flood::run`] on a kernel. It is not generic, or each caller would take half a minute to compile.
pub(crate) trait Fill {
    fn fill(&mut self, kernel: Kernel, piece: Piece, spawns_higher: bool);
}

macro_rules! fills {
    ($($flood:ty),*) => {$(
        impl Fill for $flood {
            #[inline(never)]
            fn fill(&mut self, kernel: Kernel, piece: Piece, spawns_higher: bool) {
                kernel.accelerate(#[inline(always)] move || self.run(piece, spawns_higher));
            }
        }
    )*};
}
fills!(Flood<u16, LANES>, Flood<u32, { LANES / 2 }>, Flood<u64, 1>);

impl<W: Word, const N: usize> Flood<W, N> {
    /// The highest stack that a word serves: a piece above it can turn and kick within its rows.
    pub(crate) const HIGHEST: usize = match W::BITS {
        16 => 12,
        32 => 26,
        _ => Field::HEIGHT,
    };

    #[inline(always)]
    pub(crate) fn new() -> Self {
        let none = [[Rows::NONE; 16]; 4];
        Self { filled: [!Rows::NONE; 16], free: none, reached: none, turned: none }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, field: &Field) {
        for (filled, column) in self.filled[INSIDE].iter_mut().zip(field.0) {
            filled.0[lane % N] = W::of(column | crate::field::BEYOND);
        }
    }

    /// Fills `reached`. In a word that has no row 19, a piece starts from anywhere in its top row.
    #[inline(always)]
    fn run(&mut self, piece: Piece, spawns_higher: bool) {
        let facings = if piece == Piece::O { 1 } else { 4 };
        let top = Rows([W::of(1 << (64 - W::BITS)); N]);
        let from_above = if W::BITS == 16 { top } else { Rows::NONE };
        for (facing, cells) in CELLS[piece.index()][..facings].iter().enumerate() {
            for x in INSIDE {
                black_box(());
                let mut free = !Rows::NONE;
                for &(dx, dy) in cells {
                    let filled = self.filled[beside(x, dx)];
                    // Above the word all is empty, but the margin is not; below the floor nothing is.
                    free = free & if dy >= 0 { !filled.up(-dy) } else { (!filled).up(-dy) };
                    free = if INSIDE.contains(&beside(x, dx)) { free } else { Rows::NONE };
                }
                self.free[facing][x] = free;
                self.reached[facing][x] = (free & from_above).fallen(free);
                // A turn from the two top rows leads only to open air, and its kicks would be cut off.
                self.turned[facing][x] = from_above | from_above.up(-1);
            }
        }
        if W::BITS > 16 {
            self.reached[0][MARGIN + 4] = self.spawn(spawns_higher);
        }
        if facings == 1 {
            return self.slide(Facing::North);
        }
        // Round and round, until four facings in a row have had nothing new.
        let mut unchanged = 0;
        for from in Facing::ALL.into_iter().cycle() {
            if !self.has_fresh(from) {
                unchanged += 1;
                if unchanged == 4 {
                    return;
                }
                continue;
            }
            unchanged = 1;
            self.slide(from);
            self.turn_all(piece, from);
        }
    }

    #[inline(always)]
    fn has_fresh(&self, facing: Facing) -> bool {
        let mut fresh = Rows::NONE;
        for x in INSIDE {
            black_box(());
            fresh = fresh | self.reached[facing as usize][x] & !self.turned[facing as usize][x];
        }
        fresh.any()
    }

    /// Where the piece appears, among the positions that face north in the middle column.
    #[inline(always)]
    pub(crate) fn spawn(&self, spawns_higher: bool) -> Rows<W, N> {
        let free = self.free[0][MARGIN + 4];
        let usual = Rows([W::of(crate::field::FLOOR >> 19); N]);
        let higher = if spawns_higher { (usual & !free).up(1) } else { Rows::NONE };
        (usual | higher) & free
    }

    /// Adds all that moves left, right and down lead to.
    #[inline(always)]
    fn slide(&mut self, facing: Facing) {
        let free = &self.free[facing as usize];
        let reached = &mut self.reached[facing as usize];
        // Each column takes from its neighbours as they were, so none waits for the one before.
        loop {
            let mut left = Rows::NONE;
            let mut gained = Rows::NONE;
            for x in INSIDE {
                black_box(());
                let old = reached[x];
                reached[x] = (old | (left | reached[x + 1]) & free[x]).fallen(free[x]);
                gained = gained | reached[x] & !old;
                left = old;
            }
            if !gained.any() {
                return;
            }
        }
    }

    /// Turns both ways from the positions that have not been turned yet.
    #[inline(always)]
    fn turn_all(&mut self, piece: Piece, from: Facing) {
        if cfg!(target_family = "wasm") {
            return self.turn_known(piece, from);
        }
        // With the kicks as constants, each shift is one instruction, for eight times the code.
        macro_rules! known {
            ($($piece:ident $from:ident),*) => {
                match (if piece == Piece::I { Piece::I } else { Piece::T }, from) {
                    $((Piece::$piece, Facing::$from) => self.turn_known(Piece::$piece, Facing::$from),)*
                    _ => unreachable!("all other pieces kick as T does"),
                }
            };
        }
        known!(I North, I East, I South, I West, T North, T East, T South, T West);
    }

    #[inline(always)]
    fn turn_known(&mut self, piece: Piece, from: Facing) {
        for x in INSIDE {
            let fresh = self.reached[from as usize][x] & !self.turned[from as usize][x];
            if !fresh.any() {
                continue;
            }
            self.turned[from as usize][x] = self.turned[from as usize][x] | fresh;
            self.turn(piece, from, from.clockwise(), x, fresh);
            self.turn(piece, from, from.anticlockwise(), x, fresh);
        }
    }

    /// Turns the positions `waiting` in the column at `x`.
    #[inline(always)]
    fn turn(&mut self, piece: Piece, from: Facing, to: Facing, x: usize, mut waiting: Rows<W, N>) {
        let kicks = kicks(piece, from, to);
        macro_rules! each {
            ($($kick:literal)*) => {$(
                let (dx, dy) = kicks[$kick];
                let arrived = kick(&mut waiting, dy, self.free[to as usize][beside(x, dx)]);
                let reached = &mut self.reached[to as usize][beside(x, dx)];
                *reached = *reached | arrived;
                black_box(());
            )*};
        }
        each!(0 1 2 3 4);
    }

    /// For each [canonical](crate::Location::canonical) facing, the positions that cannot fall.
    /// Returns how many facings those are.
    #[inline(always)]
    pub(crate) fn resting(&self, piece: Piece, resting: &mut [Columns<W, N>; 4]) -> usize {
        let mut distinct = 0;
        for facing in Facing::ALL.into_iter().take(if piece == Piece::O { 1 } else { 4 }) {
            let (same, dx, dy) = same_cells(piece, facing);
            distinct += usize::from(same == facing);
            for x in INSIDE {
                black_box(());
                let here = self.reached[facing as usize][x] & !self.free[facing as usize][x].up(1);
                let known = &mut resting[same as usize][beside(x, dx)];
                *known = if same == facing { here } else { *known | here.up(dy) };
            }
        }
        distinct
    }
}

/// Takes from `waiting` the positions that fit in `free` when moved `up`, and returns where they are then.
#[inline(always)]
pub(crate) fn kick<W: Word, const N: usize>(
    waiting: &mut Rows<W, N>,
    up: i8,
    free: Rows<W, N>,
) -> Rows<W, N> {
    let arrived = waiting.up(up) & free;
    *waiting = *waiting & !arrived.up(-up);
    arrived
}
