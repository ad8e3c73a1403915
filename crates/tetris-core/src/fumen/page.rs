//! A page of a fumen on one of our boards.

use super::{decoder::Decoded, field::Rows, format::WIDTH};
use crate::{
    Board, Cell, Landing, Placement, PositionError, PositionErrorKind, Rules, column::FLOOR,
};

/// One page of a [`Fumen`](crate::Fumen), which has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FumenPage {
    board: Board,
    rows: Rows,
    piece: Option<Landing>,
}

impl FumenPage {
    pub(super) fn new(rules: Rules, page: &Decoded) -> Result<Self, PositionError> {
        let board = board(rules, page)?;
        let piece = page.piece.clone()?.map(|(placement, y)| {
            let full_below = page.rows.iter().take(y).filter(|row| is_full(row)).count();
            landing(&board, placement, y - full_below, page.locks)
        });
        Ok(Self { board, rows: cleared(page), piece })
    }

    /// The field, with its full rows cleared and without the piece in play.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The colour that the page gives a cell of [`FumenPage::board`]. Cells outside are empty.
    pub fn cell(&self, x: usize, y: usize) -> Cell {
        self.rows.get(y).and_then(|row| row.get(x)).copied().unwrap_or(Cell::Empty)
    }

    /// The piece in play where it stands on [`FumenPage::board`], with the rows that it clears if
    /// the page locks it.
    ///
    /// A fumen is a drawing and follows no rules. The piece lies between the walls and above the
    /// floor, but it may float, cover filled cells or stand above the board.
    pub const fn piece(&self) -> Option<Landing> {
        self.piece
    }
}

fn is_full(row: &[Cell; WIDTH]) -> bool {
    !row.contains(&Cell::Empty)
}

fn cleared(page: &Decoded) -> Rows {
    let mut kept = page.rows.into_iter().filter(|row| !is_full(row));
    std::array::from_fn(|_| kept.next().unwrap_or([Cell::Empty; _]))
}

pub(super) fn board(rules: Rules, page: &Decoded) -> Result<Board, PositionError> {
    let mut board = Board::new(rules);
    if board.width() != WIDTH {
        return Err(page.place.error(PositionErrorKind::FumenWidth(rules.size())));
    }
    for (y, row) in cleared(page).into_iter().enumerate().rev() {
        for x in (0..WIDTH).filter(|&x| row[x] != Cell::Empty) {
            if y >= board.height() || board.fill(x, y).is_err() {
                let kind = PositionErrorKind::AboveBoard { row: y + 1, height: board.height() };
                return Err(page.place.error(kind));
            }
        }
    }
    Ok(board)
}

fn landing(board: &Board, placement: Placement, y: usize, locks: bool) -> Landing {
    let mut landing = Landing { placement, y: y as u8, lines: 0, cleared: 0 };
    let cells = landing.cells();
    for y in y..y + placement.shape().height() {
        if locks && (0..WIDTH).all(|x| board.is_filled(x, y) || cells.contains(&(x, y))) {
            landing.lines += 1;
            landing.cleared |= FLOOR >> y;
        }
    }
    landing
}
