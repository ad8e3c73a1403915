//! The game behind the guideline environment.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray2, PyReadonlyArray3, ndarray::Axis};
use pyo3::{prelude::*, types::PyDict};
use tetris_arena::unstable::GuidelineGames;
use tetris_guideline::{Field, Move, Piece, Situation};

use crate::{agent::Agent, error::error, game::Game};

/// The rows that the centre of a piece can lock in without locking out.
const ROWS: usize = 22;
const ACTIONS: usize = 2 * 4 * Field::WIDTH * ROWS;

/// What an observation has for an empty hold.
const NO_PIECE: i64 = 7;

fn games_of(game: &Game) -> PyResult<GuidelineGames> {
    GuidelineGames::of(&game.setup).ok_or_else(|| error("this is not the guideline game"))
}

/// The action that makes `next`, when `current` is the piece that is not in hold.
fn action_of(next: Move, current: Piece) -> usize {
    let at = next.location.canonical();
    let turned = 4 * usize::from(at.piece != current) + at.facing as usize;
    (turned * Field::WIDTH + at.x as usize) * ROWS + at.y as usize
}

/// Whether `next` leaves a cell in the visible rows. Any other move locks out.
fn is_safe(next: &Move) -> bool {
    next.location.bottom() < Field::VISIBLE as i8
}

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
        let safe = self.game.moves().into_iter().filter(is_safe);
        self.moves = safe.map(|next| (action_of(next, current), next)).collect();
    }
}

#[pymethods]
impl Guideline {
    #[classattr]
    const ACTIONS: usize = ACTIONS;

    #[new]
    fn new(game: &Game, seed: u64, number: u64) -> PyResult<Self> {
        let max_pieces = game.setup.max_pieces();
        let games = games_of(game)?;
        let (game, sees_pending) = (games.game(seed, number), games.shows_pending());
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
        for &(action, _) in &self.moves {
            mask[action] = 1;
        }
        let pending = if self.sees_pending { now.pending } else { 0 };
        let hold = now.hold.map_or(NO_PIECE, |piece| piece.index() as i64);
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

/// A batch of observations.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Observed<'py> {
    board: PyReadonlyArray3<'py, u8>,
    pieces: PyReadonlyArray2<'py, i64>,
    state: PyReadonlyArray2<'py, i64>,
}

fn piece_of(number: i64) -> PyResult<Piece> {
    Piece::ALL.get(number as usize).copied().ok_or_else(|| error("pieces run from 0 to 6"))
}

impl Observed<'_> {
    /// What each observation shows. None of them tells what is left in the bag.
    fn situations(&self) -> PyResult<Vec<Situation>> {
        let boards = self.board.as_array();
        let pieces = self.pieces.as_array();
        let states = self.state.as_array();
        let count = boards.len_of(Axis(0));
        let fits = boards.dim() == (count, Field::HEIGHT, Field::WIDTH)
            && states.dim() == (count, 4)
            && pieces.nrows() == count
            && (2..=15).contains(&pieces.ncols());
        if !fits {
            return Err(error(
                "each observation with a state has a board of 40 rows and 10 columns, 2 to 15 pieces and a state of 4 numbers",
            ));
        }
        let mut situations = Vec::new();
        for game in 0..count {
            let [hold, combo, back_to_back, pending] =
                [0, 1, 2, 3].map(|part| states[[game, part]]);
            let is_filled = |x, y| boards[[game, Field::HEIGHT - 1 - y, x]] != 0;
            situations.push(Situation {
                field: Field::from_fn(is_filled),
                queue: pieces.row(game).iter().copied().map(piece_of).collect::<PyResult<_>>()?,
                hold: if hold == NO_PIECE { None } else { Some(piece_of(hold)?) },
                bag: None,
                combo: combo.clamp(0, 99) as u32,
                is_back_to_back: back_to_back != 0,
                pending: pending.clamp(0, 99) as u32,
            });
        }
        Ok(situations)
    }
}

/// The agent's action for each observation; 0 where it has no move that does not lock out.
#[pyfunction]
pub(crate) fn guideline_act(
    agent: &Agent,
    game: &Game,
    observed: Observed<'_>,
) -> PyResult<Vec<usize>> {
    let maker = games_of(game)?.maker(agent.0.brain()).map_err(error)?;
    let rules = game.setup.rule_set();
    let mut actions = Vec::new();
    for situation in observed.situations()? {
        let next = maker.start(&rules).suggest(&situation).ok().filter(is_safe);
        actions.push(next.map_or(0, |next| action_of(next, situation.queue[0])));
    }
    Ok(actions)
}
