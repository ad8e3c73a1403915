//! Sessions that are kept on the same piece or, in a duel, on the same clock.

use std::time::Duration;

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

    /// Steps those that are furthest behind. False if it is over.
    pub(crate) fn step(&mut self, step: impl Fn(&mut dyn Session)) -> bool {
        if self.is_over() {
            return false;
        }
        let is_duel = self.is_duel;
        let progress = |session: &dyn Session| match is_duel {
            true => session.next_move_time(),
            false => Duration::from_secs(session.pieces()),
        };
        let playing = self.sessions.iter().filter(|session| session.end().is_none());
        let least = playing.map(|session| progress(&**session)).min();
        // This sends nothing new, but lets the sides see each other before their first move.
        self.exchange();
        for session in &mut self.sessions {
            if Some(progress(&**session)) == least {
                step(&mut **session);
            }
        }
        self.exchange();
        true
    }

    fn exchange(&mut self) {
        if self.is_duel
            && let [first, second] = &mut self.sessions[..]
        {
            exchange(&mut **first, &mut **second);
        }
    }
}
