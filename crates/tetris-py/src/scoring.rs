//! Scores, as plain values for the dataclasses on the Python side.

use std::path::PathBuf;

use pyo3::prelude::*;
use tetris_agents::Own;
use tetris_arena::{Brain, LabError, Objective, Results, Scoring};
use tetris_sim::{End, Games, Interval, Method, Monitor, Score, Trace};

use crate::{
    error::{Raised, error, game_error},
    game::Game,
    guideline::bot::Entry,
    policy::Policy,
    work::interruptibly,
};

type Bounds = (f64, f64, Option<f64>);

fn bounds(interval: Interval) -> Bounds {
    (interval.mean(), interval.low(), interval.high())
}

#[derive(IntoPyObject)]
pub(crate) struct Scored<'py> {
    lines: Bounds,
    pieces: Bounds,
    uncapped_lines: Bounds,
    score_per_piece: Bounds,
    classic_score_per_piece: Bounds,
    tetris_rate: Bounds,
    attack_per_piece: Option<Bounds>,
    points: Option<Bounds>,
    method: &'static str,
    games: usize,
    capped: u64,
    pieces_played: u64,
    trusted: bool,
    /// For each game its lines, its pieces, 1 if it was lost, and its singles to tetrises.
    per_game: Bound<'py, PyAny>,
    rank: Option<usize>,
    /// The ratio to the next best in the list, and whether that is significant.
    next: Option<(Option<Bounds>, bool)>,
}

#[derive(FromPyObject)]
pub(crate) enum Contestant<'py> {
    Policy(PyRef<'py, Policy>),
    Other(Entry<'py>),
}

impl Contestant<'_> {
    /// Its brain for `game`. An exception in Python goes to `raised`, and stops the game's monitor.
    pub(crate) fn brain(
        &self,
        game: &Game,
        think: Option<f64>,
        raised: &Raised,
    ) -> PyResult<Brain> {
        match self {
            Self::Other(Entry::Agent(agent)) if think.is_none() => Ok(agent.0.brain().clone()),
            Self::Other(entry) => Ok(entry.maker(game, think, raised)?.into()),
            Self::Policy(policy) => {
                let setup = game.simulated("a Policy")?;
                Ok(Brain::Own(Own::new(policy.player(policy.py(), setup, raised)?)))
            }
        }
    }
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Measuring {
    method: String,
    games: Option<u64>,
    budget: Option<u64>,
    spacing: Option<u32>,
    objective: Option<String>,
    trace: Option<PathBuf>,
    think: Option<f64>,
}

impl Measuring {
    fn scoring(&self, players: usize) -> PyResult<Scoring> {
        let method = self.method.parse::<Method>().map_err(error)?;
        let plays_out = self.budget.is_none() && self.spacing.is_none() && method != Method::Split;
        if self.trace.is_some() && !(players == 1 && plays_out) {
            return Err(error("a trace is of one agent's games, played out without a budget"));
        }
        if method == Method::Play && self.spacing.is_some() {
            return Err(error("method=\"play\" splits no games, so leave spacing out"));
        }
        let scoring = Scoring::default().with_method(method);
        let scoring = self.games.map_or(scoring, |games| scoring.with_games(games));
        let scoring = self.budget.map_or(scoring, |budget| scoring.with_budget(budget));
        Ok(self.spacing.map_or(scoring, |spacing| scoring.with_spacing(spacing)))
    }
}

#[pyfunction]
pub(crate) fn assess<'py>(
    py: Python<'py>,
    contestants: Vec<Contestant<'py>>,
    game: &Game,
    measuring: Measuring,
    seed: u64,
    threads: usize,
) -> PyResult<Vec<Scored<'py>>> {
    let scoring = measuring.scoring(contestants.len())?;
    let arena = game.setup.arena();
    let objective: Objective =
        measuring.objective.as_deref().map_or(Ok(arena.objective()), str::parse).map_err(error)?;
    objective.check(arena.result_names()).map_err(game_error)?;
    let setup = game.setup.clone().with_monitor(Monitor::default());
    let raised = Raised::default();
    let monitored = Game::of(setup.clone());
    let brain =
        |contestant: &Contestant<'_>| contestant.brain(&monitored, measuring.think, &raised);
    let brains = contestants.iter().map(brain).collect::<PyResult<Vec<_>>>()?;
    for note in game.check(&brains)? {
        // Level 4 is the caller of `evaluate`, past the package's own functions.
        py.import("warnings")?.call_method1("warn", (note, py.None(), 4))?;
    }
    let results = interruptibly(py, threads, setup.monitor(), || -> Result<_, LabError> {
        let Some(path) = &measuring.trace else {
            return setup.arena().assess(&brains, seed, scoring);
        };
        let games = measuring.games.unwrap_or(1);
        Ok(vec![setup.arena().trace(&brains[0], seed, games, &mut Trace::create(path)?)?])
    })?;
    raised.check()?;
    let scores = results.map_err(game_error)?;
    let order = objective.ranking(&scores);
    let scored = |(index, results): (usize, &Results)| {
        let score = results.score();
        let played = if let Score::Played(games) = score { Some(games) } else { None };
        let next =
            order.iter().skip_while(|&&ranked| ranked != index).nth(1).map(|&next| &scores[next]);
        let rates = score.rates();
        Ok(Scored {
            lines: bounds(score.lines()),
            pieces: bounds(score.pieces()),
            uncapped_lines: bounds(score.uncapped_lines()),
            score_per_piece: bounds(rates.score),
            classic_score_per_piece: bounds(rates.classic_score),
            tetris_rate: bounds(rates.tetris_rate),
            attack_per_piece: results.get("attack").map(bounds),
            points: results.get("points").map(bounds),
            method: if played.is_some() { "play" } else { "split" },
            games: played.map_or(0, |games| games.results().len()),
            capped: played.map_or(0, Games::capped),
            pieces_played: score.pieces_played(),
            trusted: score.is_trusted(),
            per_game: numpy::PyArray1::from_vec(py, played.map(per_game).unwrap_or_default())
                .into_any(),
            rank: order.iter().position(|&ranked| ranked == index),
            next: next.map(|next| {
                (objective.ratio(results, next).map(bounds), objective.beats(results, next))
            }),
        })
    };
    scores.iter().enumerate().map(scored).collect()
}

fn per_game(games: &Games) -> Vec<i64> {
    let rows = games.results().iter().zip(games.clears()).flat_map(|(game, clears)| {
        [game.lines(), game.pieces(), u64::from(game.end() == End::Lost)]
            .into_iter()
            .chain(clears.counts())
    });
    rows.map(|count| count as i64).collect()
}
