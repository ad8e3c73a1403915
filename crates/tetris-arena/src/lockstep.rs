//! Sessions that are kept on the same piece.

use crate::{Session, exchange};

pub(crate) struct Lockstep {
    pub(crate) sessions: Vec<Box<dyn Session>>,
    /// Whether they are two that send each other garbage.
    pub(crate) is_duel: bool,
}

impl Lockstep {
    /// Whether all games have ended, or one side's of a duel.
    pub(crate) fn is_over(&self) -> bool {
        let ended = self.sessions.iter().filter(|session| session.end().is_some()).count();
        ended == self.sessions.len() || (self.is_duel && ended > 0)
    }

    /// Steps those that have placed the fewest pieces. False if it is over.
    pub(crate) fn step(&mut self, step: impl Fn(&mut dyn Session)) -> bool {
        if self.is_over() {
            return false;
        }
        let playing = self.sessions.iter().filter(|session| session.end().is_none());
        let fewest = playing.map(|session| session.pieces()).min();
        for session in &mut self.sessions {
            if Some(session.pieces()) == fewest {
                step(&mut **session);
            }
        }
        if self.is_duel
            && let [first, second] = &mut self.sessions[..]
        {
            exchange(&mut **first, &mut **second);
        }
        true
    }
}
