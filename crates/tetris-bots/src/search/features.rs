//! The features of the guideline game, for 64 boards at once. `docs/duelist.md` defines them.
//!
//! A column has its floor at the top bit, so `>> 1` moves cells up. Each function is one loop over
//! the boards without a branch, which the compiler turns into vector instructions.

#![expect(clippy::needless_range_loop, reason = "a lane is a place in many rows")]

use tetris_features::OwnFeature::{self, OfMove, OfPosition};
use tetris_guideline::{Facing, Location, Piece};

pub(super) const LANES: usize = 64;
const WIDTH: usize = 10;

pub(super) type Columns = [[u32; LANES]; WIDTH];

macro_rules! features {
    ($($field:ident $feature:expr,)*) => {
        pub(crate) const FEATURES: &[OwnFeature] = &[$($feature),*];

        /// The values of each of [`FEATURES`].
        pub(super) struct Values<'a> {
            $(pub(super) $field: &'a mut [f32; LANES],)*
        }

        impl<'a> Values<'a> {
            #[inline(always)]
            pub(super) fn new(rows: &'a mut [[f32; LANES]]) -> Self {
                let [$($field),*] = rows else { unreachable!("there is a row for each feature") };
                Self { $($field),* }
            }
        }
    };
}

features! {
    lines OfMove("lines"),
    landing_height OfMove("landing-height"),
    attack OfMove("attack"),
    spin OfMove("spin"),
    perfect_clear OfMove("perfect-clear"),
    wasted_t OfMove("wasted-t"),
    combo OfPosition("combo"),
    back_to_back OfPosition("back-to-back"),
    holds_t OfPosition("holds-t"),
    holds_i OfPosition("holds-i"),
    t_wait OfPosition("t-wait"),
    garbage OfPosition("garbage"),
    peak OfPosition("peak"),
    slots OfPosition("slots"),
    slot_lines OfPosition("slot-lines"),
    slot_cells OfPosition("slot-cells"),
    well_rows OfPosition("well-rows"),
    well_column OfPosition("well-column"),
    steps OfPosition("steps"),
    squared_steps OfPosition("squared-steps"),
    overhangs OfPosition("overhangs"),
    dig OfPosition("dig"),
    parity OfPosition("parity"),
}

/// Runs its body for each of some columns, written out so that a loop around it has no loop inside.
macro_rules! each {
    ($x:ident in $($number:literal)* => $body:block) => {$({
        let $x: usize = $number;
        #[allow(unused_assignments, reason = "the last column passes nothing on")]
        let () = $body;
    })*};
    ($x:ident => $body:block) => { each!($x in 0 1 2 3 4 5 6 7 8 9 => $body) };
}

#[inline(always)]
fn board(columns: &Columns, lane: usize) -> [u32; WIDTH] {
    let mut board = [0; WIDTH];
    each!(x => { board[x] = columns[x][lane]; });
    board
}

/// The empty cells above a column's highest filled one.
#[inline(always)]
fn sky(column: u32) -> u32 {
    !(column | column.wrapping_neg())
}

#[inline(always)]
pub(super) fn height(column: u32) -> u32 {
    (!sky(column)).count_ones()
}

#[inline(always)]
fn highest(cells: u32) -> u32 {
    cells & cells.wrapping_neg()
}

#[inline(always)]
fn full_rows(board: &[u32; WIDTH]) -> u32 {
    let mut full = !0;
    each!(x => { full &= board[x]; });
    full
}

/// A piece's cells as five bits for each of the five columns around its centre, the lowest on top.
pub(super) fn shape(piece: Piece, facing: Facing) -> u32 {
    Location { piece, facing, x: 2, y: 2 }.cells().iter().map(|(x, y)| 1 << (5 * x + 4 - y)).sum()
}

/// Adds each [`shape`], with its centre's column in the low byte of `places` and its row in the next.
#[inline(always)]
pub(super) fn place(columns: &mut Columns, shapes: &[u32; LANES], places: &[u32; LANES]) {
    for lane in 0..LANES {
        let centre = places[lane] & 255;
        let up = 29u32.wrapping_sub(places[lane] >> 8 & 255);
        each!(x => {
            let within = (x as u32 + 2).wrapping_sub(centre).min(5);
            columns[x][lane] |= (shapes[lane] >> (5 * within) & 31).wrapping_shl(up);
        });
    }
}

/// Removes the full rows, and counts them.
#[inline(always)]
pub(super) fn clear_rows(columns: &mut Columns, lines: &mut [u32; LANES]) {
    let mut full = [0; LANES];
    for lane in 0..LANES {
        full[lane] = full_rows(&board(columns, lane));
        lines[lane] = full[lane].count_ones();
    }
    while full.iter().fold(0, |any, rows| any | rows) != 0 {
        for lane in 0..LANES {
            let row = highest(full[lane]);
            let above = row.saturating_sub(1);
            each!(x => {
                let column = columns[x][lane];
                columns[x][lane] = column.wrapping_sub(row).wrapping_add(column & above);
            });
            full[lane] ^= row;
        }
    }
}

/// The centres in column `x` at which a T can be spun in: pointing down under a roof on either side,
/// and upright by its last kick, pointing right and left.
#[inline(always)]
fn slots_at(board: &[u32; WIDTH], x: usize) -> [u32; 3] {
    let column = |dx: isize| board.get(x.wrapping_add_signed(dx)).copied().unwrap_or(!0);
    let open = |dx: isize| if x.wrapping_add_signed(dx) < WIDTH { sky(column(dx)) } else { 0 };
    let [left, own, right] = [column(-1), column(0), column(1)];
    let cradle = open(0) >> 1 & (left & right) >> 1 & !left & !right;
    let down = cradle & (left << 1 & open(1) | right << 1 & open(-1));
    let shaft = !own & !own << 1 & !own << 2 & own << 3 & !own >> 1;
    let upright = |ahead: u32, behind: u32, dx: isize| {
        shaft
            & !ahead
            & ahead << 1
            & ahead >> 1
            & (behind << 1 | behind >> 1)
            & (open(dx) & open(2 * dx)) << 2
    };
    [down, upright(right, left, 1), upright(left, right, -1)]
}

/// Finds the highest slot of each board. If a T there would clear two rows or more, the board becomes
/// what that leaves: a slot is an asset, and its cells are no holes. Returns whether any did.
#[inline(always)]
pub(super) fn use_slots(columns: &mut Columns, values: &mut Values<'_>) -> bool {
    let mut slots = [[[0; LANES]; WIDTH]; 3];
    let mut row = [0; LANES];
    for lane in 0..LANES {
        let board = board(columns, lane);
        let mut all = 0;
        each!(x => {
            let [down, right, left] = slots_at(&board, x);
            slots[0][x][lane] = down;
            slots[1][x][lane] = right;
            slots[2][x][lane] = left;
            all |= down | right | left;
        });
        row[lane] = highest(all);
    }
    if row.iter().fold(0, |any, row| any | row) == 0 {
        return false;
    }
    let mut found = [[0; LANES]; 3];
    let mut used = 0;
    for lane in 0..LANES {
        let mut filled = board(columns, lane);
        let mut wanted = row[lane];
        let mut rows = 0;
        each!(x => {
            let down = slots[0][x][lane] & wanted;
            let right = slots[1][x][lane] & wanted;
            let left = slots[2][x][lane] & wanted & !right;
            let centre = down | right | left;
            let own = centre | centre << 1 | (right | left) >> 1;
            filled[x] |= own;
            filled[x.saturating_sub(1)] |= down | left;
            filled[(x + 1).min(WIDTH - 1)] |= down | right;
            rows |= own;
            wanted &= !centre;
        });
        let lines = full_rows(&filled).count_ones();
        let mut cells = 0;
        each!(x => {
            cells += (filled[x] & rows).count_ones();
            columns[x][lane] = if lines >= 2 { filled[x] } else { columns[x][lane] };
        });
        found[0][lane] = u32::from(rows != 0 && lines < 2);
        found[1][lane] = if lines >= 2 { lines } else { 0 };
        found[2][lane] = if lines >= 2 { 0 } else { 10 * rows.count_ones() - cells };
        used |= found[1][lane];
    }
    for lane in 0..LANES {
        // A board that kept its slot finds the same one in a second round.
        values.slots[lane] = found[0][lane] as i32 as f32;
        values.slot_lines[lane] += found[1][lane] as i32 as f32;
        values.slot_cells[lane] = found[2][lane] as i32 as f32;
    }
    clear_rows(columns, &mut [0; LANES]);
    used != 0
}

/// The well is the first lowest column. Steps pass over it.
#[inline(always)]
pub(super) fn measure_surface(columns: &Columns, values: &mut Values<'_>) {
    let mut counts = [[0; LANES]; 5];
    for lane in 0..LANES {
        let board = board(columns, lane);
        let mut heights = [0; WIDTH];
        let mut lowest = u32::MAX;
        let mut parity = 0;
        each!(x => {
            heights[x] = height(board[x]);
            lowest = lowest.min(heights[x] << 4 | x as u32);
            parity += if x.is_multiple_of(2) { (heights[x] & 1) as i32 } else { -((heights[x] & 1) as i32) };
        });
        let well = lowest & 15;
        let mut others = !0;
        let mut ground = 0;
        each!(x => {
            others &= if x as u32 == well { sky(board[x]) } else { board[x] };
            ground |= if x as u32 == well { !sky(board[x]) } else { 0 };
        });
        // The run ends at the first row above the well's floor that is not full.
        let mut gaps = !(others | ground);
        each!(power in 0 1 2 3 => { gaps |= gaps >> (1 << power); });
        let mut steps = 0;
        let mut squares = 0;
        let mut before = if well == 0 { heights[1] } else { heights[0] };
        each!(x in 1 2 3 4 5 6 7 8 9 => {
            let own = if x as u32 == well { before } else { heights[x] };
            let step = own.abs_diff(before);
            steps += step;
            squares += step * step;
            before = own;
        });
        counts[0][lane] = (others & !gaps).count_ones();
        counts[1][lane] = well.min(9 - well);
        counts[2][lane] = steps;
        counts[3][lane] = squares;
        counts[4][lane] = parity.unsigned_abs();
    }
    let rows = [
        &mut *values.well_rows,
        values.well_column,
        values.steps,
        values.squared_steps,
        values.parity,
    ];
    store(&counts, rows);
}

#[inline(always)]
pub(super) fn measure_holes(columns: &Columns, values: &mut Values<'_>) {
    let mut counts = [[0; LANES]; 2];
    for lane in 0..LANES {
        let board = board(columns, lane);
        let open = |x: usize| if x < WIDTH { sky(board[x]) } else { 0 };
        let mut holes = [0; WIDTH];
        let mut rows = 0;
        let mut overhangs = 0;
        each!(x => {
            holes[x] = !sky(board[x]) & !board[x];
            rows |= holes[x];
            let beside = open(x.wrapping_sub(1)) & open(x.wrapping_sub(2)) | open(x + 1) & open(x + 2);
            overhangs += (holes[x] & beside).count_ones();
        });
        let row = highest(rows);
        let mut covering = 0;
        each!(x => { covering |= if holes[x] & row != 0 { board[x] } else { 0 }; });
        counts[0][lane] = overhangs;
        counts[1][lane] = (covering & row.saturating_sub(1)).count_ones();
    }
    store(&counts, [&mut *values.overhangs, values.dig]);
}

#[inline(always)]
fn store<const N: usize>(counts: &[[u32; LANES]; N], rows: [&mut [f32; LANES]; N]) {
    for (counts, row) in counts.iter().zip(rows) {
        for lane in 0..LANES {
            row[lane] = counts[lane] as i32 as f32;
        }
    }
}
