//! What the workspace's files share: reading within a limit, writes that cannot be left half done,
//! and a versioned envelope for binary data.
//!
//! This crate serves the other Tetris crates. Only the errors that they pass on are stable.
//!
//! ```
//! use tetris_files::Envelope;
//!
//! const NOTE: Envelope = Envelope::new("note", *b"NOTE", 1);
//! let folder = tempfile::tempdir()?;
//! let path = folder.path().join("note");
//! tetris_files::write(&path, &NOTE.seal(&"four lines"))?;
//! assert_eq!(NOTE.open::<String>(&tetris_files::read(&path)?)?, "four lines");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod disk;
mod envelope;
mod folder;
#[cfg_attr(target_os = "unknown", path = "memory.rs")]
mod system;

pub use disk::{FileError, append, decode_text, read, read_text, read_up_to, write, write_up_to};
pub use envelope::{Envelope, EnvelopeError};
pub use folder::{fresh_folder, lock};
pub use system::{Opened, open};
#[cfg(target_os = "unknown")]
pub use system::{put, take_missed};

/// The former home of `tetris_settings::SettingError`.
#[deprecated(note = "use `tetris_settings::SettingError`")]
pub type SettingError = tetris_text::SettingError;
