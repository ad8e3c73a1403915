//! The native part of the `tetris_ai_lab` Python package. `python/` has the public face.

mod agent;
mod boards;
mod game;
mod scoring;
mod training;
mod work;

use pyo3::prelude::*;

pyo3::create_exception!(
    tetris_ai_lab,
    TetrisError,
    pyo3::exceptions::PyValueError,
    "Bad input, or a file or run that cannot be used."
);

fn error(cause: impl ToString) -> PyErr {
    TetrisError::new_err(cause.to_string())
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("TetrisError", module.py().get_type::<TetrisError>())?;
    module.add_class::<agent::Agent>()?;
    module.add_class::<boards::Boards>()?;
    module.add_class::<game::Game>()?;
    module.add_function(wrap_pyfunction!(scoring::assess, module)?)?;
    module.add_function(wrap_pyfunction!(training::train, module)?)?;
    module.add_function(wrap_pyfunction!(training::work, module)?)
}
