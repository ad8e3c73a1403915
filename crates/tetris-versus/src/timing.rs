//! How long a bot may take, and how long it took.

use std::{
    sync::{Arc, Mutex},
    time::Duration,
};

use tetris_sim::Monitor;

use crate::{clock::Clock, forfeit::Forfeit};

/// The terms on which a bot plays by the clock.
#[derive(Clone)]
pub(crate) struct TimeControl {
    /// The time for a move.
    pub(crate) think: Duration,
    /// By how much a move may overrun that, if a later one forfeits.
    pub(crate) margin: Option<Duration>,
    /// How long a program may take to answer any message.
    pub(crate) patience: Duration,
    pub(crate) clock: Clock,
    /// What ends a wait early.
    pub(crate) monitor: Monitor,
    /// Where the time of each move is added up.
    pub(crate) spent: SharedTotal,
}

impl TimeControl {
    /// The forfeit of a bot that has overrun its time by `overrun`, if that is too much.
    pub(crate) fn check(&self, overrun: Duration) -> Result<(), Forfeit> {
        match self.margin {
            Some(margin) if overrun > margin => Err(Forfeit::Late { think: self.think, margin }),
            _ => Ok(()),
        }
    }
}

/// A sum of times, and the number of moves that it was measured over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Total {
    pub(crate) time: Duration,
    pub(crate) moves: u64,
}

impl Total {
    pub(crate) fn add(&mut self, time: Duration, moves: u64) {
        self.time += time;
        self.moves += moves;
    }

    pub(crate) fn per_move(self) -> Option<Duration> {
        (self.moves > 0).then(|| self.time.div_f64(self.moves as f64))
    }
}

/// A total that the games on all threads add to.
#[derive(Clone, Default)]
pub(crate) struct SharedTotal(Arc<Mutex<Total>>);

impl SharedTotal {
    pub(crate) fn add_move(&self, time: Duration) {
        self.0.lock().expect("nothing panics while holding the lock").add(time, 1);
    }

    pub(crate) fn per_move(&self) -> Option<Duration> {
        self.0.lock().expect("nothing panics while holding the lock").per_move()
    }
}
