//! What a game counts.

use std::{ops::AddAssign, time::Duration};

use crate::{Clear, Spin};

/// The totals of one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Pieces locked.
    pub pieces: u64,
    /// Rows cleared.
    pub lines: u64,
    /// Rows of attack, before any was spent on cancelling.
    pub attack: u64,
    /// The locks that cleared one, two, three and four rows.
    pub clears: [u64; 4],
    /// Full spins that cleared a row or more.
    pub spins: u64,
    /// The same for minis.
    pub minis: u64,
    /// Locks that emptied the board.
    pub perfect_clears: u64,
    /// Rows of attack that were left after cancelling, and so went to the opponent.
    pub sent: u64,
    /// Rows of garbage that were cleared.
    pub garbage_cleared: u64,
}

/// The measures by which players of modern Tetris compare themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Measures {
    /// Attack per piece (APP).
    pub attack_per_piece: f64,
    /// Attack per minute (APM).
    pub apm: f64,
    /// Pieces per second (PPS).
    pub pps: f64,
    /// TETR.IO's VS score: the rows of attack and of cleared garbage in a hundred seconds.
    pub vs: f64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.pieces += other.pieces;
        self.lines += other.lines;
        self.attack += other.attack;
        for (count, more) in self.clears.iter_mut().zip(other.clears) {
            *count += more;
        }
        self.spins += other.spins;
        self.minis += other.minis;
        self.perfect_clears += other.perfect_clears;
        self.sent += other.sent;
        self.garbage_cleared += other.garbage_cleared;
    }
}

impl Tally {
    /// Its rates, if it took `time`. Without any piece or time they are zero.
    pub fn measures(&self, time: Duration) -> Measures {
        let per = |count: u64, whole: f64| if whole > 0.0 { count as f64 / whole } else { 0.0 };
        let seconds = time.as_secs_f64();
        Measures {
            attack_per_piece: per(self.attack, self.pieces as f64),
            apm: 60.0 * per(self.attack, seconds),
            pps: per(self.pieces, seconds),
            vs: 100.0 * per(self.attack + self.garbage_cleared, seconds),
        }
    }

    /// Adds one lock, which sent `attack` rows before cancelling.
    pub fn count(&mut self, clear: &Clear, attack: u32) {
        let Clear { lines, spin, is_perfect, .. } = *clear;
        self.pieces += 1;
        self.attack += u64::from(attack);
        if lines > 0 {
            self.lines += lines as u64;
            self.clears[lines.min(4) - 1] += 1;
            self.spins += u64::from(spin == Spin::Full);
            self.minis += u64::from(spin == Spin::Mini);
            self.perfect_clears += u64::from(is_perfect);
        }
    }
}
