//! Brains, as Python sees them.

use std::{collections::BTreeMap, path::PathBuf};

use pyo3::{prelude::*, types::PyBytes};
use tetris_agents::{Brain, Builtin, Feature, Weights, find_feature};

use crate::error;

/// A player: a built-in name, a .brain file, a run folder, or a TOML file of weights.
#[pyclass(frozen, eq, module = "tetris_ai_lab")]
#[derive(PartialEq)]
pub(crate) struct Agent(pub(crate) Brain);

pub(crate) fn feature(name: &str) -> PyResult<Feature> {
    find_feature(name).map_err(error)
}

#[pymethods]
impl Agent {
    #[new]
    fn new(name: PathBuf) -> PyResult<Self> {
        Brain::find(&name.to_string_lossy()).map(Self).map_err(error)
    }

    /// The names of the built-in agents.
    #[staticmethod]
    fn names() -> Vec<&'static str> {
        Builtin::all().iter().map(Builtin::name).collect()
    }

    /// The agent that plays the highest weighted sum of these features.
    #[staticmethod]
    fn linear(weights: BTreeMap<String, f32>) -> PyResult<Self> {
        let weights = weights.iter().map(|(name, &weight)| Ok((feature(name)?, weight)));
        let weights = Weights::new(weights.collect::<PyResult<Vec<_>>>()?).map_err(error)?;
        Ok(Self(Brain::Linear(weights)))
    }

    /// Reads the contents of a .brain file.
    #[staticmethod]
    fn from_bytes(data: &[u8]) -> PyResult<Self> {
        Brain::from_bytes(data).map(Self).map_err(error)
    }

    /// The board that it was made for, if it can play no other.
    #[getter]
    fn size(&self) -> Option<String> {
        self.0.size().map(|size| size.to_string())
    }

    /// What `tetris show` prints.
    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    /// Writes a .brain file.
    fn save(&self, path: PathBuf) -> PyResult<()> {
        self.0.save(&path).map_err(error)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyAny>, (Bound<'py, PyBytes>,))> {
        Ok((py.get_type::<Self>().getattr("from_bytes")?, (PyBytes::new(py, &self.0.to_bytes()),)))
    }
}
