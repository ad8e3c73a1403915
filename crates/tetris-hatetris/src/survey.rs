//! The move generator under its released name.

#![expect(deprecated, reason = "this is the deprecated type itself")]

use tetris_hatetris_moves::{LANES, MoveGenerator};

use crate::{Kernel, Piece, Well};

/// Where each piece can lock in up to 32 wells, and so which the enemy deals.
///
/// ```
/// # #![allow(deprecated)]
/// use tetris_hatetris::{Kernel, Piece, Survey, Well};
///
/// let mut survey = Survey::new(Kernel::fastest());
/// survey.take(&[Well::default()]);
/// assert_eq!((survey.worst(0), survey.least_height(0, Piece::I)), (Piece::S, 1));
/// assert_eq!((survey.dealt(0, |_| 0), survey.can_clear(0, Piece::I)), (Piece::S, false));
/// let mut outcomes = 0;
/// survey.outcomes(0, Piece::S, |_| outcomes += 1);
/// assert_eq!(outcomes, 17);
/// ```
#[deprecated(note = "use `Game::outcomes` and `Game::piece`, or search with `tetris-solver`")]
#[derive(Clone, Debug)]
pub struct Survey(Box<MoveGenerator>);

impl Survey {
    /// The most wells at once.
    pub const LANES: usize = LANES;

    /// `kernel` changes the speed and nothing else.
    pub fn new(kernel: Kernel) -> Box<Self> {
        Box::new(Self(MoveGenerator::new(kernel)))
    }

    /// Finds the locks in `wells`. The other methods name a well by its lane: its index among them.
    ///
    /// # Panics
    /// If they are more than [`Survey::LANES`].
    pub fn take(&mut self, wells: &[Well]) {
        self.0.generate(wells);
    }

    /// The least height that `piece` can leave. One that must end the game leaves 17 to 20.
    #[inline]
    pub fn least_height(&self, lane: usize, piece: Piece) -> usize {
        self.0.least_height(lane, piece)
    }

    /// Whether `piece` can clear a row.
    #[inline]
    pub fn can_clear(&self, lane: usize, piece: Piece) -> bool {
        self.0.can_clear(lane, piece)
    }

    /// The piece whose [least height](Survey::least_height) is greatest.
    #[inline]
    pub fn worst(&self, lane: usize) -> Piece {
        self.0.worst_piece(lane)
    }

    /// The piece that the enemy deals, given how often the game has had each well.
    pub fn dealt(&self, lane: usize, visits: impl Fn(&Well) -> u32) -> Piece {
        self.0.dealt_piece(lane, visits)
    }

    /// Gives `each` the well after every lock of `piece` that does not end the game, in a fixed order.
    #[inline]
    pub fn outcomes(&self, lane: usize, piece: Piece, each: impl FnMut(Well)) {
        self.0.each_child(lane, piece, each);
    }
}
