//! Where a piece is, and how it got there.

use std::fmt;

use tetris_core::Piece;

/// Which way a piece points. It appears facing north.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "they are the points of the compass")]
pub enum Facing {
    North,
    East,
    South,
    West,
}

impl Facing {
    /// Each a clockwise turn from the one before.
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// After a quarter turn clockwise.
    #[must_use]
    pub const fn clockwise(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// After a quarter turn the other way.
    #[must_use]
    pub const fn anticlockwise(self) -> Self {
        Self::ALL[(self as usize + 3) % 4]
    }

    /// After a half turn.
    #[must_use]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }
}

/// A piece's cells around its centre, by piece and then by facing.
pub(crate) const CELLS: [[[(i8, i8); 4]; 4]; 7] = {
    const NORTH: [[(i8, i8); 4]; 7] = [
        [(0, 0), (-1, 0), (1, 0), (2, 0)],
        [(0, 0), (-1, 0), (1, 0), (1, 1)],
        [(0, 0), (-1, 0), (1, 0), (-1, 1)],
        [(0, 0), (-1, 0), (0, 1), (1, 1)],
        [(0, 0), (-1, 1), (0, 1), (1, 0)],
        [(0, 0), (1, 0), (0, 1), (1, 1)],
        [(0, 0), (-1, 0), (1, 0), (0, 1)],
    ];
    let mut cells = [[NORTH[0]; 4]; 7];
    let mut piece = 0;
    while piece < 7 {
        let east = turned_clockwise(NORTH[piece]);
        let south = turned_clockwise(east);
        cells[piece] = [NORTH[piece], east, south, turned_clockwise(south)];
        piece += 1;
    }
    cells
};

const fn turned_clockwise(mut cells: [(i8, i8); 4]) -> [(i8, i8); 4] {
    let mut i = 0;
    while i < 4 {
        let (x, y) = cells[i];
        cells[i] = (y, -x);
        i += 1;
    }
    cells
}

/// A piece with its centre at `(x, y)`, as the Tetris Bot Protocol has it.
///
/// ```
/// use tetris_guideline::{Facing, Location, Piece};
///
/// let east = Location { piece: Piece::I, facing: Facing::East, x: 0, y: 2 };
/// let west = Location { facing: Facing::West, y: 1, ..east };
/// assert_eq!(west.canonical(), east);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// Which it is.
    pub piece: Piece,
    /// Which way it points.
    pub facing: Facing,
    /// The column of its centre.
    pub x: i8,
    /// The row of its centre.
    pub y: i8,
}

impl Location {
    /// Its four `(x, y)` cells, the centre first.
    #[inline]
    pub fn cells(self) -> [(i8, i8); 4] {
        let around = CELLS[self.piece.index()][self.facing as usize];
        around.map(|(x, y)| (self.x.saturating_add(x), self.y.saturating_add(y)))
    }

    /// The row of its highest cell.
    pub fn top(self) -> i8 {
        self.cells().into_iter().fold(self.y, |top, (_, y)| top.max(y))
    }

    /// The row of its lowest cell.
    pub fn bottom(self) -> i8 {
        self.cells().into_iter().fold(self.y, |bottom, (_, y)| bottom.min(y))
    }

    /// The piece that has exactly these cells, by its canonical name.
    pub fn of_cells(piece: Piece, cells: [(i8, i8); 4]) -> Option<Self> {
        let names = Facing::ALL
            .into_iter()
            .flat_map(|facing| cells.map(|(x, y)| Self { piece, facing, x, y }));
        names.into_iter().find(|name| name.cells().iter().all(|cell| cells.contains(cell)))
    }

    /// I, S, Z and O have several names for the same cells. This is the one that faces north if
    /// any does, and otherwise east.
    #[must_use]
    pub fn canonical(self) -> Self {
        let Canonical { facing, dx, dy } = Canonical::of(self.piece, self.facing);
        Self { facing, ..self.moved(dx, dy) }
    }

    #[inline]
    pub(crate) fn moved(self, x: i8, y: i8) -> Self {
        Self { x: self.x.saturating_add(x), y: self.y.saturating_add(y), ..self }
    }
}

/// The [canonical](Location::canonical) way to cover the cells of some piece and facing.
pub(crate) struct Canonical {
    pub(crate) facing: Facing,
    /// How far right and up the centre moves.
    pub(crate) dx: i8,
    pub(crate) dy: i8,
}

impl Canonical {
    #[inline]
    pub(crate) const fn of(piece: Piece, facing: Facing) -> Self {
        use Facing::{East, North, South, West};
        match (piece, facing) {
            (Piece::I, South) | (Piece::O, West) => Self { facing: North, dx: -1, dy: 0 },
            (Piece::I, West) => Self { facing: East, dx: 0, dy: 1 },
            (Piece::S | Piece::Z, South) | (Piece::O, East) => {
                Self { facing: North, dx: 0, dy: -1 }
            }
            (Piece::S | Piece::Z, West) => Self { facing: East, dx: -1, dy: 0 },
            (Piece::O, South) => Self { facing: North, dx: -1, dy: -1 },
            _ => Self { facing, dx: 0, dy: 0 },
        }
    }
}

/// What a lock counts as. Under the usual rules only a T spins, as described here. Other
/// [rule sets](crate::RuleSet) let any piece spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spin {
    /// Its last move was no turn, or fewer than three of its corners are filled.
    None,
    /// Three corners are filled, but only one of the two that it points to.
    Mini,
    /// Both of those are filled, or the turn took its last kick.
    Full,
}

impl Spin {
    /// From the least to the most.
    pub const ALL: [Self; 3] = [Self::None, Self::Mini, Self::Full];
}

/// Where a piece locks. If that is not the current piece, hold is used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// Where it rests.
    pub location: Location,
    /// How it got there.
    pub spin: Spin,
}

/// As the protocol spells it, such as `north`.
impl fmt::Display for Facing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["north", "east", "south", "west"][*self as usize])
    }
}

/// As the protocol spells it: `none`, `mini` or `full`.
impl fmt::Display for Spin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["none", "mini", "full"][*self as usize])
    }
}

/// The fields that the protocol has, as in `T south at x 4, y 1 (full spin)`.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Location { piece, facing, x, y } = self.location;
        write!(f, "{piece} {facing} at x {x}, y {y}")?;
        if self.spin == Spin::None { Ok(()) } else { write!(f, " ({} spin)", self.spin) }
    }
}
