//! The games behind the Gymnasium environments of NES Tetris, one or many.

mod observation;
mod seat;

use numpy::PyReadonlyArray1;
use pyo3::{prelude::*, types::PyDict};
use tetris_arena::{Setup, unstable::NesEpisode};
use tetris_text::{normalised, suggest};

use crate::{
    error::error,
    game::Game,
    vector::{Outcome, check_limits, check_one_action_each, outcome_arrays, set_totals},
};
use seat::{History, Seat, Start, Steps};

/// A running total of a game. A step's reward is what it adds to one.
type Counter = fn(&NesEpisode) -> u64;

const COUNTERS: [(&str, Counter); 5] = [
    ("score", |episode| episode.game().score()),
    ("lines", |episode| episode.game().progress().lines.into()),
    ("pieces", |episode| episode.game().pieces()),
    ("level", |episode| episode.game().progress().level.into()),
    ("tetrises", NesEpisode::tetrises),
];

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Choices {
    /// `None` for a single environment.
    count: Option<usize>,
    by_frames: bool,
    afterstates: bool,
    reward: String,
    max_steps: Option<u64>,
}

#[pyclass(module = "tetris_ai_lab._native")]
#[derive(Clone)]
pub(crate) struct Consoles {
    setup: Setup,
    seats: Vec<Seat>,
    /// Empty for a single environment; else its number.
    batch: Vec<usize>,
    steps: Steps,
    afterstates: bool,
    reward: Counter,
    /// An episode is truncated after so many steps.
    max_steps: u64,
}

impl Consoles {
    fn is_truncated(&self, seat: &Seat) -> bool {
        let has_all_pieces = |most| seat.episode.game().pieces() >= most;
        self.setup.max_pieces().is_some_and(has_all_pieces)
            || seat.history.actions.len() as u64 >= self.max_steps
    }

    fn advance(&mut self, index: usize, action: u16) -> Outcome {
        let before = (self.reward)(&self.seats[index].episode);
        self.seats[index].act(action);
        let seat = &self.seats[index];
        (((self.reward)(&seat.episode) - before) as f64, seat.is_over(), self.is_truncated(seat))
    }

    fn checked(&self, action: i64) -> PyResult<u16> {
        let count = self.steps.actions();
        let known = u16::try_from(action).ok().filter(|&action| action < count);
        known.ok_or_else(|| error(format!("actions run from 0 to {}, not {action}", count - 1)))
    }

    /// What a saved state must agree with.
    fn signature(&self) -> String {
        format!("{} by {:?}", self.setup, self.steps)
    }
}

#[pymethods]
impl Consoles {
    /// The rows of `afterstates`.
    #[classattr]
    const MOST_LISTED: usize = observation::MOST_LISTED;

    #[new]
    fn new(game: &Game, choices: Choices) -> PyResult<Self> {
        let Choices { count, by_frames, afterstates, reward, max_steps } = choices;
        check_limits(count, max_steps)?;
        let counter = COUNTERS.iter().find(|(name, _)| *name == normalised(&reward));
        let unknown = || {
            let known = COUNTERS.map(|(name, _)| name);
            error(format!("unknown reward {reward:?}; {}", suggest(&reward, known)))
        };
        let steps = if by_frames { Steps::Frames } else { Steps::Placements };
        Ok(Self {
            setup: game.setup.clone(),
            seats: vec![Seat::new(&game.setup, steps, History::default())?; count.unwrap_or(1)],
            batch: count.into_iter().collect(),
            steps,
            afterstates,
            reward: counter.ok_or_else(unknown)?.1,
            max_steps: max_steps.unwrap_or(u64::MAX),
        })
    }

    /// How many actions there are.
    #[getter]
    fn actions(&self) -> u16 {
        self.steps.actions()
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    /// How every game began and what has been done in it, as JSON.
    fn state(&self) -> PyResult<String> {
        let histories: Vec<&History> = self.seats.iter().map(|seat| &seat.history).collect();
        serde_json::to_string(&(self.signature(), histories)).map_err(error)
    }

    fn set_state(&mut self, state: &str) -> PyResult<()> {
        let saved: Option<(String, Vec<History>)> = serde_json::from_str(state).ok();
        let suits = |(signature, histories): &(String, Vec<History>)| {
            *signature == self.signature() && histories.len() == self.seats.len()
        };
        let Some((_, histories)) = saved.filter(suits) else {
            return Err(error("this is not the state of an environment with the same options"));
        };
        let seats =
            histories.into_iter().map(|history| Seat::new(&self.setup, self.steps, history));
        self.seats = seats.collect::<PyResult<_>>()?;
        Ok(())
    }

    /// Starts the first game of `seed` at one seat or, without a seed, the next game of its last.
    /// `start` is a position to use this once.
    fn reset(&mut self, index: usize, seed: Option<u64>, start: Option<Start>) -> PyResult<()> {
        let old = &self.seats.get(index).ok_or_else(|| error("no such environment"))?.history;
        let (seed, number) = seed.map_or((old.seed, old.number + 1), |seed| (seed, 0));
        let history = History { seed, number, start, actions: Vec::new() };
        self.seats[index] = Seat::new(&self.setup, self.steps, history)?;
        Ok(())
    }

    fn step(&mut self, action: i64) -> PyResult<Outcome> {
        let action = self.checked(action)?;
        if self.seats[0].is_over() {
            return Err(error("the game is over; call reset() first"));
        }
        Ok(self.advance(0, action))
    }

    /// As `step` for each seat. One whose game ended at the last step starts its next instead.
    fn step_all<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<[Bound<'py, PyAny>; 3]> {
        let actions = actions.as_array();
        let actions: Vec<u16> =
            actions.iter().map(|&action| self.checked(action)).collect::<PyResult<_>>()?;
        check_one_action_each(self.seats.len(), actions.len())?;
        let mut outcomes = Vec::with_capacity(actions.len());
        for (index, action) in actions.into_iter().enumerate() {
            let seat = &self.seats[index];
            outcomes.push(if seat.is_over() || self.is_truncated(seat) {
                self.reset(index, None, None)?;
                (0.0, false, false)
            } else {
                self.advance(index, action)
            });
        }
        outcome_arrays(py, outcomes, &self.batch)
    }

    /// Each running total, as a number or an array.
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let info = PyDict::new(py);
        for (name, counter) in COUNTERS {
            let totals = self.seats.iter().map(|seat| counter(&seat.episode) as i64);
            set_totals(&info, name, totals, &self.batch)?;
        }
        Ok(info)
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let seen = PyDict::new(py);
        observation::show(&seen, &self.seats, &self.batch)?;
        match self.steps {
            Steps::Frames => observation::show_positions(&seen, &self.seats, &self.batch)?,
            Steps::Placements => observation::show_masks(&seen, &self.seats, &self.batch)?,
        }
        if self.afterstates {
            observation::show_afterstates(&seen, &self.seats, &self.batch)?;
        }
        Ok(seen)
    }
}
