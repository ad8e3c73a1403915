//! The cells of the 10x40 board.

use tetris_core::{Board, Piece, Size};

use crate::{Location, location::CELLS, movement::Movement};

/// The bit of a column's lowest row. Each row above it is the next lower bit.
pub(crate) const FLOOR: u64 = 1 << 63;
/// The rows above the board.
pub(crate) const BEYOND: u64 = !0 >> Field::HEIGHT;
/// Where the centre of a piece appears under the usual rules.
pub(crate) const SPAWN_X: i8 = 4;
pub(crate) const SPAWN_Y: i8 = 19;

/// Ten columns of bits, laid out as a [`Board`]'s. It keeps nothing else, since a search copies
/// one for each move.
///
/// ```
/// use tetris_core::{Board, Size};
/// use tetris_guideline::{Facing, Field, Location, Piece};
///
/// let mut field = Field::from_board(&Board::parse(Size::default(), "######....")?).unwrap();
/// assert_eq!(field.lock(Location { piece: Piece::I, facing: Facing::North, x: 7, y: 0 }), 1);
/// assert_eq!(field, Field::EMPTY);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Field(pub(crate) [u64; Field::WIDTH]);

impl Field {
    /// Columns.
    pub const WIDTH: usize = 10;
    /// Rows.
    pub const HEIGHT: usize = 40;
    /// The rows that a player sees. A piece that locks wholly above them loses.
    pub const VISIBLE: usize = 20;
    /// No cell is filled.
    pub const EMPTY: Self = Self([0; _]);

    /// `None` unless `board` is ten wide and has no cell above the fortieth row.
    pub fn from_board(board: &Board) -> Option<Self> {
        let fits = board.width() == Self::WIDTH && board.max_height() <= Self::HEIGHT;
        fits.then(|| Self(std::array::from_fn(|x| board.column(x))))
    }

    /// The cells of its lowest `rows` rows, on a board that high; `None` if no board is.
    pub fn to_board(&self, rows: usize) -> Option<Board> {
        let mut board = Board::new(Size::new(Self::WIDTH, rows).ok()?);
        for (x, &column) in self.0.iter().enumerate() {
            let lowest_rows = !(!0 >> rows);
            let mut cells = column & lowest_rows;
            while cells != 0 {
                let highest_y = 63 - cells.trailing_zeros() as usize;
                board.fill(x, highest_y).ok()?;
                cells &= cells - 1;
            }
        }
        Some(board)
    }

    /// The field with the cells for which `is_filled(x, y)` holds.
    pub fn from_fn(is_filled: impl Fn(usize, usize) -> bool) -> Self {
        let column = |x| (0..Self::HEIGHT).filter(|&y| is_filled(x, y)).map(|y| FLOOR >> y).sum();
        Self(std::array::from_fn(column))
    }

    /// Each column's cells, with the floor at the top bit.
    #[inline]
    pub const fn columns(&self) -> &[u64; Self::WIDTH] {
        &self.0
    }

    /// Whether a cell is filled. All outside the board are.
    #[inline]
    pub fn is_filled(&self, x: i8, y: i8) -> bool {
        let is_inside = (0..Self::HEIGHT as i8).contains(&y);
        self.0.get(x as usize).is_none_or(|column| !is_inside || column & FLOOR >> y != 0)
    }

    /// One above the highest filled cell.
    #[inline]
    pub fn max_height(&self) -> usize {
        64 - self.0.iter().fold(0, |all, column| all | column).trailing_zeros() as usize
    }

    /// Whether a piece lies on empty cells.
    pub fn fits(&self, location: Location) -> bool {
        location.cells().into_iter().all(|(x, y)| !self.is_filled(x, y))
    }

    /// Where `piece` appears under the usual rules; `None` if it is blocked out.
    pub fn spawn(&self, piece: Piece) -> Option<Location> {
        Movement::USUAL.spawn(self, piece)
    }

    /// Where a piece comes to rest straight below `location`.
    pub fn dropped(&self, mut location: Location) -> Location {
        while self.fits(location.moved(0, -1)) {
            location.y -= 1;
        }
        location
    }

    /// Fills a piece's cells and clears full rows. Returns how many those were.
    ///
    /// # Panics
    /// May panic unless the piece [fits](Field::fits).
    #[inline(always)]
    pub fn lock(&mut self, location: Location) -> usize {
        self.fill(location);
        self.clear_rows()
    }

    /// How many of the lowest `rows` rows a piece would complete.
    ///
    /// # Panics
    /// As [`Field::lock`].
    pub fn completed_below(&self, location: Location, rows: usize) -> usize {
        let mut filled = *self;
        filled.fill(location);
        let full = filled.0.iter().fold(!0, |full, column| full & column);
        let lowest_rows = !(!0 >> rows.min(Self::HEIGHT));
        (full & lowest_rows).count_ones() as usize
    }

    #[inline(always)]
    pub(crate) fn fill(&mut self, location: Location) {
        for (dx, dy) in CELLS[location.piece.index()][location.facing as usize] {
            self.0[(location.x + dx) as usize] |= FLOOR >> (location.y + dy);
        }
    }

    #[inline(always)]
    pub(crate) fn clear_rows(&mut self) -> usize {
        let mut full = self.0.iter().fold(!0, |full, column| full & column);
        let mut lines = 0;
        // From the top down, so that the rows still to go keep their places.
        while full != 0 {
            let highest_row = full & full.wrapping_neg();
            for column in &mut self.0 {
                // Adding the cells above the row to themselves moves them down by one.
                let cells_above = *column & (highest_row - 1);
                *column = *column - highest_row + cells_above;
            }
            full ^= highest_row;
            lines += 1;
        }
        lines
    }

    /// Pushes a row in from below that is full but for column `hole`. False if that pushed a cell
    /// off the top, which is then gone.
    pub fn raise(&mut self, hole: usize) -> bool {
        let had_room = self.max_height() < Self::HEIGHT;
        for (x, column) in self.0.iter_mut().enumerate() {
            let raised = (*column >> 1) & !BEYOND;
            *column = if x == hole { raised } else { raised | FLOOR };
        }
        had_room
    }
}
