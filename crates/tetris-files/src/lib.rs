//! What the workspace's stored and typed files share: a versioned envelope, writes that cannot be
//! left half done, text in any common encoding, and strict but forgiving settings.
//!
//! This crate serves the other Tetris crates. Only the errors that they pass on are stable.

mod disk;
mod envelope;
mod section;
mod words;

pub use disk::FileError;
pub use envelope::EnvelopeError;
pub use section::SettingError;
#[doc(hidden)]
pub use {
    disk::{decode_text, read, read_text, write},
    envelope::Envelope,
    section::{Section, parse_table},
    words::{grouped, normalised, parse_count, rounded, suggest},
};
