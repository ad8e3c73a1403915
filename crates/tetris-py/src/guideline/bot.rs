//! Whatever Python can enter as a bot: one of our agents, a program, or code of its own.

use std::{sync::Arc, time::Duration};

use pyo3::prelude::*;
use tetris_bots::BotMaker;
use tetris_guideline::{Bot, Context, Forfeit, Kernel, Move, RuleSet, Situation};
use tetris_referee::Interruption;
use tetris_versus::{Budget, Contender};

use super::{
    games_of,
    state::{State, choice_among},
};
use crate::{
    agent::Agent,
    error::{Raised, error, game_error},
    game::Game,
};

/// A program's time for a move, unless it is given another.
const THINK: Duration = Duration::from_millis(20);

#[derive(FromPyObject)]
pub(crate) enum Entry<'py> {
    Agent(PyRef<'py, Agent>),
    /// `tbp:COMMAND`.
    Program(String),
    /// Called once for each game, it gives a function from a `State` to the index of a placement.
    Python(Bound<'py, PyAny>),
}

pub(super) fn time_of(think: Option<f64>) -> PyResult<Duration> {
    let time = think.map_or(Ok(THINK), Duration::try_from_secs_f64).ok();
    time.filter(|time| time.as_secs() < 3600)
        .ok_or_else(|| error("think is in seconds, from 0 to under an hour"))
}

impl Entry<'_> {
    /// Its bots, without any budget. An exception in Python goes to `raised`.
    pub(super) fn contender(
        &self,
        name: &str,
        game: &Game,
        raised: &Raised,
    ) -> PyResult<Contender> {
        Ok(match self {
            Self::Agent(agent) => {
                game.setup.check(agent.0.brain()).map_err(game_error)?;
                Contender::of_brain(name, agent.0.brain(), Kernel::fastest()).map_err(error)?
            }
            Self::Program(command) => Contender::find(command, Kernel::fastest()).map_err(error)?,
            Self::Python(start) => {
                let (start, raised) = (Arc::new(start.clone().unbind()), raised.clone());
                let make = move |rules: &RuleSet| -> Box<dyn Bot> {
                    let (start, raised) = (start.clone(), raised.clone());
                    Box::new(PythonBot { start, choose: None, rules: rules.clone(), raised })
                };
                Contender::agent(name, BotMaker::new(make))
            }
        })
    }

    /// Its bots for `game`. A program is always held to a time, and our agents if `think` is given.
    pub(crate) fn maker(
        &self,
        game: &Game,
        think: Option<f64>,
        raised: &Raised,
    ) -> PyResult<BotMaker> {
        let games = games_of(game)?;
        match self {
            Self::Agent(agent) if think.is_none() => {
                games.maker(agent.0.brain()).map_err(game_error)
            }
            _ => {
                let contender = self
                    .contender("the bot", game, raised)?
                    .with_monitor(game.setup.monitor().clone());
                contender.maker(Budget::Time(time_of(think)?)).map_err(error)
            }
        }
    }
}

struct PythonBot {
    start: Arc<Py<PyAny>>,
    /// What `start` has given for this game.
    choose: Option<Py<PyAny>>,
    rules: RuleSet,
    raised: Raised,
}

impl PythonBot {
    /// `None` if it gives the game up.
    fn call(&mut self, py: Python<'_>, state: State) -> PyResult<Option<Move>> {
        let choose = match &self.choose {
            Some(choose) => choose,
            None => self.choose.insert(self.start.call0(py)?),
        };
        let moves = state.game.moves();
        let index: Option<i64> = choose.call1(py, (state,))?.extract(py)?;
        index.map(|index| choice_among(&moves, index)).transpose()
    }
}

impl Bot for PythonBot {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
        self.suggest_with(situation, &Context::of(situation))
    }

    fn suggest_with(&mut self, situation: &Situation, context: &Context) -> Result<Move, Forfeit> {
        // The real game's later pieces must stay hidden, so its copy draws others.
        let game = tetris_guideline::Game::resumed(
            self.rules.clone(),
            situation,
            context,
            !context.pieces,
        );
        let state = State { game, opponent: context.opponent };
        let answer = Python::attach(|py| self.call(py, state));
        Ok(self.raised.keep(answer).ok_or(Interruption::Stopped)?.ok_or("it gave no move")?)
    }
}
