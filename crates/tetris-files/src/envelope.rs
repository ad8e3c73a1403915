//! The header of every binary file: magic, kind, format version, length and checksum.

use serde::{Serialize, de::DeserializeOwned};

const MAGIC: &[u8; 8] = b"TETRISAI";
const HEADER: usize = 28;

/// A binary file that cannot be opened.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EnvelopeError {
    /// It is some other kind of file.
    #[error("this is not a {0} file")]
    Foreign(&'static str),
    /// It was cut short or altered.
    #[error("this {0} is damaged: {1}")]
    Damaged(&'static str, String),
    /// A later release wrote it.
    #[error(
        "this {name} has format version {found}, and this program reads up to {known}; upgrade it"
    )]
    Newer {
        /// What the file is.
        name: &'static str,
        /// The file's version.
        found: u32,
        /// The latest that can be read.
        known: u32,
    },
}

/// One kind of binary file.
#[derive(Clone, Copy, Debug)]
pub struct Envelope {
    name: &'static str,
    kind: [u8; 4],
    version: u32,
}

impl Envelope {
    /// `name` is for messages, `kind` goes in the header, and `version` is the one written.
    pub const fn new(name: &'static str, kind: [u8; 4], version: u32) -> Self {
        Self { name, kind, version }
    }

    /// Whether the bytes begin like one of our binary files, of any kind.
    pub fn recognises(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC)
    }

    /// The kind that the bytes say they are, if they begin like one of our binary files.
    pub fn kind_of(bytes: &[u8]) -> Option<[u8; 4]> {
        bytes.strip_prefix(MAGIC)?.first_chunk().copied()
    }

    /// The format version that the bytes say they have, if they begin like one of our binary files.
    pub fn version_of(bytes: &[u8]) -> Option<u32> {
        Some(number(bytes.strip_prefix(MAGIC)?.get(4..8)?) as u32)
    }

    /// The header, then `contents` in postcard's encoding.
    ///
    /// # Panics
    /// If `contents` has a sequence of unknown length.
    pub fn seal(self, contents: &impl Serialize) -> Vec<u8> {
        let payload = postcard::to_stdvec(contents).expect("plain data serialises");
        let length = (payload.len() as u64).to_le_bytes();
        let start = [&MAGIC[..], &self.kind, &self.version.to_le_bytes(), &length].concat();
        [&start[..], &checksum(&start, &payload), &payload].concat()
    }

    /// Checks the header and decodes the contents.
    ///
    /// # Errors
    /// If the file is foreign, damaged or too new.
    pub fn open<T: DeserializeOwned>(self, bytes: &[u8]) -> Result<T, EnvelopeError> {
        if !Self::recognises(bytes) && !MAGIC.starts_with(bytes) {
            return Err(EnvelopeError::Foreign(self.name));
        }
        let Some((header, payload)) = bytes.split_at_checked(HEADER) else {
            return Err(self.damaged(format!("it ends after {} bytes", bytes.len())));
        };
        let version = number(&header[12..16]) as u32;
        let length = number(&header[16..24]);
        if length != payload.len() as u64 {
            let found = payload.len();
            return Err(self.damaged(format!("it has {found} bytes of data instead of {length}")));
        }
        if header[24..] != checksum(&header[..24], payload) {
            return Err(self.damaged("its checksum does not match"));
        }
        if header[8..12] != self.kind {
            return Err(EnvelopeError::Foreign(self.name));
        }
        if version > self.version {
            let name = self.name;
            let known = self.version;
            return Err(EnvelopeError::Newer { name, found: version, known });
        }
        match postcard::take_from_bytes(payload) {
            Ok((contents, [])) => Ok(contents),
            _ => Err(self.damaged("its data cannot be decoded")),
        }
    }

    /// Cuts envelopes that stand one after another apart, by their stated lengths. The last piece
    /// may be no whole one.
    pub fn split(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        std::iter::from_fn(move || {
            let data = bytes.get(16..24).map_or(0, number);
            let length = data.saturating_add(HEADER as u64).min(bytes.len() as u64);
            bytes.split_off(..length as usize).filter(|piece| !piece.is_empty())
        })
    }

    /// The error for contents that decode but make no sense.
    pub fn damaged(self, how: impl ToString) -> EnvelopeError {
        EnvelopeError::Damaged(self.name, how.to_string())
    }
}

fn number(field: &[u8]) -> u64 {
    field.iter().rfold(0, |sum, &byte| sum << 8 | u64::from(byte))
}

fn checksum(header: &[u8], payload: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(header);
    hasher.update(payload);
    hasher.finalize().to_le_bytes()
}
