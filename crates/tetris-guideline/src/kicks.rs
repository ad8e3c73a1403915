//! The kicks of each rotation system, for a turn about a piece's centre cell. A turn adds the first
//! kick that fits to the centre, or fails.
//!
//! I and O have no cell in their middle, so their centre cell shifts as they turn. Their kicks here
//! include that shift, and so differ from tables that are written for a box around the piece.

use arrayvec::ArrayVec;
use tetris_core::Piece;

use crate::{
    Facing::{self, East, North, South, West},
    location::Canonical,
};

/// The index of the last kick of a quarter turn. A T-spin that takes it counts as a full one.
pub(crate) const LAST_KICK: usize = 4;

pub(crate) type Kicks = ArrayVec<(i8, i8), 6>;

/// The kicks of quarter turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum KickSystem {
    /// The Super Rotation System.
    Srs,
    /// TETR.IO's, in which I kicks alike to the left and to the right.
    SrsPlus,
    /// Botris Battle's, in which an O moves diagonally as it turns.
    Botris,
}

impl KickSystem {
    /// Whether `piece` kicks just as in the Super Rotation System.
    #[inline(always)]
    pub(crate) fn is_srs_for(self, piece: Piece) -> bool {
        !matches!((self, piece), (Self::SrsPlus, Piece::I) | (Self::Botris, Piece::O))
    }

    pub(crate) fn kicks(self, piece: Piece, from: Facing, to: Facing) -> Kicks {
        let kicks = match (self, piece) {
            (Self::SrsPlus, Piece::I) => srs_plus_i(from, to),
            (Self::Botris, Piece::O) => botris_o(from, to),
            _ => srs(piece, from, to),
        };
        kicks.into_iter().collect()
    }
}

/// The shift of an O's centre that leaves its cells where they are.
const fn o_in_place(from: Facing, to: Facing) -> (i8, i8) {
    let before = Canonical::of(Piece::O, from);
    let after = Canonical::of(Piece::O, to);
    (before.dx - after.dx, before.dy - after.dy)
}

pub(crate) const fn srs(piece: Piece, from: Facing, to: Facing) -> [(i8, i8); 5] {
    match (piece, from, to) {
        (Piece::O, ..) => [o_in_place(from, to); 5],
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

fn srs_plus_i(from: Facing, to: Facing) -> [(i8, i8); 5] {
    match (from, to) {
        (North, East) => [(1, 0), (2, 0), (-1, 0), (-1, -1), (2, 2)],
        (North, _) => [(0, -1), (-1, -1), (2, -1), (2, -2), (-1, 1)],
        (East, North) => [(-1, 0), (-2, 0), (1, 0), (-2, -2), (1, 1)],
        (East, _) => [(0, -1), (-1, -1), (2, -1), (-1, 1), (2, -2)],
        (South, East) => [(0, 1), (-2, 1), (1, 1), (-2, 2), (1, -1)],
        (South, _) => [(-1, 0), (1, 0), (-2, 0), (1, 1), (-2, -2)],
        (West, South) => [(1, 0), (2, 0), (-1, 0), (2, 2), (-1, -1)],
        (West, _) => [(0, 1), (1, 1), (-2, 1), (1, -1), (-2, 2)],
    }
}

fn botris_o(from: Facing, to: Facing) -> [(i8, i8); 5] {
    let clockwise_from = |facing| match facing {
        North => [(1, -1), (2, -1), (1, -2), (0, -1), (0, 0)],
        East => [(-1, -1), (-2, -1), (-1, -2), (0, -1), (0, 0)],
        South => [(-1, 1), (-2, 1), (-1, 2), (0, 1), (0, 0)],
        West => [(1, 1), (2, 1), (1, 2), (0, 1), (0, 0)],
    };
    // An anticlockwise turn has the opposites of the clockwise turn that it undoes.
    let of_cells: [(i8, i8); 5] = match to == from.clockwise() {
        true => clockwise_from(from),
        false => clockwise_from(to).map(|(dx, dy)| (-dx, -dy)),
    };
    let (shift_x, shift_y) = o_in_place(from, to);
    of_cells.map(|(dx, dy)| (dx + shift_x, dy + shift_y))
}

/// The kicks of half turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum HalfTurns {
    None,
    Tetrio,
    /// Only the first two of TETR.IO's kicks.
    Jstris,
}

/// The kicks of TETR.IO's half turn for J, L, S, T and Z.
#[inline(always)]
pub(crate) const fn tetrio_half_turn(from: Facing) -> [(i8, i8); 6] {
    match from {
        North => [(0, 0), (0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
        East => [(0, 0), (1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
        South => [(0, 0), (0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
        West => [(0, 0), (-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
    }
}

impl HalfTurns {
    pub(crate) fn kicks(self, piece: Piece, from: Facing) -> Kicks {
        let tetrio: &[(i8, i8)] = match (piece, from) {
            (Piece::O, _) => &[o_in_place(from, from.opposite())],
            (Piece::I, North) => &[(1, -1), (1, 0)],
            (Piece::I, East) => &[(-1, -1), (0, -1)],
            (Piece::I, South) => &[(-1, 1), (-1, 0)],
            (Piece::I, West) => &[(1, 1), (0, 1)],
            _ => &tetrio_half_turn(from),
        };
        let count = match self {
            Self::None => 0,
            Self::Tetrio => tetrio.len(),
            Self::Jstris => 2,
        };
        tetrio.iter().copied().take(count).collect()
    }
}
