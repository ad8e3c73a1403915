//! The chances in garbage: where its holes are, and when random garbage comes in a solo game.

use arrayvec::ArrayVec;
use tetris_core::Stream;

use crate::Field;

/// The hole of each row of one rise, in the order that they come in.
pub(crate) type Holes = ArrayVec<u8, { Field::HEIGHT }>;

#[derive(Clone, Debug)]
pub(crate) struct Garbage {
    pub(crate) holes: Stream,
    bursts: Stream,
    /// The rows of random garbage per piece placed, on average.
    pub(crate) rate: f64,
}

impl Garbage {
    pub(crate) fn new(seed: u64, number: u64) -> Self {
        let stream = |purpose| Stream::new(seed, purpose, number);
        Self { holes: stream("guideline holes"), bursts: stream("guideline bursts"), rate: 0.0 }
    }

    /// The rows of random garbage after one piece. A burst has one to seven, and so four on average.
    pub(crate) fn burst(&mut self) -> u32 {
        if self.bursts.unit() < self.rate / 4.0 { 1 + self.bursts.below(7) } else { 0 }
    }

    /// The holes of so many rows. `messiness` is the chance that a hole is drawn anew before each.
    pub(crate) fn rise(&mut self, rows: u32, messiness: f64) -> Holes {
        let mut holes = Holes::new();
        if rows > 0 {
            let mut hole = self.holes.below(Field::WIDTH as u32);
            for _ in 0..rows {
                if self.holes.unit() < messiness {
                    hole = self.holes.below(Field::WIDTH as u32);
                }
                holes.push(hole as u8);
            }
        }
        holes
    }
}
