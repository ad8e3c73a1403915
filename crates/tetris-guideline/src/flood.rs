//! Every position that a piece can reach, by flood fill over bits, on many fields at once.
//!
//! For each facing and each column of the centre, a word has a bit for each row, with the floor at
//! its top bit. Falling is then one addition, and a kick is a shift. Each field has a lane of its
//! own, so nothing moves between lanes and plain loops vectorise.

use tetris_core::Piece;
use tetris_cpu::Kernel;
use tetris_rows::{Rows, Word, keep_loop_scalar};

use crate::{
    Facing, Field,
    field::{BEYOND, FLOOR, SPAWN_X},
    kicks::HalfTurns,
    location::{CELLS, Canonical},
    movement::Movement,
};

/// How many low fields are flooded together. Of higher ones, which need wider words, it is fewer.
pub(crate) const LANES: usize = 32;
/// No cell reaches further from a centre. A longer kick wraps round into a margin, where nothing fits.
const MARGIN: usize = 2;
/// Where the board's own columns lie among the [`Columns`].
pub(crate) const INSIDE: std::ops::Range<usize> = MARGIN..MARGIN + Field::WIDTH;

/// The column in which the centre of a piece appears.
pub(crate) const SPAWN_COLUMN: usize = MARGIN + SPAWN_X as usize;
/// The columns with both margins, rounded up so that a remainder can stand in for checking an index.
pub(crate) const COLUMNS: usize = 16;

pub(crate) type Columns<W, const N: usize> = [Rows<W, N>; COLUMNS];

/// The index of the column that is `dx` to the right of column `x`.
#[inline(always)]
pub(crate) fn beside(x: usize, dx: i8) -> usize {
    x.wrapping_add_signed(dx.into()) % COLUMNS
}

/// The positions of one piece on `N` fields, whose lowest rows fit into words of type `W`.
#[repr(align(64))]
pub(crate) struct Flood<W, const N: usize> {
    /// The cells of the fields. The margins are all filled.
    pub(crate) filled: Columns<W, N>,
    /// By facing, where the piece fits.
    pub(crate) free: [Columns<W, N>; 4],
    /// By facing, where keys can take it.
    pub(crate) reached: [Columns<W, N>; 4],
    /// By facing, the positions from which quarter turns have been tried already.
    pub(crate) turned: [Columns<W, N>; 4],
}

/// The heavy parts of a flood, on a kernel. They are not generic, or each caller would take half a
/// minute to compile.
pub(crate) trait Fill<W, const N: usize> {
    /// See [`Flood::run`].
    fn fill(&mut self, kernel: Kernel, piece: Piece, movement: Movement);

    /// See [`Flood::spins`].
    fn sort_by_spin(
        &self,
        kernel: Kernel,
        piece: Piece,
        facing: Facing,
        movement: Movement,
        resting: &Columns<W, N>,
    ) -> [Columns<W, N>; 3];
}

macro_rules! fills {
    ($(<$word:ty, $lanes:block>),*) => {$(
        impl Fill<$word, $lanes> for Flood<$word, $lanes> {
            #[inline(never)]
            fn fill(&mut self, kernel: Kernel, piece: Piece, movement: Movement) {
                kernel.accelerate(#[inline(always)] move || self.run(piece, movement));
            }

            #[inline(never)]
            fn sort_by_spin(
                &self,
                kernel: Kernel,
                piece: Piece,
                facing: Facing,
                movement: Movement,
                resting: &Columns<$word, $lanes>,
            ) -> [Columns<$word, $lanes>; 3] {
                kernel.accelerate(#[inline(always)] move || self.spins(piece, facing, movement, resting))
            }
        }
    )*};
}
fills!(<u16, { LANES }>, <u32, { LANES / 2 }>, <u64, { 1 }>);

impl<W: Word, const N: usize> Flood<W, N> {
    /// The highest stack that a word serves: a piece above it can turn and kick within its rows.
    pub(crate) const HIGHEST_STACK: usize = match W::BITS {
        16 => 12,
        32 => 26,
        _ => Field::HEIGHT,
    };

    #[inline(always)]
    pub(crate) fn new() -> Self {
        let none = [[Rows::NONE; COLUMNS]; 4];
        Self { filled: [!Rows::NONE; COLUMNS], free: none, reached: none, turned: none }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, lane: usize, field: &Field) {
        for (filled, column) in self.filled[INSIDE].iter_mut().zip(field.0) {
            filled.0[lane % N] = W::of(column | BEYOND);
        }
    }

    /// Fills `reached`.
    #[inline(always)]
    fn run(&mut self, piece: Piece, movement: Movement) {
        self.start(piece, movement);
        if !movement.turns_move(piece) {
            return self.slide(Facing::North);
        }
        // Half turns find little that quarter turns do not, so they wait until those have found all.
        let mut half_turned = match movement.half_turns {
            HalfTurns::None => None,
            _ => Some(self.turned),
        };
        loop {
            self.spread(piece, movement);
            let Some(half_turned) = &mut half_turned else { return };
            if !self.half_turn_all(piece, movement, half_turned).any() {
                return;
            }
        }
    }

    /// Adds all that slides and quarter turns lead to.
    #[inline(always)]
    fn spread(&mut self, piece: Piece, movement: Movement) {
        // Each facing spreads in turn, until all four in a row have nothing left to do.
        let mut finished = 0;
        for from in Facing::ALL.into_iter().cycle() {
            if self.has_unturned(from) {
                self.slide(from);
                self.turn_all(piece, from, movement);
                finished = 0;
            }
            finished += 1;
            if finished == 4 {
                return;
            }
        }
    }

    /// Finds where the piece fits, and the positions that the flood starts from.
    #[inline(always)]
    fn start(&mut self, piece: Piece, movement: Movement) {
        // Words of 16 bits lack the rows in which a piece appears. But then the stack is low, and the
        // piece can get anywhere in the word's top row.
        let has_spawn_rows = W::BITS > 16;
        let top_row = Rows::splat(W::of(FLOOR >> (W::BITS - 1)));
        let from_above = if has_spawn_rows { Rows::NONE } else { top_row };
        for (facing, cells) in
            CELLS[piece.index()][..facing_count(piece, movement)].iter().enumerate()
        {
            for x in INSIDE {
                keep_loop_scalar();
                let free = self.where_cells_fit(cells, x);
                self.free[facing][x] = free;
                self.reached[facing][x] = (free & from_above).fallen(free);
                // A turn from the two top rows leads only to open air, and its kicks would be cut off.
                self.turned[facing][x] = from_above | from_above.up(-1);
            }
        }
        if has_spawn_rows {
            self.reached[Facing::North as usize][SPAWN_COLUMN] = self.spawn(movement);
        }
    }

    /// The rows of column `x` in which the centre of a piece with these `cells` can be.
    #[inline(always)]
    fn where_cells_fit(&self, cells: &[(i8, i8); 4], x: usize) -> Rows<W, N> {
        let mut free = !Rows::NONE;
        for &(dx, dy) in cells {
            let column = beside(x, dx);
            let filled = self.filled[column];
            // A shift brings in zeros. They must mean empty above the word, and filled below the floor.
            let empty = if dy >= 0 { !filled.up(-dy) } else { (!filled).up(-dy) };
            // The margins are walls, even above the word.
            free = if INSIDE.contains(&column) { free & empty } else { Rows::NONE };
        }
        free
    }

    /// Where the piece appears, among the positions that face north in the middle column.
    #[inline(always)]
    pub(crate) fn spawn(&self, movement: Movement) -> Rows<W, N> {
        let from_row = |row: i8| u64::MAX >> row;
        let allowed = from_row(movement.spawn_row) & !from_row(movement.highest_spawn_row() + 1);
        let free = self.free[Facing::North as usize][SPAWN_COLUMN] & Rows::splat(W::of(allowed));
        // It takes the lowest of those rows. All the others lie above one of them.
        let mut above_any = free.up(1);
        for rows in [1, 2, 4, 8, 16] {
            above_any = above_any | above_any.up(rows);
        }
        free & !above_any
    }

    /// Adds all that moves left, right and down lead to.
    #[inline(always)]
    fn slide(&mut self, facing: Facing) {
        let free = &self.free[facing as usize];
        let reached = &mut self.reached[facing as usize];
        // Each column takes from its neighbours as they were, so none waits for the one before.
        loop {
            let mut on_left = Rows::NONE;
            let mut gained = Rows::NONE;
            for x in INSIDE {
                keep_loop_scalar();
                let old = reached[x];
                let slid_in = (on_left | reached[x + 1]) & free[x];
                reached[x] = (old | slid_in).fallen(free[x]);
                gained = gained | (reached[x] & !old);
                on_left = old;
            }
            if !gained.any() {
                return;
            }
        }
    }

    /// Puts the positions that cannot fall into `resting`, under their
    /// [canonical](crate::Location::canonical) facing. Returns how many such facings the piece has.
    #[inline(always)]
    pub(crate) fn resting(
        &self,
        piece: Piece,
        movement: Movement,
        resting: &mut [Columns<W, N>; 4],
    ) -> usize {
        let mut distinct = 0;
        for facing in Facing::ALL.into_iter().take(facing_count(piece, movement)) {
            let Canonical { facing: same, dx, dy } = Canonical::of(piece, facing);
            distinct += usize::from(same == facing);
            for x in INSIDE {
                keep_loop_scalar();
                let here = self.reached[facing as usize][x] & !self.free[facing as usize][x].up(1);
                let known = &mut resting[same as usize][beside(x, dx)];
                *known = if same == facing { here } else { *known | here.up(dy) };
            }
        }
        distinct
    }
}

/// How many facings are flooded. Under most rules, turning an O does not move its cells.
#[inline(always)]
fn facing_count(piece: Piece, movement: Movement) -> usize {
    if movement.turns_move(piece) { 4 } else { 1 }
}
