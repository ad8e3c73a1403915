//! 128-bit vectors in WebAssembly. This file is compiled only where they are switched on, and a
//! browser without them refuses the whole module.

use std::{arch::wasm32::*, ops};

use super::bytes::POWERS;
use crate::lanes::{Cpu, Lanes};

pub(crate) struct Simd128;

impl Cpu for Simd128 {
    type Lowest = U8;
    type Low = U16;
    type Tall = U32;

    #[inline(never)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn first_best(scores: &[f32; 64], count: usize) -> usize {
        let (fours, rest) = scores[..count].as_chunks::<4>();
        let mut most = f32x4_splat(f32::NEG_INFINITY);
        for four in fours {
            most = f32x4_pmax(most, load(four));
        }
        for &score in rest {
            most = f32x4_pmax(most, f32x4_splat(score));
        }
        most = f32x4_pmax(most, i32x4_shuffle::<2, 3, 0, 1>(most, most));
        most = f32x4_pmax(most, i32x4_shuffle::<1, 0, 3, 2>(most, most));
        let mut equal = 0u64;
        for (i, four) in scores.as_chunks::<4>().0[..count.div_ceil(4)].iter().enumerate() {
            equal |= u64::from(i32x4_bitmask(f32x4_eq(load(four), most))) << (4 * i);
        }
        equal.trailing_zeros() as usize
    }
}

/// A number that has no padding, and that any bits are a value of.
trait Plain {}
impl Plain for u8 {}
impl Plain for u16 {}
impl Plain for u32 {}
impl Plain for f32 {}

/// The first 16 bytes of `numbers`.
#[inline(always)]
fn load<T: Plain>(numbers: &[T]) -> v128 {
    let numbers = &numbers[..16 / size_of::<T>()];
    // SAFETY: `numbers` is exactly one vector long, and the load needs no alignment.
    unsafe { v128_load(numbers.as_ptr().cast()) }
}

/// Overwrites the first 16 bytes of `numbers`.
#[inline(always)]
fn store<T: Plain>(vector: v128, numbers: &mut [T]) {
    let numbers = &mut numbers[..16 / size_of::<T>()];
    // SAFETY: `numbers` is exactly one vector long and ours to write, any bits will do for it, and
    // the store needs no alignment.
    unsafe { v128_store(numbers.as_mut_ptr().cast(), vector) }
}

/// Each byte of `indices` picks from `table`; one of 16 or more gives 0.
#[inline(always)]
fn swizzle(table: [u8; 16], indices: v128) -> v128 {
    u8x16_swizzle(load(&table), indices)
}

/// Methods that are one intrinsic on two vectors.
macro_rules! pairwise {
    ($($method:ident $intrinsic:ident),*) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self($intrinsic(self.0, other.0))
        }
    )*};
}

/// A vector newtype with its operators.
macro_rules! vector {
    ($name:ident: $add:ident $sub:ident $($mul:ident $shl:ident $shr:ident)?) => {
        #[derive(Clone, Copy)]
        pub(crate) struct $name(v128);

        vector!(@pair $name: BitAnd bitand v128_and, BitOr bitor v128_or, BitXor bitxor v128_xor,
            Add add $add, Sub sub $sub $(, Mul mul $mul)?);
        $(vector!(@shift $name: Shl shl $shl, Shr shr $shr);)?

        impl ops::Not for $name {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self(v128_not(self.0))
            }
        }
    };
    (@pair $name:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl ops::$operator for $name {
            type Output = Self;
            pairwise!($method $intrinsic);
        }
    )*};
    (@shift $name:ident: $($operator:ident $method:ident $intrinsic:ident),*) => {$(
        impl ops::$operator<u32> for $name {
            type Output = Self;
            #[inline(always)]
            fn $method(self, count: u32) -> Self {
                Self($intrinsic(self.0, count))
            }
        }
    )*};
}

/// What all three widths do alike.
macro_rules! common {
    ($splat:ident) => {
        #[inline(always)]
        fn splat(bits: u64) -> Self {
            Self($splat(bits as _))
        }

        #[inline(always)]
        fn load(words: &[Self::Word]) -> Self {
            Self(load(words))
        }

        #[inline(always)]
        fn store(self, words: &mut [Self::Word]) {
            store(self.0, words);
        }

        #[inline(always)]
        fn look_up(self, table: [u8; 16]) -> Self {
            Self(swizzle(table, (self | Self::splat(!0xff)).0))
        }

        #[inline(always)]
        fn any(self) -> bool {
            v128_any_true(self.0)
        }

        #[inline(always)]
        fn tally(self) -> Self {
            Self(u8x16_popcnt(self.0))
        }
    };
}

/// The methods on scores, for a vector whose two halves widen into `$half` by `$low` and `$high`.
macro_rules! by_halves {
    ($half:ident $low:ident $high:ident) => {
        type Scores = [<$half as Lanes>::Scores; 2];

        #[inline(always)]
        fn no_scores() -> Self::Scores {
            [$half::no_scores(); 2]
        }

        #[inline(always)]
        fn weigh(self, weight: f32, [low, high]: Self::Scores) -> Self::Scores {
            [$half($low(self.0)).weigh(weight, low), $half($high(self.0)).weigh(weight, high)]
        }

        #[inline(always)]
        fn store_unless(self, [low, high]: Self::Scores, out: &mut [f32]) {
            $half($low(self.0)).store_unless(low, out);
            $half($high(self.0)).store_unless(high, &mut out[$half::LANES..]);
        }
    };
}

vector!(U8: u8x16_add u8x16_sub);
bytes_by_words!();

impl Lanes for U8 {
    type Word = u8;
    const LANES: usize = 16;
    const LOOKS_UP_QUICKLY: bool = true;

    common!(u8x16_splat);
    pairwise!(min u8x16_min, max u8x16_max, saturating_add u8x16_add_sat, saturating_sub u8x16_sub_sat);
    by_halves!(U16 u16x8_extend_low_u8x16 u16x8_extend_high_u8x16);

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self * counts.look_up(POWERS)
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        u8x16_bitmask(u8x16_ne(self.0, u8x16_splat(0))).into()
    }

    #[inline(always)]
    fn leading_ones(self) -> Self {
        let high = (self >> 4).look_up([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, 8]);
        let low = self & Self::splat(0xf);
        high.min(low.look_up([4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 7, 8]))
    }

    #[inline(always)]
    fn one_of_five(self) -> Self {
        self.look_up(POWERS)
    }

    #[inline(always)]
    fn total(self) -> Self {
        self
    }
}

vector!(U16: u16x8_add u16x8_sub u16x8_mul u16x8_shl u16x8_shr);

impl Lanes for U16 {
    type Word = u16;
    const LANES: usize = 8;

    common!(u16x8_splat);
    pairwise!(min u16x8_min, max u16x8_max, saturating_sub u16x8_sub_sat);
    by_halves!(U32 u32x4_extend_low_u16x8 u32x4_extend_high_u16x8);

    /// No lane can be shifted by a count of its own, so this multiplies by powers of two.
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self * Self(swizzle(POWERS, ((counts | counts << 8) ^ Self::splat(0x0800)).0))
    }

    #[inline(always)]
    fn leading_ones(self) -> Self {
        let bytes = Self(U8(self.0).leading_ones().0);
        let high = bytes >> 8;
        high + (bytes & Self::splat(0xff) & (high >> 3).negated())
    }

    #[inline(always)]
    fn total(self) -> Self {
        Self(u16x8_extadd_pairwise_u8x16(self.0))
    }
}

vector!(U32: u32x4_add u32x4_sub u32x4_mul u32x4_shl u32x4_shr);

impl Lanes for U32 {
    type Word = u32;
    type Scores = v128;
    const LANES: usize = 4;

    common!(u32x4_splat);
    pairwise!(min u32x4_min, max u32x4_max);

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        self.max(other) - other
    }

    /// A float with the count as its exponent is that power of two.
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self * Self(u32x4_trunc_sat_f32x4(((counts + Self::splat(127)) << 23).0))
    }

    #[inline(always)]
    fn leading_ones(self) -> Self {
        let halves = Self(U16(self.0).leading_ones().0);
        let high = halves >> 16;
        high + (halves & Self::splat(0xffff) & (high >> 4).negated())
    }

    #[inline(always)]
    fn total(self) -> Self {
        Self(u32x4_extadd_pairwise_u16x8(U16(self.0).total().0))
    }

    #[inline(always)]
    fn no_scores() -> v128 {
        f32x4_splat(0.0)
    }

    #[inline(always)]
    fn weigh(self, weight: f32, scores: v128) -> v128 {
        f32x4_add(scores, f32x4_mul(f32x4_splat(weight), f32x4_convert_i32x4(self.0)))
    }

    #[inline(always)]
    fn store_unless(self, scores: v128, out: &mut [f32]) {
        let alive = u32x4_eq(self.0, u32x4_splat(0));
        store(v128_bitselect(scores, f32x4_splat(f32::NEG_INFINITY), alive), out);
    }
}
