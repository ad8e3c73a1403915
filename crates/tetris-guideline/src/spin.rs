//! Which of a piece's resting positions can be reached as a spin, and which without one.

use tetris_core::Piece;
use tetris_rows::{Rows, Word, keep_loop_scalar};

use crate::{
    Facing,
    flood::{COLUMNS, Columns, Flood, INSIDE, SPAWN_COLUMN, beside},
    kicks::{HalfTurns, LAST_KICK, srs},
    movement::{Movement, SpinRule},
    turns::kick,
};

/// The four corners around a T's centre, clockwise from the top left. For a T with facing number `n`,
/// corners `n` and `n + 1` are in front: they flank the cell that it points with.
const CORNERS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

/// Corners 0 and 1 are in front of a T with this facing, and 2 and 3 are behind it.
#[inline(always)]
pub(crate) fn corner(facing: Facing, number: usize) -> (i8, i8) {
    CORNERS[(facing as usize + number) % 4]
}

/// The positions that a turn can end in.
struct TurnedIn<W, const N: usize> {
    by_earlier_kick: Columns<W, N>,
    by_last_kick: Columns<W, N>,
}

impl<W: Word, const N: usize> Flood<W, N> {
    /// Sorts the `resting` positions of one facing in the order of [`Spin::ALL`](crate::Spin::ALL). A
    /// position that can be reached in several ways is listed under each.
    #[inline(always)]
    pub(crate) fn spins(
        &self,
        piece: Piece,
        facing: Facing,
        movement: Movement,
        resting: &Columns<W, N>,
    ) -> [Columns<W, N>; 3] {
        let none = [Rows::NONE; COLUMNS];
        let mut spins = match piece == Piece::T && movement.spins != SpinRule::Immobile {
            true => self.spins_by_corners(facing, movement, resting),
            false => [*resting, none, none],
        };
        if movement.spins == SpinRule::TCorners {
            return spins;
        }
        let [no_spin, mini, full] = &mut spins;
        let raised_to = if movement.spins == SpinRule::AllMini { mini } else { full };
        let free = &self.free[facing as usize];
        for x in INSIDE {
            keep_loop_scalar();
            // A resting piece cannot move down.
            let can_move = free[x - 1] | free[x + 1] | free[x].up(-1);
            let immobile = no_spin[x] & !can_move & !self.appeared(facing, x, movement);
            no_spin[x] = no_spin[x] & !immobile;
            raised_to[x] = raised_to[x] | immobile;
        }
        spins
    }

    /// Where the piece appears, if that is with this facing and in column `x`.
    #[inline(always)]
    fn appeared(&self, facing: Facing, x: usize, movement: Movement) -> Rows<W, N> {
        if facing == Facing::North && x == SPAWN_COLUMN { self.spawn(movement) } else { Rows::NONE }
    }

    /// As [`Flood::spins`], for a T and by its corners alone.
    #[inline(always)]
    fn spins_by_corners(
        &self,
        facing: Facing,
        movement: Movement,
        resting: &Columns<W, N>,
    ) -> [Columns<W, N>; 3] {
        let turned_in = self.turned_in(facing, movement);
        let reached = &self.reached[facing as usize];
        let mut spins = [[Rows::NONE; COLUMNS]; 3];
        let [no_spin, mini, full] = &mut spins;
        for x in INSIDE {
            keep_loop_scalar();
            let filled_corner = |number: usize| {
                let (dx, dy) = corner(facing, number);
                // The shift brings in zeros, which must mean filled below the floor.
                let empty = (!self.filled[beside(x, dx)]).up(-dy);
                !empty
            };
            let both_in_front = filled_corner(0) & filled_corner(1);
            let one_in_front = filled_corner(0) | filled_corner(1);
            let both_behind = filled_corner(2) & filled_corner(3);
            let one_behind = filled_corner(2) | filled_corner(3);
            let three_corners = (both_in_front & one_behind) | (one_in_front & both_behind);

            let appeared = self.appeared(facing, x, movement);
            let without_turn = reached[x - 1] | reached[x + 1] | reached[x].up(-1) | appeared;
            let by_earlier_kick = turned_in.by_earlier_kick[x];
            let by_last_kick = turned_in.by_last_kick[x];

            no_spin[x] = resting[x] & (without_turn | !three_corners);
            mini[x] = resting[x] & three_corners & by_earlier_kick & !both_in_front;
            full[x] =
                resting[x] & three_corners & (by_last_kick | (by_earlier_kick & both_in_front));
        }
        spins
    }

    /// Turns every reached position of the other facings into `facing`.
    #[inline(always)]
    fn turned_in(&self, facing: Facing, movement: Movement) -> TurnedIn<W, N> {
        let none = [Rows::NONE; COLUMNS];
        let mut turned_in = TurnedIn { by_earlier_kick: none, by_last_kick: none };
        for from in [facing.clockwise(), facing.anticlockwise()] {
            for x in INSIDE {
                let mut waiting = self.reached[from as usize][x];
                for (number, (dx, dy)) in srs(Piece::T, from, facing).into_iter().enumerate() {
                    keep_loop_scalar();
                    let to = beside(x, dx);
                    let arrived = kick(&mut waiting, dy, self.free[facing as usize][to]);
                    let known = match number {
                        LAST_KICK => &mut turned_in.by_last_kick[to],
                        _ => &mut turned_in.by_earlier_kick[to],
                    };
                    *known = *known | arrived;
                }
            }
        }
        if movement.half_turns != HalfTurns::None {
            let from = facing.opposite();
            let kicks = movement.half_turns.kicks(Piece::T, from);
            for x in INSIDE {
                let mut waiting = self.reached[from as usize][x];
                // No kick of a half turn makes a mini into a full spin.
                for &(dx, dy) in &kicks {
                    keep_loop_scalar();
                    let to = beside(x, dx);
                    let arrived = kick(&mut waiting, dy, self.free[facing as usize][to]);
                    turned_in.by_earlier_kick[to] = turned_in.by_earlier_kick[to] | arrived;
                }
            }
        }
        turned_in
    }
}
