//! A game, from Python's keywords.

use std::path::PathBuf;

use pyo3::prelude::*;
use tetris_arena::Setup;
use tetris_train::Entrant;

use crate::{agent::Agent, error::error};

#[pyclass(frozen, module = "tetris_ai_lab._native")]
pub(crate) struct Game(pub(crate) Setup);

impl Game {
    /// Its setup, for `what` can play only the research game.
    pub(crate) fn research(&self, what: &str) -> PyResult<&Setup> {
        if self.0.is_research() {
            Ok(&self.0)
        } else {
            Err(error(format!("{what} is only for the research game")))
        }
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
        Ok(Self(Entrant::setup(&entrants, options).map_err(error)?.with_max_pieces(max_pieces)))
    }

    /// The same game from a fumen or a file, as `--position` and `--page` take them.
    fn starting_at(&self, position: PathBuf, page: usize) -> PyResult<Self> {
        let (setup, _) =
            self.0.clone().starting_at(&position.to_string_lossy(), page).map_err(error)?;
        Ok(Self(setup))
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
