//! The cells as the console keeps them.

use tetris_core::Cell;

use crate::{Field, Placement};

const WIDTH: usize = Field::WIDTH;

/// 256 cells, row by row from the top. The first 200 are the field. Indices wrap round, so a cell that
/// locks above the field lands among the last, where a later piece can collide with it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Storage([Cell; 256]);

impl Storage {
    pub(crate) fn of(field: &Field) -> Self {
        Self(std::array::from_fn(|index| {
            let y = (Field::HEIGHT - 1).wrapping_sub(index / WIDTH);
            if field.is_filled(index % WIDTH, y) { Cell::Plain } else { Cell::Empty }
        }))
    }

    /// What lies at `(x, y)`, counted from the left and from the floor.
    pub(crate) fn cell(&self, x: usize, y: usize) -> Cell {
        let is_inside = x < WIDTH && y < Field::HEIGHT;
        if is_inside { self.0[(Field::HEIGHT - 1 - y) * WIDTH + x] } else { Cell::Empty }
    }

    /// The index of each cell of a piece; `None` for one beyond a wall or the floor.
    #[inline]
    fn indices(placement: Placement) -> [Option<usize>; 4] {
        placement.shape().map(|(dx, dy)| {
            let x = i32::from(placement.x) + i32::from(dx);
            let row = i32::from(placement.row) + i32::from(dy);
            let is_inside = (0..WIDTH as i32).contains(&x) && row < Field::HEIGHT as i32;
            is_inside.then(|| usize::from((row * WIDTH as i32 + x) as u8))
        })
    }

    #[inline]
    pub(crate) fn fits(&self, placement: Placement) -> bool {
        Self::indices(placement)
            .iter()
            .all(|index| index.is_some_and(|index| self.0[index] == Cell::Empty))
    }

    pub(crate) fn fill(&mut self, placement: Placement) {
        for index in Self::indices(placement).into_iter().flatten() {
            self.0[index] = Cell::Of(placement.piece);
        }
    }

    /// Removes a `row`, counted from the top, if it is full. Returns whether it was.
    pub(crate) fn clear_if_full(&mut self, row: usize) -> bool {
        if self.0[row * WIDTH..][..WIDTH].contains(&Cell::Empty) {
            return false;
        }
        // With no row above it, the console's count wraps round, and the whole field moves down.
        let moved = if row == 0 { self.0.len() - WIDTH } else { row * WIDTH };
        self.0.copy_within(..moved, WIDTH);
        self.0[..WIDTH].fill(Cell::Empty);
        true
    }
}
