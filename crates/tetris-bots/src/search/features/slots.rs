//! T-spin slots: places into which a T can be spun.
//!
//! A slot has a roof, so its cells would count as holes. But it is an asset, and so a board with a
//! slot that would clear two rows or more is rated as if the T had been played.

use super::{
    LANES, Values, as_value,
    boards::{Board, Columns, WIDTH, any, board_in, clear_rows, full_rows, highest, sky},
};

/// The fewest rows that a slot must clear to be rated as if it had been used.
const WORTHWHILE_LINES: u32 = 2;

/// Where the centres of slots are, by the way that the T points in them.
struct Centres<T> {
    down: T,
    right: T,
    left: T,
}

/// The rows whose cell one row higher is among `cells`.
#[inline(always)]
fn one_above(cells: u32) -> u32 {
    cells << 1
}

/// The rows whose cell one row lower is among `cells`.
#[inline(always)]
fn one_below(cells: u32) -> u32 {
    cells >> 1
}

/// The slots whose centre is in column `x`. Below, `c` is the centre, `t` the rest of the T, `#` a
/// filled cell, `.` an empty one, and `o` a cell that is open to the sky. Each also has a mirror image.
///
/// ```text
/// pointing down    pointing right, entered by the last kick
///                    #
///     # . o          . o o
///     t c t        ? t #
///     # t #          c t        At least one ? is filled.
///                  ? t #
/// ```
#[inline(always)]
fn slots_at(board: &Board, x: usize) -> Centres<u32> {
    // Beyond the walls, all is filled.
    let filled = |dx: isize| board.get(x.wrapping_add_signed(dx)).copied().unwrap_or(!0);
    let open = |dx: isize| sky(filled(dx));
    let [left, own, right] = [filled(-1), filled(0), filled(1)];

    let has_room = one_below(open(0)) & !left & !right;
    let has_both_lower_corners = one_below(left & right);
    let has_roof_and_way_in = one_above(left) & open(1) | one_above(right) & open(-1);

    let is_shaft = one_below(!own) & !own & one_above(!own) & (!own << 2) & (own << 3);
    let upright = |ahead: u32, behind: u32, dx: isize| {
        let has_notch = !ahead & one_above(ahead) & one_below(ahead);
        let has_third_corner = one_above(behind) | one_below(behind);
        let has_way_in = (open(dx) & open(2 * dx)) << 2;
        is_shaft & has_notch & has_third_corner & has_way_in
    };
    Centres {
        down: has_room & has_both_lower_corners & has_roof_and_way_in,
        right: upright(right, left, 1),
        left: upright(left, right, -1),
    }
}

/// Measures the highest slot of each board. If a T there would clear enough rows, the board becomes
/// what that leaves. Returns whether any board did.
#[inline(always)]
pub(super) fn use_slots(columns: &mut Columns, values: &mut Values<'_>) -> bool {
    let none = [[0; LANES]; WIDTH];
    let mut centres = Centres { down: none, right: none, left: none };
    let mut highest_centre = [0; LANES];
    for lane in 0..LANES {
        let board = board_in(columns, lane);
        let mut rows = 0;
        unrolled!(x => {
            let found = slots_at(&board, x);
            centres.down[x][lane] = found.down;
            centres.right[x][lane] = found.right;
            centres.left[x][lane] = found.left;
            rows |= found.down | found.right | found.left;
        });
        highest_centre[lane] = highest(rows);
    }
    if !any(&highest_centre) {
        return false;
    }

    let mut unused_slots = [0; LANES];
    let mut lines_cleared = [0; LANES];
    let mut missing_cells = [0; LANES];
    for lane in 0..LANES {
        let mut with_t = board_in(columns, lane);
        let mut rows_of_t = 0;
        // Of several slots in that row, the leftmost takes the T, and leaves this zero for the others.
        let mut wanted_row = highest_centre[lane];
        unrolled!(x => {
            let down = centres.down[x][lane] & wanted_row;
            let right = centres.right[x][lane] & wanted_row;
            let left = centres.left[x][lane] & wanted_row & !right;
            let centre = down | right | left;
            // Every T here has a cell under its centre, and an upright one has a cell over it too.
            let in_own_column = centre | centre << 1 | (right | left) >> 1;
            with_t[x] |= in_own_column;
            with_t[x.saturating_sub(1)] |= down | left;
            with_t[(x + 1).min(WIDTH - 1)] |= down | right;
            rows_of_t |= in_own_column;
            wanted_row &= !centre;
        });
        let lines = full_rows(&with_t).count_ones();
        let is_used = lines >= WORTHWHILE_LINES;
        let mut cells = 0;
        unrolled!(x => {
            cells += (with_t[x] & rows_of_t).count_ones();
            columns[x][lane] = if is_used { with_t[x] } else { columns[x][lane] };
        });
        let missing = WIDTH as u32 * rows_of_t.count_ones() - cells;
        unused_slots[lane] = u32::from(rows_of_t != 0 && !is_used);
        lines_cleared[lane] = if is_used { lines } else { 0 };
        missing_cells[lane] = if is_used { 0 } else { missing };
    }
    for lane in 0..LANES {
        // A board that keeps its slot finds the same one in a second call, so only the lines add up.
        values.slots[lane] = as_value(unused_slots[lane]);
        values.slot_lines[lane] += as_value(lines_cleared[lane]);
        values.slot_cells[lane] = as_value(missing_cells[lane]);
    }
    clear_rows(columns, &mut [0; LANES]);
    any(&lines_cleared)
}
