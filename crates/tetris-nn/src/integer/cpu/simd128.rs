//! 128-bit vectors in WebAssembly. This file is compiled only where they are switched on.

use std::arch::wasm32::*;

use crate::integer::vector::{Vector, Work};

#[inline(never)]
pub(super) fn run(work: impl Work) {
    work.run::<Register, 4, 8, 16>();
}

#[derive(Clone, Copy)]
struct Register(v128);

impl Vector for Register {
    const UNITS: usize = 8;
    type Sums = v128;

    #[inline(always)]
    fn load(numbers: &[i16]) -> Self {
        // SAFETY: the slice is exactly one vector long, and the load needs no alignment.
        Self(unsafe { v128_load(numbers[..8].as_ptr().cast()) })
    }

    #[inline(always)]
    fn store(self, numbers: &mut [i16]) {
        // SAFETY: the slice is exactly one vector long and ours to write, at any alignment.
        unsafe { v128_store(numbers[..8].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn repeated([even, odd]: [i16; 2]) -> Self {
        Self(i32x4_splat(i32::from(odd) << 16 | i32::from(even as u16)))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(i16x8_add(self.0, other.0))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(i16x8_sub(self.0, other.0))
    }

    #[inline(always)]
    fn relu(self) -> Self {
        Self(i16x8_max(self.0, i16x8_splat(0)))
    }

    #[inline(always)]
    fn no_sums() -> v128 {
        i32x4_splat(0)
    }

    #[inline(always)]
    fn dot(self, other: Self, sums: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(self.0, other.0))
    }

    #[inline(always)]
    fn store_sums(sums: v128, numbers: &mut [i32]) {
        // SAFETY: the slice is exactly one vector long and ours to write, at any alignment.
        unsafe { v128_store(numbers[..4].as_mut_ptr().cast(), sums) }
    }
}
