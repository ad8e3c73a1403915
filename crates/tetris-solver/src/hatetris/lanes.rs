//! Wells side by side, each in a lane: its index in every array. Loops over lanes become vector
//! instructions.

use std::ops::BitXor;

use tetris_hatetris::Well;
use tetris_hatetris_moves::{LANES, Rows};
use tetris_rows::keep_loop_scalar;

/// The cells of some wells, column by column.
pub(super) type Columns = [Rows; Well::WIDTH];

/// How often the search for open cells goes to the right and back. A cave that would need more sweeps
/// counts as sealed.
const SWEEPS: usize = 2;
const TOP_ROW: u16 = 1;

/// Up to [`LANES`] `wells`, side by side. The other lanes are empty.
#[inline(always)]
pub(super) fn columns_of(wells: &[Well]) -> Columns {
    let mut columns = [Rows::NONE; Well::WIDTH];
    for (lane, well) in (0..LANES).zip(wells) {
        keep_loop_scalar();
        for (lanes, &column) in columns.iter_mut().zip(well.columns()) {
            lanes.0[lane] = column;
        }
    }
    columns
}

/// The rows that have a cell in any of `columns`.
#[inline(always)]
pub(super) fn rows_of(columns: &Columns) -> Rows {
    let mut rows = Rows::NONE;
    for &column in columns {
        keep_loop_scalar();
        rows = rows | column;
    }
    rows
}

/// How many rows each lane has.
#[inline(always)]
pub(super) fn count_of(rows: Rows) -> Rows {
    rows.map(|rows| rows.count_ones() as u16)
}

/// How many cells each lane has in all of `columns`.
#[inline(always)]
pub(super) fn cells_of(columns: &Columns) -> Rows {
    // Adding three columns row by row leaves two to count: the ones and the twos of the sums.
    let mut cells = count_of(columns[0]);
    for &[a, b, c] in columns[1..].as_chunks().0 {
        keep_loop_scalar();
        let ones = a.zip(b, u16::bitxor).zip(c, u16::bitxor);
        let twos = (a & b) | (c & (a | b));
        let sum = count_of(ones).zip(count_of(twos), |ones, twos| ones + 2 * twos);
        cells = cells.zip(sum, u16::wrapping_add);
    }
    cells
}

/// The empty cells that no path of empty cells joins to the sky, by flood fill from the top row.
#[inline(always)]
pub(super) fn sealed_cells(columns: &Columns) -> Columns {
    let mut open = [Rows::splat(TOP_ROW); Well::WIDTH];
    for x in 0..Well::WIDTH {
        keep_loop_scalar();
        let empty = !columns[x];
        open[x] = (open[x] & empty).fallen(empty);
    }
    for pass in 0..2 * SWEEPS {
        let goes_right = pass % 2 == 0;
        let mut previous = Rows::NONE;
        for step in 0..Well::WIDTH {
            keep_loop_scalar();
            let x = if goes_right { step } else { Well::WIDTH - 1 - step };
            // The flood comes in from the side, runs all the way down, and rises by one row.
            let empty = !columns[x];
            let flooded = (open[x] | (previous & empty)).fallen(empty);
            previous = flooded | (flooded.up(1) & empty);
            open[x] = previous;
        }
    }
    for (open, &column) in open.iter_mut().zip(columns) {
        keep_loop_scalar();
        *open = !(*open | column);
    }
    open
}
