//! The memory that formulas are worked out in.

use super::code::{Code, Width};

/// The placements that an instruction works on.
pub(crate) const BLOCK: usize = 64;

/// Rows of each width, with `N` lanes.
#[derive(Default)]
pub(crate) struct Rows<'a, const N: usize> {
    pub(crate) bytes: &'a mut [[i8; N]],
    pub(super) shorts: &'a mut [[i16; N]],
    pub(crate) floats: &'a mut [[f32; N]],
}

/// Room for [`Rows`], which grows as it is needed.
#[derive(Debug, Default)]
pub(crate) struct Memory {
    bytes: Vec<i8>,
    shorts: Vec<i16>,
    floats: Vec<f32>,
}

impl Memory {
    /// The rows that `code` needs, and so many `more` of floats. They keep their values between calls
    /// that ask for the same.
    #[inline]
    pub(crate) fn rows<const N: usize>(&mut self, code: &Code, more: usize) -> Rows<'_, N> {
        let count = |width: Width| code.row_counts[width as usize];
        Rows {
            bytes: aligned(&mut self.bytes, count(Width::Byte)),
            shorts: aligned(&mut self.shorts, count(Width::Short)),
            floats: aligned(&mut self.floats, count(Width::Float) + more),
        }
    }
}

/// Rows that start on a cache line are read and written twice as fast.
#[inline]
fn aligned<T: Copy + Default, const N: usize>(memory: &mut Vec<T>, count: usize) -> &mut [[T; N]] {
    const LINE: usize = 64;
    if memory.len() < count * N + LINE {
        memory.resize(count * N + LINE, T::default());
    }
    let skipped = memory.as_ptr().align_offset(LINE).min(LINE);
    &mut memory[skipped..].as_chunks_mut().0[..count]
}
