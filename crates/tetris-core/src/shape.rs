//! The nineteen orientations of the pieces, worked out at compile time.

use std::{fmt, num::NonZeroU8};

use crate::{Piece, column::FLOOR};

/// A piece in one orientation. Its cells are measured from the lower left of its bounding box.
///
/// ```
/// use tetris_core::Piece;
///
/// let flat = Piece::I.shape().turned();
/// assert_eq!((flat.width(), flat.height()), (4, 1));
/// assert_eq!(flat.cells(), [(0, 0), (1, 0), (2, 0), (3, 0)]);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape(
    /// One more than its index, so that an `Option` of a move is no larger than the move.
    NonZeroU8,
);

type Cells = [(u8, u8); 4];

const FIRST_ORIENTATIONS: [Cells; 7] = [
    [(0, 0), (0, 1), (0, 2), (0, 3)],
    [(0, 0), (0, 1), (0, 2), (1, 0)],
    [(0, 0), (1, 0), (1, 1), (1, 2)],
    [(0, 0), (1, 0), (1, 1), (2, 1)],
    [(0, 1), (1, 1), (1, 0), (2, 0)],
    [(0, 0), (0, 1), (1, 0), (1, 1)],
    [(0, 0), (1, 0), (1, 1), (2, 0)],
];

/// Where each piece's orientations start in [`Shape::ALL`].
const STARTS: [usize; 8] = [0, 2, 6, 10, 12, 14, 15, 19];

/// Always four columns, so that a drop needs no branch on the width. A column that the shape
/// does not reach has no cells and a skirt above any stack.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Outline {
    /// Cells as the board stores them, resting on the floor.
    pub(crate) columns: [u64; 4],
    pub(crate) skirt: [u8; 4],
    /// One above the highest cell of each column.
    pub(crate) tops: [u8; 4],
    /// A byte of ones for each column that has cells.
    pub(crate) reach: u32,
    cells: Cells,
    piece: Piece,
    width: u8,
    height: u8,
}

impl Outline {
    const fn new(piece: Piece, cells: Cells) -> Self {
        let columns = [0; 4];
        let skirt = [u8::MAX; 4];
        let tops = [0; 4];
        let mut outline =
            Self { columns, skirt, tops, reach: 0, cells, piece, width: 0, height: 0 };
        let mut spot = 0;
        let mut found = 0;
        // Visiting the 4x4 box in order sorts the cells.
        while spot < 16 {
            let x = spot / 4;
            let y = spot % 4;
            if contains(cells, x, y) {
                outline.cells[found] = (x, y);
                found += 1;
                if outline.columns[x as usize] == 0 {
                    outline.skirt[x as usize] = y;
                }
                outline.columns[x as usize] |= FLOOR >> y;
                outline.tops[x as usize] = y + 1;
                outline.reach |= 0xff << (8 * x);
                outline.width = x + 1;
                if y >= outline.height {
                    outline.height = y + 1;
                }
            }
            spot += 1;
        }
        outline
    }

    const fn turned(self) -> Self {
        let mut cells = self.cells;
        let mut i = 0;
        while i < 4 {
            cells[i] = (self.height - 1 - cells[i].1, cells[i].0);
            i += 1;
        }
        Self::new(self.piece, cells)
    }
}

const fn contains(cells: Cells, x: u8, y: u8) -> bool {
    let mut i = 0;
    while i < 4 && (cells[i].0 != x || cells[i].1 != y) {
        i += 1;
    }
    i < 4
}

/// By a shape's own number. Padded to a power of two, so that a look-up needs no bounds check.
static OUTLINES: [Outline; 32] = {
    let mut outlines = [Outline::new(Piece::I, FIRST_ORIENTATIONS[0]); _];
    let mut i = 1;
    let mut piece = 0;
    while i < 19 {
        outlines[i + 1] = if i == STARTS[piece + 1] {
            piece += 1;
            Outline::new(Piece::ALL[piece], FIRST_ORIENTATIONS[piece])
        } else {
            outlines[i].turned()
        };
        i += 1;
    }
    outlines
};

impl Shape {
    /// Every orientation of every piece, by piece and then by orientation.
    pub const ALL: [Self; 19] = {
        let mut all = [Self(NonZeroU8::MIN); 19];
        let mut i = 0;
        while i < 19 {
            all[i] = Self(NonZeroU8::MIN.saturating_add(i as u8));
            i += 1;
        }
        all
    };

    #[inline]
    pub(crate) fn outline(self) -> &'static Outline {
        &OUTLINES[usize::from(self.0.get()) % OUTLINES.len()]
    }

    /// The position in [`Shape::ALL`].
    #[inline]
    pub const fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// The piece that this is an orientation of.
    #[inline]
    pub fn piece(self) -> Piece {
        self.outline().piece
    }

    /// Counter-clockwise turns from the piece's first orientation.
    #[inline]
    pub fn orientation(self) -> usize {
        self.index() - STARTS[self.piece().index()]
    }

    /// The next distinct orientation, counter-clockwise.
    #[inline]
    #[must_use]
    pub fn turned(self) -> Self {
        let shapes = self.piece().shapes();
        *shapes.get(self.orientation() + 1).unwrap_or(&shapes[0])
    }

    /// Columns spanned.
    #[inline]
    pub fn width(self) -> usize {
        self.outline().width.into()
    }

    /// Rows spanned.
    #[inline]
    pub fn height(self) -> usize {
        self.outline().height.into()
    }

    /// The four `(x, y)` cells, sorted.
    #[inline]
    pub fn cells(self) -> [(usize, usize); 4] {
        self.outline().cells.map(|(x, y)| (x.into(), y.into()))
    }

    /// Its cells in column `x` when it rests on the floor, as
    /// [`Board::column`](crate::Board::column) has cells: row `y` is bit `63 - y`. Beyond its
    /// width it is 0.
    #[inline]
    pub fn column(self, x: usize) -> u64 {
        self.outline().columns.get(x).copied().unwrap_or(0)
    }

    /// The lowest `y` in each column.
    #[inline]
    pub fn skirt(self) -> &'static [u8] {
        &self.outline().skirt[..self.width()]
    }
}

impl Piece {
    /// The first orientation.
    #[inline]
    pub fn shape(self) -> Shape {
        self.shapes()[0]
    }

    /// The distinct orientations, each a counter-clockwise turn from the one before.
    #[inline]
    pub fn shapes(self) -> &'static [Shape] {
        &Shape::ALL[STARTS[self.index()]..STARTS[self.index() + 1]]
    }

    /// Its first orientation that is at most two rows high, as a queue shows it.
    pub fn flat(self) -> Shape {
        self.shapes().iter().copied().find(|shape| shape.height() <= 2).unwrap_or(self.shape())
    }
}

impl fmt::Debug for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.piece(), self.orientation())
    }
}
