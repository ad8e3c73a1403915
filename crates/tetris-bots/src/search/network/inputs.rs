//! What the network sees of a position, for 64 positions at once. `docs/champion.md` lists it.
//!
//! The order and the sizes of the groups give a stored brain its meaning, so they must not change.

use tetris_agents::Kernel;
use tetris_guideline::{Field, Piece};
use tetris_lessons::{
    InputTable,
    boards::{Counts, below_top, each, heights},
};
use tetris_rows::keep_loop_scalar;

use crate::search::{
    features::{self, Columns, FEATURES, LANES, Values, height, middle_height},
    layer::Node,
    queue::Foresight,
    state::PackedState,
};

/// The inputs that are on in every position.
const ON: usize = 56;

pub(in crate::search) type Table = InputTable<LANES, ON>;

#[repr(C, align(64))]
pub(in crate::search) struct Inputs {
    table: Table,
    kernel: Kernel,
}

/// A feature's value as the count that it is.
#[inline(always)]
fn count(value: f32) -> u32 {
    /// Adding this leaves a number's nearest whole in its lowest bits. Unlike a cast, that vectorises.
    const ROUNDER: f32 = 8_388_608.0;
    (value + ROUNDER).to_bits() & 0xffff
}

impl Inputs {
    pub(super) fn new(kernel: Kernel) -> Self {
        Self { table: Table::new(), kernel }
    }

    /// The inputs of the positions that have these boards and these states. On the way, it does to `columns`
    /// and `values` what [`features::measure_after_slots`] does.
    #[inline(never)]
    pub(super) fn of_boards(
        &mut self,
        columns: &mut Columns,
        states: &[PackedState; LANES],
        values: &mut Values<'_>,
        foresight: &Foresight,
    ) -> &Table {
        let Self { table, kernel } = self;
        kernel.accelerate(
            #[inline(always)]
            || {
                table.clear();
                add_danger(table, columns, states);
                // All else is of the board as its T-spins would leave it, as a planner's features are.
                features::measure_after_slots(columns, values);
                let heights = heights(columns);
                let rows_with_holes = table.add_holes(columns);
                table.add_pair([10, 4], |lane| {
                    [values.dig[lane], values.overhangs[lane]].map(count)
                });
                add_shafts(table, columns, rows_with_holes, values);
                add_prospects(table, states, values, foresight);
                add_wells(table, &heights, states);
                table.add_surface(&mut { *columns }, &heights);
            },
        );
        debug_assert_eq!(table.input_count(), tetris_agents::unstable::DuelSettings::INPUTS);
        table
    }

    /// The inputs of up to [`LANES`] `nodes`.
    pub(in crate::search) fn of_nodes(&mut self, nodes: &[Node], foresight: &Foresight) -> &Table {
        let mut columns = [[0; LANES]; _];
        let mut states = [PackedState::default(); LANES];
        for (lane, node) in (0..LANES).zip(nodes) {
            features::put_field(&mut columns, lane, &node.field);
            states[lane] = node.state.packed();
        }
        let mut values = [[0.0; LANES]; FEATURES.len()];
        self.of_boards(&mut columns, &states, &mut Values::new(&mut values), foresight)
    }
}

/// How high the stack is, what it is made of, and the garbage that threatens it.
#[inline(always)]
fn add_danger(table: &mut Table, columns: &Columns, states: &[PackedState; LANES]) {
    let mut occupied = [0; LANES];
    let mut cells = [0; LANES];
    for column in columns {
        keep_loop_scalar();
        occupied = each(|lane| occupied[lane] | column[lane]);
        cells = each(|lane| cells[lane] + column[lane].count_ones());
    }
    let top = each(|lane| height(occupied[lane]));
    let garbage = each(|lane| states[lane].pending() + states[lane].risen());
    table.add_count(28, |lane| top[lane] + garbage[lane]);
    table.add_count(28, |lane| middle_height(|x| columns[x][lane]) + garbage[lane]);
    table.add_count(28, |lane| (cells[lane] + 9 * garbage[lane]) / 8);
    // These two tell whether a perfect clear is near.
    table.add_pair([8, 32], |lane| [top[lane] + 8 * garbage[lane], cells[lane] / 2]);
    table.add_count(16, |lane| states[lane].pending());
    table.add_count(16, |lane| states[lane].risen());
}

/// The attacks that are ready, and how soon their pieces come.
#[inline(always)]
fn add_prospects(
    table: &mut Table,
    states: &[PackedState; LANES],
    values: &Values<'_>,
    foresight: &Foresight,
) {
    let [next, after_next] = foresight.next.map(|piece| piece.map_or(7, Piece::index) as u32);
    let wait = |lane: usize, piece, pieces_before: f32| {
        if states[lane].has_in_reserve(piece) { 0 } else { 1 + count(pieces_before) }
    };
    table.add_pair([7, 8], |lane| [states[lane].reserve_index(), next]);
    table.add_count(8, |_| after_next);
    table.add_pair([12, 2], |lane| [states[lane].combo(), states[lane].chain()]);
    table.add_count(32, |lane| states[lane].chain());
    table.add_pair([12, 7], |lane| {
        [wait(lane, Piece::T, foresight.t_wait), count(values.slot_lines[lane])]
    });
    table.add_count(16, |lane| count(values.slots[lane] + values.slot_cells[lane]));
    table.add_pair([12, 5], |lane| {
        [wait(lane, Piece::I, foresight.i_wait), count(values.well_rows[lane])]
    });
    table
        .add_pair([13, 5], |lane| [count(values.well_rows[lane]), count(values.well_column[lane])]);
}

/// Where the highest holes are, and the next ones below their shaft. Digging must open these in turn.
#[inline(always)]
fn add_shafts(table: &mut Table, columns: &Columns, rows_with_holes: Counts, values: &Values<'_>) {
    let holes_of = |column: u32| below_top(column) & !column;
    let mut rows_left = rows_with_holes;
    for is_highest in [true, false] {
        keep_loop_scalar();
        let top_row = each(|lane| rows_left[lane] & rows_left[lane].wrapping_neg());
        let mut pattern = [0; LANES];
        let mut shaft_rows = [0; LANES];
        for column in columns {
            keep_loop_scalar();
            let holes = each(|lane| holes_of(column[lane]));
            pattern = each(|lane| pattern[lane] << 1 | u32::from(holes[lane] & top_row[lane] != 0));
            // The carry of the sum runs down the unbroken holes below the top row, and so marks them.
            let shaft = |lane: usize| holes[lane] & !holes[lane].wrapping_add(top_row[lane]);
            shaft_rows = each(|lane| shaft_rows[lane] | shaft(lane));
        }
        table.add_count(1 << Field::WIDTH, |lane| pattern[lane]);
        if is_highest {
            table
                .add_pair([10, 6], |lane| [count(values.dig[lane]), shaft_rows[lane].count_ones()]);
        }
        rows_left = each(|lane| rows_left[lane] & !shaft_rows[lane]);
    }
}

/// How deep a well of one to four columns is. A wide one holds a combo about as long as it is deep.
#[inline(always)]
fn add_wells(table: &mut Table, heights: &Columns, states: &[PackedState; LANES]) {
    // An insertion sort leaves the five least heights here, in order.
    let mut least = [[u32::MAX; LANES]; 5];
    for own in heights {
        keep_loop_scalar();
        let mut passed_on = *own;
        for place in &mut least {
            keep_loop_scalar();
            let higher = each(|lane| place[lane].max(passed_on[lane]));
            *place = each(|lane| place[lane].min(passed_on[lane]));
            passed_on = higher;
        }
    }
    let depth = |width: usize, lane: usize| least[width][lane] - least[0][lane];
    table.add_pair([12, 8], |lane| [depth(1, lane), depth(2, lane) - depth(1, lane)]);
    for width in 2..=4 {
        keep_loop_scalar();
        table.add_pair([20, 14], |lane| [depth(width, lane), states[lane].combo()]);
    }
}
