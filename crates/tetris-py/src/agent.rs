//! Brains, as Python sees them.

use std::{collections::BTreeMap, path::PathBuf};

use pyo3::{
    prelude::*,
    types::{PyBytes, PyDict},
};
use tetris_agents::{Brain, Builtin, named_weights};
use tetris_train::Entrant;

use crate::{error::error, observation};

/// A player: a built-in name, a .brain file, a run folder, or a file of weights. One from a run
/// folder is scored on that run's game, unless told otherwise.
#[pyclass(frozen, eq, module = "tetris_ai_lab")]
pub(crate) struct Agent(pub(crate) Entrant);

impl PartialEq for Agent {
    fn eq(&self, other: &Self) -> bool {
        self.0.brain() == other.0.brain()
    }
}

#[pymethods]
impl Agent {
    #[new]
    fn new(name: PathBuf) -> PyResult<Self> {
        Entrant::find(&name.to_string_lossy()).map(Self).map_err(error)
    }

    /// The names of the built-in agents.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        Builtin::all().iter().map(Builtin::name).collect()
    }

    /// The agent that plays the highest weighted sum of these features, some of which `formulas`
    /// may define.
    #[staticmethod]
    #[pyo3(signature = (weights, formulas = None))]
    fn linear(
        weights: BTreeMap<String, f64>,
        formulas: Option<BTreeMap<String, String>>,
    ) -> PyResult<Self> {
        let weights = weights.iter().map(|(name, &weight)| match weight as f32 {
            0.0 if weight != 0.0 => {
                Err(error(format!("{name}: {weight:e} is so small that it would become 0")))
            }
            single => Ok((name, single)),
        });
        let formulas = observation::formulas(&formulas.into_iter().flatten().collect::<Vec<_>>())?;
        let weights =
            named_weights(weights.collect::<PyResult<Vec<_>>>()?, &formulas).map_err(error)?;
        Ok(Self(Brain::Linear(weights).into()))
    }

    /// Reads the contents of a .brain file.
    #[staticmethod]
    fn from_bytes(data: &[u8]) -> PyResult<Self> {
        Ok(Self(Brain::from_bytes(data).map_err(error)?.into()))
    }

    #[staticmethod]
    fn _unpickle(data: &[u8]) -> PyResult<Self> {
        Entrant::from_bytes(data).map(Self).map_err(error)
    }

    /// The board that it was made for, if it can play no other.
    #[getter]
    fn size(&self) -> Option<String> {
        self.0.brain().size().map(|size| size.to_string())
    }

    /// Its action for an observation of any of the environments, or an array of them for a batch.
    #[pyo3(signature = (observation, **options))]
    fn act<'py>(
        this: &Bound<'py, Self>,
        observation: Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tetris_ai_lab._advice")?.call_method("act", (this, observation), options)
    }

    /// Its score for each placement action, or minus infinity where that is masked.
    #[pyo3(signature = (observation, **options))]
    fn scores<'py>(
        this: &Bound<'py, Self>,
        observation: Bound<'py, PyAny>,
        options: Option<&Bound<'py, PyDict>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        this.py().import("tetris_ai_lab._advice")?.call_method(
            "scores",
            (this, observation),
            options,
        )
    }

    /// What `tetris show` prints.
    fn to_toml(&self) -> String {
        self.0.brain().to_toml()
    }

    /// Writes a .brain file.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.brain().save(&path).map_err(error)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>().getattr("_unpickle")?, (PyBytes::new(py, &self.0.to_bytes()),)))
    }
}
