//! 128-bit vectors on 64-bit Arm. This file is compiled only for targets that always have NEON,
//! which is all that its intrinsics need besides what each `unsafe` block says.

use std::arch::aarch64::*;

use crate::integer::vector::{Vector, Work};

#[inline(never)]
pub(super) fn run(work: impl Work) {
    work.run::<Register, 4, 8, 16>();
}

#[derive(Clone, Copy)]
struct Register(int16x8_t);

impl Vector for Register {
    const UNITS: usize = 8;
    type Sums = int32x4_t;

    #[inline(always)]
    fn load(numbers: &[i16]) -> Self {
        // SAFETY: the slice is exactly one vector long.
        Self(unsafe { vld1q_s16(numbers[..8].as_ptr()) })
    }

    #[inline(always)]
    fn store(self, numbers: &mut [i16]) {
        // SAFETY: the slice is exactly one vector long and ours to write.
        unsafe { vst1q_s16(numbers[..8].as_mut_ptr(), self.0) }
    }

    #[inline(always)]
    fn repeated([even, odd]: [i16; 2]) -> Self {
        let pair = i32::from(odd) << 16 | i32::from(even as u16);
        // SAFETY: a broadcast into a register, and a cast between vectors of one size.
        Self(unsafe { vreinterpretq_s16_s32(vdupq_n_s32(pair)) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: registers only.
        Self(unsafe { vaddq_s16(self.0, other.0) })
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        // SAFETY: registers only.
        Self(unsafe { vsubq_s16(self.0, other.0) })
    }

    #[inline(always)]
    fn relu(self) -> Self {
        // SAFETY: registers only.
        Self(unsafe { vmaxq_s16(self.0, vdupq_n_s16(0)) })
    }

    #[inline(always)]
    fn no_sums() -> int32x4_t {
        // SAFETY: registers only.
        unsafe { vdupq_n_s32(0) }
    }

    #[inline(always)]
    fn dot(self, other: Self, sums: int32x4_t) -> int32x4_t {
        // SAFETY: registers only.
        unsafe {
            let low = vmull_s16(vget_low_s16(self.0), vget_low_s16(other.0));
            vaddq_s32(sums, vpaddq_s32(low, vmull_high_s16(self.0, other.0)))
        }
    }

    #[inline(always)]
    fn store_sums(sums: int32x4_t, numbers: &mut [i32]) {
        // SAFETY: the slice is exactly one vector long and ours to write.
        unsafe { vst1q_s32(numbers[..4].as_mut_ptr(), sums) }
    }
}
