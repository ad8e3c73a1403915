//! Fumen, the format that Tetris players share boards in.

mod decoder;
mod digits;
mod field;
mod format;
mod marker;
mod page;
mod quiz;
mod write;

pub(crate) use marker::Marker;
pub use page::FumenPage;
pub use quiz::QueueAndHold;
pub use write::FumenWriter;

use self::{
    decoder::{Decoded, Decoder},
    digits::{Digits, Place},
    quiz::Chain,
};
use crate::{Board, PositionError, PositionErrorKind, Rules};

/// The pages of a fumen of version 115 or 110, each a board with a piece in play.
///
/// ```
/// use tetris_core::{Fumen, Size};
///
/// let fumen = Fumen::parse("v115@RhC8EeF8CeC8JeTLJvhAAAA")?;
/// assert_eq!(fumen.page_count(), 2);
///
/// let first = fumen.page(Size::default(), 1)?;
/// assert_eq!(format!("{:#}", first.board()), "###.....##\n####...###\n");
/// assert_eq!(first.piece().unwrap().cells(), [(4, 0), (4, 1), (5, 0), (5, 1)]);
///
/// let second = fumen.page(Size::default(), 2)?;
/// assert_eq!(format!("{:#}", second.board()), "###.##..##\n######.###\n");
/// # Ok::<(), tetris_core::PositionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fumen {
    /// Never empty.
    pages: Vec<Decoded>,
}

impl Fumen {
    /// The most pages that are read.
    pub const MOST_PAGES: usize = 10_000;

    /// Reads the first fumen in `text`, bare or in a URL. It may be wrapped over lines, and words
    /// before and after it are ignored.
    ///
    /// # Errors
    /// [`PositionErrorKind::NoFumen`] if there is none. Otherwise if it is of another version, if
    /// any page is damaged, or if it is longer than 1 MiB or [`Fumen::MOST_PAGES`].
    pub fn parse(text: &str) -> Result<Self, PositionError> {
        PositionError::check_length(text)?;
        let marker =
            Marker::find(text).ok_or(PositionError::new(1, 1, PositionErrorKind::NoFumen))?;
        let height = match marker.version {
            115 => format::ROWS,
            110 => format::ROWS_OF_110,
            _ => {
                return Err(Place::of_byte(text, marker.end).error(PositionErrorKind::FumenVersion));
            }
        };
        let digits = Digits::new(text, marker.end);
        let mut decoder = Decoder::new(digits.reader(), height);
        let mut pages = vec![decoder.page()?];
        while decoder.has_more() {
            let count = pages.len();
            // The next field is built on the last piece.
            pages[count - 1].piece.clone().map_err(|error| error.on_page(count))?;
            let page = decoder.page().map_err(|error| error.on_page(count + 1))?;
            if count == Self::MOST_PAGES {
                return Err(page.place.error(PositionErrorKind::TooManyPages { most: count }));
            }
            pages.push(page);
        }
        Ok(Self { pages })
    }

    /// How many pages there are: at least one.
    pub fn page_count(&self) -> usize {
        self.pages.len()
    }

    /// Page `number` on a board with these rules. Pages count from 1, as in the editor.
    ///
    /// # Errors
    /// If there is no such page, if the board is not 10 wide or too low for the page's cells, or if
    /// the piece in play is beyond a wall or the floor.
    pub fn page(&self, rules: impl Into<Rules>, number: usize) -> Result<FumenPage, PositionError> {
        let Some(page) = number.checked_sub(1).and_then(|index| self.pages.get(index)) else {
            let kind = PositionErrorKind::NoSuchPage { number, pages: self.page_count() };
            return Err(self.pages[0].place.error(kind));
        };
        FumenPage::new(rules.into(), page).map_err(|error| self.name_page(error, number))
    }

    /// As [`Fumen::try_quiz`], but a quiz that cannot be read counts as none.
    pub fn quiz(&self, number: usize) -> Option<QueueAndHold> {
        self.try_quiz(number).ok().flatten()
    }

    /// The hold and the queue on page `number`, if its comment is a quiz. A page without a comment
    /// has the last one, less the pieces that have locked since. When the queue runs out, the held
    /// piece becomes current, and after that the comment's next quiz starts, if it has one.
    ///
    /// # Errors
    /// If the comment starts as a quiz, but lacks its form or has a letter that is no piece.
    pub fn try_quiz(&self, number: usize) -> Result<Option<QueueAndHold>, PositionError> {
        let pages = self.pages.get(..number).unwrap_or_default();
        let Some(start) = pages.iter().rposition(|page| page.comment.is_some()) else {
            return Ok(None);
        };
        let comment = pages[start].comment.as_deref().unwrap_or_default();
        let mut chain = Chain::parse(comment)
            .map_err(|kind| self.name_page(pages[start].place.error(kind), start + 1))?;
        let earlier_pages = &pages[start..number - 1];
        if earlier_pages.is_empty() {
            return Ok(chain.as_written());
        }
        for page in earlier_pages.iter().filter(|page| page.locks) {
            match page.piece {
                Ok(Some((placement, _))) => chain.lock(Some(placement.shape().piece())),
                _ => chain.lock(None),
            }
        }
        Ok(chain.remaining())
    }

    /// The board of the first page, whatever its piece in play.
    pub(crate) fn first_board(&self, rules: Rules) -> Result<Board, PositionError> {
        page::board(rules, &self.pages[0]).map_err(|error| self.name_page(error, 1))
    }

    fn name_page(&self, error: PositionError, number: usize) -> PositionError {
        if self.page_count() > 1 { error.on_page(number) } else { error }
    }
}
