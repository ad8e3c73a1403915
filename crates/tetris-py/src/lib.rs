//! The native part of the `tetris_ai_lab` Python package. `python/` has the public face.

mod advice;
mod agent;
mod boards;
mod error;
mod experiment;
mod game;
mod guideline;
mod nes;
mod observation;
mod perfect_clear;
mod policy;
mod record;
mod scoring;
mod search;
mod table;
mod training;
mod vector;
mod work;

use pyo3::prelude::*;

use crate::error::TetrisError;

/// `text` with control characters spelt out.
#[pyfunction]
fn printable(text: &str) -> String {
    tetris_text::printable(text).into()
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("TetrisError", module.py().get_type::<TetrisError>())?;
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(printable, module)?)?;
    module.add_class::<agent::Agent>()?;
    module.add_class::<boards::Boards>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<guideline::state::Placements>()?;
    module.add_class::<guideline::state::State>()?;
    module.add_class::<guideline::tables::Tables>()?;
    module.add_class::<nes::Consoles>()?;
    module.add_class::<policy::Policy>()?;
    module.add_function(wrap_pyfunction!(advice::act, module)?)?;
    module.add_function(wrap_pyfunction!(guideline::advice::guideline_act, module)?)?;
    module.add_function(wrap_pyfunction!(guideline::advice::guideline_choice, module)?)?;
    module.add_function(wrap_pyfunction!(guideline::record::record_guideline, module)?)?;
    module.add_function(wrap_pyfunction!(guideline::versus::versus, module)?)?;
    module.add_function(wrap_pyfunction!(perfect_clear::perfect_clear, module)?)?;
    module.add_function(wrap_pyfunction!(perfect_clear::perfect_clear_chance, module)?)?;
    module.add_function(wrap_pyfunction!(record::record, module)?)?;
    module.add_function(wrap_pyfunction!(advice::scores, module)?)?;
    module.add_function(wrap_pyfunction!(experiment::experiment, module)?)?;
    module.add_function(wrap_pyfunction!(scoring::assess, module)?)?;
    module.add_function(wrap_pyfunction!(search::solve, module)?)?;
    module.add_function(wrap_pyfunction!(training::train, module)?)?;
    module.add_function(wrap_pyfunction!(training::work, module)?)
}
