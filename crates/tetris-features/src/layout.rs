//! Each piece's placements as tables, with one placement in each lane.

use std::sync::OnceLock;

use tetris_core::{Piece, Placement, Size};

use crate::lanes::Word;

/// [`Placement::MOST`], rounded up to whole vectors.
pub(crate) const SLOTS: usize = 64;

/// The fields keep this order, so that every table starts on a cache line.
#[repr(C, align(64))]
pub(crate) struct Layout<W> {
    /// For each board column, the piece's cells in it, with the piece's top row at bit 0.
    pub(crate) cells: [[W; SLOTS]; Size::MAX.width()],
    /// The board column under each of the piece's columns. A narrow piece repeats its last.
    pub(crate) under: [[W; SLOTS]; 4],
    pub(crate) skirt: [[W; SLOTS]; 4],
    pub(crate) height: [W; SLOTS],
    /// See [`cell_rows`].
    pub(crate) cell_rows: [W; SLOTS],
    /// The first `count` are the piece's.
    pub(crate) placements: [Placement; SLOTS],
    pub(crate) count: usize,
}

/// One layout for each piece, made when a board of that width is first seen.
type Layouts<W> = [OnceLock<Box<[Layout<W>; 7]>>; Size::MAX.width() + 1];

/// A word with a cache of layouts. A `static` cannot be generic, so each word declares its own.
pub(crate) trait LayoutWord: Word {
    fn layouts() -> &'static Layouts<Self>;
}

macro_rules! layout_words {
    ($($word:ty),*) => {$(
        impl LayoutWord for $word {
            #[inline(always)]
            fn layouts() -> &'static Layouts<Self> {
                static LAYOUTS: Layouts<$word> = [const { OnceLock::new() }; _];
                &LAYOUTS
            }
        }
    )*};
}
layout_words!(u8, u16, u32, u64);

/// For each row of the piece, its cells less one, as two binary digits: the ones in the low nibble
/// and the twos in the high one, each with the bottom row at its top bit.
pub(crate) fn cell_rows(placement: Placement) -> u64 {
    let cells = placement.shape().cells();
    (0..placement.shape().height()).fold(0, |digits, row| {
        let more = cells.iter().filter(|&&(_, y)| y == row).count() as u64 - 1;
        digits | ((more & 1) | (more >> 1) << 4) << (3 - row)
    })
}

impl<W: LayoutWord> Layout<W> {
    /// The layouts of all pieces, by [`Piece::index`].
    #[inline]
    pub(crate) fn all(width: usize) -> &'static [Self; 7] {
        W::layouts()[width]
            .get_or_init(|| Box::new(Piece::ALL.map(|piece| Self::new(piece, width))))
    }

    /// It runs once for each width, so a copy for each piece would only add to the program's size.
    #[inline(never)]
    fn new(piece: Piece, width: usize) -> Self {
        let blank = [W::default(); SLOTS];
        let mut layout = Self {
            cells: [blank; _],
            under: [blank; 4],
            skirt: [blank; 4],
            height: blank,
            cell_rows: blank,
            placements: [Placement::new(piece.shape(), 0); _],
            count: piece.placements(width).count(),
        };
        for (lane, placement) in piece.placements(width).enumerate() {
            let shape = placement.shape();
            for (x, y) in shape.cells() {
                let cells = &mut layout.cells[placement.x() + x][lane];
                *cells = W::from_low((*cells).into() | 1 << (shape.height() - 1 - y));
            }
            for i in 0..4 {
                let x = i.min(shape.width() - 1);
                layout.under[i][lane] = W::from_low((placement.x() + x) as u64);
                layout.skirt[i][lane] = W::from_low(shape.skirt()[x].into());
            }
            layout.placements[lane] = placement;
            layout.height[lane] = W::from_low(shape.height() as u64);
            layout.cell_rows[lane] = W::from_low(cell_rows(placement));
        }
        layout
    }
}
