//! The NGF format: frames of a fixed size, packed with gzip.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use tetris_core::Piece;

use super::Capture;
use crate::{Field, randomiser::piece_at};

/// Each frame ends with its cells, at two bits each. In version 1, a spare byte follows them.
const FIELD_BYTES: usize = Field::WIDTH * Field::HEIGHT / 4;

/// Why an NGF file cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum CaptureError {
    #[error("it cannot be unpacked as gzip: {0}")]
    Packing(String),
    #[error("it unpacks to more than 64 MiB")]
    TooLarge,
    #[error("it has no frame")]
    Empty,
    #[error("frame {frame} has version {version}, and this program reads versions 1 to 3")]
    Version { frame: usize, version: u8 },
    #[error("it ends in the middle of frame {frame}")]
    CutShort { frame: usize },
    #[error("frame {frame} is of another game than the first; a file may have only one")]
    OtherGame { frame: usize },
}

/// What was read off the screen at one moment. A number that could not be read is `None`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Reading {
    /// The cells, with those of the falling piece among them.
    pub(super) field: Field,
    pub(super) lines: Option<u32>,
    pub(super) level: Option<u32>,
    pub(super) score: Option<u32>,
    pub(super) preview: Option<Piece>,
}

/// The size of the frame that starts with `first_byte`, if its version is known.
fn frame_size(first_byte: u8) -> Option<usize> {
    let version = usize::from(first_byte >> 5);
    (1..=3).contains(&version).then_some(70 + version)
}

pub(super) fn recognises(start: &[u8]) -> bool {
    let mut first = [0; 80];
    // The second frame starts as the first does: with the version, the player and the game.
    MultiGzDecoder::new(start).read_exact(&mut first).is_ok()
        && frame_size(first[0]).is_some_and(|size| first[..3] == first[size..][..3])
}

pub(super) fn read(packed: &[u8]) -> Result<Vec<Reading>, CaptureError> {
    let mut bytes = Vec::new();
    let unpacked =
        MultiGzDecoder::new(packed).take(Capture::MOST_BYTES + 1).read_to_end(&mut bytes);
    if unpacked.map_err(|cause| CaptureError::Packing(cause.to_string()))? as u64
        > Capture::MOST_BYTES
    {
        return Err(CaptureError::TooLarge);
    }
    let mut readings = Vec::new();
    let mut rest = &bytes[..];
    while let Some(&first_byte) = rest.first() {
        let frame = readings.len() + 1;
        let size = frame_size(first_byte)
            .ok_or(CaptureError::Version { frame, version: first_byte >> 5 })?;
        let own = rest.split_off(..size).ok_or(CaptureError::CutShort { frame })?;
        if own[1..3] != bytes[1..3] {
            return Err(CaptureError::OtherGame { frame });
        }
        readings.push(reading_of(own));
    }
    if readings.is_empty() { Err(CaptureError::Empty) } else { Ok(readings) }
}

/// Takes numbers from the front of a frame, highest bit first.
struct Bits {
    left: u128,
}

impl Bits {
    /// `None` if all the bits are set, which stands for a number that could not be read.
    fn take(&mut self, count: u32) -> Option<u32> {
        let number = (self.left >> (u128::BITS - count)) as u32;
        self.left <<= count;
        (number.count_ones() < count).then_some(number)
    }
}

fn reading_of(frame: &[u8]) -> Reading {
    /// The version, the kind of game, the player, the game's number and the time.
    const LEADING_BITS: u32 = 52;
    let front = frame.first_chunk().expect("every version has larger frames");
    let mut bits = Bits { left: u128::from_be_bytes(*front) << LEADING_BITS };
    let (lines, level, score);
    let is_first_version = frame[0] >> 5 == 1;
    if is_first_version {
        (score, lines, level) = (bits.take(21), bits.take(9), bits.take(6));
    } else {
        (lines, level, score) = (bits.take(12), bits.take(8), bits.take(24));
    }
    let _charge = bits.take(5);
    let preview = bits.take(3).and_then(|place| piece_at(place as usize));

    let spare_bytes = usize::from(is_first_version);
    let cells = &frame[frame.len() - spare_bytes - FIELD_BYTES..];
    let field = Field::from_fn(|x, y| {
        let index = (Field::HEIGHT - 1 - y) * Field::WIDTH + x;
        cells[index / 4] << (index % 4 * 2) >> 6 != 0
    });
    Reading { field, lines, level, score, preview }
}
