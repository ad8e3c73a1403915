//! Brains on disk.

use std::path::Path;

use tetris_files::{Envelope, FileError};

use crate::{Brain, BrainError, Builtin, kinds::read_mdptetris};

impl Brain {
    /// The file that a run folder keeps its best brain in.
    pub const IN_RUN: &str = "best.brain";

    /// Finds a brain by built-in name, or else as [`Brain::load`] does.
    ///
    /// # Errors
    /// If there is none, suggesting the nearest name; or as [`Brain::load`].
    pub fn find(name: &str) -> Result<Self, BrainError> {
        let path = Path::new(name);
        match Builtin::named(name) {
            Some(builtin) => builtin.read(),
            None if path.exists() || name.contains(['.', '/', '\\']) => Self::load(path),
            None => Err(BrainError::Unknown(name.into())),
        }
    }

    /// Reads a `.brain` file, a TOML file, a `.dat` file of MDPTetris or a run folder.
    ///
    /// # Errors
    /// If it cannot be read, or is damaged or invalid.
    pub fn load(path: &Path) -> Result<Self, BrainError> {
        let path = if path.is_dir() { path.join(Self::IN_RUN) } else { path.into() };
        let bytes = tetris_files::read(&path)?;
        let ends_in = |wanted| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(wanted));
        let brain = if Envelope::recognises(&bytes) || ends_in("brain") {
            Self::from_bytes(&bytes)
        } else {
            let text = tetris_files::decode_text(&bytes)
                .map_err(|cause| FileError::new("read", &path, cause))?;
            // Our own TOML may have been given that ending.
            match ends_in("dat") && !text.contains('=') {
                true => read_mdptetris(&text).map(Self::Linear),
                false => Self::from_toml(&text),
            }
        };
        brain.map_err(|cause| BrainError::In { path, cause: Box::new(cause) })
    }

    /// Writes a `.brain` file, all or nothing.
    ///
    /// # Errors
    /// If it cannot be written, or is a program's [own](crate::Own) code.
    pub fn save(&self, path: &Path) -> Result<(), BrainError> {
        if matches!(self, Self::Own(_)) {
            return Err(BrainError::Code);
        }
        Ok(tetris_files::write(path, &self.to_bytes())?)
    }
}
