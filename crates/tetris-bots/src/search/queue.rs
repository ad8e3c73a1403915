//! The pieces to come: those in view, and guesses from what is left in the bag.

use tetris_guideline::Piece;

/// No more pieces are searched, however long the queue is.
const MOST_KNOWN: usize = 16;

/// What a position's rating may know of the pieces that come after it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Foresight {
    /// The next two, as far as they are known.
    pub(super) next: [Option<Piece>; 2],
    /// How many pieces come before the next T, and before the next I.
    pub(super) t_wait: f32,
    pub(super) i_wait: f32,
}

impl Foresight {
    /// Of `pieces`, which must have a T and an I sooner or later.
    pub(super) fn of(pieces: impl Iterator<Item = Piece> + Clone) -> Self {
        let wait_for = |wanted| pieces.clone().take_while(|&piece| piece != wanted).count() as f32;
        Self {
            next: [0, 1].map(|place| pieces.clone().nth(place)),
            t_wait: wait_for(Piece::T),
            i_wait: wait_for(Piece::I),
        }
    }
}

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

    /// What is known of the pieces to come, once `taken` of them are gone.
    pub(super) fn foresight(&self, taken: usize) -> Foresight {
        let in_view = self.known.get(taken..).unwrap_or_default();
        Foresight {
            next: [0, 1].map(|place| in_view.get(place).copied()),
            t_wait: self.wait_for(Piece::T, in_view),
            i_wait: self.wait_for(Piece::I, in_view),
        }
    }

    /// How many pieces come before `wanted`. If it is not in view, that is the mean over the orders of
    /// the bags.
    fn wait_for(&self, wanted: Piece, in_view: &[Piece]) -> f32 {
        if let Some(wait) = in_view.iter().position(|&piece| piece == wanted) {
            return wait as f32;
        }
        let in_bag = self.bag.len() as f32;
        // On average, a piece comes after half of the others of its bag.
        let unseen = if self.bag.contains(&wanted) { (in_bag - 1.0) / 2.0 } else { in_bag + 3.0 };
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

    /// As [`Queue::foresight`], once `taken` pieces of a guess are gone.
    pub(super) fn guessed_foresight(&self, guess: usize, taken: usize) -> Foresight {
        Foresight::of((taken..).map(|depth| self.guessed_piece(guess, depth)))
    }
}
