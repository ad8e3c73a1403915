//! Searching for the best game, as `tetris solve` does.

use std::{path::PathBuf, time::Duration};

use pyo3::{prelude::*, types::PyDict};
use tetris_search::{Limits, Search, SearchError, Task};
use tetris_sim::Monitor;

use crate::{
    error::{error, game_error},
    work::interruptibly,
};

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Request {
    agent: Option<String>,
    options: Vec<(String, String)>,
    out: Option<PathBuf>,
    resume: Option<PathBuf>,
    width: Option<u64>,
    memory: Option<u64>,
    max_pieces: Option<u64>,
    restarts: bool,
}

impl Request {
    fn open(&self) -> Result<Search, SearchError> {
        let limits =
            Limits::new(self.width, self.memory, self.max_pieces).with_restarts(self.restarts);
        match &self.resume {
            Some(folder) => Search::resume_with(folder, &self.options, limits),
            None => {
                let task = Task::from_options(self.agent.as_deref(), &self.options)?;
                Search::start(task.with_limits(limits), self.out.as_deref())
            }
        }
    }
}

fn search_error(cause: SearchError) -> PyErr {
    match cause {
        SearchError::Game(cause) => game_error(cause),
        SearchError::HasChance => error(format!("{cause}; choose one with game or pieces")),
        SearchError::Occupied(_) => error(format!("{cause}; resume it, or choose another folder")),
        cause => error(cause),
    }
}

#[pyfunction]
pub(crate) fn solve(
    py: Python<'_>,
    request: Request,
    seconds: Option<f64>,
    threads: usize,
) -> PyResult<Bound<'_, PyDict>> {
    let limit = seconds.map(Duration::try_from_secs_f64).transpose().map_err(error)?;
    let mut search = request.open().map_err(search_error)?;
    if let Some(limit) = limit.or(search.task().usual_time()) {
        search = search.with_time_limit(limit);
    }
    let found = PyDict::new(py);
    found.set_item("folder", search.folder())?;
    let monitor = Monitor::default();
    let search = search.with_monitor(monitor.clone());
    let outcome =
        interruptibly(py, threads, &monitor, || search.run(drop))?.map_err(search_error)?;
    found.set_item("lines", outcome.best.lines)?;
    found.set_item("pieces", outcome.best.pieces)?;
    found.set_item("moves", outcome.best.moves)?;
    found.set_item("replay", outcome.best.replay)?;
    found.set_item("width", outcome.width)?;
    found.set_item("finished", outcome.is_finished)?;
    Ok(found)
}
