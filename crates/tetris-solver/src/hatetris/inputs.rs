//! What the networks see of a well, for 32 wells at once. `docs/wellnet.md` lists it.
//!
//! Only the part of a well that pieces can reach decides how it goes on, and the same shapes recur at
//! every height. So rows are counted from the top of the stack, and end with the lowest open cell.
//!
//! The order and the sizes of the groups give a stored brain its meaning, so they must not change.

use tetris_agents::{Kernel, unstable::WellSettings};
use tetris_hatetris::{Piece, Well};
use tetris_hatetris_moves::{LANES, MoveGenerator, Rows, height_of};
use tetris_lessons::InputTable;
use tetris_rows::keep_loop_scalar;

use super::lanes::{Columns, columns_of, rows_of, sealed_cells};

/// The inputs of the outline and of the moves, and then three for each row.
const MOST_ON: usize = 14 + 3 * Well::HEIGHT;

pub(super) type Table = InputTable<LANES, MOST_ON>;

/// Fills `table` with the rough network's inputs for up to [`LANES`] `wells`.
pub(super) fn rough(table: &mut Table, wells: &[Well], kernel: Kernel) {
    kernel.accelerate(
        #[inline(always)]
        || {
            table.clear();
            let tops = Tops::new(&columns_of(wells));
            tops.add_outline(table);
            tops.add_rows(table, false);
        },
    );
    debug_assert_eq!(table.input_count(), WellSettings::INPUTS[1]);
}

/// Fills `table` with the correction's inputs, for the wells whose `moves` were generated last.
pub(super) fn full(table: &mut Table, moves: &MoveGenerator, kernel: Kernel) {
    kernel.accelerate(
        #[inline(always)]
        || {
            table.clear();
            let tops = Tops::new(moves.columns());
            tops.add_outline(table);
            add_moves(table, moves);
            tops.add_rows(table, true);
        },
    );
    debug_assert_eq!(table.input_count(), WellSettings::INPUTS[0]);
}

/// Wells that are lifted until their top row is bit 0. Full rows come in from below.
struct Tops {
    filled: Columns,
    /// The cells that are filled or sealed.
    solid: Columns,
    /// The rows that have a sealed cell.
    sealed_rows: Rows,
    /// The rest are numbers, and not sets of rows.
    height: Rows,
    /// The rows from the top of the stack down to its lowest open cell.
    depth: Rows,
}

impl Tops {
    #[inline(always)]
    fn new(columns: &Columns) -> Self {
        let sealed = sealed_cells(columns);
        let mut occupied = rows_of(columns);
        let mut tops = Self {
            filled: *columns,
            solid: *columns,
            sealed_rows: rows_of(&sealed),
            height: occupied.map(height_of),
            depth: Rows::NONE,
        };
        for (solid, &sealed) in tops.solid.iter_mut().zip(&sealed) {
            keep_loop_scalar();
            *solid = *solid | sealed;
        }
        // Vectors cannot shift each 16-bit lane by a count of its own, so the lift is made of four steps.
        for step in [8, 4, 2, 1] {
            let lifted = |rows: u16, occupied: u16| {
                let has_room = occupied & ((1 << step) - 1) == 0;
                if has_room { !(!rows >> step) } else { rows }
            };
            for x in 0..Well::WIDTH {
                keep_loop_scalar();
                tops.filled[x] = tops.filled[x].zip(occupied, lifted);
                tops.solid[x] = tops.solid[x].zip(occupied, lifted);
            }
            tops.sealed_rows = tops.sealed_rows.zip(occupied, lifted);
            occupied = occupied.zip(occupied, lifted);
        }
        let mut open = Rows::NONE;
        for &solid in &tops.solid {
            keep_loop_scalar();
            open = open | !solid;
        }
        for step in [1, 2, 4, 8] {
            open = open | open.up(step);
        }
        tops.depth = open.map(|rows| rows.count_ones() as u16);
        tops
    }

    /// The height and the depth, and how far each two neighbouring columns lie below the top.
    #[inline(always)]
    fn add_outline(&self, table: &mut Table) {
        const SIZES: u16 = Well::HEIGHT as u16 + 1;
        const DROPS: u16 = 14;
        table.add(
            SIZES * SIZES,
            self.height.zip(self.depth, |height, depth| height * SIZES + depth).0,
        );
        let drop_of = |column: u16| {
            let above_top = !column & column.wrapping_sub(1);
            (above_top.count_ones() as u16).min(DROPS - 1)
        };
        let mut left = self.solid[0].map(drop_of);
        for column in &self.solid[1..] {
            keep_loop_scalar();
            let right = column.map(drop_of);
            table.add(DROPS * DROPS, left.zip(right, |left, right| left * DROPS + right).0);
            left = right;
        }
    }

    /// The pattern of each row, down to the one below the lowest open cell. `with_windows` adds the left
    /// and the right six columns of each row together with the row above it.
    #[inline(always)]
    fn add_rows(&self, table: &mut Table, with_windows: bool) {
        // The top two rows have patterns of their own, and all the others share theirs.
        let patterns = table.group(3 << (Well::WIDTH + 1));
        let windows =
            with_windows.then(|| [0, Well::WIDTH - 6].map(|left| (left, table.group(1 << 12))));
        let seen = self.depth.zip(self.height, |depth, height| (depth + 1).min(height).max(1));
        let most_seen = seen.0.into_iter().max().unwrap_or(0);
        for y in 0..most_seen {
            let with_cell = |pattern: u16, column: u16| pattern << 1 | (column >> y & 1);
            let mut pattern = Rows::splat(y.min(2)).zip(self.sealed_rows, with_cell);
            for &column in &self.filled {
                keep_loop_scalar();
                pattern = pattern.zip(column, with_cell);
            }
            table.turn_on(patterns, pattern.0);

            let with_two_cells = |pattern: u16, column: u16| {
                let from_above = if y == 0 { column << 1 } else { column >> (y - 1) };
                pattern << 2 | (from_above & 0b11)
            };
            for &(left, group) in windows.iter().flatten() {
                let mut pattern = Rows::NONE;
                for x in 0..6 {
                    keep_loop_scalar();
                    let column = self.solid[left + x];
                    pattern = pattern.zip(column, with_two_cells);
                }
                table.turn_on(group, pattern.0);
            }
        }
        let per_row = if with_windows { 3 } else { 1 };
        table.take_back(seen.map(|seen| per_row * (most_seen - seen)).0);
    }
}

/// Which pieces could clear a row, lower the stack or must raise it, and what the worst piece does.
#[inline(always)]
fn add_moves(table: &mut Table, moves: &MoveGenerator) {
    let height = moves.heights();
    let [mut clearing, mut lowering, mut raising] = [Rows::NONE; 3];
    for piece in Piece::ALL {
        keep_loop_scalar();
        let with_bit = |pieces: u16, bit: u16| pieces << 1 | bit;
        let after = moves.least_heights(piece);
        clearing = clearing.zip(moves.clearing(piece).map(|rows| (rows != 0).into()), with_bit);
        lowering = lowering.zip(after.zip(height, |after, now| (after < now).into()), with_bit);
        raising = raising.zip(after.zip(height, |after, now| (after > now).into()), with_bit);
    }
    for pieces in [clearing, lowering, raising] {
        table.add(1 << Piece::ALL.len(), pieces.0);
    }
    let rise =
        moves.worst_heights().zip(height, |after, now| (after + 2).saturating_sub(now).min(4));
    table.add(5 * 7, rise.zip(moves.worst_places(), |rise, place| rise * 7 + place).0);
}
