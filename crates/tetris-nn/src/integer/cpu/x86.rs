//! 256-bit vectors with AVX2, and 512-bit ones with AVX-512 and its dot products (VNNI).
//!
//! The two vector types are private, and each is reached only through the function that takes the proof
//! that the CPU has its instructions. Each `unsafe` block names what else it needs.

use std::arch::x86_64::*;

use tetris_cpu::{Avx2, Avx512};

use crate::integer::vector::{Vector, Work};

pub(super) fn run_avx2(proof: Avx2, work: impl Work) {
    proof.enter(
        #[inline(always)]
        || work.run::<Ymm, 2, 4, 8>(),
    );
}

pub(super) fn run_avx512(proof: Avx512, work: impl Work) {
    proof.enter(
        #[inline(always)]
        || work.run::<Zmm, 1, 2, 4>(),
    );
}

/// All of [`Vector`] but the dot product, given the intrinsics of one size of register.
macro_rules! common {
    ($load:ident $store:ident $splat:ident $add:ident $sub:ident $max:ident) => {
        #[inline(always)]
        fn load(numbers: &[i16]) -> Self {
            let numbers = &numbers[..Self::UNITS];
            // SAFETY: `numbers` is exactly one vector long, and the load needs no alignment.
            Self(unsafe { $load(numbers.as_ptr().cast()) })
        }

        #[inline(always)]
        fn store(self, numbers: &mut [i16]) {
            let numbers = &mut numbers[..Self::UNITS];
            // SAFETY: `numbers` is exactly one vector long and ours to write, at any alignment.
            unsafe { $store(numbers.as_mut_ptr().cast(), self.0) }
        }

        #[inline(always)]
        fn repeated([even, odd]: [i16; 2]) -> Self {
            // SAFETY: a broadcast into a register.
            Self(unsafe { $splat(i32::from(odd) << 16 | i32::from(even as u16)) })
        }

        #[inline(always)]
        fn add(self, other: Self) -> Self {
            // SAFETY: registers only.
            Self(unsafe { $add(self.0, other.0) })
        }

        #[inline(always)]
        fn sub(self, other: Self) -> Self {
            // SAFETY: registers only.
            Self(unsafe { $sub(self.0, other.0) })
        }

        #[inline(always)]
        fn relu(self) -> Self {
            // SAFETY: registers only.
            Self(unsafe { $max(self.0, Self::no_sums()) })
        }

        #[inline(always)]
        fn no_sums() -> Self::Sums {
            Self::repeated([0, 0]).0
        }

        #[inline(always)]
        fn store_sums(sums: Self::Sums, numbers: &mut [i32]) {
            let numbers = &mut numbers[..Self::UNITS / 2];
            // SAFETY: `numbers` is exactly one vector long and ours to write, at any alignment.
            unsafe { $store(numbers.as_mut_ptr().cast(), sums) }
        }
    };
}

#[derive(Clone, Copy)]
struct Ymm(__m256i);

impl Vector for Ymm {
    const UNITS: usize = 16;
    type Sums = __m256i;

    common!(_mm256_loadu_si256 _mm256_storeu_si256 _mm256_set1_epi32
        _mm256_add_epi16 _mm256_sub_epi16 _mm256_max_epi16);

    #[inline(always)]
    fn dot(self, other: Self, sums: __m256i) -> __m256i {
        // SAFETY: registers only.
        unsafe { _mm256_add_epi32(sums, _mm256_madd_epi16(self.0, other.0)) }
    }
}

#[derive(Clone, Copy)]
struct Zmm(__m512i);

impl Vector for Zmm {
    const UNITS: usize = 32;
    type Sums = __m512i;

    common!(_mm512_loadu_si512 _mm512_storeu_si512 _mm512_set1_epi32
        _mm512_add_epi16 _mm512_sub_epi16 _mm512_max_epi16);

    #[inline(always)]
    fn dot(self, other: Self, sums: __m512i) -> __m512i {
        // SAFETY: registers only. Needs VNNI, which the proof includes.
        unsafe { _mm512_dpwssd_epi32(sums, self.0, other.0) }
    }
}
