//! Where the pieces come from.

use tetris_core::Piece;

/// The pieces in the console's order, each with the number that it knows its first shape by.
const ORDER: [(Piece, u8); 7] = [
    (Piece::T, 2),
    (Piece::J, 7),
    (Piece::Z, 8),
    (Piece::O, 10),
    (Piece::S, 11),
    (Piece::L, 14),
    (Piece::I, 18),
];

/// The piece at `place` in the console's order, which recordings use too.
pub(crate) fn piece_at(place: usize) -> Option<Piece> {
    ORDER.get(place).map(|&(piece, _)| piece)
}

/// In how many of 32 cases `next` follows `last`, over all the states of the randomiser.
///
/// ```
/// use tetris_nes::{Piece, odds};
///
/// assert_eq!([odds(Piece::I, Piece::I), odds(Piece::I, Piece::S), odds(Piece::O, Piece::O)], [1, 6, 2]);
/// ```
pub fn odds(last: Piece, next: Piece) -> u32 {
    let last_number = number_of(Some(last));
    // Of eight first draws, six stand. Each of the two others is followed by one of eight second draws.
    let second_draws = (0..8).filter(|draw| ORDER[(draw + usize::from(last_number)) % 7].0 == next);
    4 * u32::from(last != next) + second_draws.count() as u32
}

fn number_of(piece: Option<Piece>) -> u8 {
    ORDER.iter().find(|&&(known, _)| Some(known) == piece).map_or(0, |&(_, number)| number)
}

/// The console's 16-bit shift register, and what it remembers of earlier pieces.
///
/// ```
/// use tetris_nes::Randomiser;
///
/// let mut randomiser = Randomiser::gym(0x101010);
/// let pieces: String = (0..8).map(|_| randomiser.draw().letter()).collect();
/// assert_eq!(pieces, "ZJOTLTZJ");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Randomiser {
    register: u16,
    count: u8,
    last: Option<Piece>,
    /// How often a seed of TetrisGYM steps the register for each piece. Without one, it steps each frame.
    steps_per_piece: Option<u8>,
}

impl Randomiser {
    /// The console's at power-on. It steps with each frame, so the pieces depend on the player's timing.
    pub const POWER_ON: Self = Self::console(0x8988);

    /// The console's, with this value in its register.
    pub const fn console(register: u16) -> Self {
        Self { register, count: 0, last: None, steps_per_piece: None }
    }

    /// That of kirjavascript's TetrisGYM, whose pieces depend on the `seed` alone. That has six
    /// hexadecimal digits, and one below 0x200 deals the same few pieces for ever.
    pub const fn gym(seed: u32) -> Self {
        let count = seed as u8;
        let steps = if count >> 4 == 0 { 16 } else { count >> 4 };
        Self { register: (seed >> 8) as u16, count, last: None, steps_per_piece: Some(steps + 3) }
    }

    /// Deals the next piece.
    pub fn draw(&mut self) -> Piece {
        for _ in 0..self.steps_per_piece.unwrap_or(0) {
            self.step();
        }
        self.count = self.count.wrapping_add(1);
        let first = piece_at(usize::from(self.high_byte().wrapping_add(self.count) % 8));
        let piece = first.filter(|&piece| Some(piece) != self.last).unwrap_or_else(|| {
            self.step();
            ORDER[usize::from((self.high_byte() % 8 + number_of(self.last)) % 7)].0
        });
        self.last = Some(piece);
        piece
    }

    /// Lets so many frames pass, or anything else for which the console steps its register.
    #[inline]
    pub(crate) fn pass(&mut self, frames: u32) {
        if self.steps_per_piece.is_none() {
            for _ in 0..frames {
                self.step();
            }
        }
    }

    #[inline]
    fn step(&mut self) {
        let new_bit = (self.register >> 1 ^ self.register >> 9) & 1;
        self.register = new_bit << 15 | self.register >> 1;
    }

    pub(crate) fn high_byte(self) -> u8 {
        (self.register >> 8) as u8
    }
}
