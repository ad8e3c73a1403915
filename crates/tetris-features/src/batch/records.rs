//! Putting single placements on low stacks into byte lanes.
//!
//! Storing a placement's bytes one by one would take longer than measuring it. So each is written as a
//! record of a few words, and all records are then turned into lanes together.

use tetris_core::Size;

use super::candidates::Candidates;
use crate::{
    bound::{Stamp, Surface},
    lanes::Lanes,
};

/// The most records.
pub(super) const RECORDS: usize = 128;
/// The bytes of a word. So many records make a square, which is transposed.
const SQUARE: usize = 4;

const WORDS: usize = Size::MAX.width() / SQUARE;

/// Something of every record. Record `n` is at `[n % SQUARE][n / SQUARE]`.
type Each<T> = [[T; RECORDS / SQUARE]; SQUARE];

#[repr(align(64))]
pub(super) struct Records {
    /// A byte for each column.
    columns: Each<[u32; WORDS]>,
    /// See [`Stamp::facts`].
    facts: Each<u32>,
}

impl Records {
    pub(super) const BLANK: Self = Self { columns: [[[0; _]; _]; _], facts: [[0; _]; _] };

    /// Makes record `lane` the board of `surface` with a piece whose bottom is in `row`. It is right only
    /// if both fit in eight rows.
    #[inline(always)]
    pub(super) fn set(&mut self, lane: usize, surface: &Surface, stamp: &Stamp, row: u8) {
        let (within, square) = (lane % SQUARE, lane % RECORDS / SQUARE);
        self.columns[within][square] =
            std::array::from_fn(|word| surface.low_columns(word) | stamp.cells[word] >> (row % 32));
        let own = u32::from(row) * 0x0101 + (u32::from(surface.low_cells) << 24);
        self.facts[within][square] = stamp.facts + own;
    }

    /// Makes the first `count` records the first candidates, on boards `width` wide.
    #[inline(always)]
    pub(super) fn copy_to<V: Lanes<Word = u32>, const ROOM: usize>(
        &self,
        to: &mut Candidates<u8, ROOM>,
        count: usize,
        width: usize,
    ) {
        let mut by_word: [Each<u32>; WORDS] = [[[0; _]; _]; _];
        for (within, records) in self.columns.iter().enumerate() {
            let squares = count.min(RECORDS).next_multiple_of(8 * SQUARE) / SQUARE;
            for (square, record) in records[..squares].iter().enumerate() {
                for (words, &word) in by_word.iter_mut().zip(record) {
                    words[within][square] = word;
                }
            }
        }
        let columns = &mut to.columns.as_chunks_mut::<SQUARE>().0[..width.div_ceil(SQUARE)];
        for (words, [a, b, c, d]) in by_word.iter().zip(columns) {
            transpose::<V, ROOM>(words, count, [a, b, c, d]);
        }
        transpose::<V, ROOM>(
            &self.facts,
            count,
            [&mut to.bottom, &mut to.top, &mut to.cell_rows, &mut to.cells],
        );
    }
}

/// Hands each byte of the first `count` words to its own one of `lanes`. Swapping blocks of two bytes and
/// then single bytes across the diagonal transposes a square.
#[inline(always)]
fn transpose<V: Lanes<Word = u32>, const ROOM: usize>(
    words: &Each<u32>,
    count: usize,
    mut lanes: [&mut [u8; ROOM]; SQUARE],
) {
    for vector in 0..count.min(RECORDS).div_ceil(SQUARE * V::LANES) {
        let first = vector * V::LANES;
        let [a, c] = swapped(V::load(&words[0][first..]), V::load(&words[2][first..]), 16, 0xffff);
        let [b, d] = swapped(V::load(&words[1][first..]), V::load(&words[3][first..]), 16, 0xffff);
        let [a, b] = swapped(a, b, 8, 0x00ff_00ff);
        let [c, d] = swapped(c, d, 8, 0x00ff_00ff);
        for (vector, lanes) in [a, b, c, d].into_iter().zip(&mut lanes) {
            let mut words = [0; 16];
            vector.store(&mut words);
            let bytes = lanes[SQUARE * first..].as_chunks_mut::<SQUARE>().0;
            for (bytes, word) in bytes[..V::LANES].iter_mut().zip(words) {
                *bytes = word.to_le_bytes();
            }
        }
    }
}

/// Swaps the bits of `lower` that are in `mask` with those `shift` places higher in `upper`.
#[inline(always)]
fn swapped<V: Lanes>(upper: V, lower: V, shift: u32, mask: u64) -> [V; 2] {
    let differing = (upper >> shift ^ lower) & V::splat(mask);
    [upper ^ differing << shift, lower ^ differing]
}
