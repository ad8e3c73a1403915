//! What a player knows, apart from how it is run.

mod builtin;
mod text;
mod wire;

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use tetris_core::{Player, Size};
use tetris_features::{Feature, Kernel, Weights};
use tetris_files::{Envelope, EnvelopeError, FileError, SettingError, suggest};

pub use builtin::Builtin;

use crate::{Evaluator, Linear, Random, Search};

/// A player as data: what `.brain` files hold and training makes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Brain {
    /// Knows nothing.
    Random,
    /// A weighted sum of features.
    Linear(Weights),
}

/// A brain that cannot be found, read or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BrainError {
    /// Neither a built-in name nor a path.
    #[error("unknown agent {0:?}, and no such file; {hint}", hint = suggest(.0, Builtin::all().iter().map(Builtin::name)))]
    Unknown(String),
    /// The file cannot be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The bytes are not a sound brain.
    #[error(transparent)]
    Bytes(#[from] EnvelopeError),
    /// The TOML is not a sound brain.
    #[error(transparent)]
    Text(#[from] SettingError),
    /// One of the above, in a file.
    #[error("{}: {cause}", path.display())]
    In {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: Box<BrainError>,
    },
    /// It weighs a column that the board lacks.
    #[error("this brain uses {0}, which needs a board at least {width} wide; this one is {1}", width = .0.least_width())]
    TooNarrow(Feature, Size),
}

impl Brain {
    /// The file that a run folder keeps its best brain in.
    pub const IN_RUN: &str = "best.brain";

    /// Finds a brain by built-in name, or else as a `.brain` file, a TOML file or a run folder.
    ///
    /// # Errors
    /// If there is none, suggesting the nearest name; or as [`Brain::load`].
    pub fn find(name: &str) -> Result<Self, BrainError> {
        let path = Path::new(name);
        match Builtin::named(name) {
            Some(builtin) => Ok(builtin.brain()),
            None if path.exists() || name.contains(['.', '/', '\\']) => Self::load(path),
            None => Err(BrainError::Unknown(name.into())),
        }
    }

    /// Reads a `.brain` file, a TOML file or a run folder.
    ///
    /// # Errors
    /// If it cannot be read, or is damaged or invalid.
    pub fn load(path: &Path) -> Result<Self, BrainError> {
        let path = if path.is_dir() { path.join(Self::IN_RUN) } else { path.into() };
        let bytes = tetris_files::read(&path)?;
        let binary = Envelope::recognises(&bytes) || path.extension().is_some_and(|e| e == "brain");
        let brain = match tetris_files::decode_text(&bytes).filter(|_| !binary) {
            Some(text) => Self::from_toml(&text),
            None => Self::from_bytes(&bytes),
        };
        brain.map_err(|cause| BrainError::In { path, cause: Box::new(cause) })
    }

    /// Writes a `.brain` file, all or nothing.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn save(&self, path: &Path) -> Result<(), BrainError> {
        Ok(tetris_files::write(path, &self.to_bytes())?)
    }

    /// The board that it was made for, if it can play no other.
    pub fn size(&self) -> Option<Size> {
        None
    }

    /// Whether it can play on a board of `size`.
    ///
    /// # Errors
    /// Says why not.
    pub fn check(&self, size: Size) -> Result<(), BrainError> {
        if let Self::Linear(weights) = self {
            let missing = weights.iter().find(|(feature, _)| feature.least_width() > size.width());
            if let Some((feature, _)) = missing {
                return Err(BrainError::TooNarrow(feature, size));
            }
        }
        Ok(())
    }

    /// Its rating of placements, if it has one.
    pub fn evaluator(&self, kernel: Kernel) -> Option<Arc<dyn Evaluator>> {
        match self {
            Self::Random => None,
            Self::Linear(weights) => Some(Arc::new(Linear::on(weights, kernel))),
        }
    }

    /// A player for boards of `size`.
    ///
    /// # Errors
    /// As [`Brain::check`].
    pub fn player(&self, size: Size, kernel: Kernel) -> Result<Player, BrainError> {
        self.check(size)?;
        Ok(match self.evaluator(kernel) {
            Some(evaluator) => Search::new(evaluator).into(),
            None => Random.into(),
        })
    }
}
