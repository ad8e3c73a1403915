//! What a player knows, apart from how it is run.

mod blank;
mod builtin;
mod error;
mod text;
mod wire;

use std::{path::Path, sync::Arc};

use tetris_core::{Player, Size};
use tetris_features::{Kernel, Weights};
use tetris_files::Envelope;

pub use blank::find_feature;
pub use builtin::Builtin;
pub use error::BrainError;

use crate::{Contour, Evaluator, KeyNet, Linear, Random, Search, ValueNet};

/// A player as data: what `.brain` files hold and training makes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Brain {
    /// Knows nothing.
    Random,
    /// A weighted sum of features.
    Linear(Weights),
    /// A table over the states of the contour.
    Contour(Contour),
    /// A network that presses keys.
    KeyNet(KeyNet),
    /// A network that rates boards.
    ValueNet(ValueNet),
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
        match self {
            Self::KeyNet(net) => Some(net.design().size()),
            Self::ValueNet(net) => Some(net.size()),
            _ => None,
        }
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
        match self.size() {
            Some(made_for) if made_for != size => {
                Err(BrainError::WrongSize { made_for, board: size })
            }
            _ => Ok(()),
        }
    }

    /// All the numbers that training can change.
    pub fn parameters(&self) -> Vec<f32> {
        match self {
            Self::Random => Vec::new(),
            Self::Linear(weights) => weights.iter().map(|(_, weight)| weight).collect(),
            Self::Contour(table) => table.values().into(),
            Self::KeyNet(net) => net.parameters(),
            Self::ValueNet(net) => net.network().parameters().collect(),
        }
    }

    /// A brain of the same shape, with other [`Brain::parameters`].
    ///
    /// # Errors
    /// If their number is wrong, or one is out of range.
    pub fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        Ok(match self {
            Self::Random => BrainError::check_numbers(parameters, 0, 0.0).map(|()| Self::Random)?,
            Self::Linear(weights) => {
                BrainError::check_numbers(parameters, weights.iter().len(), Weights::LARGEST)?;
                Self::Linear(Weights::new(
                    weights.iter().zip(parameters).map(|((feature, _), &w)| (feature, w)),
                )?)
            }
            Self::Contour(table) => Self::Contour(Contour::new(
                parameters.into(),
                table.cull(),
                table.height_penalty(),
            )?),
            Self::KeyNet(net) => Self::KeyNet(net.with_parameters(parameters)?),
            Self::ValueNet(net) => Self::ValueNet(net.with_parameters(parameters)?),
        })
    }

    /// Its rating of placements, if it has one.
    pub fn evaluator(&self, kernel: Kernel) -> Option<Arc<dyn Evaluator>> {
        match self {
            Self::Random | Self::KeyNet(_) => None,
            Self::Contour(table) => Some(Arc::new(table.clone())),
            Self::ValueNet(net) => Some(Arc::new(net.clone().on(kernel))),
            Self::Linear(weights) => Some(Arc::new(Linear::on(weights, kernel))),
        }
    }

    /// A player for boards of `size`.
    ///
    /// # Errors
    /// As [`Brain::check`].
    pub fn player(&self, size: Size, kernel: Kernel) -> Result<Player, BrainError> {
        self.check(size)?;
        Ok(match (self, self.evaluator(kernel)) {
            (Self::KeyNet(net), _) => Player::Controller(Arc::new(net.clone().on(kernel))),
            (_, Some(evaluator)) => Search::new(evaluator).into(),
            (_, None) => Random.into(),
        })
    }
}
