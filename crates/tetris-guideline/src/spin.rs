//! Which of a T's resting positions can be reached as a spin, and which without one.

use tetris_core::Piece;
use tetris_rows::{Rows, Word, keep_loop_scalar};

use crate::{
    Facing,
    flood::{COLUMNS, Columns, Flood, INSIDE, SPAWN_COLUMN, beside, kick},
    kicks::{LAST_KICK, kicks},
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
        facing: Facing,
        spawns_higher: bool,
        resting: &Columns<W, N>,
    ) -> [Columns<W, N>; 3] {
        let turned_in = self.turned_in(facing);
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

            let is_at_spawn = facing == Facing::North && x == SPAWN_COLUMN;
            let appeared = if is_at_spawn { self.spawn(spawns_higher) } else { Rows::NONE };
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

    /// Turns every reached position of the two neighbouring facings into `facing`.
    #[inline(always)]
    fn turned_in(&self, facing: Facing) -> TurnedIn<W, N> {
        let none = [Rows::NONE; COLUMNS];
        let mut turned_in = TurnedIn { by_earlier_kick: none, by_last_kick: none };
        for from in [facing.clockwise(), facing.anticlockwise()] {
            for x in INSIDE {
                let mut waiting = self.reached[from as usize][x];
                for (number, (dx, dy)) in kicks(Piece::T, from, facing).into_iter().enumerate() {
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
        turned_in
    }
}
