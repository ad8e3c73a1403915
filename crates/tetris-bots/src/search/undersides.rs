//! Telling quickly that a placement is not worth rating.

use tetris_guideline::{Facing, Field, Location, Piece};

/// A piece that leaves so many empty cells under itself buries many. A third of all placements do, but
/// fewer than one in a hundred of those that strong bots play.
const MANY: u32 = 3;

/// A cell of a piece, by its distance from the centre.
#[derive(Clone, Copy)]
struct Cell {
    x: i8,
    y: i8,
    /// Whether it is the piece's lowest in its column.
    is_lowest: bool,
}

/// The cells of every shape: by piece, and then by facing.
pub(super) struct Undersides([[[Cell; 4]; 4]; 7]);

impl Undersides {
    pub(super) fn new() -> Self {
        let cells_of = |piece, facing| {
            let cells = Location { piece, facing, x: 0, y: 0 }.cells();
            cells.map(|(x, y)| Cell { x, y, is_lowest: !cells.contains(&(x, y - 1)) })
        };
        Self(Piece::ALL.map(|piece| Facing::ALL.map(|facing| cells_of(piece, facing))))
    }

    /// Whether a piece that fits leaves [`MANY`] empty cells under itself, and clears no row.
    #[inline(always)]
    pub(super) fn buries_many(&self, field: &Field, location: Location) -> bool {
        let mut buried = 0;
        for cell in &self.0[location.piece.index()][location.facing as usize] {
            let column = field.columns()[(location.x + cell.x) as usize];
            let row = (location.y + cell.y) as u32;
            // The floor is a column's top bit, so the cells under a row are the bits above that row's.
            let empty_under = (column >> (63 - row) >> 1).trailing_zeros().min(row);
            buried += u32::from(cell.is_lowest) * empty_under;
        }
        buried >= MANY && field.completed_below(location, Field::HEIGHT) == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_roof_over_three_cells_buries_many_unless_it_clears_a_row() {
        let flat_i = Location { piece: Piece::I, facing: Facing::North, x: 1, y: 1 };
        let buries_many = |field| Undersides::new().buries_many(&field, flat_i);
        assert!(buries_many(Field::from_fn(|x, y| x == 0 && y == 0)));
        assert!(!buries_many(Field::from_fn(|x, y| x < 2 && y == 0)));
        assert!(!buries_many(Field::from_fn(|x, y| (x == 0 && y == 0) || (x > 3 && y < 2))));
    }
}
