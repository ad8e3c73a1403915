//! A game, as the page names it.

use anyhow::{Context, Result};
use tetris_arena::Setup;
use tetris_text::parse_count;

use super::wording::worded;
use crate::protocol::{Agent, CheckedGame, Game};

impl Game {
    pub(super) fn setup(&self) -> Result<Setup> {
        Ok(Setup::from_options(&self.options)?)
    }

    pub(super) fn seed(&self) -> Result<u64> {
        parse_count(&self.seed).context("seed")
    }

    /// Fails only if the game itself is at fault.
    pub(super) fn check(&self, agents: &[Agent]) -> Result<CheckedGame> {
        let setup = self.setup()?;
        self.seed()?;
        let mut faults = Vec::new();
        for agent in agents {
            let refusal = setup.check(&agent.brain()?).err();
            faults.push(refusal.map(|error| worded(&error.into())));
        }
        Ok(CheckedGame { about: setup.to_string(), faults })
    }
}
