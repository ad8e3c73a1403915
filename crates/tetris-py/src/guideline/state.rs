//! A position that Python can copy, list the placements of, and play on.

use numpy::PyReadonlyArray2;
use pyo3::{prelude::*, types::PyDict};
use tetris_guideline::{Field, Game as Played, Move, Opponent, Piece, RuleSet, Situation};

use super::{
    encoding::{BOARD, CELLS, TOTALS, action_of, draw, has_action, totals},
    games_of,
    observer::{Extras, Observer, Seat, after, meter_of},
};
use crate::{error::error, game::Game, observation::array};

type Array<'py> = PyResult<Bound<'py, PyAny>>;

/// What a position has besides what its game starts with.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Start<'py> {
    /// The lowest rows of the board, top row first.
    board: Option<PyReadonlyArray2<'py, u8>>,
    queue: Option<String>,
    hold: Option<String>,
    combo: u32,
    back_to_back: u32,
    incoming: u32,
    seed: u64,
}

#[pyclass(module = "tetris_ai_lab._native")]
#[derive(Clone)]
pub(crate) struct State {
    pub(super) game: Played,
    pub(super) opponent: Option<Opponent>,
}

impl State {
    pub(crate) fn situation(&self) -> &Situation {
        self.game.situation()
    }

    pub(crate) fn rule_set(&self) -> &RuleSet {
        self.game.rules()
    }
}

fn pieces_of(letters: &str) -> PyResult<Vec<Piece>> {
    let letters = letters.chars().filter(|&mark| !mark.is_whitespace() && mark != ',');
    letters.map(|letter| letter.try_into().map_err(error)).collect()
}

fn field_of(board: &PyReadonlyArray2<'_, u8>) -> PyResult<Field> {
    let board = board.as_array();
    let (rows, columns) = board.dim();
    if columns != Field::WIDTH || rows > Field::HEIGHT {
        return Err(error(format!(
            "a board has 10 columns and up to 40 rows, and this has {columns} and {rows}"
        )));
    }
    Ok(Field::from_fn(|x, y| y < rows && board[[rows - 1 - y, x]] != 0))
}

fn board_of<'py>(py: Python<'py>, field: &Field) -> Array<'py> {
    let mut cells = vec![0; CELLS];
    draw(field, &mut cells);
    array(py, cells, &[], &BOARD)
}

#[pymethods]
impl State {
    #[new]
    fn new(game: &Game, start: Start<'_>) -> PyResult<Self> {
        let mut game = games_of(game)?.game(start.seed, 0);
        if let Some(board) = &start.board {
            game = game.with_field(field_of(board)?);
        }
        if let Some(queue) = &start.queue {
            game = game.with_queue(&pieces_of(queue)?);
        }
        match start.hold.as_deref().map(pieces_of).transpose()?.as_deref() {
            None => {}
            Some(held @ ([] | [_])) => game = game.with_hold(held.first().copied()),
            Some(_) => return Err(error("hold has room for one piece")),
        }
        let game = game.with_streaks(start.combo, start.back_to_back).with_pending(start.incoming);
        Ok(Self { game, opponent: None })
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn board<'py>(&self, py: Python<'py>) -> Array<'py> {
        board_of(py, &self.game.situation().field)
    }

    fn opponent_board<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.opponent.map(|opponent| board_of(py, &opponent.field)).transpose()
    }

    fn queue(&self) -> String {
        self.game.situation().queue.iter().map(|piece| piece.letter()).collect()
    }

    fn hold(&self) -> Option<char> {
        self.game.situation().hold.map(|piece| piece.letter())
    }

    fn combo(&self) -> u32 {
        self.game.situation().combo
    }

    fn back_to_back(&self) -> u32 {
        self.game.chain()
    }

    fn incoming(&self) -> u32 {
        self.game.situation().pending
    }

    fn loss(&self) -> Option<String> {
        self.game.loss().map(|loss| loss.to_string())
    }

    fn totals(&self) -> Vec<(&'static str, u64)> {
        TOTALS.into_iter().zip(totals(self.game.tally())).collect()
    }

    fn placements(&self) -> Placements {
        Placements { moves: self.game.moves(), game: self.game.clone() }
    }

    /// Plays the placement at `index` among its [`Placements`], and returns its attack.
    fn play(&mut self, index: i64) -> PyResult<u32> {
        let next = choice_among(&self.game.moves(), index)?;
        Ok(self.game.play(next).map_err(error)?.attack)
    }

    fn receive(&mut self, rows: u32) {
        self.game.receive(rows);
    }

    fn observe<'py>(&self, py: Python<'py>, extras: Extras) -> PyResult<Bound<'py, PyDict>> {
        let moves: Vec<Move> = self.game.moves().into_iter().filter(has_action).collect();
        let seat = Seat { game: &self.game, moves: &moves, opponent: None };
        let seen = Observer::new(extras, self.game.rules(), true)?.observe(py, &[seat], &[])?;
        if let Some(Opponent { field, pending, combo, chain, .. }) = self.opponent {
            let most_chain = if self.game.rules().counts_chains() { 99 } else { 1 };
            let state = [combo.min(99), chain.min(most_chain), pending.min(99)].map(i64::from);
            seen.set_item("opponent_board", board_of(py, &field)?)?;
            seen.set_item("opponent_state", array(py, state.into(), &[], &[3])?)?;
        }
        Ok(seen)
    }
}

pub(super) fn choice_among(moves: &[Move], index: i64) -> PyResult<Move> {
    let chosen = usize::try_from(index).ok().and_then(|index| moves.get(index));
    chosen.copied().ok_or_else(|| match moves.len() {
        0 => error("the game is over, so there is no placement"),
        count => error(format!("there is no placement {index}; they run from 0 to {}", count - 1)),
    })
}

/// The legal moves of a position. Each array is made when it is asked for.
#[pyclass(frozen, module = "tetris_ai_lab._native")]
pub(crate) struct Placements {
    game: Played,
    moves: Vec<Move>,
}

impl Placements {
    fn column<'py>(&self, py: Python<'py>, value: impl Fn(Move) -> i64) -> Array<'py> {
        array(py, self.moves.iter().copied().map(value).collect(), &[self.moves.len()], &[])
    }
}

#[pymethods]
impl Placements {
    fn __len__(&self) -> usize {
        self.moves.len()
    }

    fn pieces<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.column(py, |next| next.location.piece.index() as i64)
    }

    fn spins<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.column(py, |next| self.game.rules().counted(next.spin) as i64)
    }

    fn lines<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.column(py, |next| self.game.clear_of(next).lines as i64)
    }

    fn attack<'py>(&self, py: Python<'py>) -> Array<'py> {
        self.column(py, |next| {
            self.game.rules().attack_of(&self.game.clear_of(next)).total().into()
        })
    }

    fn actions<'py>(&self, py: Python<'py>) -> Array<'py> {
        let current = self.game.situation().queue[0];
        self.column(py, |next| if has_action(&next) { action_of(next, current) as i64 } else { -1 })
    }

    fn cells<'py>(&self, py: Python<'py>) -> Array<'py> {
        let cells = self.moves.iter().flat_map(|next| next.location.cells());
        array(
            py,
            cells.flat_map(|(x, y)| [i64::from(x), i64::from(y)]).collect(),
            &[self.moves.len()],
            &[4, 2],
        )
    }

    fn boards<'py>(&self, py: Python<'py>) -> Array<'py> {
        let mut cells = vec![0; self.moves.len() * CELLS];
        for (&next, cells) in self.moves.iter().zip(cells.chunks_mut(CELLS)) {
            draw(&after(self.game.situation().field, next), cells);
        }
        array(py, cells, &[self.moves.len()], &BOARD)
    }

    fn keys(&self) -> Vec<String> {
        self.moves.iter().map(|&next| self.game.keys_to(next).unwrap_or_default()).collect()
    }

    fn features<'py>(&self, py: Python<'py>, formulas: Vec<String>) -> Array<'py> {
        let mut values = vec![0.0; self.moves.len() * formulas.len()];
        let mut meter = meter_of(&formulas, self.game.rules())?;
        meter.measure(self.game.situation(), &self.game.context(), &self.moves, &mut values);
        array(py, values, &[self.moves.len()], &[formulas.len()])
    }
}
