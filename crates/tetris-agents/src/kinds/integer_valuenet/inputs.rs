//! What an integer value network sees of a board. `docs/networks.md` lists the inputs.
//!
//! A game is lost by holes that are not dug out in time. So most inputs say where something lies in
//! relation to the highest hole, which is the next to be opened.

use std::ops::Range;

use tetris_core::Size;
use tetris_nn::Change;
use tetris_rows::keep_loop_scalar;

use super::boards::{Boards, LANES, ROWS, Words, height_of, highest_of};

const WIDEST: usize = Size::MAX.width();

/// A column's top lies from 4 rows under the highest hole's top to 7 over it, or is taken to.
const RISES: Range<i16> = -4..8;
const RISE_KINDS: u16 = (RISES.end - RISES.start) as u16;
/// A column has no hole, has 1 to 6 cells on its highest, or has one of the board's highest holes.
const DEEPEST_COVER: u16 = 6;
const COLUMN_KINDS: u16 = RISE_KINDS * (DEEPEST_COVER + 2);

/// A step to the next column is one of -3 to 3, and a window has three of them.
const STEP_KINDS: u16 = 7;
const WINDOW_KINDS: u16 = STEP_KINDS.pow(3);
/// Higher than any column.
const WALL: u16 = 100;

const HOLE_COUNTS: u16 = 32;
/// Which of the stack's top eight rows have a hole.
const HOLE_ROW_PATTERNS: u16 = 256;

/// A row is free, lies on a hole, has a hole, or has the highest hole.
const ROW_ROLES: u16 = 4;
/// A wider row is cut in two, or it would have too many patterns.
const WIDEST_PATTERN: usize = 10;

/// The most inputs that are on: for the columns, the windows, the whole board and the rows.
pub(super) const MOST_ON: usize = WIDEST + (WIDEST - 1) + 5 + 2 * ROWS;

/// How many inputs a network has for boards of `size`.
pub(super) fn count_for(size: Size) -> usize {
    Inputs::new().work_out(&Boards::EMPTY, size)
}

/// The inputs that are on, for each of some [`Boards`].
#[repr(align(64))]
pub(super) struct Inputs {
    /// Each entry has an input for every board. The last are those of the rows, from the lowest up, of
    /// which each board uses only those that its stack reaches.
    table: [[u16; LANES]; MOST_ON],
    /// How many entries each board uses.
    lengths: Words,
}

/// Fills the table, and gives each one-hot the next inputs that are free.
struct Writer<'a> {
    table: &'a mut [[u16; LANES]; MOST_ON],
    entries: usize,
    next_input: u16,
}

impl Writer<'_> {
    /// Turns on the one of the next inputs that `kind` names.
    #[inline(always)]
    fn turn_on(&mut self, kind: Words) {
        let first = self.next_input;
        self.table[self.entries] = kind.map(|kind| first + kind).0;
        self.entries += 1;
    }

    #[inline(always)]
    fn one_hot(&mut self, kind: Words, kinds: u16) {
        self.turn_on(kind);
        self.next_input += kinds;
    }
}

/// Where the boards' cells and holes lie. The sets of rows are over all columns.
struct Survey {
    /// Column `x` is at `x + 1`, between two walls.
    heights: [Words; WIDEST + 2],
    holes: [Words; WIDEST],
    /// The cells on each column's highest hole.
    covers: [Words; WIDEST],
    filled_rows: Words,
    hole_rows: Words,
    cover_rows: Words,
    hole_count: Words,
}

impl Survey {
    #[inline(always)]
    fn of(columns: &[Words]) -> Self {
        let none = Words::NONE;
        let mut survey = Self {
            heights: [Words::splat(WALL); _],
            holes: [none; _],
            covers: [none; _],
            filled_rows: none,
            hole_rows: none,
            cover_rows: none,
            hole_count: none,
        };
        for (x, &column) in columns.iter().enumerate().take(WIDEST) {
            keep_loop_scalar();
            let holes = column.map(|column| column.wrapping_neg() & !column);
            let cover = column & holes.map(|holes| highest_of(holes).saturating_sub(1));
            survey.heights[x + 1] = column.map(height_of);
            survey.holes[x] = holes;
            survey.covers[x] = cover;
            survey.filled_rows = survey.filled_rows | column;
            survey.hole_rows = survey.hole_rows | holes;
            survey.cover_rows = survey.cover_rows | cover;
            survey.hole_count =
                survey.hole_count.zip(holes, |count, holes| count + count_of(holes));
        }
        survey
    }

    #[inline(always)]
    fn write_columns(&self, width: usize, writer: &mut Writer<'_>) {
        let highest_row = self.hole_rows.map(highest_of);
        let level = self.hole_rows.map(height_of);
        for x in 0..width {
            keep_loop_scalar();
            let rise = self.heights[x + 1].zip(level, |height, level| {
                let rise = (height as i16 - level as i16).clamp(RISES.start, RISES.end - 1);
                (rise - RISES.start) as u16
            });
            let cover = self.covers[x].zip(self.holes[x] & highest_row, |cover, highest| {
                if highest != 0 { DEEPEST_COVER + 1 } else { count_of(cover).min(DEEPEST_COVER) }
            });
            writer.one_hot(cover.zip(rise, |cover, rise| RISE_KINDS * cover + rise), COLUMN_KINDS);
        }
    }

    /// Window `x` has the steps across columns `x - 1` to `x + 2`, of which the outer two may be walls.
    #[inline(always)]
    fn write_windows(&self, width: usize, writer: &mut Writer<'_>) {
        let mut steps = [Words::NONE; 3];
        for place in 0..width + 1 {
            keep_loop_scalar();
            let step = self.heights[place].zip(self.heights[place + 1], |left, right| {
                ((right as i16 - left as i16).clamp(-3, 3) + 3) as u16
            });
            steps = [steps[1], steps[2], step];
            if place >= 2 {
                let appended = |kind, step| STEP_KINDS * kind + step;
                writer.one_hot(
                    steps[0].zip(steps[1], appended).zip(steps[2], appended),
                    WINDOW_KINDS,
                );
            }
        }
    }

    #[inline(always)]
    fn write_whole_board(&self, unseen: Words, size: Size, writer: &mut Writer<'_>) {
        let rows = size.height() as u16;
        for (count, unseen) in [
            (self.filled_rows.map(height_of), unseen),
            (self.hole_rows.map(height_of), unseen),
            (self.hole_rows.map(count_of), Words::NONE),
        ] {
            keep_loop_scalar();
            writer.one_hot(count.zip(unseen, |count, unseen| (count + unseen).min(rows)), rows + 1);
        }
        writer.one_hot(self.hole_count.map(|count| count.min(HOLE_COUNTS - 1)), HOLE_COUNTS);
        // Moving both sets down, in ever smaller steps, brings the stack's top row to the lowest bit.
        let mut filled = self.filled_rows;
        let mut pattern = self.hole_rows;
        for shift in [8, 4, 2, 1] {
            let shifted = |rows: u16, filled: u16| {
                if filled & ((1 << shift) - 1) == 0 { rows >> shift } else { rows }
            };
            pattern = pattern.zip(filled, shifted);
            filled = filled.zip(filled, shifted);
        }
        writer.one_hot(pattern & Words::splat(HOLE_ROW_PATTERNS - 1), HOLE_ROW_PATTERNS);
    }

    /// All rows share their inputs. Returns how many entries each row has.
    #[inline(always)]
    fn write_rows(&self, columns: &[Words], writer: &mut Writer<'_>) -> u16 {
        let parts = columns.len().div_ceil(WIDEST_PATTERN);
        let part_width = columns.len().div_ceil(parts);
        let part_kinds = ROW_ROLES << part_width;
        let highest_row = self.hole_rows.map(highest_of);
        // The two binary digits of each row's role.
        let twos = self.hole_rows;
        let ones = (self.cover_rows & !self.hole_rows) | highest_row;
        let reached = self.filled_rows.0.into_iter().fold(0, |all, rows| all | rows);
        for y in 0..height_of(reached) {
            let row = Words::splat(1 << (ROWS as u16 - 1 - y));
            let appended = |kind: Words, rows: Words| {
                kind.zip(rows & row, |kind, cell| 2 * kind + u16::from(cell != 0))
            };
            let role = appended(appended(Words::NONE, twos), ones);
            for (part, columns) in columns.chunks(part_width).enumerate() {
                let mut kind = role;
                for &column in columns {
                    keep_loop_scalar();
                    kind = appended(kind, column);
                }
                writer.turn_on(kind.map(|kind| part as u16 * part_kinds + kind));
            }
        }
        writer.next_input += parts as u16 * part_kinds;
        parts as u16
    }
}

#[inline(always)]
fn count_of(rows: u16) -> u16 {
    rows.count_ones() as u16
}

impl Inputs {
    pub(super) const fn new() -> Self {
        Self { table: [[0; _]; _], lengths: Words::NONE }
    }

    /// Finds the inputs of `boards`, which have no full row. Returns how many the network has in all.
    #[inline(always)]
    pub(super) fn work_out(&mut self, boards: &Boards, size: Size) -> usize {
        let width = size.width().min(WIDEST);
        let columns = &boards.columns[..width];
        let survey = Survey::of(columns);
        let mut writer = Writer { table: &mut self.table, entries: 0, next_input: 0 };
        survey.write_columns(width, &mut writer);
        survey.write_windows(width, &mut writer);
        survey.write_whole_board(boards.unseen, size, &mut writer);
        let before_rows = writer.entries as u16;
        let per_row = survey.write_rows(columns, &mut writer);
        self.lengths = survey.filled_rows.map(|rows| before_rows + per_row * height_of(rows));
        writer.next_input.into()
    }

    /// Turns on the inputs of the board in `lane`.
    #[inline(always)]
    pub(super) fn change(&self, lane: usize) -> Change<'_> {
        let used = &self.table[..self.lengths.0[lane].into()];
        Change::on(&used.as_flattened()[lane..]).every(LANES)
    }

    /// The inputs that are on for the board in `lane`.
    pub(super) fn on(&self, lane: usize) -> impl Iterator<Item = u16> {
        self.table[..self.lengths.0[lane].into()].iter().map(move |entry| entry[lane])
    }
}
