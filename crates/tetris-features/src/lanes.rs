//! The vector operations that the kernel is written in. `cpu` has one implementation for each
//! instruction set.
//!
//! Everything generic over [`Lanes`] is `#[inline(always)]` and avoids closures: only code inlined
//! into a CPU's entry point is compiled with that CPU's instructions.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Not, Shl, Shr, Sub};

/// The integer of one lane. It holds the lowest `BITS` rows of a column, the floor at its top bit.
pub(crate) trait Word: Copy + Default + Into<u64> + 'static {
    const BITS: u32;

    /// Keeps the low bits.
    fn from_low(bits: u64) -> Self;
}

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Word for $word {
            const BITS: u32 = <$word>::BITS;

            #[inline(always)]
            fn from_low(bits: u64) -> Self {
                bits as Self
            }
        }
    )*};
}
words!(u8, u16, u32, u64);

/// A vector of unsigned words with wrapping arithmetic. Each lane is one candidate placement.
pub(crate) trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Word: Word;
    /// One `f32` for each lane.
    type Scores: Copy;
    const LANES: usize;
    const BITS: u32 = Self::Word::BITS;
    /// Whether [`Lanes::look_up`] is one instruction, and gives 0 for a lane of 128 or more.
    const LOOKS_UP_QUICKLY: bool = false;
    /// Whether [`Lanes::store_half`] is faster: a whole cache line is slow to store across two.
    const STORES_HALVES: bool = false;

    /// The low bits of `bits`, in every lane.
    fn splat(bits: u64) -> Self;
    /// The first `LANES` words.
    fn load(words: &[Self::Word]) -> Self;
    fn store(self, words: &mut [Self::Word]);

    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn saturating_sub(self, other: Self) -> Self;
    /// Shifts each lane by its own count. A count of `BITS` or more may give anything.
    fn shl_each(self, counts: Self) -> Self;
    /// Each lane, which must be below 16, picks a byte of `table`.
    fn look_up(self, table: [u8; 16]) -> Self;
    /// Whether any bit of any lane is set.
    fn any(self) -> bool;
    fn leading_ones(self) -> Self;

    /// The set bits, counted in a form that [`Lanes::total`] finishes. Up to 31 tallies may be
    /// added first, which spares a CPU without a population count the last step of each.
    fn tally(self) -> Self;
    fn total(self) -> Self;

    fn no_scores() -> Self::Scores;
    /// `scores + weight * self`, rounded after each of the two operations.
    fn weigh(self, weight: f32, scores: Self::Scores) -> Self::Scores;
    /// Stores `scores`, with minus infinity wherever `self` is not zero.
    fn store_unless(self, scores: Self::Scores, out: &mut [f32]);

    #[inline(always)]
    fn count_ones(self) -> Self {
        self.tally().total()
    }

    /// As [`Lanes::store`], but only the first half of the lanes need be written.
    #[inline(always)]
    fn store_half(self, words: &mut [Self::Word]) {
        self.store(words);
    }

    /// As [`Lanes::shl_each`], but a lane that loses a set bit may give anything.
    #[inline(always)]
    fn shl_within(self, counts: Self) -> Self {
        self.shl_each(counts)
    }

    /// The sum, or the largest word if that is less.
    #[inline(always)]
    fn saturating_add(self, other: Self) -> Self {
        self.min(!other) + other
    }

    /// Stores the lowest byte of each lane.
    #[inline(always)]
    fn store_bytes(self, bytes: &mut [i8]) {
        let mut words = [Self::Word::default(); 64];
        self.store(&mut words);
        for (byte, word) in bytes[..Self::LANES].iter_mut().zip(words) {
            *byte = word.into() as i8;
        }
    }

    /// A bit for each lane that is not zero.
    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        let mut words = [Self::Word::default(); 64];
        self.store(&mut words);
        let mut lanes = 0;
        for (lane, &word) in words[..Self::LANES].iter().enumerate() {
            lanes |= u64::from(word.into() != 0) << lane;
        }
        lanes
    }

    /// The height of a column.
    #[inline(always)]
    fn height(self) -> Self {
        (self | self.negated()).count_ones()
    }

    /// A column without its cell in `row`, which has one bit or none, and with those above it lowered.
    #[inline(always)]
    fn without_row(self, row: Self) -> Self {
        self - row + (self & row.saturating_sub(Self::splat(1)))
    }

    /// The sum of `d(d+1)/2` over the runs of set bits in each lane. Only for bytes that are [looked up
    /// quickly](Lanes::LOOKS_UP_QUICKLY): those of its two nibbles, and for a
    /// run across them the product of its two parts.
    #[inline(always)]
    fn triangles(self) -> Self {
        const WITHIN: [u8; 16] = [0, 1, 1, 3, 1, 2, 3, 6, 1, 2, 2, 4, 3, 4, 6, 10];
        // Each part less one is a digit of the product's index, and no part makes that look up zero.
        const NO: u8 = 0x80;
        const LOW_PART: [u8; 16] = [NO, NO, NO, NO, NO, NO, NO, NO, 0, 0, 0, 0, 4, 4, 8, 12];
        const HIGH_PART: [u8; 16] = [NO, 0, NO, 1, NO, 0, NO, 2, NO, 0, NO, 1, NO, 0, NO, 3];
        const PRODUCTS: [u8; 16] = [1, 2, 3, 4, 2, 4, 6, 8, 3, 6, 9, 12, 4, 8, 12, 16];
        let low = self & Self::splat(0xf);
        let high = self >> 4;
        let across = (low.look_up(LOW_PART) | high.look_up(HIGH_PART)).look_up(PRODUCTS);
        low.look_up(WITHIN) + high.look_up(WITHIN) + across
    }

    /// Bit `self`, if that is below 5. Higher bits of the result may be anything.
    #[inline(always)]
    fn one_of_five(self) -> Self {
        Self::splat(1).shl_each(self.min(Self::splat(5)))
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self::splat(0) - self
    }

    #[inline(always)]
    fn abs_diff(self, other: Self) -> Self {
        self.max(other) - self.min(other)
    }

    /// Sets every bit below the highest set bit.
    #[inline(always)]
    fn smeared(self) -> Self {
        let mut bits = self;
        let mut reach = 1;
        while reach < Self::BITS {
            bits = bits | bits >> reach;
            reach *= 2;
        }
        bits
    }
}

/// Work that is written once for all instruction sets.
pub(crate) trait Work {
    fn run<C: Cpu>(self);
}

/// An instruction set.
pub(crate) trait Cpu {
    /// For stacks that fit in 8 rows, as most do under a good player.
    type Lowest: Lanes<Word = u8>;
    /// For stacks that fit in 16 rows.
    type Low: Lanes<Word = u16>;
    /// For stacks that fit in 32 rows.
    type Tall: Lanes<Word = u32>;

    /// Runs `work` as a function of its own, compiled with this CPU's instructions.
    fn enter<T>(work: impl FnOnce() -> T) -> T;

    /// The position of the first largest of `scores[..count]`, none of which is NaN.
    fn first_best(scores: &[f32; 64], count: usize) -> usize;
}
