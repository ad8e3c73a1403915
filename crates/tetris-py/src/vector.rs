//! What the environments of the research game and of NES Tetris share, as one game or as a vector.
//!
//! A `batch` is empty for a single environment, and otherwise has the number of its games.

use numpy::PyArray1;
use pyo3::{prelude::*, types::PyDict};

use crate::{error::error, observation::array};

/// A step's reward, whether it ended the game, and whether it truncated the episode.
pub(crate) type Outcome = (f64, bool, bool);

pub(crate) fn check_limits(count: Option<usize>, max_steps: Option<u64>) -> PyResult<()> {
    if count.is_some_and(|count| !(1..=100_000).contains(&count)) {
        return Err(error("num_envs must be from 1 to 100,000"));
    }
    if max_steps == Some(0) {
        return Err(error("max_episode_steps must be at least 1"));
    }
    Ok(())
}

pub(crate) fn check_one_action_each(games: usize, actions: usize) -> PyResult<()> {
    if actions != games {
        return Err(error(format!("there are {games} environments, but {actions} actions")));
    }
    Ok(())
}

/// An array for each of the three parts of `outcomes`.
pub(crate) fn outcome_arrays<'py>(
    py: Python<'py>,
    outcomes: Vec<Outcome>,
    batch: &[usize],
) -> PyResult<[Bound<'py, PyAny>; 3]> {
    let (rewards, ended, truncated): (Vec<_>, Vec<_>, Vec<_>) = outcomes.into_iter().collect();
    Ok([
        array(py, rewards, batch, &[])?,
        array(py, ended, batch, &[])?,
        array(py, truncated, batch, &[])?,
    ])
}

/// Puts each game's running total into `info`: as a number for a single one, and else as an array.
pub(crate) fn set_totals(
    info: &Bound<'_, PyDict>,
    name: &str,
    totals: impl Iterator<Item = i64>,
    batch: &[usize],
) -> PyResult<()> {
    match batch {
        [] => info.set_item(name, totals.sum::<i64>()),
        _ => info.set_item(name, PyArray1::from_iter(info.py(), totals)),
    }
}
