//! The games behind the Gymnasium environments, one or many.

use numpy::PyReadonlyArray1;
use pyo3::{prelude::*, types::PyDict};
use tetris_sim::{End, TetrisSim};
use tetris_text::{normalised, suggest};

use crate::{
    error::error,
    game::Game,
    observation::{Actions, Wanted, array, draw, queue},
    table::{KEYS, SKY, SavedTable, Table},
    vector::{Outcome, check_limits, check_one_action_each, outcome_arrays, set_totals},
};

/// A running total of a game. A step's reward is what it adds to one.
type Counter = fn(&tetris_sim::Game) -> u64;

const COUNTERS: [(&str, Counter); 5] = [
    ("lines", |game| game.lines()),
    ("pieces", |game| game.pieces()),
    ("score", |game| game.clears().score()),
    ("classic_score", |game| game.clears().classic_score()),
    ("tetrises", |game| game.clears().counts()[3]),
];

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Choices {
    /// `None` for a single environment.
    count: Option<usize>,
    /// `None` for the falling game.
    features: Option<Wanted>,
    afterstates: bool,
    reward: String,
    max_steps: Option<u64>,
}

#[pyclass(module = "tetris_ai_lab._native")]
#[derive(Clone)]
pub(crate) struct Boards {
    sim: TetrisSim,
    tables: Vec<Table>,
    /// Empty for a single environment; else its number.
    batch: Vec<usize>,
    /// `None` in the falling game.
    actions: Option<Actions>,
    reward: Counter,
    /// An episode is truncated after so many steps.
    max_steps: u64,
    /// `(rows, columns, previews)` of an observation.
    #[pyo3(get)]
    shape: (usize, usize, usize),
}

impl Boards {
    fn by_keys(&self) -> bool {
        self.actions.is_none()
    }

    fn advance(&mut self, index: usize, action: i64) -> Outcome {
        let by_keys = self.by_keys();
        let table = &mut self.tables[index];
        let before = (self.reward)(&table.game);
        if by_keys {
            table.press(action as usize)
        } else {
            table.place(action as usize)
        };
        table.episode.steps += 1;
        let truncated = table.end() == Some(End::Capped) || table.episode.steps >= self.max_steps;
        (((self.reward)(&table.game) - before) as f64, table.end() == Some(End::Lost), truncated)
    }

    fn check(&self, action: i64) -> PyResult<()> {
        let count = if self.by_keys() { KEYS.len() } else { 4 * self.shape.1 } as i64;
        if (0..count).contains(&action) {
            Ok(())
        } else {
            Err(error(format!("actions run from 0 to {}, not {action}", count - 1)))
        }
    }
}

#[pymethods]
impl Boards {
    #[new]
    fn new(game: &Game, choices: Choices) -> PyResult<Self> {
        let Choices { count, features, afterstates, reward, max_steps } = choices;
        let by_keys = features.is_none();
        if by_keys != game.setup.gravity().is_some() || (by_keys && afterstates) {
            return Err(error(
                "features and afterstates belong to the placement game, and a gravity from 1 to the falling game",
            ));
        }
        check_limits(count, max_steps)?;
        let counter = COUNTERS.iter().find(|(name, _)| normalised(name) == normalised(&reward));
        let unknown = || {
            error(format!(
                "unknown reward {reward:?}; {}",
                suggest(&reward, COUNTERS.map(|each| each.0))
            ))
        };
        let size = game.simulated("this environment")?.rules().size();
        let sim = game.setup.sim();
        Ok(Self {
            tables: vec![Table::new(&sim, 0, 0, by_keys); count.unwrap_or(1)],
            batch: count.into_iter().collect(),
            actions: features.map(|wanted| Actions::new(&wanted, afterstates, size)).transpose()?,
            reward: counter.ok_or_else(unknown)?.1,
            max_steps: max_steps.unwrap_or(u64::MAX),
            shape: (
                size.height() + if by_keys { SKY } else { 0 },
                size.width(),
                game.setup.preview(),
            ),
            sim,
        })
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// Every game, as JSON.
    fn state(&self) -> PyResult<String> {
        let tables: Vec<SavedTable> = self.tables.iter().map(Table::save).collect();
        serde_json::to_string(&(self.shape, tables)).map_err(error)
    }

    fn set_state(&mut self, state: &str) -> PyResult<()> {
        let restored = || {
            let (shape, saved): (_, Vec<SavedTable>) = serde_json::from_str(state).ok()?;
            let tables =
                saved.into_iter().map(|saved| Table::restore(&self.sim, saved, self.by_keys()));
            tables
                .collect::<Option<Vec<_>>>()
                .filter(|tables| self.shape == shape && tables.len() == self.tables.len())
        };
        self.tables = restored().ok_or_else(|| {
            error("this is not the state of an environment with the same options")
        })?;
        Ok(())
    }

    /// Starts the first game of `seed` at one table or, without a seed, the next game of its last.
    /// `start` is a game to use this once.
    fn reset(&mut self, index: usize, seed: Option<u64>, start: Option<&Game>) -> PyResult<()> {
        let old = &self.tables.get(index).ok_or_else(|| error("no such environment"))?.episode;
        let (seed, number) = seed.map_or((old.seed, old.number + 1), |seed| (seed, 0));
        let sim = start.map(|start| start.setup.sim());
        self.tables[index] =
            Table::new(sim.as_ref().unwrap_or(&self.sim), seed, number, self.by_keys());
        Ok(())
    }

    fn step(&mut self, action: i64) -> PyResult<Outcome> {
        self.check(action)?;
        if self.tables[0].end().is_some() {
            return Err(error("the game is over; call reset() first"));
        }
        Ok(self.advance(0, action))
    }

    /// As `step` for each table. One whose game ended at the last step starts its next instead.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<[Bound<'py, PyAny>; 3]> {
        let actions = actions.as_array();
        check_one_action_each(self.tables.len(), actions.len())?;
        actions.iter().try_for_each(|&action| self.check(action))?;
        let mut outcomes = Vec::with_capacity(actions.len());
        for (index, &action) in actions.iter().enumerate() {
            let table = &self.tables[index];
            outcomes.push(match table.end().is_some() || table.episode.steps >= self.max_steps {
                true => self.reset(index, None, None).map(|()| (0.0, false, false))?,
                false => self.advance(index, action),
            });
        }
        outcome_arrays(py, outcomes, &self.batch)
    }

    /// Each running total, as a number or an array.
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        for (name, counter) in COUNTERS {
            let totals = self.tables.iter().map(|table| counter(&table.game) as i64);
            set_totals(&info, name, totals, &self.batch)?;
        }
        Ok(info)
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let (rows, width, previews) = self.shape;
        let mut cells = vec![0; self.tables.len() * rows * width];
        let mut pieces = Vec::new();
        let mut positions = Vec::new();
        for (table, cells) in self.tables.iter().zip(cells.chunks_mut(rows * width)) {
            draw(table.game.board(), cells);
            for (x, y) in table.falling.iter().flat_map(|falling| falling.cells()) {
                cells[(rows - 1 - y) * width + x] = 2;
            }
            pieces.extend(queue(table.game.view().as_ref(), previews));
            let position = table
                .falling
                .map(|at| [at.placement().shape().orientation(), at.placement().x(), at.y()]);
            positions.extend(position.unwrap_or_default().map(|value| value as i64));
        }
        let seen = PyDict::new(py);
        seen.set_item("board", array(py, cells, &self.batch, &[rows, width])?)?;
        seen.set_item("pieces", array(py, pieces, &self.batch, &[1 + previews])?)?;
        let views =
            self.tables.iter().map(|table| table.game.view().filter(|_| table.end().is_none()));
        match &self.actions {
            Some(actions) => actions.show(&seen, views, &self.batch)?,
            None => seen.set_item("position", array(py, positions, &self.batch, &[3])?)?,
        }
        Ok(seen)
    }
}
