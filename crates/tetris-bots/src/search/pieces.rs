//! The pieces to come: those in view, and guesses from what is left in the bag.

use tetris_guideline::Piece;

/// The pieces after the reserve.
#[derive(Clone, Default)]
pub(super) struct Pieces {
    pub(super) known: Vec<Piece>,
    /// What may follow them. It is never empty.
    pub(super) bag: Vec<Piece>,
}

impl Pieces {
    /// No more are searched, however long the queue is.
    const MOST: usize = 16;

    pub(super) fn set(&mut self, queue: &[Piece], bag: Option<&[Piece]>) {
        let bag =
            bag.filter(|bag| !bag.is_empty() && queue.len() <= Self::MOST).unwrap_or(&Piece::ALL);
        self.known.clear();
        self.known.extend(queue.iter().take(Self::MOST));
        self.bag.clear();
        self.bag.extend(Piece::ALL.iter().filter(|piece| bag.contains(piece)));
    }

    /// Piece `depth` beyond the known ones, by guess `number`. Each guess starts with another piece of
    /// the bag, and deals the rest in turn.
    pub(super) fn guess(&self, number: usize, depth: usize) -> Piece {
        match depth.checked_sub(self.bag.len()) {
            None => self.bag[(number + depth) % self.bag.len()],
            Some(later) => Piece::ALL[(3 * number + 2 * later + self.bag[0].index()) % 7],
        }
    }

    /// How many pieces come before the next T, once `taken` are gone. Beyond the known ones it is the mean.
    pub(super) fn t_wait(&self, taken: usize) -> f32 {
        let later = self.known.get(taken..).unwrap_or_default();
        let left = self.bag.len() as f32;
        let unseen = if self.bag.contains(&Piece::T) { (left - 1.0) / 2.0 } else { left + 3.0 };
        let seen = later.iter().position(|&piece| piece == Piece::T);
        seen.map_or(later.len() as f32 + unseen, |wait| wait as f32)
    }
}
