//! Experiments, with methods that are written in Python beside our own.

use std::{ops::ControlFlow, path::PathBuf, sync::Arc};

use pyo3::prelude::*;
use tetris_arena::{Brain, LabError, Setup};
use tetris_sim::{Monitor, SimError};
use tetris_train::{Experiment, OwnMethod};

use crate::{
    error::{Raised, Wording},
    game::Game,
    scoring::Contestant,
    training::Cluster,
    work::interruptibly,
};

struct Method {
    fingerprint: String,
    /// Given a seed and the game, it gives an iterator of `(pieces, contestant)`.
    start: Py<PyAny>,
    raised: Raised,
}

impl OwnMethod for Method {
    fn fingerprint(&self) -> String {
        self.fingerprint.clone()
    }

    fn train(
        &self,
        seed: u64,
        setup: &Setup,
        report: &mut dyn FnMut(u64, Brain) -> Result<(), LabError>,
    ) -> Result<(), LabError> {
        let game = Game::of(setup.clone());
        let start = |py: Python<'_>| {
            Ok(self.start.bind(py).call1((seed, Game::of(setup.clone())))?.try_iter()?.unbind())
        };
        let players = self.raised.keep(Python::attach(start)).ok_or(SimError::Stopped)?;
        let next = |py: Python<'_>| {
            let Some(item) = players.bind(py).clone().next().transpose()? else { return Ok(None) };
            let (pieces, contestant): (u64, Contestant<'_>) = item.extract()?;
            Ok(Some((pieces, contestant.brain(&game, None, &self.raised)?)))
        };
        // The interpreter is let go of while a player is scored, since other threads call it then.
        while let Some((pieces, brain)) =
            self.raised.keep(Python::attach(next)).ok_or(SimError::Stopped)?
        {
            setup.monitor().count(0, 0)?;
            report(pieces, brain)?;
        }
        Ok(())
    }
}

/// The table as text, each variant's scores, and `(higher, lower, p, different)` for each pair.
type Found = (String, Vec<(String, Vec<f64>)>, Vec<(String, String, f64, bool)>);

/// Starts the experiment of `file` in `folder` or, without a file, resumes it. Each of `methods` is
/// its name, its fingerprint and its function.
#[pyfunction]
pub(crate) fn experiment(
    py: Python<'_>,
    file: Option<PathBuf>,
    folder: PathBuf,
    threads: usize,
    cluster: Option<Py<PyAny>>,
    methods: Vec<(String, String, Py<PyAny>)>,
) -> PyResult<Found> {
    let raised = Raised::default();
    let monitor = Monitor::default();
    let findings = interruptibly(py, threads, &monitor, || {
        let mut experiment = file.map_or_else(
            || Experiment::resume(&folder),
            |file| Experiment::start(&file, &folder),
        )?;
        if let Some(cluster) = cluster {
            experiment = experiment.with_workforce(Arc::new(Cluster(cluster, raised.clone())));
        }
        for (name, fingerprint, start) in methods {
            experiment = experiment.with_method(
                &name,
                Arc::new(Method { fingerprint, start, raised: raised.clone() }),
            );
        }
        experiment.with_monitor(monitor.clone()).run(|_, _| ControlFlow::Continue(()))
    })?;
    raised.check()?;
    let findings = findings.map_err(|cause| Wording::Settings.error(cause))?;
    let name = |place: usize| findings.variants[place].name.clone();
    let scores = findings.variants.iter().map(|variant| (variant.name.clone(), variant.scores()));
    let verdicts = findings.verdicts().into_iter();
    let verdicts = verdicts
        .map(|verdict| (name(verdict.higher), name(verdict.lower), verdict.p, verdict.is_clear()));
    Ok((findings.to_string(), scores.collect(), verdicts.collect()))
}
