//! Perfect clears, as `tetris pc` finds them.

use pyo3::prelude::*;
use tetris_arena::{Cells, GameError, LabError, Question};
use tetris_guideline::Field;
use tetris_pc::{Chance, Goal};
use tetris_sim::Monitor;

use crate::{error::error, game::Game, guideline::state::State, work::interruptibly};

fn goal(lines: Option<usize>, may_hold: bool) -> Goal {
    let goal = Goal::default().with_hold(may_hold);
    lines.map_or(goal, |lines| goal.with_lines(lines))
}

/// Each move as its piece and its cells, and the fumen of them all.
type Solution = (Vec<(char, Cells)>, Option<String>);

/// `state` has the board and the hold. Its own queue is always filled up from bags, so `queue` is apart.
#[pyfunction]
pub(crate) fn perfect_clear(
    py: Python<'_>,
    game: &Game,
    state: &State,
    queue: Option<String>,
    lines: Option<usize>,
    may_hold: bool,
) -> PyResult<Option<Solution>> {
    let now = state.situation();
    let board = now.field.to_board(Field::HEIGHT).expect("a board can be that high");
    let setup = game.setup.clone().with_start(board).map_err(error)?;
    let hold = now.hold.map(|piece| piece.to_string()).unwrap_or_default();
    let question = Question::default()
        .with_queue(&queue.unwrap_or_default())
        .and_then(|question| question.with_hold(&hold));
    let question = question.map_err(error)?;
    let line = match py.detach(|| setup.perfect_clear(&question, &goal(lines, may_hold))) {
        Err(LabError::Game(GameError::PerfectClear(why)))
            if lines.is_none() && why.rules_one_out() =>
        {
            None
        }
        found => found.map_err(error)?,
    };
    Ok(line.map(|line| {
        (line.moves.iter().map(|next| (next.piece.letter(), next.cells)).collect(), line.fumen())
    }))
}

/// The lines, the number of queues, and those that have no perfect clear.
#[pyfunction]
pub(crate) fn perfect_clear_chance(
    py: Python<'_>,
    state: &State,
    patterns: &str,
    lines: Option<usize>,
    may_hold: bool,
    threads: usize,
) -> PyResult<(usize, u64, Vec<String>)> {
    let patterns = patterns.parse().map_err(error)?;
    let (now, monitor) = (state.situation(), Monitor::default());
    let goes_on = |_| !monitor.is_stopped();
    let count = || {
        Chance::of(
            state.rule_set(),
            &now.field,
            now.hold,
            &patterns,
            &goal(lines, may_hold),
            &goes_on,
        )
    };
    let chance = interruptibly(py, threads, &monitor, count)?.map_err(error)?;
    Ok((chance.lines, chance.queues, chance.failed().collect()))
}
