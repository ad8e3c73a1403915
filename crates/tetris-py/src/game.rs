//! The settings of a game.

use pyo3::prelude::*;
use tetris_core::{Gravity, Rules};
use tetris_sim::{Monitor, TetrisSim};
use tetris_train::Setup;

use crate::error;

#[pyclass(frozen, module = "tetris_ai_lab._native")]
pub(crate) struct Game {
    pub(crate) setup: Setup,
    max_pieces: u64,
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        size: &str,
        top_out: &str,
        pieces: &str,
        preview: usize,
        gravity: Option<u64>,
        max_pieces: Option<u64>,
    ) -> PyResult<Self> {
        let rules = Rules::new(size.parse().map_err(error)?, top_out.parse().map_err(error)?);
        let out_of_range =
            || error(format!("gravity must be from 1 to {} ticks", Gravity::SLOWEST));
        let gravity =
            gravity.map(|ticks| Gravity::new(ticks).ok_or_else(out_of_range)).transpose()?;
        if max_pieces == Some(0) {
            return Err(error("max_pieces must be at least 1"));
        }
        let setup = Setup::new(rules).with_gravity(gravity).with_pieces(pieces);
        let setup = setup.and_then(|setup| setup.with_preview(preview)).map_err(error)?;
        Ok(Self { setup, max_pieces: max_pieces.unwrap_or(u64::MAX) })
    }
}

impl Game {
    pub(crate) fn sim(&self, monitor: Monitor) -> TetrisSim {
        self.setup.sim().with_max_pieces(self.max_pieces).with_monitor(monitor)
    }
}
