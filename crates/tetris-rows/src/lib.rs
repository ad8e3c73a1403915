//! Sets of rows as bits, for flood fills over many boards at once.
//!
//! A word has the floor at its top bit, so falling is one addition. Each board has a lane of its own,
//! so nothing moves between lanes, and within `Kernel::accelerate` these plain loops become vector
//! instructions.
//!
//! This crate serves the other Tetris crates, and may change with them.

use std::{
    hint::black_box,
    ops::{BitAnd, BitOr, Not, Shl, Shr},
};

/// The integer of one lane: `u16`, `u32` or `u64`.
pub trait Word:
    Copy
    + Eq
    + Into<u64>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// The rows that it holds.
    const BITS: u32;
    /// No row.
    const ZERO: Self;

    /// The lowest rows of a column.
    fn of(column: u64) -> Self;
    /// The sum, which wraps.
    fn plus(self, other: Self) -> Self;
    /// The set bits.
    fn count(self) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;
            const ZERO: Self = 0;

            #[inline(always)]
            fn of(column: u64) -> Self {
                (column >> (64 - Self::BITS)) as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn count(self) -> Self {
                self.count_ones() as Self
            }
        }
    )*};
}
words!(u16, u32, u64);

/// Call this in a loop over columns whose body works on [`Rows`]. It emits no instruction, but keeps the
/// compiler from vectorising that loop instead of those over the lanes. Only speed depends on it.
#[inline(always)]
pub fn keep_loop_scalar() {
    black_box(());
}

/// Some rows of one column, for each of `N` boards.
#[derive(Clone, Copy, Debug)]
pub struct Rows<W, const N: usize>(pub [W; N]);

impl<W: Word, const N: usize> Rows<W, N> {
    /// No row in any lane.
    pub const NONE: Self = Self([W::ZERO; N]);

    /// The same `word` in every lane.
    #[inline(always)]
    pub fn splat(word: W) -> Self {
        Self([word; N])
    }

    /// `each` of the word, lane by lane.
    #[inline(always)]
    pub fn map(self, each: impl Fn(W) -> W) -> Self {
        self.zip(self, |word, _| each(word))
    }

    /// `each` of the two words, lane by lane.
    #[inline(always)]
    pub fn zip(mut self, other: Self, each: impl Fn(W, W) -> W) -> Self {
        for lane in 0..N {
            self.0[lane] = each(self.0[lane], other.0[lane]);
        }
        self
    }

    /// Each row moved up by `rows`, which may be below zero.
    #[inline(always)]
    pub fn up(self, rows: i8) -> Self {
        let count = u32::from(rows.unsigned_abs()) % W::BITS;
        self.zip(self, |word, _| if rows >= 0 { word >> count } else { word << count })
    }

    /// These positions, and those that they fall through within `free`.
    ///
    /// Adding a position to a run of free rows carries down the run, and clears each bit on its way.
    #[inline(always)]
    pub fn fallen(self, free: Self) -> Self {
        self.zip(free, |start, free| start | (free & !free.plus(start)))
    }

    /// Whether any lane has a row.
    #[inline(always)]
    pub fn any(self) -> bool {
        // Behind a barrier, so that the compiler does not size its vectors by this test.
        let words = if N == 1 { self.0 } else { black_box(self.0) };
        words != [W::ZERO; N]
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident),*) => {$(
        impl<W: Word, const N: usize> $operator for Rows<W, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, W::$method)
            }
        }
    )*};
}
operators!(BitAnd bitand, BitOr bitor);

impl<W: Word, const N: usize> Not for Rows<W, N> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |word, _| !word)
    }
}
