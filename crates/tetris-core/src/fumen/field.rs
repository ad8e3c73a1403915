//! The editor's field. It keeps colours, because each page is written as a change of them.

use super::format::{self, COLOURS, GREY, ROWS, UNCHANGED, WIDTH};
use crate::{Cell, Placement};

type Row = [u8; WIDTH];
pub(super) type Rows = [[Cell; WIDTH]; ROWS];

#[derive(Clone)]
pub(super) struct Field {
    /// The hidden row, and then the others from the floor up.
    rows: Vec<Row>,
}

impl Field {
    pub(super) fn new(height: usize) -> Self {
        Self { rows: vec![[0; WIDTH]; height + 1] }
    }

    /// Rows above the floor.
    pub(super) fn height(&self) -> usize {
        self.rows.len() - 1
    }

    /// With those of the hidden row.
    pub(super) fn cells(&self) -> usize {
        self.rows.len() * WIDTH
    }

    /// Applies a run's `change` to a cell, counted from the top left. `None` if there is no such
    /// cell, or no such colour.
    pub(super) fn recolour(&mut self, cell: usize, change: usize) -> Option<()> {
        let row = self.height().checked_sub(cell / WIDTH)?;
        let colour = &mut self.rows[row][cell % WIDTH];
        let changed = (usize::from(*colour) + change).checked_sub(UNCHANGED)?;
        (changed <= GREY).then(|| *colour = changed as u8)
    }

    /// Gives a cell, counted from the top left, a colour. Returns the one that it had.
    pub(super) fn repaint(&mut self, cell: usize, colour: usize) -> usize {
        let row = self.height() - cell / WIDTH;
        std::mem::replace(&mut self.rows[row][cell % WIDTH], colour as u8).into()
    }

    /// The rows from the floor up.
    pub(super) fn shown(&self) -> Rows {
        std::array::from_fn(|y| self.rows.get(y + 1).unwrap_or(&[0; _]).map(format::cell))
    }

    /// Paints a piece that lies between the walls over whatever is there. Cells above the field
    /// are lost.
    pub(super) fn place(&mut self, placement: Placement, y: usize) {
        let shape = placement.shape();
        for (dx, dy) in shape.cells() {
            if let Some(row) = self.rows.get_mut(1 + y + dy) {
                row[placement.x() + dx] = COLOURS[shape.piece().index()] as u8;
            }
        }
    }

    /// The hidden row stays, even if it is full.
    pub(super) fn clear_rows(&mut self) {
        let length = self.rows.len();
        let hidden = self.rows.remove(0);
        self.rows.retain(|row| row.contains(&0));
        self.rows.insert(0, hidden);
        self.rows.resize(length, [0; WIDTH]);
    }

    /// Pushes the hidden row up into the field.
    pub(super) fn rise(&mut self) {
        self.rows.pop();
        self.rows.insert(0, [0; WIDTH]);
    }

    /// Swaps left and right above the floor.
    pub(super) fn mirror(&mut self) {
        self.rows[1..].iter_mut().for_each(|row| row.reverse());
    }
}
