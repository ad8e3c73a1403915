//! A recipe with the brains that it names, needing no file beside it.

use std::path::Path;

use serde::{Deserialize, Serialize};
use tetris_agents::Brain;

use super::{Attachments, Recipe};
use crate::error::Result;

/// Part of the checkpoint format, and so frozen.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Packed {
    toml: String,
    /// Whole `.brain` files, which have versions of their own.
    attachments: Vec<(String, Vec<u8>)>,
}

impl Packed {
    pub(crate) fn new(recipe: &Recipe) -> Self {
        let attachments =
            recipe.attachments.iter().map(|(name, brain)| (name.clone(), brain.to_bytes()));
        Self { toml: recipe.to_string(), attachments: attachments.collect() }
    }

    pub(crate) fn unpack(self) -> Result<Recipe> {
        let attached = self
            .attachments
            .into_iter()
            .map(|(name, bytes)| Ok((name, Brain::from_bytes(&bytes)?)));
        Recipe::parse(&self.toml, Path::new(""), &attached.collect::<Result<Attachments>>()?)
    }
}
