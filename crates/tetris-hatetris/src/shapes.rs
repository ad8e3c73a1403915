//! The pieces, and how they turn within their 4x4 box.

use tetris_core::Piece;

/// The order in which the enemy prefers pieces that are equally bad.
pub(crate) const ORDER: [Piece; 7] =
    [Piece::S, Piece::Z, Piece::O, Piece::I, Piece::L, Piece::J, Piece::T];

/// A piece after some turns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    /// From the bottom left corner of its own bounds.
    pub(crate) cells: [(usize, usize); 4],
    /// Where that corner lies in the box.
    pub(crate) left: usize,
    pub(crate) bottom: usize,
    pub(crate) width: usize,
    pub(crate) height: usize,
    /// For each of its rows, the first column and one past the last.
    pub(crate) rows: [(usize, usize); 4],
}

const fn least(a: usize, b: usize) -> usize {
    if a < b { a } else { b }
}

const fn most(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

const fn shape(in_box: [(usize, usize); 4]) -> Shape {
    let mut shape =
        Shape { cells: in_box, left: 3, bottom: 3, width: 0, height: 0, rows: [(4, 0); 4] };
    let mut i = 0;
    while i < 4 {
        shape.left = least(shape.left, in_box[i].0);
        shape.bottom = least(shape.bottom, in_box[i].1);
        i += 1;
    }
    while i > 0 {
        i -= 1;
        let (x, y) = (in_box[i].0 - shape.left, in_box[i].1 - shape.bottom);
        shape.cells[i] = (x, y);
        shape.width = most(shape.width, x + 1);
        shape.height = most(shape.height, y + 1);
        shape.rows[y] = (least(shape.rows[y].0, x), most(shape.rows[y].1, x + 1));
    }
    shape
}

/// By [`Piece::index`], and then by the clockwise turns since it appeared.
pub(crate) static SHAPES: [[Shape; 4]; 7] = {
    let mut cells = [
        [(0, 2), (1, 2), (2, 2), (3, 2)],
        [(1, 1), (1, 2), (2, 2), (3, 2)],
        [(1, 0), (1, 1), (1, 2), (2, 2)],
        [(1, 1), (2, 1), (2, 2), (3, 2)],
        [(1, 2), (2, 2), (2, 1), (3, 1)],
        [(1, 1), (2, 1), (1, 2), (2, 2)],
        [(1, 2), (2, 2), (3, 2), (2, 1)],
    ];
    let mut shapes = [[shape(cells[0]); 4]; 7];
    let mut i = 0;
    while i < 7 * 16 {
        let (piece, turns, cell) = (i / 16, i / 4 % 4, i % 4);
        if cell == 0 {
            shapes[piece][turns] = shape(cells[piece]);
        }
        let (x, y) = cells[piece][cell];
        cells[piece][cell] = (y, 3 - x);
        i += 1;
    }
    shapes
};

/// How many of a piece's shapes differ in more than their place in the box. The others repeat them in turn.
pub(crate) const fn distinct(piece: Piece) -> usize {
    match piece {
        Piece::O => 1,
        Piece::I | Piece::S | Piece::Z => 2,
        _ => 4,
    }
}
