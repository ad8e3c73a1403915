//! Scores, from a quick one to that of `tetris eval`.

use anyhow::Result;
use serde_json::{Value, json};
use tetris_arena::{Objective, Scoring};
use tetris_sim::Splitting;

use crate::{agent::Agent, game::Game};

/// The pieces that a linear agent gets at each effort but the last, which has the usual budget.
const BUDGETS: [u64; 2] = [200_000, 3_000_000];
/// The same for any agent in the other games, which are far slower.
const OTHER_BUDGETS: [u64; 2] = [500, 1500];

pub(crate) fn of(agent: &Agent, game: &Game, effort: u32) -> Result<Value> {
    let setup = game.setup()?;
    let brain = agent.brain()?;
    let budgets = if setup.is_research() {
        let cost =
            setup.player(&brain)?.effort(setup.preview()).saturating_add(setup.pieces().effort());
        BUDGETS.map(|budget| (budget / u64::from(cost).max(1)).max(Splitting::LEAST_BUDGET))
    } else {
        OTHER_BUDGETS
    };
    let usual = Scoring::default();
    let scoring = budgets.get(effort as usize).map_or(usual, |&budget| usual.with_budget(budget));
    let arena = setup.arena();
    let results = arena.assess(&[brain], game.seed()?, scoring)?.remove(0);
    let figure = |objective: Objective| {
        let figure = objective.of(&results);
        json!({
            "unit": objective.unit(),
            "text": figure.to_string(),
            "mean": figure.mean(),
            "low": figure.low(),
            "high": figure.high(),
        })
    };
    Ok(json!({
        "main": figure(arena.objective()),
        "pieces": figure(Objective::Pieces),
        "method": results.score().method(),
        "played": setup.monitor().pieces(),
        "isFinal": scoring == usual,
    }))
}
