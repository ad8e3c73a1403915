//! The turns of a [`Flood`], with their kicks.

use tetris_core::Piece;
use tetris_rows::{Rows, Word, keep_loop_scalar};

use crate::{
    Facing,
    flood::{Columns, Flood, INSIDE, beside},
    kicks::{HalfTurns, srs, tetrio_half_turn},
    movement::Movement,
};

impl<W: Word, const N: usize> Flood<W, N> {
    /// Whether any reached position of this facing has not been turned yet.
    #[inline(always)]
    pub(crate) fn has_unturned(&self, facing: Facing) -> bool {
        let mut unturned = Rows::NONE;
        for x in INSIDE {
            keep_loop_scalar();
            unturned = unturned | self.unturned(facing, x);
        }
        unturned.any()
    }

    #[inline(always)]
    fn unturned(&self, facing: Facing, x: usize) -> Rows<W, N> {
        self.reached[facing as usize][x] & !self.turned[facing as usize][x]
    }

    /// Tries both quarter turns from the positions that have not been turned yet.
    #[inline(always)]
    pub(crate) fn turn_all(&mut self, piece: Piece, from: Facing, movement: Movement) {
        // A page's visitors would wait for the eight copies of the code for SRS to load.
        if movement.kicks.is_srs_for(piece) && !cfg!(target_family = "wasm") {
            return self.turn_by_srs(piece, from);
        }
        for to in [from.clockwise(), from.anticlockwise()] {
            let kicks = movement.kicks(piece, from, to);
            for x in INSIDE {
                self.turn_by_table(to, x, self.unturned(from, x), &kicks);
            }
        }
        for x in INSIDE {
            keep_loop_scalar();
            let turned = &mut self.turned[from as usize][x];
            *turned = *turned | self.reached[from as usize][x];
        }
    }

    /// Turns the positions `waiting` in column `x` by any kicks. Returns the rows in which that reached
    /// a new position.
    #[inline(always)]
    fn turn_by_table(
        &mut self,
        to: Facing,
        x: usize,
        mut waiting: Rows<W, N>,
        kicks: &[(i8, i8)],
    ) -> Rows<W, N> {
        let mut gained = Rows::NONE;
        for &offset in kicks {
            // Most positions take the first kick.
            if !waiting.any() {
                break;
            }
            gained = gained | self.try_kick(to, x, &mut waiting, offset);
        }
        gained
    }

    /// Both quarter turns, by the Super Rotation System.
    #[inline(always)]
    fn turn_by_srs(&mut self, piece: Piece, from: Facing) {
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
            let unturned = self.unturned(from, x);
            if !unturned.any() {
                continue;
            }
            self.turned[from as usize][x] = self.turned[from as usize][x] | unturned;
            self.turn(piece, from, from.clockwise(), x, unturned);
            self.turn(piece, from, from.anticlockwise(), x, unturned);
        }
    }

    /// Turns the positions `waiting` in column `x`. Each takes the first kick that fits.
    #[inline(always)]
    fn turn(&mut self, piece: Piece, from: Facing, to: Facing, x: usize, mut waiting: Rows<W, N>) {
        let kicks = srs(piece, from, to);
        // The five kicks are written out, since the compiler would not unroll a loop over them.
        macro_rules! try_kicks {
            ($($kick:literal)*) => {$(
                self.try_kick(to, x, &mut waiting, kicks[$kick]);
                keep_loop_scalar();
            )*};
        }
        try_kicks!(0 1 2 3 4);
    }

    /// Tries the half turn from all positions that are not yet `tried`. Returns the rows in which that
    /// reached a new position.
    #[inline(always)]
    pub(crate) fn half_turn_all(
        &mut self,
        piece: Piece,
        movement: Movement,
        tried: &mut [Columns<W, N>; 4],
    ) -> Rows<W, N> {
        let has_own_code = movement.half_turns == HalfTurns::Tetrio
            && !matches!(piece, Piece::I | Piece::O)
            && !cfg!(target_family = "wasm");
        if has_own_code {
            return self.half_turn_known(Facing::North, tried)
                | self.half_turn_known(Facing::East, tried)
                | self.half_turn_known(Facing::South, tried)
                | self.half_turn_known(Facing::West, tried);
        }
        let mut gained = Rows::NONE;
        for from in Facing::ALL {
            let kicks = movement.kicks(piece, from, from.opposite());
            for x in INSIDE {
                let waiting = self.take_untried(from, x, tried);
                gained = gained | self.turn_by_table(from.opposite(), x, waiting, &kicks);
            }
        }
        gained
    }

    #[inline(always)]
    fn take_untried(&self, facing: Facing, x: usize, tried: &mut [Columns<W, N>; 4]) -> Rows<W, N> {
        let tried = &mut tried[facing as usize][x];
        let untried = self.reached[facing as usize][x] & !*tried;
        *tried = *tried | untried;
        untried
    }

    /// The same for one facing, with TETR.IO's kicks as constants.
    #[inline(always)]
    fn half_turn_known(&mut self, from: Facing, tried: &mut [Columns<W, N>; 4]) -> Rows<W, N> {
        let (to, kicks) = (from.opposite(), tetrio_half_turn(from));
        let mut gained = Rows::NONE;
        for x in INSIDE {
            let mut waiting = self.take_untried(from, x, tried);
            if !waiting.any() {
                continue;
            }
            macro_rules! try_kicks {
                ($($kick:literal)*) => {$(
                    gained = gained | self.try_kick(to, x, &mut waiting, kicks[$kick]);
                    keep_loop_scalar();
                )*};
            }
            try_kicks!(0 1 2 3 4 5);
        }
        gained
    }

    /// Moves those of the positions `waiting` in column `x` that fit after one kick. Returns the rows in
    /// which that reached a new position.
    #[inline(always)]
    fn try_kick(
        &mut self,
        to: Facing,
        x: usize,
        waiting: &mut Rows<W, N>,
        (dx, dy): (i8, i8),
    ) -> Rows<W, N> {
        let arrived = kick(waiting, dy, self.free[to as usize][beside(x, dx)]);
        let reached = &mut self.reached[to as usize][beside(x, dx)];
        let gained = arrived & !*reached;
        *reached = *reached | arrived;
        gained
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
