//! The guideline game: its environments, its positions, and bots that are written in Python.

pub(crate) mod advice;
pub(crate) mod bot;
mod encoding;
mod observer;
pub(crate) mod record;
pub(crate) mod state;
mod stepping;
mod table;
pub(crate) mod tables;
pub(crate) mod versus;

use pyo3::prelude::*;
use tetris_arena::unstable::GuidelineGames;

use crate::{error::error, game::Game};

fn games_of(game: &Game) -> PyResult<GuidelineGames> {
    GuidelineGames::of(&game.setup).ok_or_else(|| error("this is not the guideline game"))
}
