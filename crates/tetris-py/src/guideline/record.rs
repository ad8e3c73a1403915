//! A bot's play in the guideline game, as observations and actions.

use pyo3::{prelude::*, types::PyDict};
use tetris_bots::BotMaker;
use tetris_guideline::{Game as Played, Move};
use tetris_referee::{Interruption, Seating, Turn, ask};

use super::{
    bot::Entry,
    encoding::{action_of, has_action},
    games_of,
    observer::{Extras, Observer, Seat},
};
use crate::{
    error::{Raised, error},
    game::Game,
    observation::array,
    record::{Order, add_moves, play_games},
};

/// A move, with the game as it stood before it.
struct Step {
    game: Played,
    moves: Vec<Move>,
    played: Move,
}

/// A move without an action ends the record of its game, as it would end an environment's.
fn play(
    mut game: Played,
    maker: &BotMaker,
    sees_pending: bool,
    order: &Order,
) -> Result<Vec<Step>, Interruption> {
    let mut bot = maker.start(game.rules());
    let mut steps = Vec::new();
    while game.loss().is_none() && (steps.len() as u64) < order.max_pieces {
        order.monitor.count(1, 0).map_err(|_| Interruption::Stopped)?;
        let Turn::Move(played) = ask(&mut *bot, Seating::new(&game, None), sees_pending)? else {
            break;
        };
        if !has_action(&played) {
            break;
        }
        let moves = game.moves().into_iter().filter(has_action).collect();
        steps.push(Step { game: game.clone(), moves, played });
        game.play(played).expect("the move was checked");
    }
    Ok(steps)
}

#[pyfunction]
pub(crate) fn record_guideline<'py>(
    py: Python<'py>,
    entry: Entry<'py>,
    game: &Game,
    order: Order,
    extras: Extras,
    think: Option<f64>,
) -> PyResult<Bound<'py, PyDict>> {
    let (games, raised) = (games_of(game)?, Raised::default());
    let observer = Observer::new(extras, &game.setup.rule_set(), games.shows_pending())?;
    let maker = entry.maker(
        &Game::of(game.setup.clone().with_monitor(order.monitor.clone())),
        think,
        &raised,
    )?;
    let played = play_games(py, &order, |number| {
        play(games.game(order.seed, number), &maker, games.shows_pending(), &order)
    })?;
    raised.check()?;
    let steps = played.map_err(error)?;

    let seats: Vec<_> = steps
        .iter()
        .map(|(_, step)| Seat { game: &step.game, moves: &step.moves, opponent: None })
        .collect();
    let seen = observer.observe(py, &seats, &[steps.len()])?;
    let action =
        |(_, step): &(u64, Step)| action_of(step.played, step.game.situation().queue[0]) as i64;
    seen.set_item("action", array(py, steps.iter().map(action).collect(), &[steps.len()], &[])?)?;
    let cells = |step: &Step| step.played.location.cells().map(|(x, y)| (x as usize, y as usize));
    add_moves(&seen, steps.iter().map(|(number, step)| (*number, cells(step))))?;
    Ok(seen)
}
