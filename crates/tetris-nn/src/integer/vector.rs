//! The vector operations that a pass is written in. `cpu` has them for each instruction set.

use super::shape::BLOCK;

/// The numbers of 32 adjacent units, in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Block(pub(super) [i16; BLOCK]);

impl Block {
    pub(super) const ZERO: Self = Self([0; BLOCK]);
}

/// One register of 16-bit numbers. All its arithmetic wraps round.
pub(super) trait Vector: Copy {
    /// The numbers in a register.
    const UNITS: usize;
    /// Half as many 32-bit numbers.
    type Sums: Copy;

    /// The first `UNITS` numbers.
    fn load(numbers: &[i16]) -> Self;
    fn store(self, numbers: &mut [i16]);
    /// The two numbers in turn, all along the register.
    fn repeated(pair: [i16; 2]) -> Self;
    fn add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    /// Zero in place of each negative number.
    fn relu(self) -> Self;

    fn no_sums() -> Self::Sums;
    /// Multiplies number by number, and adds each two adjacent products to one of `sums`.
    fn dot(self, other: Self, sums: Self::Sums) -> Self::Sums;
    /// Overwrites the first `UNITS / 2` numbers.
    fn store_sums(sums: Self::Sums, numbers: &mut [i32]);

    /// The register at `place`, when `blocks` are cut into registers.
    #[inline(always)]
    fn of(blocks: &[Block], place: usize) -> Self {
        let unit = place * Self::UNITS;
        Self::load(&blocks[unit / BLOCK].0[unit % BLOCK..])
    }

    /// Overwrites the register that [`Vector::of`] reads.
    #[inline(always)]
    fn put(self, blocks: &mut [Block], place: usize) {
        let unit = place * Self::UNITS;
        self.store(&mut blocks[unit / BLOCK].0[unit % BLOCK..]);
    }
}

/// Work that is written once for all instruction sets. `ONE`, `TWO` and `FOUR` are the registers that
/// so many blocks fill. Whatever it calls must be inlined, or it is compiled without the instructions.
pub(super) trait Work {
    fn run<V: Vector, const ONE: usize, const TWO: usize, const FOUR: usize>(self);
}
