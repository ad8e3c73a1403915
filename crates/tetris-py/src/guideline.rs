//! The game behind the guideline environment.

use numpy::{PyArray1, PyArrayMethods};
use pyo3::{prelude::*, types::PyDict};
use tetris_guideline::{Field, Move};

use crate::{error::error, game::Game};

/// The rows that the centre of a piece can lock in without locking out.
const ROWS: usize = 22;
const ACTIONS: usize = 2 * 4 * Field::WIDTH * ROWS;

#[pyclass(module = "tetris_ai_lab._native")]
#[derive(Clone)]
pub(crate) struct Guideline {
    game: tetris_guideline::Game,
    sees_pending: bool,
    max_pieces: Option<u64>,
    /// Each action that is not masked, with its move. There are none once the game is lost.
    moves: Vec<(usize, Move)>,
}

impl Guideline {
    fn find_moves(&mut self) {
        let current = self.game.situation().queue[0];
        let action = |next: Move| {
            let at = next.location;
            let turned = 4 * usize::from(at.piece != current) + at.facing as usize;
            ((turned * Field::WIDTH + at.x as usize) * ROWS + at.y as usize, next)
        };
        let safe = self
            .game
            .moves()
            .into_iter()
            .filter(|next| next.location.bottom() < Field::VISIBLE as i8);
        self.moves = safe.map(action).collect();
    }
}

#[pymethods]
impl Guideline {
    #[classattr]
    const ACTIONS: usize = ACTIONS;

    #[new]
    fn new(game: &Game, seed: u64, number: u64) -> PyResult<Self> {
        let max_pieces = game.0.max_pieces();
        let (game, sees_pending) = game
            .0
            .guideline_game(seed, number)
            .ok_or_else(|| error("this is not the guideline game"))?;
        let mut new = Self { game, sees_pending, max_pieces, moves: Vec::new() };
        new.find_moves();
        Ok(new)
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// Whether the game is lost, and whether it is capped.
    fn step(&mut self, action: usize) -> PyResult<(bool, bool)> {
        let named = self.moves.iter().filter(|(own, _)| *own == action).map(|&(_, next)| next);
        match named.max_by_key(|next| next.spin) {
            Some(next) => {
                self.game.play(next).map_err(error)?;
                self.find_moves();
            }
            None => self.moves.clear(),
        }
        let is_lost = self.moves.is_empty();
        Ok((
            is_lost,
            !is_lost && self.max_pieces.is_some_and(|most| self.game.tally().pieces >= most),
        ))
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let now = self.game.situation();
        let cells = (0..Field::HEIGHT as i8).rev().flat_map(|y| {
            (0..Field::WIDTH as i8).map(move |x| u8::from(now.field.is_filled(x, y)))
        });
        let mut mask = vec![0i8; ACTIONS];
        self.moves.iter().for_each(|&(action, _)| mask[action] = 1);
        let pending = if self.sees_pending { now.pending } else { 0 };
        let hold = now.hold.map_or(7, |piece| piece.index() as i64);
        let state =
            [hold, now.combo.min(99).into(), now.is_back_to_back.into(), pending.min(99).into()];
        let seen = PyDict::new(py);
        seen.set_item(
            "board",
            PyArray1::from_iter(py, cells).reshape([Field::HEIGHT, Field::WIDTH])?,
        )?;
        seen.set_item(
            "pieces",
            PyArray1::from_iter(py, now.queue.iter().map(|piece| piece.index() as i64)),
        )?;
        seen.set_item("state", PyArray1::from_slice(py, &state))?;
        seen.set_item("action_mask", PyArray1::from_vec(py, mask))?;
        Ok(seen)
    }

    fn info(&self) -> Vec<(&'static str, u64)> {
        let tally = self.game.tally();
        vec![
            ("attack", tally.attack),
            ("lines", tally.lines),
            ("pieces", tally.pieces),
            ("spins", tally.spins),
            ("minis", tally.minis),
            ("perfect_clears", tally.perfect_clears),
        ]
    }
}
