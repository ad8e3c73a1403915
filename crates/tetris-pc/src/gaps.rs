//! The cells that are still to be filled, in one word.

use tetris_guideline::Field;

use crate::{Goal, PcError};

/// Each column has six bits, with the floor at the lowest. Cell `(x, y)` is bit `6 * x + y`.
pub(crate) const COLUMN_BITS: u32 = Goal::MOST_LINES as u32;
pub(crate) const COLUMN: u64 = (1 << COLUMN_BITS) - 1;
/// The lowest cell of each of the ten columns.
pub(crate) const BOTTOM_ROW: u64 = ((1 << (COLUMN_BITS * Field::WIDTH as u32)) - 1) / COLUMN;

/// The lowest `rows` rows.
pub(crate) const fn rows_below(rows: u32) -> u64 {
    BOTTOM_ROW * ((1 << rows) - 1)
}

/// The empty cells of the lines that are still to be cleared. A row that fills up is removed at once,
/// so each remaining row has a gap, and the gaps alone describe a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gaps(pub(crate) u64);

impl Gaps {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn of(field: &Field, lines: usize) -> Result<Self, PcError> {
        if !(1..=Goal::MOST_LINES).contains(&lines) {
            return Err(PcError::Lines(lines));
        }
        if field.max_height() > lines {
            return Err(PcError::TooHigh { height: field.max_height(), lines });
        }
        let mut cells = 0u64;
        for x in 0..Field::WIDTH as u32 {
            for y in (0..lines as u32).filter(|&y| !field.is_filled(x as i8, y as i8)) {
                cells |= 1 << (COLUMN_BITS * x + y);
            }
        }
        match cells.count_ones() {
            count if count % 4 == 0 => Ok(Self(cells).without_full_rows(lines as u32)),
            count => Err(PcError::Uneven { lines, cells: count }),
        }
    }

    pub(crate) fn to_field(self) -> Field {
        let lines = self.lines();
        Field::from_fn(|x, y| y < lines && self.0 >> (COLUMN_BITS as usize * x + y) & 1 == 0)
    }

    /// How many pieces it takes to fill them.
    pub(crate) fn pieces(self) -> usize {
        self.0.count_ones() as usize / 4
    }

    /// A bit for each row that has a gap.
    fn rows(self) -> u64 {
        let mut folded = self.0 | self.0 >> (5 * COLUMN_BITS);
        folded |= (folded >> (2 * COLUMN_BITS)) | (folded >> (3 * COLUMN_BITS));
        (folded | folded >> COLUMN_BITS) & COLUMN
    }

    pub(crate) fn lines(self) -> usize {
        self.rows().count_ones() as usize
    }

    /// What is left once `cells` are filled, and full rows have gone.
    pub(crate) fn after(self, cells: u64) -> Self {
        Self(self.0 & !cells).without_full_rows(self.lines() as u32)
    }

    fn without_full_rows(mut self, lines: u32) -> Self {
        let mut full = !self.rows() & ((1 << lines) - 1);
        // From the top down, so that the rows still to go keep their places.
        while let Some(row) = full.checked_ilog2() {
            let below = rows_below(row);
            self.0 = self.0 & below | (self.0 & !below) >> 1;
            full ^= 1 << row;
        }
        self
    }

    /// The gaps that have no filled cell above them.
    fn open(self) -> u64 {
        let mut covered = !self.0 & rows_below(self.lines() as u32);
        for rows in [1, 2, 4] {
            covered |= covered >> rows & rows_below(COLUMN_BITS - rows);
        }
        self.0 & !covered
    }

    /// Whether a piece can fall straight into `cells`.
    pub(crate) fn are_open(self, cells: u64) -> bool {
        cells & !self.open() == 0
    }

    /// Whether a wall splits them into parts of which one is no multiple of four cells. Two columns
    /// make a wall if no row has a gap in both, and no clear can ever change that.
    pub(crate) fn has_uneven_part(self) -> bool {
        let joined = self.0 & self.0 >> COLUMN_BITS;
        (1..Field::WIDTH as u32).any(|x| {
            let is_wall = joined >> (COLUMN_BITS * (x - 1)) & COLUMN == 0;
            is_wall && !(self.0 >> (COLUMN_BITS * x)).count_ones().is_multiple_of(4)
        })
    }

    /// Lower for a board that is more likely to be finished. It only decides the order of a search.
    pub(crate) fn awkwardness(self) -> u32 {
        let covered = (self.0 & !self.open()).count_ones();
        let inner_columns = (1 << (9 * COLUMN_BITS)) - 1;
        let edges = ((self.0 ^ self.0 >> COLUMN_BITS) & inner_columns).count_ones();
        // Gaps that are gathered in few columns, away from the walls, can be filled in the most ways.
        let columns = (0..COLUMN_BITS).fold(0, |any, row| any | self.0 >> row) & BOTTOM_ROW;
        let at_walls = self.0 & (COLUMN | COLUMN << (9 * COLUMN_BITS));
        4 * covered + edges + 4 * columns.count_ones() + at_walls.count_ones()
    }
}
