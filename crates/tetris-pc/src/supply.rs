//! Some pieces, without their order.

use tetris_guideline::Piece;

/// How many there are of each piece, in four bits each. No search needs more than fifteen in all, so
/// a count stops there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Supply(u32);

impl Supply {
    const MOST: u32 = 15;

    pub(crate) fn of(pieces: &[Piece]) -> Self {
        let mut supply = Self::default();
        for &piece in pieces {
            if supply.count(piece) < Self::MOST {
                supply.0 += Self::one(piece);
            }
        }
        supply
    }

    fn one(piece: Piece) -> u32 {
        1 << (4 * piece.index())
    }

    pub(crate) fn count(self, piece: Piece) -> u32 {
        self.0 >> (4 * piece.index()) & Self::MOST
    }

    pub(crate) fn len(self) -> u32 {
        Piece::ALL.into_iter().map(|piece| self.count(piece)).sum()
    }

    /// With one `piece` fewer. It must have one.
    pub(crate) fn without(self, piece: Piece) -> Self {
        Self(self.0 - Self::one(piece))
    }
}
