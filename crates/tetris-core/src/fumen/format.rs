//! The numbers of the fumen format.
//!
//! After `v115@` come pages of little-endian base-64 numbers. A page starts with its field, 10 wide
//! and top row first, whose last row is a hidden one below the floor. The field is given as runs of
//! two digits, each a length and a change of colour from what the page before left. A field without
//! any change is followed by one digit: how many more pages leave theirs out. Then come three
//! digits for the piece in play and the flags, and a comment if a flag says so. Version 110 differs
//! only in its field, which has two rows fewer.

use crate::{Cell, Piece, Shape};

pub(super) const DIGITS: &[u8; 64] =
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
pub(super) const WIDTH: usize = 10;
/// Rows above the floor.
pub(super) const ROWS: usize = 23;
pub(super) const ROWS_OF_110: usize = 21;
/// A run holds its change of colour plus this.
pub(super) const UNCHANGED: usize = 8;
/// The last colour. The first, 0, is an empty cell.
pub(super) const GREY: usize = 8;

pub(super) const RISE_FLAG: usize = 1;
pub(super) const MIRROR_FLAG: usize = 2;
pub(super) const COLOURED_FLAG: usize = 4;
pub(super) const COMMENT_FLAG: usize = 8;
pub(super) const NO_LOCK_FLAG: usize = 16;

/// Fumen's number for each piece, by [`Piece::index`](crate::Piece::index).
pub(super) const COLOURS: [usize; 7] = [1, 2, 6, 7, 4, 3, 5];
/// For each of [`Shape::ALL`](crate::Shape::ALL): fumen's rotation, and the cell it places it by.
#[rustfmt::skip]
pub(super) const ANCHORS: [(usize, usize, usize); 19] = [
    (1, 0, 2), (2, 1, 0),
    (1, 0, 1), (2, 1, 0), (3, 1, 1), (0, 1, 1),
    (3, 1, 1), (0, 1, 1), (1, 0, 1), (2, 1, 0),
    (0, 1, 1), (3, 1, 1),
    (0, 1, 1), (1, 0, 1),
    (1, 0, 1),
    (2, 1, 0), (3, 1, 1), (0, 1, 1), (1, 0, 1),
];

fn piece(colour: usize) -> Option<Piece> {
    Piece::ALL.into_iter().find(|piece| COLOURS[piece.index()] == colour)
}

pub(super) fn cell(colour: u8) -> Cell {
    if colour == 0 { Cell::Empty } else { piece(colour.into()).map_or(Cell::Plain, Cell::Of) }
}

/// The shape that fumen means; `None` for the colour of no piece. Rotations that look the same
/// share their anchor.
pub(super) fn shape(colour: usize, rotation: usize) -> Option<Shape> {
    let shapes = piece(colour)?.shapes();
    let matches =
        |shape: &Shape| ANCHORS[shape.index()].0 % shapes.len() == rotation % shapes.len();
    shapes.iter().copied().find(matches)
}
