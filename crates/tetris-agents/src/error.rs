//! A brain that cannot be found, read or used.

use std::path::PathBuf;

use tetris_core::{RulesError, Size};
use tetris_features::{Feature, FormulaError, WeightsError};
use tetris_files::{EnvelopeError, FileError};
use tetris_nn::{IntegerShapeError, ShapeError};
use tetris_settings::SettingError;
use tetris_text::{grouped, suggest};

use crate::Builtin;

/// A brain that cannot be found, read or used.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum BrainError {
    #[error("unknown agent {0:?}, and no such file; {hint}", hint = suggest(.0, Builtin::all().iter().map(Builtin::name)))]
    Unknown(String),
    #[error("{}: {cause}", path.display())]
    In { path: PathBuf, cause: Box<BrainError> },
    #[error("this brain uses {0}, which needs a board at least {width} wide; this one is {1}", width = .0.least_width())]
    TooNarrow(Feature, Size),
    #[error("this brain was made for {made_for} and cannot play on {board}")]
    WrongSize { made_for: Size, board: Size },
    #[error("this shape of brain has {expected} parameters, not {found}")]
    Count { expected: usize, found: usize },
    #[error(
        "a network may have up to {} parameters, and this one has {}",
        grouped(Self::MOST_PARAMETERS as u64),
        grouped(*.0 as u64)
    )]
    TooLarge(usize),
    #[error("a parameter is {found}; use finite numbers no larger than {largest} in size")]
    OutOfRange { found: f32, largest: f32 },
    #[error(transparent)]
    Bytes(#[from] EnvelopeError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Text(#[from] SettingError),
    #[error(transparent)]
    Weights(#[from] WeightsError),
    #[error("unknown feature {0:?}; {hint}", hint = suggest(.0, Feature::all(Size::default())))]
    UnknownFeature(String),
    #[error("line {line}: an MDPTetris file has {expected} here")]
    MdpTetrisLine { line: usize, expected: &'static str },
    #[error("line {line}: we lack MDPTetris's feature {number} ({})", name.unwrap_or("an experimental one"))]
    MdpTetrisFeature { line: usize, number: i64, name: Option<&'static str> },
    #[error("the formula {name}: {cause}")]
    Formula { name: String, cause: FormulaError },
    #[error(
        "the starting brain uses the formula {0}, which is not in [features] and brain.features"
    )]
    ExtraFormula(String),
    #[error("this player was a program's own code, which no file can hold")]
    Code,
    #[error("this agent cannot play the research game")]
    OtherGame,
    #[error("this search needs {0}")]
    CannotSearch(&'static str),
    #[error("a brain of weights needs at least one feature")]
    NoFeatures,
    #[error("there is no wiring number {0}")]
    UnknownWiring(usize),
    #[error("the starting brain uses {0}, which is not in brain.features")]
    ExtraFeature(Feature),
    #[error(
        "the starting brain has another kind or shape than [brain] asks for; its own settings are at the top of its TOML"
    )]
    OtherShape,
    #[error(transparent)]
    Size(#[from] RulesError),
    #[error(transparent)]
    IntegerShape(#[from] IntegerShapeError),
    #[error("a search may look up to {most} pieces further, and this one lists {found} risks")]
    TooDeep { most: usize, found: usize },
    #[error("a reach or a margin is {0}, and cannot be below zero")]
    Negative(f32),
    #[error("this kind of brain has {expected} networks, not {found}")]
    Networks { expected: usize, found: usize },
}

impl BrainError {
    /// With more, a network's TOML would be too large to read back.
    pub(crate) const MOST_PARAMETERS: usize = 2_000_000;
}
