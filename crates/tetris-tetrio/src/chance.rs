//! The site's random numbers, and its bags of pieces.

use tetris_guideline::Piece;

const MODULUS: i64 = (1 << 31) - 1;

/// Park and Miller's generator.
#[derive(Clone, Debug)]
pub(crate) struct Chance(i64);

impl Chance {
    pub(crate) fn new(seed: i64) -> Self {
        let state = seed % MODULUS;
        Self(if state > 0 { state } else { state + MODULUS - 1 })
    }

    /// A number from 0 up to 1.
    pub(crate) fn unit(&mut self) -> f64 {
        self.0 = self.0 * 16_807 % MODULUS;
        (self.0 - 1) as f64 / (MODULUS - 1) as f64
    }

    pub(crate) fn below(&mut self, count: usize) -> usize {
        (self.unit() * count as f64) as usize
    }

    /// The seven pieces, shuffled.
    pub(crate) fn bag(&mut self) -> [Piece; 7] {
        let mut bag = [Piece::Z, Piece::L, Piece::O, Piece::S, Piece::I, Piece::J, Piece::T];
        for place in (1..bag.len()).rev() {
            bag.swap(place, self.below(place + 1));
        }
        bag
    }
}
