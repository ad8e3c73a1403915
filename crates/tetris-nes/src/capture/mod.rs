//! Games that NestrisChamps has read off a screen, and saved as an NGF file.

mod ngf;
mod recovery;

use crate::Recorded;
pub use ngf::CaptureError;
use ngf::Reading;

/// A game as a program has read it from video, some thirty times a second. It has no buttons, and some
/// of its readings are wrong, so its placements must be [recovered](Capture::recover).
#[derive(Clone, Debug)]
pub struct Capture {
    readings: Vec<Reading>,
}

impl Capture {
    /// The most bytes that one may have once it is unpacked, which is over four hours of play.
    pub const MOST_BYTES: u64 = 64 << 20;

    /// Reads an NGF file of version 1, 2 or 3.
    ///
    /// # Errors
    /// If it is too large, damaged or cut short, of another version, or has several games.
    pub fn from_ngf(bytes: &[u8]) -> Result<Self, CaptureError> {
        Ok(Self { readings: ngf::read(bytes)? })
    }

    /// Whether `start`, the first part of a file, looks like an NGF file.
    pub fn is_ngf(start: &[u8]) -> bool {
        ngf::recognises(start)
    }

    /// The placements that explain its readings.
    pub fn recover(&self) -> Recorded {
        recovery::recover(&self.readings)
    }
}
