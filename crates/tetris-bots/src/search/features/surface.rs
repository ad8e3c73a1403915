//! The features of the well, the surface beside it, and the holes below.

use super::{
    LANES, Values,
    boards::{Board, Columns, WIDTH, above, board_in, height, highest, sky},
    store,
};

/// The well is the leftmost of the lowest columns.
#[inline(always)]
fn well_column(heights: &[u32; WIDTH]) -> u32 {
    // With the column below the height in one word, a single minimum finds both.
    let mut lowest = u32::MAX;
    unrolled!(x => { lowest = lowest.min(heights[x] << 4 | x as u32); });
    lowest & 0xf
}

/// How many rows in a row, from the well's floor up, are full but for the well.
#[inline(always)]
fn rows_ready_to_clear(board: &Board, well: u32) -> u32 {
    let mut ready = !0;
    let mut below_well = 0;
    unrolled!(x => {
        ready &= if x as u32 == well { sky(board[x]) } else { board[x] };
        below_well |= if x as u32 == well { !sky(board[x]) } else { 0 };
    });
    // A row that is not ready ends the run, so it is spread over the fifteen rows above it.
    let mut past_the_run = !(ready | below_well);
    unrolled!(rows in 1 2 4 8 => { past_the_run |= past_the_run >> rows; });
    (ready & !past_the_run).count_ones()
}

/// How far the surface is from covering the light and dark squares of a chessboard evenly.
#[inline(always)]
fn parity(heights: &[u32; WIDTH]) -> u32 {
    let mut balance = 0;
    unrolled!(x => {
        let is_odd = (heights[x] & 1) as i32;
        balance += if x.is_multiple_of(2) { is_odd } else { -is_odd };
    });
    balance.unsigned_abs()
}

#[inline(always)]
pub(super) fn measure_surface(columns: &Columns, values: &mut Values<'_>) {
    let mut well_rows = [0; LANES];
    let mut distances_from_wall = [0; LANES];
    let mut steps = [0; LANES];
    let mut squared_steps = [0; LANES];
    let mut parities = [0; LANES];
    for lane in 0..LANES {
        let board = board_in(columns, lane);
        let mut heights = [0; WIDTH];
        unrolled!(x => { heights[x] = height(board[x]); });
        let well = well_column(&heights);

        // Steps pass over the well, as if its neighbours stood side by side.
        let mut sum = 0;
        let mut sum_of_squares = 0;
        let mut previous = if well == 0 { heights[1] } else { heights[0] };
        unrolled!(x in 1 2 3 4 5 6 7 8 9 => {
            let own = if x as u32 == well { previous } else { heights[x] };
            let step = own.abs_diff(previous);
            sum += step;
            sum_of_squares += step * step;
            previous = own;
        });

        well_rows[lane] = rows_ready_to_clear(&board, well);
        distances_from_wall[lane] = well.min(WIDTH as u32 - 1 - well);
        steps[lane] = sum;
        squared_steps[lane] = sum_of_squares;
        parities[lane] = parity(&heights);
    }
    store(&well_rows, values.well_rows);
    store(&distances_from_wall, values.well_column);
    store(&steps, values.steps);
    store(&squared_steps, values.squared_steps);
    store(&parities, values.parity);
}

#[inline(always)]
pub(super) fn measure_holes(columns: &Columns, values: &mut Values<'_>) {
    let mut overhangs = [0; LANES];
    let mut rows_to_dig = [0; LANES];
    for lane in 0..LANES {
        let board = board_in(columns, lane);
        // Left of the wall, `x` wraps round to a large number.
        let open = |x: usize| if x < WIDTH { sky(board[x]) } else { 0 };
        let mut holes = [0; WIDTH];
        let mut rows_with_holes = 0;
        let mut reachable_holes = 0;
        unrolled!(x => {
            holes[x] = !sky(board[x]) & !board[x];
            rows_with_holes |= holes[x];
            // A piece can be tucked into a hole that has two open columns on one side.
            let open_on_left = open(x.wrapping_sub(1)) & open(x.wrapping_sub(2));
            let open_on_right = open(x + 1) & open(x + 2);
            reachable_holes += (holes[x] & (open_on_left | open_on_right)).count_ones();
        });
        overhangs[lane] = reachable_holes;

        let top_hole = highest(rows_with_holes);
        let mut cover = 0;
        unrolled!(x => { cover |= if holes[x] & top_hole != 0 { board[x] } else { 0 }; });
        rows_to_dig[lane] = (cover & above(top_hole)).count_ones();
    }
    store(&overhangs, values.overhangs);
    store(&rows_to_dig, values.dig);
}
