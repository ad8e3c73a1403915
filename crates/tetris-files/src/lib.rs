//! What the workspace's stored and typed files share: a versioned envelope, writes that cannot be
//! left half done, text in any common encoding, and strict but forgiving settings.
//!
//! This crate serves the other Tetris crates. Depend on those instead.

mod disk;
mod envelope;
mod section;
mod words;

pub use disk::{FileError, LARGEST_FILE, decode_text, read, read_text, write};
pub use envelope::{Envelope, EnvelopeError};
pub use section::{Section, SettingError, parse_table};
pub use words::{grouped, normalised, parse_count, rounded, suggest};
