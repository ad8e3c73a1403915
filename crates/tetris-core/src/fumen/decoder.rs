//! From digits to pages.

use super::{
    digits::{Place, Reader},
    field::{Field, Rows},
    format::{self, ANCHORS, COMMENT_FLAG, MIRROR_FLAG, NO_LOCK_FLAG, RISE_FLAG, UNCHANGED, WIDTH},
};
use crate::{Placement, PositionError, PositionErrorKind};

/// So many digits that all decode are no word of a language.
const CONVINCING_DIGITS: usize = 24;

/// A page as the editor shows it, before its piece locks and its full rows go.
#[derive(Clone, Debug)]
pub(super) struct Decoded {
    /// Where its digits start.
    pub(super) place: Place,
    pub(super) rows: Rows,
    /// The piece in play, with the row of its bottom edge. A bad one leaves the field readable.
    pub(super) piece: Result<Option<(Placement, usize)>, PositionError>,
    pub(super) locks: bool,
    pub(super) comment: Option<String>,
}

#[derive(Clone)]
pub(super) struct Decoder<'a> {
    reader: Reader<'a>,
    /// As the last page left it.
    field: Field,
    /// Pages to come that leave out their field.
    repeats: usize,
}

impl<'a> Decoder<'a> {
    pub(super) fn new(reader: Reader<'a>, height: usize) -> Self {
        Self { reader, field: Field::new(height), repeats: 0 }
    }

    /// Whether a page follows the last.
    ///
    /// A fumen does not mark its end, and words are made of its digits. So what follows white space
    /// belongs to it only if that decodes.
    pub(super) fn has_more(&self) -> bool {
        if !self.may_end() {
            return true;
        }
        let mut trial = Self { reader: self.reader.word(CONVINCING_DIGITS), ..self.clone() };
        let is_long = trial.reader.remaining() == CONVINCING_DIGITS;
        loop {
            match trial.page() {
                Ok(page) if page.piece.is_err() => return false,
                Ok(_) if trial.may_end() => return true,
                Ok(_) => {}
                Err(error) => return is_long && error.kind() != PositionErrorKind::FumenDamaged,
            }
        }
    }

    fn may_end(&self) -> bool {
        self.repeats == 0 && self.reader.at_gap()
    }

    pub(super) fn page(&mut self) -> Result<Decoded, PositionError> {
        let place = self.reader.place();
        match self.repeats.checked_sub(1) {
            Some(repeats) => self.repeats = repeats,
            None => self.read_field()?,
        }
        let rows = self.field.shown();

        let piece_place = self.reader.place();
        let action = self.reader.number(3)?;
        let pieces = 32 * self.field.cells();
        let piece = self.piece(action % pieces).map_err(|kind| piece_place.error(kind));
        let flags = action / pieces;
        let comment = (flags & COMMENT_FLAG != 0).then(|| self.comment()).transpose()?;

        let locks = flags & NO_LOCK_FLAG == 0;
        if locks {
            if let Ok(Some((placement, y))) = piece {
                self.field.place(placement, y);
            }
            self.field.clear_rows();
            if flags & RISE_FLAG != 0 {
                self.field.rise();
            }
            if flags & MIRROR_FLAG != 0 {
                self.field.mirror();
            }
        }
        Ok(Decoded { place, rows, piece, locks, comment })
    }

    /// Its length, and then five digits for each four characters, which are escaped as in a URL.
    fn comment(&mut self) -> Result<String, PositionError> {
        let length = self.reader.number(2)?;
        let mut marks = Vec::new();
        for _ in 0..length.div_ceil(4) {
            let four = self.reader.number(5)?;
            marks.extend((0..4).map(|place| b' ' + (four / 96usize.pow(place) % 96) as u8));
        }
        let comment = percent_encoding::percent_decode(&marks[..length]).decode_utf8_lossy();
        // The editor escapes characters beyond Latin-1 in a way of its own. Of those, only the space
        // of Japanese text matters to a quiz.
        Ok(comment.replace("%u3000", " "))
    }

    fn read_field(&mut self) -> Result<(), PositionError> {
        let cells = self.field.cells();
        let mut start = 0;
        while start < cells {
            let place = self.reader.place();
            let run = self.reader.number(2)?;
            let change = run / cells;
            let length = run % cells + 1;
            (start..start + length)
                .try_for_each(|cell| self.field.recolour(cell, change))
                .ok_or_else(|| place.error(PositionErrorKind::FumenDamaged))?;
            if change == UNCHANGED && length == cells {
                self.repeats = self.reader.number(1)?;
            }
            start += length;
        }
        Ok(())
    }

    fn piece(&self, number: usize) -> Result<Option<(Placement, usize)>, PositionErrorKind> {
        let Some(shape) = format::shape(number % 8, number / 8 % 4) else { return Ok(None) };
        let (_, dx, dy) = ANCHORS[shape.index()];
        let cell = number / 32;
        let x = (cell % WIDTH).checked_sub(dx).filter(|x| x + shape.width() <= WIDTH);
        let y = self.field.height().checked_sub(1 + cell / WIDTH + dy);
        let (x, y) = x.zip(y).ok_or(PositionErrorKind::PieceOutsideField)?;
        Ok(Some((Placement::new(shape, x), y)))
    }
}
