//! The kicks of the Super Rotation System, for a turn about a piece's centre cell.

use tetris_core::Piece;

use crate::{
    Facing::{self, East, North, South, West},
    location::Canonical,
};

/// The index of the last kick. A T-spin that takes it counts as a full one.
pub(crate) const LAST_KICK: usize = 4;

/// A turn adds the first of these that fits to the centre. Those of I include the shift of its
/// centre, and O's only keeps it in place.
pub(crate) const fn kicks(piece: Piece, from: Facing, to: Facing) -> [(i8, i8); 5] {
    match (piece, from, to) {
        (Piece::O, ..) => {
            let before = Canonical::of(piece, from);
            let after = Canonical::of(piece, to);
            [(before.dx - after.dx, before.dy - after.dy); 5]
        }
        (Piece::I, North, East) | (Piece::I, West, South) => {
            [(1, 0), (-1, 0), (2, 0), (-1, -1), (2, 2)]
        }
        (Piece::I, East, North) | (Piece::I, South, West) => {
            [(-1, 0), (1, 0), (-2, 0), (1, 1), (-2, -2)]
        }
        (Piece::I, North, _) | (Piece::I, East, _) => {
            [(0, -1), (-1, -1), (2, -1), (-1, 1), (2, -2)]
        }
        (Piece::I, ..) => [(0, 1), (1, 1), (-2, 1), (1, -1), (-2, 2)],
        (_, _, East) => [(0, 0), (-1, 0), (-1, 1), (0, -2), (-1, -2)],
        (_, _, West) => [(0, 0), (1, 0), (1, 1), (0, -2), (1, -2)],
        (_, East, _) => [(0, 0), (1, 0), (1, -1), (0, 2), (1, 2)],
        _ => [(0, 0), (-1, 0), (-1, -1), (0, 2), (-1, 2)],
    }
}
