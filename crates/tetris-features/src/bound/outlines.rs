//! What the bound needs to know of each placement of a piece, with one placement in each lane.

use std::sync::OnceLock;

use tetris_core::{Piece, Placement, Size};

use crate::layout::{SLOTS, cell_rows};

type Bytes = [u8; SLOTS];

/// Its lists by column have four entries, and a narrow piece repeats its last.
#[repr(C, align(64))]
pub(crate) struct Outlines {
    /// The board column under each of the piece's, and the row of its lowest cell there.
    pub(super) under: [Bytes; 4],
    pub(super) skirt: [Bytes; 4],
    /// All ones, unless the column is a repetition.
    pub(super) is_own: [Bytes; 4],
    /// For each of the piece's rows, the cells that a board row must have for the piece to fill it.
    pub(super) cells_to_clear: [Bytes; 4],
    pub(super) height: Bytes,
    /// The cells in its first column, in its last, and along a wall.
    pub(super) left_cells: Bytes,
    pub(super) right_cells: Bytes,
    pub(super) wall_cells: Bytes,
    /// The ends of its rows that cannot touch the columns that it lies on.
    pub(super) outer_ends: Bytes,
    /// All ones in the lanes past the last placement.
    pub(super) is_spare: Bytes,
    /// The lanes past the last placement have an empty one.
    pub(crate) stamps: [Stamp; SLOTS],
    pub(super) count: usize,
}

/// One placement as it rests on the floor, in a form that can be added to a board of eight rows.
#[derive(Clone, Copy, Default)]
pub(crate) struct Stamp {
    /// A byte for each column.
    pub(crate) cells: [u32; Size::MAX.width() / 4],
    /// A byte each for its bottom, its top, its [`cell_rows`] and its number of cells.
    pub(crate) facts: u32,
}

impl Stamp {
    #[inline(always)]
    pub(crate) fn height(&self) -> u8 {
        self.facts.to_le_bytes()[1]
    }

    fn of(placement: Placement) -> Self {
        let shape = placement.shape();
        let mut cells = [0; _];
        for (i, x) in (placement.x()..placement.x() + shape.width()).enumerate() {
            cells[x / 4] |= ((shape.column(i) >> 56) as u32) << (x % 4 * 8);
        }
        let height = shape.height() as u8;
        Self { cells, facts: u32::from_le_bytes([0, height, cell_rows(placement) as u8, 4]) }
    }
}

impl Outlines {
    /// Those of all pieces, by [`Piece::index`].
    #[inline]
    pub(crate) fn all(width: usize) -> &'static [Self; 7] {
        static ALL: [OnceLock<Box<[Outlines; 7]>>; Size::MAX.width() + 1] =
            [const { OnceLock::new() }; _];
        ALL[width].get_or_init(|| Box::new(Piece::ALL.map(|piece| Self::new(piece, width))))
    }

    /// A bit for each placement.
    #[inline(always)]
    pub(crate) fn slots(&self) -> u64 {
        (1 << self.count) - 1
    }

    /// It runs once for each width, so a copy for each piece would only add to the program's size.
    #[inline(never)]
    fn new(piece: Piece, width: usize) -> Self {
        let blank = [0; SLOTS];
        let mut outlines = Self {
            under: [blank; _],
            skirt: [blank; _],
            is_own: [blank; _],
            cells_to_clear: [[u8::MAX; _]; _],
            height: blank,
            left_cells: blank,
            right_cells: blank,
            wall_cells: blank,
            outer_ends: blank,
            is_spare: [u8::MAX; _],
            stamps: [Stamp::default(); _],
            count: piece.placements(width).count(),
        };
        for (lane, placement) in piece.placements(width).enumerate() {
            outlines.set(lane, placement, width);
        }
        outlines
    }

    fn set(&mut self, lane: usize, placement: Placement, width: usize) {
        let shape = placement.shape();
        let last = shape.width() - 1;
        for i in 0..4 {
            self.under[i][lane] = (placement.x() + i.min(last)) as u8;
            self.skirt[i][lane] = shape.skirt()[i.min(last)];
            self.is_own[i][lane] = if i <= last { u8::MAX } else { 0 };
        }
        for row in 0..shape.height() {
            let own = shape.cells().iter().filter(|&&(_, y)| y == row).count();
            self.cells_to_clear[row][lane] = (width - own) as u8;
        }
        let cells_in = |x: usize| shape.column(x).count_ones() as u8;
        let at_left_wall = if placement.x() == 0 { cells_in(0) } else { 0 };
        let at_right_wall = if placement.x() + last + 1 == width { cells_in(last) } else { 0 };
        let inner_ends: u8 = shape.skirt().windows(2).map(|pair| pair[0].abs_diff(pair[1])).sum();
        self.height[lane] = shape.height() as u8;
        self.left_cells[lane] = cells_in(0);
        self.right_cells[lane] = cells_in(last);
        self.wall_cells[lane] = at_left_wall + at_right_wall;
        self.outer_ends[lane] = 2 * shape.height() as u8 - inner_ends;
        self.is_spare[lane] = 0;
        self.stamps[lane] = Stamp::of(placement);
    }
}
