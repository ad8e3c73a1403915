//! The piece that a person steers, with hold, gravity and lock delay.

use crate::{Game, Input, Location, Move, Situation, Steered};

/// The seconds that a piece rests before it locks.
const LOCK_DELAY: f64 = 0.5;
/// How often a move may restart the lock delay before the piece has to fall to a lower row.
const RESETS: u32 = 15;

/// One turn of play by keys. Every method must be given the situation that it began in.
///
/// ```
/// use tetris_guideline::{Game, ActivePiece, RuleSet};
///
/// let game = Game::new(RuleSet::default(), 0, 0);
/// let mut piece = ActivePiece::new(game.situation()).unwrap();
/// assert_eq!(piece.pass(game.situation(), 1.0, 100.0), None);
/// assert_eq!(piece.pass(game.situation(), 0.5, 100.0).unwrap().location.bottom(), 0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct ActivePiece {
    piece: Steered,
    has_held: bool,
    /// The part of a row that it has sunk.
    sunk: f64,
    /// The seconds of the lock delay that have passed.
    rested: f64,
    /// The resets since it first came down to row `lowest`.
    resets: u32,
    lowest: i8,
}

impl ActivePiece {
    /// The current piece as it appears under the usual rules; `None` if it cannot.
    pub fn new(situation: &Situation) -> Option<Self> {
        Some(Self::fresh(Steered::new(&situation.field, *situation.queue.first()?)?, false))
    }

    /// The current piece of `game`, as it appears under that game's rules; `None` if it cannot.
    pub fn of(game: &Game) -> Option<Self> {
        let Situation { field, queue, .. } = game.situation();
        Some(Self::fresh(game.generator().steer(field, *queue.first()?)?, false))
    }

    fn fresh(piece: Steered, has_held: bool) -> Self {
        let lowest = piece.location().bottom();
        Self { piece, has_held, sunk: 0.0, rested: 0.0, resets: 0, lowest }
    }

    /// Where the piece is.
    pub const fn location(&self) -> Location {
        self.piece.location()
    }

    /// Whether the current piece has gone into hold.
    pub const fn has_held(&self) -> bool {
        self.has_held
    }

    /// Swaps with hold, once a turn. It does nothing if hold would give the same piece.
    pub fn hold(&mut self, situation: &Situation) {
        if !self.has_held
            && let Some(other) = situation.playable().nth(1)
            && let Some(swapped) = self.piece.swapped(&situation.field, other)
        {
            *self = Self::fresh(swapped, true);
        }
    }

    /// Moves the piece. False if that is blocked.
    pub fn press(&mut self, situation: &Situation, input: Input) -> bool {
        let Some(moved) = self.piece.pressed(&situation.field, input) else { return false };
        self.piece = moved;
        if moved.location().bottom() < self.lowest {
            self.lowest = moved.location().bottom();
            self.resets = 0;
            self.rested = 0.0;
        } else if self.rested > 0.0 && self.resets < RESETS {
            self.resets += 1;
            self.rested = 0.0;
        }
        true
    }

    /// The move that a hard drop makes.
    pub fn dropped(&self, situation: &Situation) -> Move {
        self.piece.dropped(&situation.field)
    }

    /// Lets `seconds` pass. Returns the move, if the piece locks.
    pub fn pass(
        &mut self,
        situation: &Situation,
        seconds: f64,
        rows_per_second: f64,
    ) -> Option<Move> {
        if self.piece.pressed(&situation.field, Input::Down).is_none() {
            self.sunk = 0.0;
            self.rested += seconds;
            return (self.rested >= LOCK_DELAY).then(|| self.dropped(situation));
        }
        self.sunk += seconds * rows_per_second;
        while self.sunk >= 1.0 {
            let has_fallen = self.press(situation, Input::Down);
            if !has_fallen {
                break;
            }
            self.sunk -= 1.0;
        }
        None
    }
}
