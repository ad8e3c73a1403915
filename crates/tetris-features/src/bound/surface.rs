//! What the bound needs to know of a board.

use tetris_core::{Board, Piece, Size, View};

/// The rows of a stack that are looked at. With a piece on top, a row's number still fits a nibble.
const ROWS: usize = 12;
/// Higher than any column.
const WALL: u8 = u8::MAX;

/// What is known of eight rows of a column, by their byte.
#[derive(Clone, Copy)]
struct Rows {
    /// A byte of 0 or 1 for each cell, from the lowest up.
    cells: u64,
    /// The holes, if nothing lies above these rows.
    holes: u64,
}

static BY_BYTE: [Rows; 256] = {
    let mut all = [Rows { cells: 0, holes: 0 }; _];
    let mut byte = 1;
    while byte < 256 {
        let column = (byte as u64) << 56;
        all[byte] = Rows {
            cells: all[byte >> 1].cells >> 8 | (byte as u64 & 1) << 56,
            holes: holes_of(column),
        };
        byte += 1;
    }
    all
};

#[inline(always)]
const fn holes_of(column: u64) -> u64 {
    column.wrapping_neg() & !column
}

/// The top of a stack, and the piece to place on it. Its rows are counted from its `floor`.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Surface {
    /// The board's columns and its number of cells, if it is no more than eight rows high.
    low_columns: [u8; Size::MAX.width()],
    pub(crate) low_cells: u8,
    /// Column `x` is at `x + 1`, between two walls.
    heights: [u8; Size::MAX.width() + 2],
    /// How many cells each row has.
    pub(super) row_cells: [u8; 16],
    pub(crate) floor: u8,
    pub(crate) max_height: u8,
    /// One above the highest hole.
    pub(super) hole_height: u8,
    pub(crate) piece: Piece,
}

impl Surface {
    pub(crate) const BLANK: Self = Self {
        low_columns: [0; _],
        low_cells: 0,
        heights: [WALL; _],
        row_cells: [0; _],
        floor: 0,
        max_height: 0,
        hole_height: 0,
        piece: Piece::I,
    };

    /// False if the board has no such surface, as it is too ragged or has a full row.
    #[inline(always)]
    pub(crate) fn set(&mut self, view: &View<'_>, width: usize) -> bool {
        let board = view.board();
        self.piece = view.piece();
        self.heights[1..17].copy_from_slice(&board.padded_heights());
        self.heights[width + 1] = WALL;
        if board.max_height() > 8 {
            return self.set_high(board, width);
        }
        let mut cells = 0;
        let mut holes = 0;
        for (x, low) in self.low_columns[..width].iter_mut().enumerate() {
            *low = (board.column(x) >> 56) as u8;
            cells += BY_BYTE[usize::from(*low)].cells;
            holes |= BY_BYTE[usize::from(*low)].holes;
        }
        self.low_cells = board.cells() as u8;
        self.row_cells = u128::from(cells).to_le_bytes();
        self.floor = 0;
        self.max_height = board.max_height() as u8;
        self.hole_height = 64 - holes.trailing_zeros() as u8;
        // A row's count reaches its byte's top bit just if it is the whole width.
        const BYTES: u64 = u64::MAX / 0xff;
        (cells + (0x80 - width as u64) * BYTES) & (0x80 * BYTES) == 0
    }

    #[inline(always)]
    fn set_high(&mut self, board: &Board, width: usize) -> bool {
        let floor = board.max_height().saturating_sub(ROWS);
        let mut cells = [0; 2];
        let mut holes = 0;
        let mut full = !0;
        let mut is_above_floor = true;
        for (x, height) in self.heights[1..=width].iter_mut().enumerate() {
            let column = board.column(x);
            cells[0] += BY_BYTE[(column << floor >> 56) as usize].cells;
            cells[1] += BY_BYTE[(column << floor << 8 >> 56) as usize].cells;
            holes |= holes_of(column);
            full &= column;
            is_above_floor &= usize::from(*height) >= floor;
            *height = height.wrapping_sub(floor as u8);
        }
        self.row_cells.copy_from_slice(cells.map(u64::to_le_bytes).as_flattened());
        self.floor = floor as u8;
        self.max_height = (board.max_height() - floor) as u8;
        self.hole_height = (64 - holes.trailing_zeros() as u8).saturating_sub(floor as u8);
        is_above_floor && full == 0
    }

    /// One of the groups of four of the low columns.
    #[inline(always)]
    pub(crate) fn low_columns(&self, group: usize) -> u32 {
        u32::from_le_bytes(self.low_columns.as_chunks().0[group])
    }

    /// The heights of the columns on the left, of the columns themselves, or of those on the right.
    #[inline(always)]
    pub(super) fn heights_from(&self, first: usize) -> [u8; 16] {
        *self.heights[first..].first_chunk().expect("there is a wall on each side")
    }
}
