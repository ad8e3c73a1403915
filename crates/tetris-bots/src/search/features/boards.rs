//! Placing a piece and clearing rows, on a board in each lane.

use tetris_guideline::{Facing, Field, Location, Piece};

use super::LANES;

pub(super) const WIDTH: usize = Field::WIDTH;

/// The lowest 32 rows of every board, by column and then by lane.
pub(in crate::search) type Columns = [[u32; LANES]; WIDTH];
/// The columns of one board.
pub(super) type Board = [u32; WIDTH];

#[inline(always)]
pub(super) fn board_in(columns: &Columns, lane: usize) -> Board {
    let mut board = [0; WIDTH];
    unrolled!(x => { board[x] = columns[x][lane]; });
    board
}

/// A field's column as the boards here hold it.
#[inline(always)]
pub(in crate::search) fn lowest_32_rows(column: u64) -> u32 {
    (column >> 32) as u32
}

/// Makes `field` the board of one lane.
#[inline(always)]
pub(in crate::search) fn put_field(columns: &mut Columns, lane: usize, field: &Field) {
    for (lanes, &column) in columns.iter_mut().zip(field.columns()) {
        lanes[lane] = lowest_32_rows(column);
    }
}

/// The empty cells above a column's highest filled one.
#[inline(always)]
pub(super) fn sky(column: u32) -> u32 {
    !(column | column.wrapping_neg())
}

/// One above a column's highest filled cell.
#[inline(always)]
pub(in crate::search) fn height(column: u32) -> u32 {
    (!sky(column)).count_ones()
}

/// The height of the four middle columns, above which pieces appear. `column` gives each by its number.
#[inline(always)]
pub(in crate::search) fn middle_height(column: impl Fn(usize) -> u32) -> u32 {
    height(column(3) | column(4) | column(5) | column(6))
}

/// Only the highest of `rows`.
#[inline(always)]
pub(super) fn highest(rows: u32) -> u32 {
    rows & rows.wrapping_neg()
}

/// All rows above `row`, which is a single bit. If it is zero, so is the result.
#[inline(always)]
pub(super) fn above(row: u32) -> u32 {
    row.saturating_sub(1)
}

#[inline(always)]
pub(super) fn full_rows(board: &Board) -> u32 {
    let mut full = !0;
    unrolled!(x => { full &= board[x]; });
    full
}

/// Whether any lane has a row. It has no early exit, which would keep it from being vectorised.
#[inline(always)]
pub(super) fn any(rows: &[u32; LANES]) -> bool {
    rows.iter().fold(0, |all, rows| all | rows) != 0
}

/// A piece's cells within the 5x5 box around its centre. Each column of the box has five bits, with
/// its lowest row at the highest of them.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct PackedShape(u32);

impl PackedShape {
    const SIDE: u32 = 5;
    /// The centre's column in the box, and also its bit in that column.
    const CENTRE: u32 = 2;

    pub(in crate::search) fn new(piece: Piece, facing: Facing) -> Self {
        let centre = Self::CENTRE as i8;
        let mut bits = 0;
        for (x, y) in (Location { piece, facing, x: centre, y: centre }).cells() {
            bits |= 1 << (Self::SIDE * x as u32 + (Self::SIDE - 1 - y as u32));
        }
        Self(bits)
    }

    /// The cells that the piece fills in column `x` of the board.
    #[inline(always)]
    fn cells_in_column(self, placement: PackedPlacement, x: usize) -> u32 {
        // Columns on either side of the box become the one just past it, which is empty.
        let box_column = (x as u32 + Self::CENTRE).wrapping_sub(placement.x()).min(Self::SIDE);
        let cells = self.0 >> (Self::SIDE * box_column) & 0b11111;
        // Row `y` is bit `31 - y`, and the centre must land there.
        cells.wrapping_shl((31 - Self::CENTRE).wrapping_sub(placement.y()))
    }
}

/// A piece and the place of its centre, in one word.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct PackedPlacement(u32);

impl PackedPlacement {
    #[inline(always)]
    pub(in crate::search) fn new(location: Location) -> Self {
        let piece = location.piece.index() as u8;
        Self(u32::from_le_bytes([location.x as u8, location.y as u8, piece, 0]))
    }

    #[inline(always)]
    fn x(self) -> u32 {
        self.0 & 0xff
    }

    #[inline(always)]
    pub(in crate::search) fn y(self) -> u32 {
        self.0 >> 8 & 0xff
    }

    #[inline(always)]
    pub(in crate::search) fn is_of(self, piece: Piece) -> bool {
        self.0 >> 16 == piece.index() as u32
    }
}

/// Adds each lane's piece to its board.
#[inline(always)]
pub(in crate::search) fn place(
    columns: &mut Columns,
    shapes: &[PackedShape; LANES],
    placements: &[PackedPlacement; LANES],
) {
    for lane in 0..LANES {
        let shape = shapes[lane];
        let placement = placements[lane];
        unrolled!(x => { columns[x][lane] |= shape.cells_in_column(placement, x); });
    }
}

/// Removes the full rows, and counts them into `lines`.
#[inline(always)]
pub(in crate::search) fn clear_rows(columns: &mut Columns, lines: &mut [u32; LANES]) {
    let mut full = [0; LANES];
    for lane in 0..LANES {
        full[lane] = full_rows(&board_in(columns, lane));
        lines[lane] = full[lane].count_ones();
    }
    // Each round removes the highest full row of every board, so the others keep their places.
    while any(&full) {
        for lane in 0..LANES {
            let row = highest(full[lane]);
            let falling = above(row);
            unrolled!(x => {
                // Adding the cells above the row to themselves moves them down by one.
                let column = columns[x][lane];
                columns[x][lane] = column.wrapping_sub(row).wrapping_add(column & falling);
            });
            full[lane] ^= row;
        }
    }
}

/// Adds to `rows` those in which each board has a cell.
#[inline(always)]
pub(in crate::search) fn find_occupied_rows(columns: &Columns, rows: &mut [u32; LANES]) {
    for column in columns {
        for lane in 0..LANES {
            rows[lane] |= column[lane];
        }
    }
}
