//! The ratings that a brain's networks add to: a planner's, or none.

use serde::{Serialize, de::DeserializeOwned};
use tetris_settings::Reader;

use crate::{Brain, BrainError, Planner, kind::Kind};

pub(crate) trait Base: Clone {
    /// Its part of a `.brain` file.
    type Stored: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Stored;

    fn restore(stored: Self::Stored) -> Result<Self, BrainError>;

    /// What it adds to the end of the brain's TOML.
    fn toml_tables(&self) -> String;

    fn read_tables(reader: &mut Reader) -> Result<Self, BrainError>;
}

/// The planner that `brain.planner` names. If that is something else, the error says what is `wanted`.
pub(super) fn planner(named: Option<&Brain>, wanted: &'static str) -> Result<Planner, BrainError> {
    match named {
        Some(Brain::Planner(planner)) => Ok(planner.clone()),
        _ => Err(BrainError::CannotSearch(wanted)),
    }
}

impl Base for Planner {
    type Stored = <Self as Kind>::Stored;

    fn store(&self) -> Self::Stored {
        self.to_stored()
    }

    fn restore(stored: Self::Stored) -> Result<Self, BrainError> {
        Self::from_stored(stored)
    }

    fn toml_tables(&self) -> String {
        format!("\n{}", self.tables())
    }

    fn read_tables(reader: &mut Reader) -> Result<Self, BrainError> {
        Self::read_toml(reader)
    }
}

impl Base for () {
    type Stored = ();

    fn store(&self) {}

    fn restore((): ()) -> Result<(), BrainError> {
        Ok(())
    }

    fn toml_tables(&self) -> String {
        String::new()
    }

    fn read_tables(_: &mut Reader) -> Result<(), BrainError> {
        Ok(())
    }
}
