//! A bot that duels with a person, at its own pace.

use std::time::Duration;

use crate::{Session, exchange};

/// The second side of a duel that is played by the clock rather than in rounds.
///
/// ```
/// use tetris_arena::{Brain, Rival, Setup};
///
/// let arena = Setup::from_options([("variant", "guideline")])?.arena();
/// let brain = Brain::find("duelist")?;
/// let mut own = arena.start_by_hand(&brain, 0, 0)?;
/// let mut rival = Rival::new(arena.start_rival(&brain, 0, 0)?);
/// rival.pass(&mut *own, 15.0, 2.0);
/// assert!(rival.session().pieces() == 30 && own.frame().pending > 0);
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
pub struct Rival {
    session: Box<dyn Session>,
    /// The part of a move that is due.
    due: f64,
    /// The time that has passed, by which garbage travels and attack grows.
    clock: Duration,
}

impl Rival {
    /// Of a session from [`Arena::start_rival`](crate::Arena::start_rival).
    pub fn new(session: Box<dyn Session>) -> Self {
        Self { session, due: 0.0, clock: Duration::ZERO }
    }

    /// Its game.
    pub fn session(&self) -> &dyn Session {
        &*self.session
    }

    /// Makes the moves that are due after `seconds` more, and trades garbage with `other`.
    pub fn pass(&mut self, other: &mut dyn Session, seconds: f64, pieces_a_second: f64) {
        exchange(other, &mut *self.session);
        self.clock =
            self.clock.saturating_add(Duration::try_from_secs_f64(seconds).unwrap_or_default());
        self.session.set_clock(self.clock);
        other.set_clock(self.clock);
        self.due += seconds * pieces_a_second;
        while self.due >= 1.0 {
            self.due -= 1.0;
            self.session.finish_move();
            exchange(other, &mut *self.session);
        }
    }
}
