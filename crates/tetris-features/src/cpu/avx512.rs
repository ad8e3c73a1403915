//! 512-bit vectors, on CPUs that also count bits in them (Ice Lake, Zen 4 and later).
//!
//! All here but [`run`] is private and is reached only through it, so only on a CPU that has
//! passed [`Avx512::detect`]. Each `unsafe` block names what it needs of that check.

use std::arch::x86_64::*;

use tetris_cpu::Avx512;

use super::bytes::POWERS;
use crate::lanes::{Cpu, Lanes, Work};

pub(super) fn run(_proof: Avx512, work: impl Work) {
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
        unsafe { Avx512::assume() }.enter(work)
    }

    #[inline(always)]
    fn first_best(scores: &[f32; 64], count: usize) -> usize {
        // SAFETY: registers only; `load_scores` checks its own bounds. Needs AVX-512F and BMI2.
        unsafe {
            let [a, b, c, d] = [0, 16, 32, 48].map(|first| &scores[first..]);
            let used = _bzhi_u64(!0, count as u32);
            let lowest = _mm512_set1_ps(f32::NEG_INFINITY);
            let [a, b, c] = [load_scores(a), load_scores(b), load_scores(c)];
            let mut most = _mm512_mask_blend_ps(used as u16, lowest, a);
            most = _mm512_mask_max_ps(most, (used >> 16) as u16, most, b);
            most = _mm512_mask_max_ps(most, (used >> 32) as u16, most, c);
            // Three vectors serve any board up to 13 wide, without a branch on the piece.
            if count > 48 {
                most = _mm512_mask_max_ps(most, (used >> 48) as u16, most, load_scores(d));
            }
            most = _mm512_max_ps(most, _mm512_shuffle_f32x4::<0b01_00_11_10>(most, most));
            most = _mm512_max_ps(most, _mm512_shuffle_f32x4::<0b10_11_00_01>(most, most));
            most = _mm512_max_ps(most, _mm512_permute_ps::<0b01_00_11_10>(most));
            most = _mm512_max_ps(most, _mm512_permute_ps::<0b10_11_00_01>(most));
            let equal = u64::from(_mm512_cmpeq_ps_mask(a, most))
                | u64::from(_mm512_cmpeq_ps_mask(b, most)) << 16
                | u64::from(_mm512_cmpeq_ps_mask(c, most)) << 32;
            if equal == 0 {
                return 48 + _mm512_cmpeq_ps_mask(load_scores(d), most).trailing_zeros() as usize;
            }
            equal.trailing_zeros() as usize
        }
    }
}

/// The first 16 scores.
#[inline(always)]
fn load_scores(scores: &[f32]) -> __m512 {
    let scores = &scores[..16];
    // SAFETY: reads the 16 floats of `scores`, at any alignment. Needs AVX-512F.
    unsafe { _mm512_loadu_ps(scores.as_ptr()) }
}

/// Overwrites the first 16 of `out`.
#[inline(always)]
fn store_scores(scores: __m512, out: &mut [f32]) {
    let out = &mut out[..16];
    // SAFETY: writes the 16 floats of `out`, at any alignment. Needs AVX-512F.
    unsafe { _mm512_storeu_ps(out.as_mut_ptr(), scores) }
}

/// `table` in each 128-bit part of a vector.
#[inline(always)]
fn repeat(table: [u8; 16]) -> __m512i {
    // SAFETY: reads the 16 bytes of `table`, at any alignment. Needs AVX-512F.
    unsafe { _mm512_broadcast_i32x4(_mm_loadu_si128(table.as_ptr().cast())) }
}

/// Each byte of `indices` picks from `table`; one with its top bit set gives 0.
#[inline(always)]
fn shuffle(table: [u8; 16], indices: __m512i) -> __m512i {
    // SAFETY: registers only. Needs AVX-512BW.
    unsafe { _mm512_shuffle_epi8(repeat(table), indices) }
}

/// Each byte with its bits in reverse order.
#[inline(always)]
fn mirror_bytes(bytes: __m512i) -> __m512i {
    // SAFETY: registers only. Needs AVX-512F and GFNI.
    unsafe {
        _mm512_gf2p8affine_epi64_epi8::<0>(
            bytes,
            _mm512_set1_epi64(0x8040_2010_0804_0201u64 as i64),
        )
    }
}

/// [`Lanes::without_row`] as a choice between two words, which is one instruction here.
#[inline(always)]
fn without_row<V: Lanes>(column: V, row: V) -> V {
    let lowered = row | row.saturating_sub(V::splat(1));
    (column & !lowered) | (column << 1 & lowered)
}

#[derive(Clone, Copy)]
struct U8(__m512i);

operators!(U8: _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512 _mm512_add_epi8 _mm512_sub_epi8);
bytes_by_words!();

impl Lanes for U8 {
    type Word = u8;

    type Scores = [__m512; 4];
    const LANES: usize = 64;
    const STORES_HALVES: bool = true;
    const LOOKS_UP_QUICKLY: bool = true;

    memory!(_mm512_set1_epi8 _mm512_loadu_si512 _mm512_storeu_si512);
    pairwise!(min _mm512_min_epu8, max _mm512_max_epu8);
    pairwise!(saturating_add _mm512_adds_epu8, saturating_sub _mm512_subs_epu8);

    #[inline(always)]
    fn store_half(self, words: &mut [Self::Word]) {
        let words = &mut words[..Self::LANES / 2];
        // SAFETY: writes the 32 bytes of `words`, at any alignment. Needs AVX-512F.
        unsafe { _mm256_storeu_si256(words.as_mut_ptr().cast(), _mm512_castsi512_si256(self.0)) }
    }

    #[inline(always)]
    fn shl_each(self, counts: Self) -> Self {
        self * counts.look_up(POWERS)
    }

    /// In GFNI's field, a product that fits a byte is the plain one, if a factor is a power of two.
    #[inline(always)]
    fn shl_within(self, counts: Self) -> Self {
        // SAFETY: registers only. Needs AVX-512F and GFNI.
        Self(unsafe { _mm512_gf2p8mul_epi8(self.0, counts.look_up(POWERS).0) })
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
        // SAFETY: registers only. Needs AVX-512BW.
        unsafe { _mm512_test_epi8_mask(self.0, self.0) }
    }

    #[inline(always)]
    fn leading_ones(self) -> Self {
        let mirrored = Self(mirror_bytes(self.0));
        (mirrored & !(mirrored + Self::splat(1))).tally()
    }

    #[inline(always)]
    fn without_row(self, row: Self) -> Self {
        without_row(self, row)
    }

    /// One look-up in a table of 128, for each half of the values.
    #[inline(always)]
    fn triangles(self) -> Self {
        static SUMS: [u8; 256] = {
            let mut sums = [0; _];
            let mut byte = 1;
            while byte < 256 {
                // The lowest bit adds the length of the run that it starts.
                sums[byte] = sums[byte >> 1] + byte.trailing_ones() as u8;
                byte += 1;
            }
            sums
        };
        let [a, b, c, d] = [
            Self::load(&SUMS),
            Self::load(&SUMS[64..]),
            Self::load(&SUMS[128..]),
            Self::load(&SUMS[192..]),
        ];
        // SAFETY: registers only. Needs AVX-512BW and VBMI.
        Self(unsafe {
            let high = _mm512_movepi8_mask(self.0);
            _mm512_mask_blend_epi8(
                high,
                _mm512_permutex2var_epi8(a.0, self.0, b.0),
                _mm512_permutex2var_epi8(c.0, self.0, d.0),
            )
        })
    }

    /// Eight rows make no step above 15, and one below zero has its top bit set.
    #[inline(always)]
    fn one_of_five(self) -> Self {
        self.look_up(POWERS)
    }

    #[inline(always)]
    fn tally(self) -> Self {
        // SAFETY: registers only. Needs AVX-512 BITALG.
        Self(unsafe { _mm512_popcnt_epi8(self.0) })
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
        // A count in the low byte of 2^23 is that float plus the count. A fused multiply-add then
        // takes the weighed 2^23 off exactly, and rounds just as the plain product would.
        const OFFSET: f32 = 8_388_608.0;
        let first = U32::load(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        // SAFETY: registers only. Needs AVX-512F and VBMI.
        unsafe {
            let weight = _mm512_set1_ps(weight);
            let excess = _mm512_mul_ps(weight, _mm512_set1_ps(OFFSET));
            let offset = U32::splat(OFFSET.to_bits().into()).0;
            for (quarter, scores) in scores.iter_mut().enumerate() {
                let order = first + U32::splat(0x4342_4100 + 16 * quarter as u64);
                let counts = _mm512_castsi512_ps(_mm512_permutex2var_epi8(self.0, order.0, offset));
                *scores = _mm512_add_ps(*scores, _mm512_fmsub_ps(counts, weight, excess));
            }
        }
        scores
    }

    #[inline(always)]
    fn store_unless(self, scores: Self::Scores, out: &mut [f32]) {
        let out = &mut out[..64];
        // SAFETY: registers only; `store_scores` checks its own bounds. Needs AVX-512F and BW.
        unsafe {
            let lost = _mm512_test_epi8_mask(self.0, self.0);
            let lowest = _mm512_set1_ps(f32::NEG_INFINITY);
            for (quarter, &scores) in scores.iter().enumerate() {
                let scores = _mm512_mask_blend_ps((lost >> (16 * quarter)) as u16, scores, lowest);
                store_scores(scores, &mut out[16 * quarter..]);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct U16(__m512i);

operators!(U16: _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512
    _mm512_add_epi16 _mm512_sub_epi16 _mm512_mullo_epi16 _mm512_sll_epi16 _mm512_srl_epi16);

impl Lanes for U16 {
    type Word = u16;
    /// Even lanes and odd lanes: parting them that way needs no shuffle.
    type Scores = [__m512; 2];
    const LANES: usize = 32;
    const STORES_HALVES: bool = true;

    memory!(_mm512_set1_epi16 _mm512_loadu_si512 _mm512_storeu_si512);
    pairwise!(min _mm512_min_epu16, max _mm512_max_epu16);
    pairwise!(saturating_sub _mm512_subs_epu16, shl_each _mm512_sllv_epi16);

    #[inline(always)]
    fn store_half(self, words: &mut [Self::Word]) {
        let words = &mut words[..Self::LANES / 2];
        // SAFETY: writes the 32 bytes of `words`, at any alignment. Needs AVX-512F.
        unsafe { _mm256_storeu_si256(words.as_mut_ptr().cast(), _mm512_castsi512_si256(self.0)) }
    }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Self(shuffle(table, (self | Self::splat(0x8000)).0))
    }

    #[inline(always)]
    fn any(self) -> bool {
        U32(self.0).any()
    }

    /// Only 32-bit lanes count leading bits, so this mirrors each lane and counts trailing ones.
    #[inline(always)]
    fn leading_ones(self) -> Self {
        const SWAP: [u8; 16] = [1, 0, 3, 2, 5, 4, 7, 6, 9, 8, 11, 10, 13, 12, 15, 14];
        // SAFETY: registers only. Needs AVX-512BW.
        let mirrored = Self(mirror_bytes(unsafe { _mm512_shuffle_epi8(self.0, repeat(SWAP)) }));
        (mirrored & !(mirrored + Self::splat(1))).tally()
    }

    #[inline(always)]
    fn without_row(self, row: Self) -> Self {
        without_row(self, row)
    }

    /// A count that is too large shifts the bit out.
    #[inline(always)]
    fn one_of_five(self) -> Self {
        Self::splat(1).shl_each(self)
    }

    #[inline(always)]
    fn tally(self) -> Self {
        // SAFETY: registers only. Needs AVX-512 BITALG.
        Self(unsafe { _mm512_popcnt_epi16(self.0) })
    }

    #[inline(always)]
    fn total(self) -> Self {
        self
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
        // SAFETY: registers only; `store_scores` checks its own bounds. Needs AVX-512F and BW.
        unsafe {
            let lost = _mm512_test_epi16_mask(self.0, self.0);
            let lowest = _mm512_set1_ps(f32::NEG_INFINITY);
            let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            for (half, order) in [(0, low), (16, (U32(low) + U32::splat(8)).0)] {
                let scores = _mm512_permutex2var_ps(even, order, odd);
                let scores = _mm512_mask_blend_ps((lost >> half) as u16, scores, lowest);
                store_scores(scores, &mut out[half..half + 16]);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct U32(__m512i);

operators!(U32: _mm512_and_si512 _mm512_or_si512 _mm512_xor_si512
    _mm512_add_epi32 _mm512_sub_epi32 _mm512_mullo_epi32 _mm512_sll_epi32 _mm512_srl_epi32);

impl Lanes for U32 {
    type Word = u32;
    type Scores = __m512;
    const LANES: usize = 16;

    memory!(_mm512_set1_epi32 _mm512_loadu_si512 _mm512_storeu_si512);
    pairwise!(min _mm512_min_epu32, max _mm512_max_epu32, shl_each _mm512_sllv_epi32);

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
        // SAFETY: registers only. Needs AVX-512F.
        unsafe { _mm512_test_epi32_mask(self.0, self.0) != 0 }
    }

    #[inline(always)]
    fn leading_ones(self) -> Self {
        // SAFETY: registers only. Needs AVX-512CD.
        Self(unsafe { _mm512_lzcnt_epi32((!self).0) })
    }

    #[inline(always)]
    fn tally(self) -> Self {
        // SAFETY: registers only. Needs AVX-512 VPOPCNTDQ.
        Self(unsafe { _mm512_popcnt_epi32(self.0) })
    }

    #[inline(always)]
    fn total(self) -> Self {
        self
    }

    #[inline(always)]
    fn no_scores() -> __m512 {
        // SAFETY: registers only. Needs AVX-512F.
        unsafe { _mm512_setzero_ps() }
    }

    #[inline(always)]
    fn weigh(self, weight: f32, scores: __m512) -> __m512 {
        // SAFETY: registers only. Needs AVX-512F.
        unsafe {
            _mm512_add_ps(scores, _mm512_mul_ps(_mm512_set1_ps(weight), _mm512_cvtepi32_ps(self.0)))
        }
    }

    #[inline(always)]
    fn store_unless(self, scores: __m512, out: &mut [f32]) {
        // SAFETY: registers only; `store_scores` checks its own bounds. Needs AVX-512F.
        unsafe {
            let lost = _mm512_test_epi32_mask(self.0, self.0);
            let scores = _mm512_mask_blend_ps(lost, scores, _mm512_set1_ps(f32::NEG_INFINITY));
            store_scores(scores, &mut out[..16]);
        }
    }
}
