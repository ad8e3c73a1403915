//! The pieces, and how they turn within their 4x4 box.

use tetris_core::Piece;

use crate::{Well, well::FLOOR};

type Cells = [(usize, usize); 4];

/// Each piece's `(x, y)` cells in its box as it appears, by [`Piece::index`].
const AT_SPAWN: [Cells; 7] = [
    [(0, 2), (1, 2), (2, 2), (3, 2)],
    [(1, 1), (1, 2), (2, 2), (3, 2)],
    [(1, 0), (1, 1), (1, 2), (2, 2)],
    [(1, 1), (2, 1), (2, 2), (3, 2)],
    [(1, 2), (2, 2), (2, 1), (3, 1)],
    [(1, 1), (2, 1), (1, 2), (2, 2)],
    [(1, 2), (2, 2), (3, 2), (2, 1)],
];

/// By piece, and then by the clockwise turns since it appeared.
static SHAPES: [[Shape; 4]; 7] = {
    let mut shapes = [four_turns(AT_SPAWN[0]); 7];
    let mut piece = 1;
    while piece < 7 {
        shapes[piece] = four_turns(AT_SPAWN[piece]);
        piece += 1;
    }
    shapes
};

const fn four_turns(cells: Cells) -> [Shape; 4] {
    let once = turned(cells);
    let twice = turned(once);
    [Shape::new(cells), Shape::new(once), Shape::new(twice), Shape::new(turned(twice))]
}

/// After a quarter turn of the box, clockwise.
const fn turned(mut cells: Cells) -> Cells {
    let mut i = 0;
    while i < 4 {
        let (x, y) = cells[i];
        cells[i] = (y, 3 - x);
        i += 1;
    }
    cells
}

/// The columns `start..end` that a shape fills in one of its rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Span {
    pub(crate) start: usize,
    pub(crate) end: usize,
}

/// A piece after some turns.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// Its cells, from the bottom left corner of the smallest rectangle around them.
    pub(crate) cells: Cells,
    /// The same cells on the floor, as a well's columns, after as many empty ones as a well has. So
    /// each slice of that length has the shape in another column.
    pub(crate) columns: [u16; 2 * Well::WIDTH],
    /// Where that corner lies in the box.
    pub(crate) left: usize,
    pub(crate) bottom: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// From its bottom row up. Only the first `height` mean anything.
    pub(crate) spans: [Span; 4],
}

impl Shape {
    const fn new(in_box: Cells) -> Self {
        let spans = [Span { start: 4, end: 0 }; 4];
        let columns = [0; 2 * Well::WIDTH];
        let mut shape =
            Self { cells: in_box, columns, left: 3, bottom: 3, width: 0, height: 0, spans };
        let mut i = 0;
        while i < 4 {
            let (x, y) = in_box[i];
            shape.left = min(shape.left, x);
            shape.bottom = min(shape.bottom, y);
            i += 1;
        }
        let mut i = 0;
        while i < 4 {
            let (x, y) = (in_box[i].0 - shape.left, in_box[i].1 - shape.bottom);
            shape.cells[i] = (x, y);
            shape.columns[Well::WIDTH + x] |= FLOOR >> y;
            shape.width = max(shape.width, x + 1);
            shape.height = max(shape.height, y + 1);
            shape.spans[y].start = min(shape.spans[y].start, x);
            shape.spans[y].end = max(shape.spans[y].end, x + 1);
            i += 1;
        }
        shape
    }

    /// The shapes of `piece` after 0 to 3 clockwise turns. O has one, since a turn does not move it.
    #[inline(always)]
    pub fn all_of(piece: Piece) -> &'static [Self] {
        &SHAPES[piece.index()][..if piece == Piece::O { 1 } else { 4 }]
    }

    /// The first of those, which differ in more than their place in the box.
    #[inline(always)]
    pub(crate) fn distinct_of(piece: Piece) -> &'static [Self] {
        let count = match piece {
            Piece::O => 1,
            Piece::I | Piece::S | Piece::Z => 2,
            _ => 4,
        };
        &SHAPES[piece.index()][..count]
    }

    /// Its `(x, y)` cells, from the bottom left corner of the box.
    #[inline]
    pub fn cells_in_box(&self) -> [(usize, usize); 4] {
        self.cells.map(|(x, y)| (self.left + x, self.bottom + y))
    }
}

// `Ord::min` and `Ord::max` cannot be used in constants.
const fn min(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

const fn max(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}
