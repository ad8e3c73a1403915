//! Boards to start from, as people name them.

use std::path::Path;

use tetris_core::{Board, Fumen, PositionErrorKind};

use crate::{LabError, Setup, error::Result};

impl Setup {
    /// A board under these rules, from a fumen, a fumen URL, or a file with one or with a drawing.
    /// A fumen gives its first page.
    ///
    /// # Errors
    /// As [`Board::position`], or if the file cannot be read.
    pub fn position(&self, text: &str) -> Result<Board> {
        Ok(self.read_position(text, 1)?.0)
    }

    /// Starts each game at a [position](Setup::position), on any page from 1, with the hold and the
    /// queue of a fumen that has them. Also says how many pages there are; a drawing has one.
    ///
    /// # Errors
    /// As [`Setup::position`] and [`Setup::with_start`], or if there is no such page.
    pub fn starting_at(self, text: &str, page: usize) -> Result<(Self, usize)> {
        let (board, fumen) = self.read_position(text, page)?;
        let quiz = match &fumen {
            Some(fumen) => fumen.try_quiz(page)?.unwrap_or_default(),
            None => Default::default(),
        };
        Ok((self.with_start(board)?.with_quiz(quiz), fumen.map_or(1, |fumen| fumen.page_count())))
    }

    fn read_position(&self, text: &str, page: usize) -> Result<(Board, Option<Fumen>)> {
        let (contents, origin) = match Board::is_fumen(text) && !Path::new(text).exists() {
            true => (text.into(), "the fumen"),
            false => (tetris_files::read_text(text.as_ref())?, text),
        };
        self.page_of(&contents, page).map_err(|error| error.in_file(origin))
    }

    fn page_of(&self, contents: &str, page: usize) -> Result<(Board, Option<Fumen>)> {
        let rules = self.start().rules();
        if contents.trim().is_empty() {
            return Err(LabError::EmptyPosition);
        }
        match Fumen::parse(contents) {
            Err(error) if error.kind() == PositionErrorKind::NoFumen && page != 1 => {
                Err(LabError::NoPages)
            }
            Ok(fumen) if page != 1 => Ok((*fumen.page(rules, page)?.board(), Some(fumen))),
            fumen => Ok((Board::position(rules, contents)?, fumen.ok())),
        }
    }
}
