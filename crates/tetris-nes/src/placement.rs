//! The pieces' shapes, and where a piece is.

use tetris_core::Piece;

use crate::Field;

/// A shape's cells as `(dx, dy)` from its pivot. Like the console's rows, `dy` counts downwards.
pub(crate) type Shape = [(i8, i8); 4];

/// A piece's shapes in clockwise order, from the one that it appears in.
#[inline]
pub(crate) const fn shapes(piece: Piece) -> &'static [Shape] {
    const PIVOT: (i8, i8) = (0, 0);
    match piece {
        Piece::T => &[
            [PIVOT, (-1, 0), (1, 0), (0, 1)],
            [PIVOT, (0, -1), (-1, 0), (0, 1)],
            [PIVOT, (-1, 0), (1, 0), (0, -1)],
            [PIVOT, (0, -1), (1, 0), (0, 1)],
        ],
        Piece::J => &[
            [PIVOT, (-1, 0), (1, 0), (1, 1)],
            [PIVOT, (0, -1), (0, 1), (-1, 1)],
            [PIVOT, (-1, 0), (1, 0), (-1, -1)],
            [PIVOT, (0, -1), (0, 1), (1, -1)],
        ],
        Piece::L => &[
            [PIVOT, (-1, 0), (1, 0), (-1, 1)],
            [PIVOT, (0, -1), (0, 1), (-1, -1)],
            [PIVOT, (-1, 0), (1, 0), (1, -1)],
            [PIVOT, (0, -1), (0, 1), (1, 1)],
        ],
        Piece::Z => &[[PIVOT, (-1, 0), (0, 1), (1, 1)], [PIVOT, (1, -1), (1, 0), (0, 1)]],
        Piece::S => &[[PIVOT, (1, 0), (-1, 1), (0, 1)], [PIVOT, (0, -1), (1, 0), (1, 1)]],
        Piece::I => &[[PIVOT, (-2, 0), (-1, 0), (1, 0)], [PIVOT, (0, -2), (0, -1), (0, 1)]],
        Piece::O => &[[PIVOT, (-1, 0), (-1, 1), (0, 1)]],
    }
}

/// A piece in some orientation and place: on its way down, or where it locks.
///
/// ```
/// use tetris_nes::{Piece, Placement};
///
/// assert_eq!(Placement::spawn(Piece::O).cells(), [(4, 18), (4, 19), (5, 18), (5, 19)]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub(crate) piece: Piece,
    pub(crate) turns: u8,
    /// The pivot's column, and its row counted from the top.
    pub(crate) x: u8,
    pub(crate) row: u8,
}

impl Placement {
    /// Where `piece` appears.
    pub const fn spawn(piece: Piece) -> Self {
        Self { piece, turns: 0, x: 5, row: 0 }
    }

    /// Which piece it is.
    #[inline]
    pub const fn piece(self) -> Piece {
        self.piece
    }

    /// Its clockwise turns from the orientation that it appears in.
    #[inline]
    pub const fn turns(self) -> usize {
        self.turns as usize
    }

    /// The cell that it turns about, as `(x, y)` from the left and from the floor.
    #[inline]
    pub const fn pivot(self) -> (usize, usize) {
        (self.x as usize, Field::HEIGHT - 1 - self.row as usize)
    }

    /// Its cells as `(x, y)` from the left and from the floor, in order. Up to two rows may lie above the field.
    pub fn cells(self) -> [(usize, usize); 4] {
        let mut cells = self.unsorted_cells();
        cells.sort_unstable();
        cells
    }

    #[inline]
    pub(crate) fn unsorted_cells(self) -> [(usize, usize); 4] {
        let (x, y) = self.pivot();
        self.shape()
            .map(|(dx, dy)| (x.wrapping_add_signed(dx.into()), y.wrapping_add_signed((-dy).into())))
    }

    /// Whether no cell lies above the field. The console lets a piece lock there, and keeps those cells
    /// out of sight.
    #[inline]
    pub fn is_inside(self) -> bool {
        self.row >= 2 || self.shape().iter().all(|&(_, dy)| self.row as i8 + dy >= 0)
    }

    #[inline]
    pub(crate) fn shape(self) -> Shape {
        shapes(self.piece)[self.turns()]
    }

    /// The same after a clockwise turn, or an anticlockwise one if `direction` is -1.
    pub(crate) fn turned(self, direction: i8) -> Self {
        let count = shapes(self.piece).len() as i8;
        Self { turns: (self.turns as i8 + direction).rem_euclid(count) as u8, ..self }
    }

    /// Past a wall, its column wraps round to one that is far outside.
    pub(crate) fn shifted(self, direction: i8) -> Self {
        Self { x: self.x.wrapping_add_signed(direction), ..self }
    }

    pub(crate) fn lowered(self) -> Self {
        Self { row: self.row + 1, ..self }
    }
}
