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

impl Position {
    /// Reads a fumen, a fumen URL, or a file with one or with a drawing. Pages count from 1.
    pub(crate) fn find(rules: Rules, source: &str, page: usize) -> Result<Self> {
        let path = Path::new(source);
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
