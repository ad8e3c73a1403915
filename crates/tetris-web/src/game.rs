//! A game, as the page names it.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use serde::Deserialize;
use tetris_arena::Setup;
use tetris_text::parse_count;

#[derive(Deserialize)]
pub(crate) struct Game {
    options: BTreeMap<String, String>,
    /// As it is typed, since JavaScript's numbers stop at 53 bits.
    seed: String,
    #[serde(default)]
    pub(crate) number: u64,
}

impl Game {
    pub(crate) fn setup(&self) -> Result<Setup> {
        Ok(Setup::from_options(&self.options)?)
    }

    pub(crate) fn seed(&self) -> Result<u64> {
        parse_count(&self.seed).context("seed")
    }
}
