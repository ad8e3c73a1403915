//! Running recipes, with Python's callback and, if there is one, Python's cluster.

use std::{ops::ControlFlow, path::PathBuf, sync::Arc, time::Duration};

use pyo3::{
    prelude::*,
    types::{PyBytes, PyCFunction},
};
use tetris_sim::Monitor;
use tetris_train::{Entrant, Event, Generation, Recipe, Run, Trainer, Workforce};

use crate::{
    agent::Agent,
    error::{Raised, Wording, error},
    work::interruptibly,
};

/// `(number, best, mean, validation, kept, pieces, stage)`.
type Figures = (u64, f64, f64, Option<f64>, bool, u64, u64);

fn figures(of: &Generation) -> Figures {
    (of.number(), of.best(), of.mean(), of.validation(), of.is_kept(), of.pieces(), of.stage())
}

/// An object with `workers()` and `run(jobs, stopped)`.
pub(crate) struct Cluster(pub(crate) Py<PyAny>, pub(crate) Raised);

impl Workforce for Cluster {
    fn workers(&self) -> usize {
        Python::attach(|py| {
            self.0.call_method0(py, "workers").and_then(|count| count.extract(py)).unwrap_or(1)
        })
    }

    fn run(&self, jobs: Vec<Vec<u8>>, monitor: &Monitor) -> Result<Vec<Vec<u8>>, String> {
        let monitor = monitor.clone();
        let answers = Python::attach(|py| {
            let stopped =
                PyCFunction::new_closure(py, None, None, move |_, _| monitor.is_stopped())?;
            self.0.call_method1(py, "run", (jobs, stopped))?.extract(py)
        });
        self.1.keep(answers).ok_or_else(|| "the cluster raised an exception".into())
    }
}

/// `(recipe, out, resume, settings)`. With `resume`, the first two are not used.
type Start = (String, Option<PathBuf>, Option<PathBuf>, Vec<(String, String)>);

#[pyfunction]
pub(crate) fn train(
    py: Python<'_>,
    start: Start,
    seconds: Option<f64>,
    threads: usize,
    callbacks: (Py<PyAny>, Py<PyAny>),
    cluster: Option<Py<PyAny>>,
) -> PyResult<(PathBuf, Vec<Figures>, Option<Agent>, bool)> {
    let (recipe, out, resume, settings) = start;
    let (on_generation, warn) = callbacks;
    let raised = Raised::default();
    let limit = seconds.map(Duration::try_from_secs_f64).transpose().map_err(error)?;
    let report = |event: Event<'_>| {
        let stop = Python::attach(|py| match event {
            Event::Generation { generation, .. } => {
                on_generation.call1(py, figures(generation))?.is_truthy(py)
            }
            Event::Saturated { advice, .. } => warn.call1(py, (advice,)).map(|_| false),
            _ => Ok(false),
        });
        if raised.keep(stop) == Some(false) {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        }
    };
    let monitor = Monitor::default();
    let run = interruptibly(py, threads, &monitor, || -> Result<Run, tetris_train::TrainError> {
        let mut trainer = match resume {
            Some(folder) => Trainer::resume(&folder, settings)?,
            None => {
                let recipe = Recipe::find(&recipe)?.with(settings.clone())?;
                let named: Vec<&str> =
                    settings.iter().map(|(key, _)| key.trim_start_matches("game.")).collect();
                recipe.check_options(&named)?;
                Trainer::start(recipe, out.as_deref())?
            }
        };
        if let Some(cluster) = cluster {
            trainer = trainer.with_workforce(Arc::new(Cluster(cluster, raised.clone())));
        }
        trainer
            .with_monitor(monitor.clone())
            .with_time_limit(limit.unwrap_or(Duration::MAX))
            .train(report)
    })?;
    raised.check()?;
    let run = run.map_err(|cause| Wording::Settings.error(cause))?;
    let kept = Entrant::kept_by(&run).map(Agent);
    Ok((run.folder().into(), run.history().iter().map(figures).collect(), kept, run.is_finished()))
}

/// Answers one job of a cluster, on one thread.
#[pyfunction]
pub(crate) fn work<'py>(py: Python<'py>, job: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    let monitor = Monitor::default();
    let answer = interruptibly(py, 1, &monitor, || tetris_train::work(job, monitor.clone()))?;
    Ok(PyBytes::new(py, &answer.map_err(error)?))
}
