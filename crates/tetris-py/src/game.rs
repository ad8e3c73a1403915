//! A game, from Python's keywords.

use std::path::PathBuf;

use pyo3::prelude::*;
use tetris_arena::{Ability, Brain, Purpose, Setup};
use tetris_train::Entrant;

use crate::{
    agent::Agent,
    error::{error, game_error},
};

#[pyclass(frozen, module = "tetris_ai_lab._native")]
pub(crate) struct Game {
    pub(crate) setup: Setup,
    /// The options that were given as keywords.
    named: Vec<String>,
}

impl Game {
    pub(crate) fn of(setup: Setup) -> Self {
        Self { setup, named: Vec::new() }
    }

    /// Its setup, for `what` needs a game with a simulator.
    pub(crate) fn simulated(&self, what: &str) -> PyResult<&Setup> {
        let game = self.setup.description();
        if game.can(Ability::Simulator) {
            Ok(&self.setup)
        } else {
            Err(error(format!("{what} cannot play {}, which has no simulator", game.phrase)))
        }
    }

    /// Checks that `brains` can play it, and that each keyword counts for their scores. Returns a
    /// note on each that makes no difference.
    pub(crate) fn check(&self, brains: &[Brain]) -> PyResult<Vec<String>> {
        for brain in brains {
            self.setup.check(brain).map_err(game_error)?;
        }
        let named: Vec<&str> = self.named.iter().map(String::as_str).collect();
        self.setup.check_options(&named, brains, Purpose::Score).map_err(game_error)
    }
}

#[pymethods]
impl Game {
    /// The game for `agents`: see `Entrant::setup`.
    #[new]
    fn new(
        agents: Vec<PyRef<'_, Agent>>,
        options: Vec<(String, String)>,
        max_pieces: Option<u64>,
    ) -> PyResult<Self> {
        if max_pieces == Some(0) {
            return Err(error("max_pieces must be at least 1"));
        }
        let entrants: Vec<Entrant> = agents.iter().map(|agent| agent.0.clone()).collect();
        let named = options.iter().map(|(name, _)| name.clone()).collect();
        let setup = Entrant::setup(&entrants, options).map_err(game_error)?;
        Ok(Self { setup: setup.with_max_pieces(max_pieces), named })
    }

    /// The same game from a fumen or a file, as `--position` and `--page` take them.
    fn starting_at(&self, position: PathBuf, page: usize) -> PyResult<Self> {
        let (setup, _) =
            self.setup.clone().starting_at(&position.to_string_lossy(), page).map_err(error)?;
        Ok(Self { setup, named: self.named.clone() })
    }

    /// The same game from a text that is itself a drawing, or has a fumen.
    fn starting_at_text(&self, text: &str, page: usize) -> PyResult<Self> {
        let setup = self.setup.clone().starting_at_text(text, page).map_err(error)?;
        Ok(Self { setup, named: self.named.clone() })
    }

    /// Whether its players are bots, which can be programs.
    #[getter]
    fn has_bots(&self) -> bool {
        self.setup.description().can(Ability::TimedBots)
    }

    /// The name of each option.
    #[staticmethod]
    fn options() -> Vec<String> {
        let mut names: Vec<String> =
            Setup::options().iter().map(|option| option.name().replace('-', "_")).collect();
        names.sort();
        names.dedup();
        names
    }
}
