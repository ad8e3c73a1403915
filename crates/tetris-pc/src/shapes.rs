//! Each way that a piece can lie, and where it can rest among the gaps.

use std::sync::LazyLock;

use tetris_guideline::{Facing, Location, Piece};

use crate::gaps::{BOTTOM_ROW, COLUMN_BITS, Gaps, rows_below};

/// A piece in one orientation, pushed against the left wall and the floor.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    /// Each cell's `(x, y)`.
    pub(crate) cells: [(u32, u32); 4],
    pub(crate) height: u32,
    /// The same cells as bits.
    mask: u64,
}

/// By piece. Orientations that cover the same cells are listed once.
static SHAPES: LazyLock<[Vec<Shape>; 7]> = LazyLock::new(|| {
    Piece::ALL.map(|piece| {
        let locations = Facing::ALL.map(|facing| Location { piece, facing, x: 0, y: 0 });
        locations.into_iter().filter(|&at| at.canonical() == at).map(Shape::of).collect()
    })
});

impl Shape {
    pub(crate) fn all_of(piece: Piece) -> &'static [Self] {
        &SHAPES[piece.index()]
    }

    fn of(location: Location) -> Self {
        let left = location.cells().iter().fold(0, |left, &(x, _)| left.min(x));
        let bottom = location.bottom();
        let cells = location.cells().map(|(x, y)| ((x - left) as u32, (y - bottom) as u32));
        let mask = cells.iter().map(|&(x, y)| 1 << (COLUMN_BITS * x + y)).sum();
        Self { cells, height: (location.top() - bottom + 1) as u32, mask }
    }

    /// The cells of each place where it lies within `gaps` and cannot fall.
    pub(crate) fn resting_in(self, gaps: Gaps) -> impl Iterator<Item = u64> {
        // A bit for each place of its bottom left corner. Higher ones would wrap into the next column.
        let mut fitting = rows_below(COLUMN_BITS + 1 - self.height);
        for (x, y) in self.cells {
            fitting &= gaps.0 >> (COLUMN_BITS * x + y);
        }
        let can_fall = fitting << 1 & !BOTTOM_ROW;
        let mut corners = fitting & !can_fall;
        std::iter::from_fn(move || {
            let corner = (corners != 0).then(|| corners.trailing_zeros())?;
            corners &= corners - 1;
            Some(self.mask << corner)
        })
    }
}

/// The location of `piece` that covers `cells`.
pub(crate) fn location_of(piece: Piece, mut cells: u64) -> Location {
    let coordinates = std::array::from_fn(|_| {
        let bit = cells.trailing_zeros();
        cells &= cells - 1;
        ((bit / COLUMN_BITS) as i8, (bit % COLUMN_BITS) as i8)
    });
    Location::of_cells(piece, coordinates).expect("the cells are a shape of this piece")
}
