//! Plain arrays the size of a 128-bit register, which the compiler turns into SSE2 or NEON.

use std::ops;

use crate::lanes::{Cpu, Lanes};

pub(crate) struct Portable;

/// A single board of any height.
pub(crate) type One = Array<u64, 1>;

impl Cpu for Portable {
    type Lowest = Array<u8, 16>;
    type Low = Array<u16, 8>;
    type Tall = Array<u32, 4>;

    #[inline(never)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn first_best(scores: &[f32; 64], count: usize) -> usize {
        let mut best = 0;
        let mut most = f32::NEG_INFINITY;
        for (i, &score) in scores[..count].iter().enumerate() {
            best = std::hint::select_unpredictable(score > most, i, best);
            most = if score > most { score } else { most };
        }
        best
    }
}

#[derive(Clone, Copy)]
#[repr(align(16))]
pub(crate) struct Array<W, const N: usize>([W; N]);

impl<W: Copy, const N: usize> Array<W, N> {
    #[inline(always)]
    fn zip(mut self, other: Self, each: impl Fn(W, W) -> W) -> Self {
        for i in 0..N {
            self.0[i] = each(self.0[i], other.0[i]);
        }
        self
    }

    /// The words, behind an optimisation barrier. The compiler sizes its vectors by how a result
    /// is used, and would count only four lanes at a time for a result that becomes floats.
    #[inline(always)]
    fn whole(self) -> [W; N] {
        if N == 1 { self.0 } else { std::hint::black_box(self).0 }
    }

    #[inline(always)]
    fn map(self, each: impl Fn(W) -> W) -> Self {
        self.zip(self, |word, _| each(word))
    }
}

macro_rules! pairwise {
    ($($method:ident $each:expr),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            self.zip(other, $each)
        }
    )*};
}

macro_rules! operators {
    ($word:ty: $($operator:ident $method:ident $each:expr),*; $($shift:ident $by:ident),*) => {
        $(impl<const N: usize> ops::$operator for Array<$word, N> {
            type Output = Self;
            pairwise!($method $each);
        })*
        $(impl<const N: usize> ops::$shift<u32> for Array<$word, N> {
            type Output = Self;
            #[inline(always)]
            fn $by(self, count: u32) -> Self {
                self.map(|word| word.$by(count))
            }
        })*
    };
}

macro_rules! arrays {
    ($($word:ty),*) => {$(
        operators!($word:
            BitAnd bitand |a, b| a & b, BitOr bitor |a, b| a | b, BitXor bitxor |a, b| a ^ b,
            Add add <$word>::wrapping_add, Sub sub <$word>::wrapping_sub, Mul mul <$word>::wrapping_mul;
            Shl shl, Shr shr);

        impl<const N: usize> ops::Not for Array<$word, N> {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self.map(|word| !word)
            }
        }

        impl<const N: usize> Lanes for Array<$word, N> {
            type Word = $word;
            type Scores = [f32; N];
            const LANES: usize = N;

            pairwise!(min Ord::min, max Ord::max, saturating_sub <$word>::saturating_sub);

            /// SSE2 cannot shift lanes one by one, so this builds a power of two from the count's
            /// bits.
            #[inline(always)]
            fn shl_each(self, counts: Self) -> Self {
                let mut power = Self::splat(1);
                let mut bit = 1;
                while bit < Self::BITS {
                    let chosen = counts.map(|count| if count & bit as $word != 0 { !0 } else { 0 });
                    power = power ^ ((power ^ power << bit) & chosen);
                    bit *= 2;
                }
                self * power
            }

            #[inline(always)]
            fn one_of_five(self) -> Self {
                let is = |n: $word| self.map(|word| if word == n { 1 << n } else { 0 });
                is(0) | is(1) | is(2) | is(3) | is(4)
            }

            #[inline(always)]
            fn splat(bits: u64) -> Self {
                Self([bits as $word; N])
            }

            #[inline(always)]
            fn load(words: &[$word]) -> Self {
                Self(*words.first_chunk().expect("a whole vector"))
            }

            #[inline(always)]
            fn store(self, words: &mut [$word]) {
                *words.first_chunk_mut().expect("a whole vector") = self.0;
            }

            #[inline(always)]
            fn look_up(self, table: [u8; 16]) -> Self {
                self.map(|index| table[index as usize % 16].into())
            }

            #[inline(always)]
            fn any(self) -> bool {
                self.whole() != [0; N]
            }

            #[inline(always)]
            fn leading_ones(self) -> Self {
                if Self::BITS != 16 {
                    return (!(!self).smeared()).count_ones();
                }
                // A float's exponent tells the length of a number, and converting vectorises.
                let length = |word: $word| ((2 * word as i32 + 1) as f32).to_bits() >> 23;
                (!self).map(|zeros| (127 + 16 - length(zeros)) as $word)
            }

            /// Counts within each byte.
            #[inline(always)]
            fn tally(self) -> Self {
                let every = |byte: u8| Self::splat(u64::from_ne_bytes([byte; 8]));
                let twos = self - (self >> 1 & every(0x55));
                let fours = (twos & every(0x33)) + (twos >> 2 & every(0x33));
                (fours + (fours >> 4)) & every(0x0f)
            }

            #[inline(always)]
            fn total(self) -> Self {
                if Self::BITS == 8 { return self; }
                let low_bytes = Self::splat(0x00ff_00ff_00ff_00ff);
                let mut sums = (self & low_bytes) + (self >> (8 % Self::BITS) & low_bytes);
                let mut reach = 16;
                while reach < Self::BITS {
                    sums = sums + (sums >> reach);
                    reach *= 2;
                }
                sums & Self::splat(0xffff)
            }

            #[inline(always)]
            fn no_scores() -> [f32; N] {
                [0.0; N]
            }

            #[inline(always)]
            fn weigh(self, weight: f32, mut scores: [f32; N]) -> [f32; N] {
                let counts = self.whole();
                for i in 0..N {
                    scores[i] += weight * counts[i] as i32 as f32;
                }
                scores
            }

            #[inline(always)]
            fn store_unless(self, scores: [f32; N], out: &mut [f32]) {
                let lost = self.whole();
                for (i, out) in out[..N].iter_mut().enumerate() {
                    *out = if lost[i] == 0 { scores[i] } else { f32::NEG_INFINITY };
                }
            }
        }
    )*};
}
arrays!(u8, u16, u32, u64);
