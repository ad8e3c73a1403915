//! Writing a fumen, page by page.

use super::{
    QueueAndHold,
    field::Field,
    format::{ANCHORS, COLOURED_FLAG, COLOURS, COMMENT_FLAG, DIGITS, GREY, ROWS, UNCHANGED, WIDTH},
};
use crate::{Board, Cell, Landing, Placement};

const CELLS: usize = WIDTH * (ROWS + 1);
/// A comment has up to 4,095 characters.
const MOST_PIECES: usize = 4000;

/// Makes a fumen of many pages.
///
/// ```
/// use tetris_core::{Cell, Fumen, FumenWriter, Piece, QueueAndHold};
///
/// let quiz = QueueAndHold { hold: Some(Piece::T), queue: vec![Piece::I, Piece::O] };
/// let mut writer = FumenWriter::default();
/// writer.add(|x, y| if (x, y) == (0, 0) { Cell::Plain } else { Cell::Empty }, None, Some(&quiz));
/// assert_eq!(Fumen::parse(&writer.finish())?.quiz(1), Some(quiz));
/// # Ok::<(), tetris_core::PositionError>(())
/// ```
#[derive(Clone)]
pub struct FumenWriter {
    text: String,
    /// As the last page left it.
    field: Field,
}

impl Default for FumenWriter {
    fn default() -> Self {
        Self { text: "v115@".into(), field: Field::new(ROWS) }
    }
}

impl FumenWriter {
    /// The rows of fumen's field, which is 10 wide.
    pub const ROWS: usize = ROWS;

    fn write(&mut self, number: usize, digits: usize) {
        self.text.extend((0..digits).map(|i| char::from(DIGITS[number >> (6 * i) & 63])));
    }

    /// Adds a page with what `cell_at(x, y)` gives, a piece that locks with its bottom edge in some
    /// row, and the pieces at hand. A piece that is not within the field is left out.
    pub fn add(
        &mut self,
        cell_at: impl Fn(usize, usize) -> Cell,
        piece: Option<(Placement, usize)>,
        quiz: Option<&QueueAndHold>,
    ) {
        let change = |cell: usize| {
            let colour =
                match (ROWS - 1).checked_sub(cell / WIDTH).map(|y| cell_at(cell % WIDTH, y)) {
                    None | Some(Cell::Empty) => 0,
                    Some(Cell::Of(piece)) => COLOURS[piece.index()],
                    Some(Cell::Plain) => GREY,
                };
            UNCHANGED + colour - self.field.repaint(cell, colour)
        };
        let changes = std::array::from_fn::<_, CELLS, _>(change);
        for run in changes.chunk_by(|a, b| a == b) {
            self.write(run[0] * CELLS + run.len() - 1, 2);
        }
        self.write(0, usize::from(changes == [UNCHANGED; CELLS]));

        let is_within = |&(placement, y): &(Placement, usize)| {
            placement.x() + placement.shape().width() <= WIDTH
                && y + placement.shape().height() <= ROWS
        };
        let piece = piece.filter(is_within).map_or(0, |(placement, y)| {
            let shape = placement.shape();
            let (rotation, dx, dy) = ANCHORS[shape.index()];
            self.field.place(placement, y);
            COLOURS[shape.piece().index()]
                + 8 * rotation
                + 32 * ((ROWS - 1 - y - dy) * WIDTH + placement.x() + dx)
        });
        self.field.clear_rows();
        self.write(piece + 32 * CELLS * (COLOURED_FLAG + quiz.map_or(0, |_| COMMENT_FLAG)), 3);
        if let Some(QueueAndHold { hold, queue }) = quiz {
            self.write_comment(
                &QueueAndHold {
                    hold: *hold,
                    queue: queue.iter().copied().take(MOST_PIECES).collect(),
                }
                .to_string(),
            );
        }
    }

    fn write_comment(&mut self, comment: &str) {
        let escaped = |mark: u8| {
            if mark.is_ascii_alphabetic() {
                char::from(mark).into()
            } else {
                format!("%{mark:02X}")
            }
        };
        let comment: String = comment.bytes().map(escaped).collect();
        self.write(comment.len(), 2);
        for four in comment.as_bytes().chunks(4) {
            self.write(
                four.iter().rfold(0, |number, mark| 96 * number + usize::from(mark - b' ')),
                5,
            );
        }
    }

    /// The fumen.
    pub fn finish(self) -> String {
        self.text
    }
}

impl Board {
    /// The board as a fumen, with the piece of `landing` in play. `None` unless it fits fumen's
    /// field, which is 10x23. [`Board::position`] reads it back.
    pub fn fumen(&self, landing: Option<Landing>) -> Option<String> {
        let piece_fits =
            landing.is_none_or(|landing| landing.cells().iter().all(|&(_, y)| y < ROWS));
        if self.width() != WIDTH || self.max_height() > ROWS || !piece_fits {
            return None;
        }
        let mut writer = FumenWriter::default();
        let cell_at = |x, y| if self.is_filled(x, y) { Cell::Plain } else { Cell::Empty };
        writer.add(cell_at, landing.map(|landing| (landing.placement(), landing.y())), None);
        Some(writer.finish())
    }
}
