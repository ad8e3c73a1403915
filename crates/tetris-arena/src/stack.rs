//! A board that remembers which piece each cell came from.

use tetris_core::{Board, Cell, Piece, Size};

/// Rows of the tallest board, and of the space above it.
const ROWS: usize = Size::MAX.height() + 8;

/// The `(x, y)` cells of a piece.
pub type Cells = [(usize, usize); 4];

/// The cells that have landed, for drawing in colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stack {
    size: Size,
    rows: [[Cell; Size::MAX.width()]; ROWS],
}

impl Stack {
    /// `board`, with all its blocks [plain](Cell::Plain).
    pub fn new(board: &Board) -> Self {
        let cell = |x, y| if board.is_filled(x, y) { Cell::Plain } else { Cell::Empty };
        Self::from_fn(board.rules().size(), cell)
    }

    pub(crate) fn from_fn(size: Size, cell: impl Fn(usize, usize) -> Cell) -> Self {
        Self { size, rows: std::array::from_fn(|y| std::array::from_fn(|x| cell(x, y))) }
    }

    /// The same cells, of which those of `size` are shown.
    pub(crate) fn shown_as(self, size: Size) -> Self {
        Self { size, ..self }
    }

    /// The part of it that is shown. Cells may lie above that.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// One above its highest block.
    pub fn max_height(&self) -> usize {
        self.rows.iter().rposition(|row| *row != [Cell::Empty; _]).map_or(0, |y| y + 1)
    }

    /// What lies at `(x, y)`. Cells outside the board are empty.
    pub fn cell(&self, x: usize, y: usize) -> Cell {
        self.rows.get(y).and_then(|row| row.get(x)).copied().unwrap_or(Cell::Empty)
    }

    /// Adds a piece, and clears nothing.
    pub(crate) fn fill(&mut self, piece: Piece, cells: Cells) {
        for (x, y) in cells.into_iter().filter(|&(x, y)| x < self.size.width() && y < ROWS) {
            self.rows[y][x] = Cell::Of(piece);
        }
    }

    /// Adds a piece, and clears full rows.
    pub fn add(&mut self, piece: Piece, cells: Cells) {
        self.fill(piece, cells);
        // Only a row with a new cell can have filled up. Clearing from the top moves none that is
        // still to be looked at.
        let mut rows = cells.map(|(_, y)| y.min(ROWS - 1));
        rows.sort_unstable();
        let [lowest, .., highest] = rows;
        for y in (lowest..=highest).rev() {
            if !self.rows[y][..self.size.width()].contains(&Cell::Empty) {
                self.rows.copy_within(y + 1.., y);
                self.rows[ROWS - 1] = [Cell::Empty; _];
            }
        }
    }

    /// Pushes a row of garbage in from below.
    pub(crate) fn raise(&mut self, hole: usize) {
        self.rows.rotate_right(1);
        self.rows[0] = std::array::from_fn(|x| {
            if x == hole || x >= self.size.width() { Cell::Empty } else { Cell::Plain }
        });
    }
}
