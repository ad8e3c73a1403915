//! Scores, as plain tuples for the dataclasses on the Python side.

use pyo3::prelude::*;
use tetris_sim::{Interval, Method, Plan, Score};

use crate::{agent::Agent, error, game::Game, work::interruptibly};

type Bounds = (f64, f64, Option<f64>);

fn bounds(interval: Interval) -> Bounds {
    (interval.mean(), interval.low(), interval.high())
}

#[derive(IntoPyObject)]
pub(crate) struct Scored {
    lines: Bounds,
    pieces: Bounds,
    uncapped_lines: Bounds,
    method: &'static str,
    games: usize,
    capped: u64,
    pieces_played: u64,
    trusted: bool,
    rank: Option<usize>,
    /// The ratio to the next best in the list, and whether that is significant.
    next: Option<(Option<Bounds>, bool)>,
}

/// `(method, games, budget, spacing)`.
type Measuring = (String, Option<u64>, Option<u64>, Option<u32>);

#[pyfunction]
pub(crate) fn assess(
    py: Python<'_>,
    agents: Vec<PyRef<'_, Agent>>,
    game: &Game,
    measuring: Measuring,
    seed: u64,
    threads: usize,
) -> PyResult<Vec<Scored>> {
    let (method, games, budget, spacing) = measuring;
    let plan = Plan::default().with_method(method.parse::<Method>().map_err(error)?);
    let plan = games.map_or(plan, |games| plan.with_games(games));
    let plan = budget.map_or(plan, |budget| plan.with_budget(budget));
    let plan = spacing.map_or(plan, |spacing| plan.with_spacing(spacing));
    let players = agents.iter().map(|agent| game.setup.player(&agent.0));
    let players = players.collect::<Result<Vec<_>, _>>().map_err(error)?;
    let scores =
        interruptibly(py, threads, |monitor| game.sim(monitor).assess_each(&players, seed, plan))?
            .map_err(error)?;
    let order = Score::ranking(&scores);
    let scored = |(index, score): (usize, &Score)| {
        let (method, games, capped, trusted) = match score {
            Score::Played(games) => ("play", games.results().len(), games.capped(), true),
            Score::Split(estimate) => ("split", 0, 0, estimate.is_trusted()),
        };
        let next = order.iter().copied().skip_while(|&ranked| ranked != index).nth(1);
        Scored {
            lines: bounds(score.lines()),
            pieces: bounds(score.pieces()),
            uncapped_lines: bounds(score.uncapped_lines()),
            pieces_played: score.pieces_played(),
            next: next
                .map(|next| (score.ratio(&scores[next]).map(bounds), score.beats(&scores[next]))),
            rank: order.iter().position(|&ranked| ranked == index),
            method,
            games,
            capped,
            trusted,
        }
    };
    Ok(scores.iter().enumerate().map(scored).collect())
}
