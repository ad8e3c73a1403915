//! What the workspace's files share: reading within a limit, writes that cannot be left half done,
//! a versioned envelope for binary data, and the folders of jobs that can be resumed.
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
mod job;
#[cfg(not(target_os = "unknown"))]
mod job_file;
mod request;
#[cfg_attr(target_os = "unknown", path = "memory.rs")]
mod system;

pub use disk::{
    FileError, append, decode_text, if_there, read, read_text, read_up_to, write, write_up_to,
};
pub use envelope::{Envelope, EnvelopeError};
pub use job::{JobError, JobFolder, JobKind, fresh_folder, take_lock};
#[cfg(not(target_os = "unknown"))]
pub use job_file::JobFile;
pub use request::{Changes, Request, fingerprint};
pub use system::{Opened, open, open_text};
#[cfg(target_os = "unknown")]
pub use system::{put, take_missed};

/// The former home of `tetris_settings::SettingError`.
#[deprecated(note = "use `tetris_settings::SettingError`")]
pub type SettingError = tetris_text::SettingError;
