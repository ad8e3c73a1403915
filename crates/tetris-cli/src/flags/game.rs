//! The flags that describe a game.

use anyhow::{Context, Result};
use clap::{Args, error::ErrorKind};
use tetris_arena::{Brain, Description, LabError, Purpose, Setup, Values};
use tetris_train::Entrant;

use super::{
    count,
    options::{EveryOption, OptionFlags},
};

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct GameFlags {
    #[command(flatten)]
    options: OptionFlags<EveryOption>,
    /// Decides every chance; the same seed gives the same result [default: 0]
    #[arg(long, value_name = "N", value_parser = count(0, u64::MAX))]
    pub(crate) seed: Option<u64>,
}

impl GameFlags {
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// The game that `--game` names, if it is given.
    pub(crate) fn chosen(&self) -> Option<&'static Description> {
        self.options.get("variant").and_then(Description::named)
    }

    /// Acts as if `--game` named `game`.
    pub(crate) fn choose(&mut self, game: &Description) {
        self.options.set("variant", game.name);
    }

    /// The game for `entrants`, which all of them can play: see [`Entrant::setup`].
    pub(crate) fn setup(&self, entrants: &[Entrant]) -> Result<Setup> {
        let given = self.options.given();
        let setup = match Entrant::setup(entrants, given.clone()) {
            Ok(setup) => setup,
            Err(error) => {
                // Without the option at fault, the agents still tell which game was meant.
                if let LabError::Setting(fault) = &error
                    && let others = given.into_iter().filter(|&(name, _)| Some(name) != fault.key())
                    && let Ok(meant) = Entrant::setup(entrants, others)
                {
                    self.check_ranges(meant.description())?;
                }
                return Err(error.into());
            }
        };
        for (number, entrant) in (1..).zip(entrants) {
            let checked = setup.check(entrant.brain());
            match entrants.len() {
                1 => checked?,
                _ => checked.with_context(|| format!("agent {number}"))?,
            }
        }
        Ok(setup)
    }

    /// A flag that several games share lets through what suits any of them. This holds each to its
    /// range in `game`, and fails as wrong usage does.
    pub(crate) fn check_ranges(&self, game: &Description) -> Result<(), clap::Error> {
        for option in game.options() {
            if let Some(text) = self.options.get(option.name())
                && let Values::Count(range) = option.values()
                && let Err(problem) = count(*range.start(), *range.end())(text)
            {
                let flag = option.name();
                let message = format!(
                    "invalid value '{text}' for '--{flag}' in {}: {problem}\n",
                    game.phrase
                );
                return Err(clap::Error::raw(ErrorKind::ValueValidation, message));
            }
        }
        Ok(())
    }

    /// Refuses a flag that means nothing when `brains` play `setup` for `purpose`. Returns a note on
    /// each that makes no difference to these agents.
    pub(crate) fn check_used(
        &self,
        setup: &Setup,
        brains: &[Brain],
        purpose: Purpose<'_>,
    ) -> Result<Vec<String>> {
        let mut named: Vec<&str> = self.options.given().into_iter().map(|(name, _)| name).collect();
        named.extend(self.seed.map(|_| "seed"));
        let mut notes = setup.check_options(&named, brains, purpose)?;
        let are_all_programs = brains.iter().all(|brain| matches!(brain, Brain::Own(_)));
        if named.contains(&"nodes") && are_all_programs {
            notes.push("The option nodes makes no difference: a program is given a time.".into());
        }
        Ok(notes)
    }

    /// The flags that were given, as changes to a recipe.
    pub(crate) fn changes(&self) -> Vec<(String, String)> {
        let mut changes = Vec::new();
        for (name, text) in self.options.given() {
            changes.push((format!("game.{name}"), text.into()));
        }
        changes.extend(self.seed.map(|seed| ("seed".into(), seed.to_string())));
        changes
    }
}
