//! Boards to start from, as people name them.

use std::path::Path;

use tetris_core::{Board, Fumen, PositionErrorKind, QueueAndHold, Rules};

use crate::{FileKind, LabError, error::Result};

/// A drawing, or one page of a fumen.
pub(crate) struct Position {
    pub(crate) board: Board,
    /// The hold and the queue, if a fumen gives them.
    pub(crate) quiz: QueueAndHold,
    /// How many pages there are to choose from; a drawing has one.
    pub(crate) pages: usize,
}

/// StackRabbit writes a board of 10x20 as 200 zeros and ones, row by row from the top left.
fn drawing_of_bits(text: &str) -> Option<String> {
    let cell = |mark| match mark {
        '0' => Some('.'),
        '1' => Some('#'),
        _ => None,
    };
    let cells: Vec<char> =
        text.chars().filter(|mark| !mark.is_whitespace()).map(cell).collect::<Option<_>>()?;
    (cells.len() == 200)
        .then(|| cells.chunks(10).flat_map(|row| row.iter().chain(&['\n'])).collect())
}

impl Position {
    /// Reads a fumen, a fumen URL, StackRabbit's board, or a file with one of those or a drawing. Pages count from 1.
    pub(crate) fn find(rules: Rules, source: &str, page: usize) -> Result<Self> {
        let path = Path::new(source);
        if drawing_of_bits(source).is_some() && !path.exists() {
            return Self::parse(rules, source, page);
        }
        if Board::is_fumen(source) && !path.exists() {
            return Self::parse(rules, source, page).map_err(|error| error.in_file("the fumen"));
        }
        let read = || {
            let text = tetris_files::read_text(path)?;
            Self::parse(rules, &text, page).map_err(|error| error.in_file(path))
        };
        let wanted = [FileKind::Drawing, FileKind::Fumen];
        read().map_err(|error| FileKind::mistake(path, &wanted).unwrap_or(error))
    }

    /// Reads a drawing, or a text with a fumen.
    pub(crate) fn parse(rules: Rules, text: &str, page: usize) -> Result<Self> {
        if text.trim().is_empty() {
            return Err(LabError::EmptyPosition);
        }
        let drawing = drawing_of_bits(text);
        let text = drawing.as_deref().unwrap_or(text);
        match Fumen::parse(text) {
            Ok(fumen) => {
                // The first page is read as any position is, which clears its full rows.
                let board = match page {
                    1 => Board::position(rules, text)?,
                    _ => *fumen.page(rules, page)?.board(),
                };
                let quiz = fumen.try_quiz(page)?.unwrap_or_default();
                Ok(Self { board, quiz, pages: fumen.page_count() })
            }
            Err(error) if error.kind() != PositionErrorKind::NoFumen => Err(error.into()),
            Err(_) if page != 1 => Err(LabError::NoPages),
            Err(_) => Ok(Self {
                board: Board::position(rules, text)?,
                quiz: QueueAndHold::default(),
                pages: 1,
            }),
        }
    }
}
