//! Inputs that describe boards of ten columns, for any game that is played on such.
//!
//! A column is a word with the floor at its top bit. The order and the sizes of the groups give stored
//! brains their meaning, so they must not change.

#![expect(clippy::needless_range_loop, reason = "a lane is an index of many arrays")]

use tetris_rows::keep_loop_scalar;

use crate::InputTable;

/// The boards that are worked on together. Each has a lane: its index in every array.
pub const LANES: usize = 64;
const WIDTH: usize = 10;
/// So many full rows are put under each board, so that patterns can reach below its floor.
const PADDING: u32 = 4;
/// A higher column counts as this high, which leaves room in a word for the padding.
const HIGHEST: u32 = 27;

/// A number, or a set of rows, for each board.
pub type Counts = [u32; LANES];
/// The same for each column.
pub type Columns = [Counts; WIDTH];

/// `of` each lane. If that has no branch, the loop becomes vector instructions.
#[inline(always)]
pub fn each<T: Copy + Default>(of: impl Fn(usize) -> T) -> [T; LANES] {
    let mut all = [T::default(); LANES];
    for lane in 0..LANES {
        all[lane] = of(lane);
    }
    all
}

/// One above a column's highest filled cell.
#[inline(always)]
pub fn height(column: u32) -> u32 {
    below_top(column).count_ones()
}

/// A column's highest filled cell, and all the cells below that.
#[inline(always)]
pub fn below_top(column: u32) -> u32 {
    column | column.wrapping_neg()
}

/// The height of each column.
#[inline(always)]
pub fn heights(columns: &Columns) -> Columns {
    let mut heights = [[0; LANES]; WIDTH];
    for x in 0..WIDTH {
        keep_loop_scalar();
        heights[x] = each(|lane| height(columns[x][lane]).min(HIGHEST));
    }
    heights
}

/// The least of each board's `heights`.
#[inline(always)]
pub fn lowest(heights: &Columns) -> Counts {
    let mut lowest = heights[0];
    for own in heights {
        keep_loop_scalar();
        lowest = each(|lane| lowest[lane].min(own[lane]));
    }
    lowest
}

impl<const MOST_ON: usize> InputTable<LANES, MOST_ON> {
    /// Turns on the input for a count in each lane. Counts of `size` or more share the last one.
    #[inline(always)]
    pub fn add_count(&mut self, size: u32, count: impl Fn(usize) -> u32) {
        self.add(size as u16, each(|lane| count(lane).min(size - 1) as u16));
    }

    /// As [`InputTable::add_count`], with an input for each combination of two counts.
    #[inline(always)]
    pub fn add_pair(&mut self, sizes: [u32; 2], counts: impl Fn(usize) -> [u32; 2]) {
        self.add_count(sizes[0] * sizes[1], |lane| {
            let [first, second] = counts(lane);
            first.min(sizes[0] - 1) * sizes[1] + second.min(sizes[1] - 1)
        });
    }

    /// Turns on one input, for the rows with holes together with the cells that lie directly on a hole.
    /// Returns those rows.
    #[inline(always)]
    pub fn add_holes(&mut self, columns: &Columns) -> Counts {
        let mut rows = [0; LANES];
        let mut roofs = [0; LANES];
        for column in columns {
            keep_loop_scalar();
            rows = each(|lane| rows[lane] | (below_top(column[lane]) & !column[lane]));
            roofs = each(|lane| roofs[lane] + (column[lane] << 1 & !column[lane]).count_ones());
        }
        self.add_pair([16, 10], |lane| [rows[lane].count_ones(), roofs[lane]]);
        rows
    }

    /// Turns on 33 inputs for the shape of the surface. It uses `columns` up.
    #[inline(always)]
    pub fn add_surface(&mut self, columns: &mut Columns, heights: &Columns) {
        self.add_steps(heights);
        for column in &mut *columns {
            keep_loop_scalar();
            *column = each(|lane| !(!column[lane] >> PADDING));
        }
        self.add_windows(columns, heights);
        self.add_rows(columns, heights);
    }

    /// The three steps between each four neighbouring columns, from three down to three up.
    #[inline(always)]
    fn add_steps(&mut self, heights: &Columns) {
        for x in 0..WIDTH - 3 {
            keep_loop_scalar();
            self.add_count(7 * 7 * 7, |lane| {
                let step =
                    |x: usize| (heights[x + 1][lane] + 3).saturating_sub(heights[x][lane]).min(6);
                (step(x) * 7 + step(x + 1)) * 7 + step(x + 2)
            });
        }
    }

    /// The cells around the top of each column, which show overhangs. All columns share these inputs.
    #[inline(always)]
    fn add_windows(&mut self, padded: &Columns, heights: &Columns) {
        const WALL: Counts = [!0; LANES];
        let windows = self.group(1 << 11);
        for x in 0..WIDTH {
            keep_loop_scalar();
            let left = padded.get(x.wrapping_sub(1)).unwrap_or(&WALL);
            let right = padded.get(x + 1).unwrap_or(&WALL);
            let window = |lane: usize| {
                let top = heights[x][lane];
                // Beside it, the three rows that end at its top and the row over them.
                let beside = |column: &Counts| column[lane].wrapping_shl(top + 1) >> 28;
                let under_top = padded[x][lane].wrapping_shl(top) >> 29;
                (beside(left) << 7 | beside(right) << 3 | under_top) as u16
            };
            self.turn_on(windows, each(window));
        }
    }

    /// Each column's height over the lowest, and the whole rows from two below that level to three above it.
    #[inline(always)]
    fn add_rows(&mut self, padded: &mut Columns, heights: &Columns) {
        let lowest = lowest(heights);
        for x in 0..WIDTH {
            keep_loop_scalar();
            self.add_count(14, |lane| heights[x][lane] - lowest[lane]);
            padded[x] = each(|lane| padded[x][lane].wrapping_shl(lowest[lane]));
        }
        for row in PADDING - 2..PADDING + 4 {
            let mut cells = [0; LANES];
            for column in &*padded {
                keep_loop_scalar();
                cells = each(|lane| cells[lane] << 1 | (column[lane] << row) >> 31);
            }
            self.add_count(1 << WIDTH, |lane| cells[lane]);
        }
    }
}
