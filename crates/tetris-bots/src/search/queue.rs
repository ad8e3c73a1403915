//! The pieces to come: those in view, and guesses from what is left in the bag.

use tetris_guideline::Piece;

/// No more pieces are searched, however long the queue is.
const MOST_KNOWN: usize = 16;

/// The pieces that come after the reserve.
#[derive(Clone, Default)]
pub(super) struct Queue {
    known: Vec<Piece>,
    /// The pieces that may follow the known ones. Once set, it is never empty.
    bag: Vec<Piece>,
}

impl Queue {
    /// `bag` is what is left in the bag after `upcoming`, if that is known.
    pub(super) fn set(&mut self, upcoming: &[Piece], bag: Option<&[Piece]>) {
        let bag = match bag {
            Some(bag) if !bag.is_empty() && upcoming.len() <= MOST_KNOWN => bag,
            _ => &Piece::ALL,
        };
        self.known.clear();
        self.known.extend(upcoming.iter().take(MOST_KNOWN));
        self.bag.clear();
        self.bag.extend(Piece::ALL.iter().filter(|piece| bag.contains(piece)));
    }

    pub(super) fn known(&self) -> &[Piece] {
        &self.known
    }

    /// How many pieces come before the next T, once `taken` pieces are gone. If no T is in view, it
    /// is the mean over the orders of the bags.
    pub(super) fn t_wait(&self, taken: usize) -> f32 {
        let in_view = self.known.get(taken..).unwrap_or_default();
        if let Some(wait) = in_view.iter().position(|&piece| piece == Piece::T) {
            return wait as f32;
        }
        let in_bag = self.bag.len() as f32;
        // On average, a T comes after half of the other pieces of its bag.
        let unseen = if self.bag.contains(&Piece::T) { (in_bag - 1.0) / 2.0 } else { in_bag + 3.0 };
        in_view.len() as f32 + unseen
    }

    /// There is one guess for each piece that may follow the known ones.
    pub(super) fn guess_count(&self) -> usize {
        self.bag.len()
    }

    /// The piece that a guess has at `depth` beyond the known ones. Each guess starts at another
    /// piece of the bag, and deals the rest in turn.
    pub(super) fn guessed_piece(&self, guess: usize, depth: usize) -> Piece {
        match depth.checked_sub(self.bag.len()) {
            None => self.bag[(guess + depth) % self.bag.len()],
            // Steps of 2 go through all seven pieces, and steps of 3 give each guess another start.
            Some(in_next_bag) => {
                Piece::ALL[(3 * guess + 2 * in_next_bag + self.bag[0].index()) % 7]
            }
        }
    }

    /// As [`Queue::t_wait`], once `taken` pieces of a guess are gone.
    pub(super) fn guessed_t_wait(&self, guess: usize, taken: usize) -> f32 {
        (taken..).take_while(|&depth| self.guessed_piece(guess, depth) != Piece::T).count() as f32
    }
}
