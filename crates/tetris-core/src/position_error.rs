//! Why a position was refused, and where.

use crate::Size;

/// A board that cannot be read, could be read in two ways, or could not stand in a game.
///
/// ```
/// use tetris_core::{Board, PositionErrorKind, Size};
///
/// let error = Board::parse(Size::MIN, "#...\n#?..").unwrap_err();
/// assert_eq!((error.line(), error.column()), (2, 2));
/// assert_eq!(error.kind(), PositionErrorKind::NotACell('?'));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "line {line}, column {column}{}: {kind}",
    page.map(|page| format!(", page {page}")).unwrap_or_default()
)]
pub struct PositionError {
    line: usize,
    column: usize,
    page: Option<usize>,
    kind: PositionErrorKind,
}

/// What is wrong with a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PositionErrorKind {
    /// The text is longer than 1 MiB.
    #[error("this is too long for a position; the limit is 1 MiB")]
    TooLong,
    /// A character of a drawing stands for neither a filled cell nor an empty one.
    #[error("{0:?} is not a cell; use #, X or a piece letter if filled, and . if empty")]
    NotACell(char),
    /// A drawing has a blank line between its rows.
    #[error("a blank line inside the board; draw an empty row with dots")]
    BlankLine,
    /// A row of a drawing is not as wide as the board.
    #[error(
        "this row has {cells} cells but the board is {width} wide{}",
        if *spaces { "; draw empty cells as dots" } else { "" }
    )]
    #[non_exhaustive]
    RowWidth {
        /// The cells in the row.
        cells: usize,
        /// The width of the board.
        width: usize,
        /// Whether empty cells are drawn as spaces, which hide where the row ends.
        spaces: bool,
    },
    /// A filled cell lies above the board.
    #[error("this cell is in row {row} of a board {height} high")]
    #[non_exhaustive]
    AboveBoard {
        /// The cell's row, from 1 at the floor.
        row: usize,
        /// The height of the board.
        height: usize,
    },
    /// A row of a drawing is full.
    #[error("this fills row {row} from the floor, which a game would have cleared")]
    #[non_exhaustive]
    FullRow {
        /// The row, from 1 at the floor.
        row: usize,
    },
    /// A fumen was asked for, and the text has none.
    #[error("there is no fumen here; one starts with v115@")]
    NoFumen,
    /// The fumen is of a version that is not read.
    #[error("only fumen versions 115 and 110 are read; export this one from the editor again")]
    FumenVersion,
    /// A fumen was asked for on a board of this size, which is not 10 wide.
    #[error("a fumen is 10 wide, but the board is {0}")]
    FumenWidth(Size),
    /// A character inside a fumen is not one of its digits.
    #[error("{0:?} cannot be part of a fumen")]
    NotAFumenDigit(char),
    /// The fumen is cut short.
    #[error("the fumen ends too soon")]
    FumenCutShort,
    /// The fumen's digits describe no field.
    #[error("this is not a run of cells; the fumen is damaged")]
    FumenDamaged,
    /// A fumen's piece in play is beyond a wall or the floor.
    #[error("the piece in play is outside the field; the fumen is damaged")]
    PieceOutsideField,
    /// The fumen has more than [`Fumen::MOST_PAGES`](crate::Fumen::MOST_PAGES).
    #[error("this fumen has too many pages; the limit is {most}")]
    #[non_exhaustive]
    TooManyPages {
        /// The limit.
        most: usize,
    },
    /// The fumen has no page of the number asked for.
    #[error("there is no page {number}; this fumen starts at page 1 and ends at page {pages}")]
    #[non_exhaustive]
    NoSuchPage {
        /// The number asked for.
        number: usize,
        /// How many pages there are.
        pages: usize,
    },
    /// A fumen's comment starts as a quiz, but lacks the form of one.
    #[error(
        "this page's quiz is not of the form #Q=[HOLD](CURRENT)NEXT, with at most one piece in each bracket"
    )]
    QuizForm,
    /// A character among the pieces of a fumen's quiz is no piece.
    #[error("{0:?} in this page's quiz is not a piece; a remark needs a space before it")]
    QuizLetter(char),
}

impl PositionError {
    pub(crate) fn new(line: usize, column: usize, kind: PositionErrorKind) -> Self {
        Self { line, column, page: None, kind }
    }

    pub(crate) fn on_page(self, page: usize) -> Self {
        Self { page: Some(page), ..self }
    }

    pub(crate) fn check_length(text: &str) -> Result<(), Self> {
        if text.len() > 1 << 20 { Err(Self::new(1, 1, PositionErrorKind::TooLong)) } else { Ok(()) }
    }

    /// The line of the text, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The character in that line, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The page at fault, from 1, if the text is known to be a fumen of several.
    pub fn page(&self) -> Option<usize> {
        self.page
    }

    /// What is wrong there.
    pub fn kind(&self) -> PositionErrorKind {
        self.kind
    }
}
