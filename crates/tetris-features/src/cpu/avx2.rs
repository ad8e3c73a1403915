//! 256-bit vectors. AVX2 counts no bits, so it looks them up by nibble (after Wojciech Muła).
//!
//! All here but [`run`] is private and is reached only through it, so only on a CPU that has
//! passed [`Avx2::detect`]. Each `unsafe` block names what it needs of that check.

use std::arch::x86_64::*;

use tetris_cpu::Avx2;

use super::bytes::POWERS;
use crate::lanes::{Cpu, Lanes, Work};

pub(super) fn run(_proof: Avx2, work: impl Work) {
    work.run::<Vectors>();
}

struct Vectors;

impl Cpu for Vectors {
    type Lowest = U8;
    type Low = U16;
    type Tall = U32;

    #[inline(always)]
    fn enter<T>(work: impl FnOnce() -> T) -> T {
        // SAFETY: `Vectors` is reached only through `run`, which was given the proof.
        unsafe { Avx2::assume() }.enter(work)
    }

    #[inline(always)]
    fn first_best(scores: &[f32; 64], count: usize) -> usize {
        // SAFETY: registers only; `load_scores` checks its own bounds. Needs AVX2.
        unsafe {
            // The last vector overlaps the one before, so that it ends with the last score.
            let last = count.saturating_sub(8);
            let beyond = _mm256_cmpgt_epi32(
                _mm256_setr_epi32(1, 2, 3, 4, 5, 6, 7, 8),
                _mm256_set1_epi32(count as i32),
            );
            let tail = load_scores(&scores[last..last + 8]);
            let lowest = _mm256_set1_ps(f32::NEG_INFINITY);
            let mut most = _mm256_blendv_ps(tail, lowest, _mm256_castsi256_ps(beyond));
            let eights = scores.as_chunks::<8>().0;
            for eight in &eights[..count / 8] {
                most = _mm256_max_ps(most, load_scores(eight));
            }
            most = _mm256_max_ps(most, _mm256_permute2f128_ps::<1>(most, most));
            most = _mm256_max_ps(most, _mm256_permute_ps::<0b01_00_11_10>(most));
            most = _mm256_max_ps(most, _mm256_permute_ps::<0b10_11_00_01>(most));
            let mut equal = 0u64;
            for (i, eight) in eights[..count.div_ceil(8)].iter().enumerate() {
                let same = _mm256_cmp_ps::<_CMP_EQ_OQ>(load_scores(eight), most);
                equal |= (_mm256_movemask_ps(same) as u64) << (8 * i);
            }
            equal.trailing_zeros() as usize
        }
    }
}

/// The first 8 scores.
#[inline(always)]
fn load_scores(scores: &[f32]) -> __m256 {
    let scores = &scores[..8];
    // SAFETY: reads the 8 floats of `scores`, at any alignment. Needs AVX.
    unsafe { _mm256_loadu_ps(scores.as_ptr()) }
}

/// Overwrites the first 8 of `out`.
#[inline(always)]
fn store_scores(scores: __m256, out: &mut [f32]) {
    let out = &mut out[..8];
    // SAFETY: writes the 8 floats of `out`, at any alignment. Needs AVX.
    unsafe { _mm256_storeu_ps(out.as_mut_ptr(), scores) }
}

/// `table` in each 128-bit part of a vector.
#[inline(always)]
fn repeat(table: [u8; 16]) -> __m256i {
    // SAFETY: reads the 16 bytes of `table`, at any alignment. Needs AVX2.
    unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(table.as_ptr().cast())) }
}

/// Each byte of `indices` picks from `table`; one with its top bit set gives 0.
#[inline(always)]
fn shuffle(table: [u8; 16], indices: __m256i) -> __m256i {
    // SAFETY: registers only. Needs AVX2.
    unsafe { _mm256_shuffle_epi8(repeat(table), indices) }
}

/// The low and the high nibble of each byte.
#[inline(always)]
fn nibbles(bytes: __m256i) -> (__m256i, __m256i) {
    ((U16(bytes) & U16::splat(0x0f0f)).0, (U16(bytes) >> 4 & U16::splat(0x0f0f)).0)
}

#[inline(always)]
fn ones_by_byte(bytes: __m256i) -> __m256i {
    const ONES: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    let (low, high) = nibbles(bytes);
    // SAFETY: registers only. Needs AVX2.
    unsafe { _mm256_add_epi8(shuffle(ONES, low), shuffle(ONES, high)) }
}

/// A byte of all ones gives `full`.
#[inline(always)]
fn leading_ones_by_byte(bytes: __m256i, full: u8) -> __m256i {
    let (low, high) = nibbles(bytes);
    let high = shuffle([0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 3, full], high);
    let low = shuffle([4, 4, 4, 4, 4, 4, 4, 4, 5, 5, 5, 5, 6, 6, 7, full], low);
    U8(high).min(U8(low)).0
}

#[derive(Clone, Copy)]
struct U8(__m256i);

operators!(U8: _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256 _mm256_add_epi8 _mm256_sub_epi8);
bytes_by_words!();

impl Lanes for U8 {
    type Word = u8;
    /// Four lanes from each half of the vector, since shuffles do not cross the middle.
    type Scores = [__m256; 4];
    const LANES: usize = 32;
    const LOOKS_UP_QUICKLY: bool = true;

    memory!(_mm256_set1_epi8 _mm256_loadu_si256 _mm256_storeu_si256);
    pairwise!(min _mm256_min_epu8, max _mm256_max_epu8);
    pairwise!(saturating_add _mm256_adds_epu8, saturating_sub _mm256_subs_epu8);

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self * counts.look_up(POWERS)
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self(shuffle(table, self.0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        U32(self.0).any()
    }

    #[inline(always)]
    fn nonzero_lanes(self) -> u64 {
        // SAFETY: registers only. Needs AVX2.
        let zeros = unsafe { _mm256_movemask_epi8(_mm256_cmpeq_epi8(self.0, Self::splat(0).0)) };
        u64::from(!zeros as u32)
    }

    #[inline(always)]
    fn leading_ones(self) -> Self {
        Self(leading_ones_by_byte(self.0, 8))
    }

    #[inline(always)]
    fn height(self) -> Self {
        const LOW: [u8; 16] = [0, 8, 7, 8, 6, 8, 7, 8, 5, 8, 7, 8, 6, 8, 7, 8];
        const HIGH: [u8; 16] = [0, 4, 3, 4, 2, 4, 3, 4, 1, 4, 3, 4, 2, 4, 3, 4];
        let (low, high) = nibbles(self.0);
        Self(shuffle(LOW, low)).max(Self(shuffle(HIGH, high)))
    }

    /// Eight rows make no step above 15, and one below zero has its top bit set.
    #[inline(always)]
    fn one_of_five(self) -> Self {
        self.look_up(POWERS)
    }

    #[inline(always)]
    fn tally(self) -> Self {
        Self(ones_by_byte(self.0))
    }

    #[inline(always)]
    fn total(self) -> Self {
        self
    }

    #[inline(always)]
    fn no_scores() -> Self::Scores {
        [U32::no_scores(); 4]
    }

    #[inline(always)]
    fn weigh(self, weight: f32, mut scores: Self::Scores) -> Self::Scores {
        for (quarter, scores) in scores.iter_mut().enumerate() {
            *scores = self.widened(quarter).weigh(weight, *scores);
        }
        scores
    }

    #[inline(always)]
    fn store_unless(self, mut scores: Self::Scores, out: &mut [f32]) {
        let out = &mut out[..32];
        if self.any() {
            for (quarter, scores) in scores.iter_mut().enumerate() {
                *scores = self.widened(quarter).unless(*scores);
            }
        }
        for (pair, &[even, odd]) in scores.as_chunks().0.iter().enumerate() {
            // SAFETY: registers only; `store_scores` checks its own bounds. Needs AVX.
            unsafe {
                store_scores(_mm256_permute2f128_ps::<0x20>(even, odd), &mut out[8 * pair..]);
                store_scores(_mm256_permute2f128_ps::<0x31>(even, odd), &mut out[8 * pair + 16..]);
            }
        }
    }
}

impl U8 {
    /// One `quarter` of the lanes of each half.
    #[inline(always)]
    fn widened(self, quarter: usize) -> U32 {
        let order =
            U32::load(&[0, 1, 2, 3, 0, 1, 2, 3]) + U32::splat(0x8080_8000 + 4 * quarter as u64);
        // SAFETY: registers only. Needs AVX2.
        U32(unsafe { _mm256_shuffle_epi8(self.0, order.0) })
    }
}

#[derive(Clone, Copy)]
struct U16(__m256i);

operators!(U16: _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256
    _mm256_add_epi16 _mm256_sub_epi16 _mm256_mullo_epi16 _mm256_sll_epi16 _mm256_srl_epi16);

impl Lanes for U16 {
    type Word = u16;
    /// Even lanes and odd lanes: parting them that way needs no shuffle.
    type Scores = [__m256; 2];
    const LANES: usize = 16;

    memory!(_mm256_set1_epi16 _mm256_loadu_si256 _mm256_storeu_si256);
    pairwise!(min _mm256_min_epu16, max _mm256_max_epu16, saturating_sub _mm256_subs_epu16);

    /// AVX2 cannot shift 16-bit lanes one by one, so this multiplies by powers of two.
    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self * Self(shuffle(POWERS, ((counts * Self::splat(0x0101)) ^ Self::splat(0x0800)).0))
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self(shuffle(table, (self | Self::splat(0x8000)).0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        U32(self.0).any()
    }

    #[inline(always)]
    fn leading_ones(self) -> Self {
        let bytes = Self(leading_ones_by_byte(self.0, 16));
        let low_byte = (bytes & Self::splat(0xff)) + Self::splat(8);
        (bytes >> 8).min(low_byte)
    }

    #[inline(always)]
    fn tally(self) -> Self {
        Self(ones_by_byte(self.0))
    }

    #[inline(always)]
    fn total(self) -> Self {
        // SAFETY: registers only. Needs AVX2.
        Self(unsafe { _mm256_maddubs_epi16(self.0, _mm256_set1_epi8(1)) })
    }

    #[inline(always)]
    fn no_scores() -> Self::Scores {
        [U32::no_scores(); 2]
    }

    #[inline(always)]
    fn weigh(self, weight: f32, [even, odd]: Self::Scores) -> Self::Scores {
        let pairs = U32(self.0);
        [(pairs & U32::splat(0xffff)).weigh(weight, even), (pairs >> 16).weigh(weight, odd)]
    }

    #[inline(always)]
    fn store_unless(self, [even, odd]: Self::Scores, out: &mut [f32]) {
        // SAFETY: registers only; `store_unless` checks its own bounds. Needs AVX2.
        unsafe {
            let low = _mm256_unpacklo_ps(even, odd);
            let high = _mm256_unpackhi_ps(even, odd);
            U32(_mm256_cvtepu16_epi32(_mm256_castsi256_si128(self.0)))
                .store_unless(_mm256_permute2f128_ps::<0x20>(low, high), out);
            U32(_mm256_cvtepu16_epi32(_mm256_extracti128_si256::<1>(self.0)))
                .store_unless(_mm256_permute2f128_ps::<0x31>(low, high), &mut out[8..]);
        }
    }
}

#[derive(Clone, Copy)]
struct U32(__m256i);

operators!(U32: _mm256_and_si256 _mm256_or_si256 _mm256_xor_si256
    _mm256_add_epi32 _mm256_sub_epi32 _mm256_mullo_epi32 _mm256_sll_epi32 _mm256_srl_epi32);

impl Lanes for U32 {
    type Word = u32;
    type Scores = __m256;
    const LANES: usize = 8;

    memory!(_mm256_set1_epi32 _mm256_loadu_si256 _mm256_storeu_si256);
    pairwise!(min _mm256_min_epu32, max _mm256_max_epu32, shl_each _mm256_sllv_epi32);

    #[inline(always)]
    fn saturating_sub(self, other: Self) -> Self {
        self.max(other) - other
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self(shuffle(table, (self | Self::splat(0x8080_8000)).0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        // SAFETY: registers only. Needs AVX.
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }

    #[inline(always)]
    fn leading_ones(self) -> Self {
        let halves = Self(U16(self.0).leading_ones().0);
        let high = halves >> 16;
        let low = halves & Self::splat(0xffff);
        high + (low & (high >> 4).negated())
    }

    #[inline(always)]
    fn tally(self) -> Self {
        Self(ones_by_byte(self.0))
    }

    #[inline(always)]
    fn total(self) -> Self {
        // SAFETY: registers only. Needs AVX2.
        Self(unsafe { _mm256_madd_epi16(U16(self.0).total().0, _mm256_set1_epi16(1)) })
    }

    #[inline(always)]
    fn no_scores() -> __m256 {
        // SAFETY: registers only. Needs AVX.
        unsafe { _mm256_setzero_ps() }
    }

    #[inline(always)]
    fn weigh(self, weight: f32, scores: __m256) -> __m256 {
        // SAFETY: registers only. Needs AVX.
        unsafe {
            _mm256_add_ps(scores, _mm256_mul_ps(_mm256_set1_ps(weight), _mm256_cvtepi32_ps(self.0)))
        }
    }

    #[inline(always)]
    fn store_unless(self, scores: __m256, out: &mut [f32]) {
        store_scores(self.unless(scores), out);
    }
}

impl U32 {
    /// `scores`, with minus infinity wherever `self` is not zero.
    #[inline(always)]
    fn unless(self, scores: __m256) -> __m256 {
        // SAFETY: registers only. Needs AVX2.
        unsafe {
            let alive = _mm256_castsi256_ps(_mm256_cmpeq_epi32(self.0, _mm256_setzero_si256()));
            _mm256_blendv_ps(_mm256_set1_ps(f32::NEG_INFINITY), scores, alive)
        }
    }
}
