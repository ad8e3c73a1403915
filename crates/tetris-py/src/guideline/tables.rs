//! The games behind the environments of the guideline game: one or many, solo games or duels.

use std::thread;

use numpy::PyReadonlyArray1;
use pyo3::{prelude::*, types::PyDict};

use super::{
    bot::Entry,
    encoding::{ACTIONS, TOTALS, totals},
    games_of,
    observer::{Extras, MOST_LISTED, Observer},
    stepping::{Terms, find_moves},
    table::Table,
};
use crate::{
    error::{Raised, error},
    game::Game,
    observation::array,
};

const MOST_TABLES: usize = 65_536;
/// Starting a thread takes longer than stepping fewer tables than this. An opponent's search is slow
/// enough to be worth a thread for a single table.
const FEWEST_PER_THREAD: usize = 64;
/// The reward that is 1 for a win and -1 for a loss.
const WINS: &str = "wins";

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Choices<'py> {
    /// `None` for a single environment, whose arrays have no dimension for it.
    count: Option<usize>,
    is_duel: bool,
    /// Without one, both sides of a duel take actions, and arrays have a dimension for the side.
    opponent: Option<Entry<'py>>,
    think: Option<f64>,
    reward: String,
    /// 0 is one for each core.
    threads: usize,
    extras: Extras,
}

#[pyclass(module = "tetris_ai_lab._native")]
pub(crate) struct Tables {
    terms: Terms,
    tables: Vec<Table>,
}

#[pymethods]
impl Tables {
    #[classattr]
    const ACTIONS: usize = ACTIONS;
    #[classattr]
    const MOST_LISTED: usize = MOST_LISTED;

    #[new]
    fn new(game: &Game, choices: Choices<'_>) -> PyResult<Self> {
        let Choices { count, is_duel, opponent, think, reward, threads, extras } = choices;
        if count.is_some_and(|count| !(1..=MOST_TABLES).contains(&count)) {
            return Err(error("num_envs must be from 1 to 65,536"));
        }
        let total = TOTALS.iter().position(|name| *name == reward);
        if total.is_none() && !(is_duel && reward == WINS) {
            let known = [&[WINS][..usize::from(is_duel)], &TOTALS].concat().join(", ");
            return Err(error(format!("unknown reward {reward:?}; use one of {known}")));
        }
        let (games, rules, raised) = (games_of(game)?, game.setup.rule_set(), Raised::default());
        let opponent = opponent.map(|entry| entry.maker(game, think, &raised)).transpose()?;
        let has_both_sides = is_duel && opponent.is_none();
        if has_both_sides && games.duel(0, 0).movers() != [true; 2] {
            return Err(error("both sides move in each step, so pps must be the same for both"));
        }
        let threads = match threads {
            0 => thread::available_parallelism().map_or(1, usize::from),
            threads => threads,
        };
        let fewest = if opponent.is_some() { 1 } else { FEWEST_PER_THREAD };
        let terms = Terms {
            tables_per_thread: count.unwrap_or(1).div_ceil(threads).max(fewest),
            observer: Observer::new(extras, &rules, games.shows_pending())?,
            batch: count.into_iter().chain(has_both_sides.then_some(2)).collect(),
            games: games.into(),
            max_pieces: game.setup.max_pieces(),
            reward: total,
            restarts: count.is_some(),
            rules,
            is_duel,
            opponent,
            raised,
        };
        let mut tables: Vec<_> =
            (0..count.unwrap_or(1)).map(|_| terms.table(&terms.games, 0, 0)).collect();
        find_moves(&terms.rules, &mut tables);
        Ok(Self { terms, tables })
    }

    /// Whether back-to-back is observed as a count of clears, and not only as 0 or 1.
    #[getter]
    fn counts_chains(&self) -> bool {
        self.terms.rules.counts_chains()
    }

    /// An opponent starts afresh in the copy, since its thoughts cannot be copied.
    fn copy(&self) -> Self {
        let copy = |table: &Table| Table {
            play: table.play.clone(),
            moves: table.moves.clone(),
            opponent: self.terms.fresh_opponent(),
            opponents_forfeit: table.opponents_forfeit.clone(),
            ..*table
        };
        Self { terms: self.terms.clone(), tables: self.tables.iter().map(copy).collect() }
    }

    /// Starts game `number` of `seed` at one table, or else its next game. `start` has another position.
    fn reset(
        &mut self,
        index: usize,
        game: Option<(u64, u64)>,
        start: Option<PyRef<'_, Game>>,
    ) -> PyResult<()> {
        let Self { terms, tables } = self;
        let (seed, number) = game.unwrap_or((tables[index].seed, tables[index].number + 1));
        let other = start.map(|start| games_of(&start)).transpose()?;
        tables[index] = terms.table(other.as_ref().unwrap_or(&terms.games), seed, number);
        tables[index].wait_for_turn().map_err(|why| terms.error(why))?;
        find_moves(&terms.rules, &mut tables[index..=index]);
        Ok(())
    }

    /// Takes an action for each seat, and returns their rewards, whether each table's game is decided,
    /// and whether it is capped. In a vector, a game that was over starts anew instead.
    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<[Bound<'py, PyAny>; 3]> {
        let Self { terms, tables } = self;
        let sides = terms.sides();
        let checked = |&action: &i64| {
            let known = usize::try_from(action).ok().filter(|&action| action < ACTIONS);
            known.ok_or_else(|| {
                error(format!("an action is from 0 to {}, not {action}", ACTIONS - 1))
            })
        };
        let actions = actions.as_array().iter().map(checked).collect::<PyResult<Vec<_>>>()?;
        if actions.len() != sides * tables.len() {
            return Err(error(format!(
                "{} actions are needed, not {}",
                sides * tables.len(),
                actions.len()
            )));
        }
        let mut rewards = vec![0.0; actions.len()];
        let stepped = py.detach(|| terms.step_all(tables, &actions, &mut rewards));
        stepped.map_err(|why| terms.error(why))?;
        let by_table =
            |flags: Vec<bool>| array(py, flags, &terms.batch[..usize::from(terms.restarts)], &[]);
        Ok([
            array(py, rewards, &terms.batch, &[])?,
            by_table(tables.iter().map(Table::is_decided).collect())?,
            by_table(tables.iter().map(|table| table.is_capped(terms.max_pieces)).collect())?,
        ])
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let seats: Vec<_> = self.tables.iter().flat_map(Table::seats).collect();
        self.terms.observer.observe(py, &seats, &self.terms.batch)
    }

    /// The running totals of each seat.
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        let seats = self.tables.iter().flat_map(Table::seats);
        let all: Vec<_> = seats.map(|seat| totals(seat.game.tally())).collect();
        for (place, name) in TOTALS.into_iter().enumerate() {
            match self.terms.batch[..] {
                [] => info.set_item(name, all[0][place])?,
                _ => {
                    let column = all.iter().map(|totals| totals[place] as i64).collect();
                    info.set_item(name, array(py, column, &self.terms.batch, &[])?)?;
                }
            }
        }
        Ok(info)
    }

    /// Why opponents have given games away since this was last asked.
    fn take_forfeits(&mut self) -> Vec<String> {
        self.tables.iter_mut().filter_map(|table| table.opponents_forfeit.take()).collect()
    }
}
