//! An agent's play in any game, as arrays to learn from.

use pyo3::{prelude::*, types::PyDict};
use rayon::prelude::*;
use tetris_arena::{Ability, Brain, Cell, Cells, Frame, LabError, Setup};
use tetris_core::{Board, Piece, View};
use tetris_sim::Monitor;

use crate::{
    agent::Agent,
    error::{error, game_error},
    game::Game,
    observation::{Actions, NO_PIECE, Wanted, action_of, array, draw},
    work::interruptibly,
};

/// Which games are to be recorded.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Order {
    games: u64,
    pub(crate) max_pieces: u64,
    pub(crate) seed: u64,
    threads: usize,
    /// Python gives none, so each order has a fresh one.
    #[pyo3(default, from_py_with = fresh_monitor)]
    pub(crate) monitor: Monitor,
}

fn fresh_monitor(_: &Bound<'_, PyAny>) -> PyResult<Monitor> {
    Ok(Monitor::default())
}

/// Plays each game by its number. Returns all their steps in order, each with that number.
pub(crate) fn play_games<S: Send, E: Send>(
    py: Python<'_>,
    order: &Order,
    play: impl Fn(u64) -> Result<Vec<S>, E> + Sync,
) -> PyResult<Result<Vec<(u64, S)>, E>> {
    interruptibly(py, order.threads, &order.monitor, || {
        let games: Vec<Vec<S>> =
            (0..order.games).into_par_iter().map(&play).collect::<Result<_, E>>()?;
        let numbered = (0..)
            .zip(games)
            .flat_map(|(number, steps)| steps.into_iter().map(move |step| (number, step)));
        Ok(numbered.collect())
    })
}

/// Adds `game` and `cells`, which every game's record has.
pub(crate) fn add_moves(
    seen: &Bound<'_, PyDict>,
    moves: impl Iterator<Item = (u64, Cells)>,
) -> PyResult<()> {
    let (mut games, mut coordinates) = (Vec::new(), Vec::new());
    for (game, mut cells) in moves {
        cells.sort_unstable();
        games.push(game as i64);
        coordinates.extend(cells.into_iter().flat_map(|(x, y)| [x as i64, y as i64]));
    }
    let batch = [games.len()];
    seen.set_item("game", array(seen.py(), games, &batch, &[])?)?;
    seen.set_item("cells", array(seen.py(), coordinates, &batch, &[4, 2])?)
}

/// A move, with what its player saw.
struct Step {
    board: Board,
    /// The piece, and then the previews.
    pieces: Vec<Piece>,
    cells: Cells,
}

impl Step {
    fn of(frame: &Frame, mut board: Board) -> Option<Self> {
        for y in 0..frame.stack.max_height().min(board.height()) {
            for x in (0..board.width()).filter(|&x| frame.stack.cell(x, y) != Cell::Empty) {
                board.fill(x, y).ok()?;
            }
        }
        Some(Self {
            board,
            pieces: [&[frame.aimed_piece()?], &frame.queue[..]].concat(),
            cells: frame.aim?,
        })
    }

    fn view(&self) -> View<'_> {
        View::new(&self.board, self.pieces[0])
    }

    /// Its action in the placement environment; -1 if it is no straight drop.
    fn action(&self) -> i64 {
        let mut drops = self.view().outcomes().map(|(_, landing)| landing);
        let same =
            drops.find(|landing| landing.cells().iter().all(|cell| self.cells.contains(cell)));
        same.map_or(-1, |landing| action_of(landing.placement(), self.board.width()) as i64)
    }
}

fn play(setup: &Setup, brain: &Brain, order: &Order, number: u64) -> Result<Vec<Step>, LabError> {
    let empty = Board::new(setup.start().rules());
    let mut session = setup.arena().start(brain, order.seed, number)?;
    let mut steps = Vec::new();
    while session.end().is_none() {
        order.monitor.count(1, 0)?;
        let mut frame = session.frame();
        frame.aim = session.aim();
        let placed_before = session.pieces();
        session.finish_move();
        // A move that loses places nothing.
        if session.pieces() > placed_before {
            steps.extend(Step::of(&frame, empty));
        }
    }
    Ok(steps)
}

#[pyfunction]
pub(crate) fn record<'py>(
    py: Python<'py>,
    agent: &Agent,
    game: &Game,
    order: Order,
    wanted: Wanted,
    afterstates: bool,
) -> PyResult<Bound<'py, PyDict>> {
    let setup = game
        .setup
        .clone()
        .with_max_pieces(Some(order.max_pieces))
        .with_monitor(order.monitor.clone());
    let (brain, size) = (agent.0.brain(), setup.start().rules().size());
    let has_actions = setup.description().can(Ability::Simulator);
    if !has_actions && (afterstates || !wanted.0.is_empty()) {
        return Err(error(format!(
            "{} has no features or afterstates to record",
            setup.description().phrase
        )));
    }
    let actions = has_actions.then(|| Actions::new(&wanted, afterstates, size)).transpose()?;
    let steps = play_games(py, &order, |number| play(&setup, brain, &order, number))?
        .map_err(game_error)?;

    let (batch, area) = ([steps.len()], size.width() * size.height());
    let mut cells = vec![0; steps.len() * area];
    let mut pieces = Vec::new();
    let shown = 1 + setup.preview();
    for ((_, step), cells) in steps.iter().zip(cells.chunks_mut(area)) {
        draw(&step.board, cells);
        let known = step.pieces.iter().map(|piece| piece.index() as i64);
        pieces.extend(known.chain(std::iter::repeat(NO_PIECE)).take(shown));
    }
    let seen = PyDict::new(py);
    seen.set_item("board", array(py, cells, &batch, &[size.height(), size.width()])?)?;
    seen.set_item("pieces", array(py, pieces, &batch, &[shown])?)?;
    if let Some(actions) = actions {
        actions.show(&seen, steps.iter().map(|(_, step)| Some(step.view())), &batch)?;
        seen.set_item(
            "action",
            array(py, steps.iter().map(|(_, step)| step.action()).collect(), &batch, &[])?,
        )?;
    }
    add_moves(&seen, steps.iter().map(|(number, step)| (*number, step.cells)))?;
    Ok(seen)
}
