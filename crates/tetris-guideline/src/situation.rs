//! What a player may see.

use tetris_core::Piece;

use crate::{Field, Generator, Move, Spin};

/// Why a move was refused. The game is as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// Nothing can be played any more.
    #[error("the game is over")]
    Over,
    /// The piece is neither the current one nor the one that hold gives.
    #[error("there is no {0} to play")]
    NoSuchPiece(Piece),
    /// No keys lead there, or not with that spin. [`RuleSet::diagnose`](crate::RuleSet::diagnose) says
    /// which, and why.
    #[error("the piece cannot lock there, or not with that spin")]
    Unreachable,
    /// In a duel at different paces, a side moved before its time or left its turn out.
    #[error("the sides did not move in the order of the clock")]
    OutOfTurn,
}

/// All that a bot knows when it moves. The generator of the pieces is not part of it.
///
/// ```
/// use tetris_guideline::{Piece, Situation};
///
/// let situation = Situation { queue: vec![Piece::T, Piece::I], ..Situation::default() };
/// assert!(situation.playable().eq([Piece::T, Piece::I]));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Situation {
    /// The cells.
    pub field: Field,
    /// The current piece, and then the previews.
    pub queue: Vec<Piece>,
    /// The piece in hold.
    pub hold: Option<Piece>,
    /// What is left in the bag after the queue's end, if the pieces are known to come from bags.
    pub bag: Option<Vec<Piece>>,
    /// The clearing locks directly before the next.
    pub combo: u32,
    /// Whether the last clear was of four rows or a spin.
    pub is_back_to_back: bool,
    /// The rows of garbage that are known to wait.
    pub pending: u32,
}

impl Situation {
    /// The current piece, and the one that hold gives if that is another.
    pub fn playable(&self) -> impl Iterator<Item = Piece> + use<> {
        let current = self.queue.first().copied();
        let from_hold = self.hold.or(self.queue.get(1).copied());
        let has_choice = current.is_some() && from_hold != current;
        current.into_iter().chain(from_hold.filter(|_| has_choice))
    }

    /// Every legal move under the usual rules, even those that lose: first with the current piece, and
    /// then with hold. For other rules there is [`RuleSet::moves`](crate::RuleSet::moves).
    pub fn moves(&self) -> Vec<Move> {
        self.moves_by(&Generator::default())
    }

    pub(crate) fn moves_by(&self, generator: &Generator) -> Vec<Move> {
        self.playable().flat_map(|piece| generator.moves(&self.field, piece)).collect()
    }

    /// Whether `next` may be played under the usual rules, by any location that covers the same cells.
    ///
    /// # Errors
    /// Says why not.
    pub fn check(&self, next: Move) -> Result<(), IllegalMove> {
        self.resolve_by(&Generator::default(), next).map(drop)
    }

    /// See [`RuleSet::resolve`](crate::RuleSet::resolve).
    pub(crate) fn resolve_by(
        &self,
        generator: &Generator,
        next: Move,
    ) -> Result<Move, IllegalMove> {
        let next = Move { location: next.location.canonical(), ..next };
        let piece = next.location.piece;
        if !self.playable().any(|playable| playable == piece) {
            return Err(IllegalMove::NoSuchPiece(piece));
        }
        generator.resolve(&self.field, next).ok_or(IllegalMove::Unreachable)
    }

    /// Follows a move that someone else has judged, and returns the rows that it clears. `None`, with
    /// nothing changed, if its piece is not at hand or does not fit there.
    pub fn follow(&mut self, next: Move) -> Option<usize> {
        let piece = next.location.piece;
        if !self.playable().any(|playable| playable == piece) || !self.field.fits(next.location) {
            return None;
        }
        let current = self.queue.remove(0);
        if current != piece {
            // The piece came from hold, or from the queue if hold was empty.
            if self.hold.is_none() {
                self.queue.remove(0);
            }
            self.hold = Some(current);
        }
        let lines = self.field.lock(next.location);
        self.combo = if lines > 0 { self.combo.saturating_add(1) } else { 0 };
        if lines > 0 {
            self.is_back_to_back = lines >= 4 || next.spin != Spin::None;
        }
        Some(lines)
    }

    /// Adds a piece to the queue, and takes it from the bag.
    pub fn reveal(&mut self, piece: Piece) {
        self.queue.push(piece);
        if let Some(bag) = &mut self.bag {
            bag.retain(|&left| left != piece);
            if bag.is_empty() {
                bag.extend(Piece::ALL);
            }
        }
    }
}
