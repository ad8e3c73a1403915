//! The garbage that waits for one player: a queue of attacks, which are cancelled or rise.

use std::{collections::VecDeque, time::Duration};

use arrayvec::ArrayVec;
use tetris_core::Stream;

use crate::{
    Field,
    rule_set::settings::{GarbageSettings, HoleRule},
};

/// The hole of each row of one rise, in the order that they come in.
pub(crate) type Holes = ArrayVec<u8, { Field::HEIGHT }>;

/// One attack that waits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waiting {
    pub(crate) rows: u32,
    /// The time from which its rows can rise.
    pub(crate) arrives: Duration,
    /// The chances to rise that it still lets pass.
    pub(crate) waits: u32,
    /// Whether a row of it has risen already, so that its hole has been drawn.
    has_begun: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Garbage {
    /// The oldest attack comes first.
    pub(crate) queue: VecDeque<Waiting>,
    pub(crate) holes: Stream,
    /// The hole of the last row that rose.
    hole: Option<u32>,
    bursts: Stream,
    /// The mean rows of random garbage per piece, in a solo game.
    pub(crate) rate: f64,
}

impl Garbage {
    pub(crate) fn new(seed: u64, number: u64) -> Self {
        let stream = |purpose| Stream::new(seed, purpose, number);
        Self {
            queue: VecDeque::new(),
            holes: stream("guideline holes"),
            hole: None,
            bursts: stream("guideline bursts"),
            rate: 0.0,
        }
    }

    /// The rows of random garbage after one piece. A burst has four rows on average.
    pub(crate) fn burst(&mut self) -> u32 {
        if self.bursts.unit() < self.rate / 4.0 { 1 + self.bursts.below(7) } else { 0 }
    }

    /// Adds an attack that was `sent` at that time.
    pub(crate) fn push(&mut self, rules: &GarbageSettings, rows: u32, sent: Duration) {
        // It is rounded down, so that at three pieces a second, 20 frames are exactly one piece.
        let travel = Duration::from_nanos(rules.travel * 1_000_000_000 / 60);
        self.push_arriving(rows, sent + travel, rules.waits as u32);
    }

    /// Adds an attack by the fields of [`Waiting`].
    pub(crate) fn push_arriving(&mut self, rows: u32, arrives: Duration, waits: u32) {
        if rows > 0 {
            self.queue.push_back(Waiting { rows, arrives, waits, has_begun: false });
        }
    }

    /// Takes up to `rows` from the oldest attacks, whether or not they have arrived. Returns how many it took.
    pub(crate) fn cancel(&mut self, rows: u32) -> u32 {
        let mut left = rows;
        while let Some(oldest) = self.queue.front_mut().filter(|_| left > 0) {
            let taken = left.min(oldest.rows);
            left -= taken;
            oldest.rows -= taken;
            if oldest.rows == 0 {
                self.queue.pop_front();
            }
        }
        rows - left
    }

    /// Takes the rows that rise `now`, and returns their holes.
    pub(crate) fn rise(&mut self, rules: &GarbageSettings, now: Duration) -> Holes {
        let mut holes = Holes::new();
        while holes.len() < rules.cap as usize
            && let Some(oldest) = self.queue.front_mut()
            && oldest.arrives <= now
            && oldest.waits == 0
        {
            let starts_attack = !std::mem::replace(&mut oldest.has_begun, true);
            self.cancel(1);
            holes.push(self.next_hole(rules, holes.is_empty(), starts_attack));
        }
        for waiting in &mut self.queue {
            waiting.waits = waiting.waits.saturating_sub(1);
        }
        holes
    }

    fn next_hole(&mut self, rules: &GarbageSettings, starts_rise: bool, starts_attack: bool) -> u8 {
        let is_due = match rules.holes {
            HoleRule::EachRise => starts_rise,
            HoleRule::EachAttack => starts_attack,
        };
        if is_due {
            self.draw_hole(rules);
        }
        // A rise's first row may be drawn twice. That changes no odds, but stored games depend on it.
        let may_be_messy = !is_due || rules.holes == HoleRule::EachRise;
        if may_be_messy && self.holes.unit() < rules.messiness {
            self.draw_hole(rules);
        }
        self.hole.expect("the first row of all starts both a rise and an attack") as u8
    }

    fn draw_hole(&mut self, rules: &GarbageSettings) {
        const WIDTH: u32 = Field::WIDTH as u32;
        self.hole = Some(match self.hole {
            Some(last) if rules.hole_moves => (last + 1 + self.holes.below(WIDTH - 1)) % WIDTH,
            _ => self.holes.below(WIDTH),
        });
    }
}
