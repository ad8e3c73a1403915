//! Plain arrays the size of a 128-bit register, which the compiler vectorises for any CPU.

use std::array::from_fn;

use crate::integer::vector::{Vector, Work};

#[inline(never)]
pub(super) fn run(work: impl Work) {
    work.run::<Array, 4, 8, 16>();
}

#[derive(Clone, Copy)]
struct Array([i16; 8]);

impl Vector for Array {
    const UNITS: usize = 8;
    type Sums = [i32; 4];

    #[inline(always)]
    fn load(numbers: &[i16]) -> Self {
        Self(*numbers.first_chunk().expect("a whole vector"))
    }

    #[inline(always)]
    fn store(self, numbers: &mut [i16]) {
        numbers[..8].copy_from_slice(&self.0);
    }

    #[inline(always)]
    fn repeated(pair: [i16; 2]) -> Self {
        Self(from_fn(|i| pair[i % 2]))
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_add(other.0[i])))
    }

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i].wrapping_sub(other.0[i])))
    }

    #[inline(always)]
    fn relu(self) -> Self {
        Self(from_fn(|i| self.0[i].max(0)))
    }

    #[inline(always)]
    fn no_sums() -> [i32; 4] {
        [0; 4]
    }

    #[inline(always)]
    fn dot(self, other: Self, sums: [i32; 4]) -> [i32; 4] {
        let products: [i32; 8] = from_fn(|i| i32::from(self.0[i]) * i32::from(other.0[i]));
        from_fn(|i| sums[i].wrapping_add(products[2 * i].wrapping_add(products[2 * i + 1])))
    }

    #[inline(always)]
    fn store_sums(sums: [i32; 4], numbers: &mut [i32]) {
        numbers[..4].copy_from_slice(&sums);
    }
}
