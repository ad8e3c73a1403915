//! Which of a T's resting positions can be reached as a spin, and which without one.

use tetris_core::Piece;
use tetris_rows::{Rows, Word};

use crate::{
    Facing,
    flood::{Columns, Flood, INSIDE, beside, kick},
    kicks::kicks,
};

/// The corners of a T, clockwise from the left of the two that it points to when it faces north.
pub(crate) const CORNERS: [(i8, i8); 4] = [(-1, 1), (1, 1), (1, -1), (-1, -1)];

impl<W: Word, const N: usize> Flood<W, N> {
    /// Sorts the `resting` positions of one facing by [`Spin`](crate::Spin). One may be in several.
    #[inline(always)]
    pub(crate) fn spins(
        &self,
        facing: Facing,
        spawns_higher: bool,
        resting: &Columns<W, N>,
    ) -> [Columns<W, N>; 3] {
        // By an earlier kick, and by the last.
        let mut turned_in = [[Rows::NONE; 16]; 2];
        for from in [facing.clockwise(), facing.anticlockwise()] {
            for x in INSIDE {
                let mut waiting = self.reached[from as usize][x];
                for (number, (dx, dy)) in kicks(Piece::T, from, facing).into_iter().enumerate() {
                    std::hint::black_box(());
                    let known = &mut turned_in[number / 4][beside(x, dx)];
                    *known =
                        *known | kick(&mut waiting, dy, self.free[facing as usize][beside(x, dx)]);
                }
            }
        }
        let reached = &self.reached[facing as usize];
        let mut spins = [[Rows::NONE; 16]; 3];
        for x in INSIDE {
            std::hint::black_box(());
            let corner = |turns: usize| {
                let (dx, dy) = CORNERS[(facing as usize + turns) % 4];
                !(!self.filled[beside(x, dx)]).up(-dy)
            };
            let front = corner(0) & corner(1);
            let three =
                front & (corner(2) | corner(3)) | (corner(0) | corner(1)) & corner(2) & corner(3);
            let appeared = if (facing, x) == (Facing::North, INSIDE.start + 4) {
                self.spawn(spawns_higher)
            } else {
                Rows::NONE
            };
            let slid = reached[x - 1] | reached[x + 1] | reached[x].up(-1) | appeared;
            let [early, late] = [turned_in[0][x], turned_in[1][x]];
            spins[0][x] = resting[x] & (slid | !three);
            spins[1][x] = resting[x] & three & early & !front;
            spins[2][x] = resting[x] & three & (late | early & front);
        }
        spins
    }
}
