//! Scores, from a quick one to that of `tetris eval`.

use anyhow::Result;
use tetris_agents::Brain;
use tetris_arena::{Ability, Description, Objective, Results, Scoring, Setup};
use tetris_sim::Splitting;

use crate::protocol::{Agent, Figure, Game, Score};

/// The pieces that a linear agent gets at each effort but the last, which has the usual budget.
const BUDGETS: [u64; 2] = [200_000, 3_000_000];
/// The same for any agent in a game without a simulator, which is far slower.
const SLOW_BUDGETS: [u64; 2] = [500, 1500];

/// `None` for the usual one.
fn budget(setup: &Setup, brain: &Brain, effort: usize) -> Result<Option<u64>> {
    if !setup.description().can(Ability::Simulator) {
        return Ok(SLOW_BUDGETS.get(effort).copied());
    }
    let cost = setup.player(brain)?.effort(setup.preview()).saturating_add(setup.pieces().effort());
    let scaled = |budget: &u64| (budget / u64::from(cost).max(1)).max(Splitting::LEAST_BUDGET);
    Ok(BUDGETS.get(effort).map(scaled))
}

pub(super) fn of(agent: &Agent, game: &Game, effort: usize) -> Result<Score> {
    let setup = game.setup()?;
    let brain = agent.brain()?;
    let budget = budget(&setup, &brain, effort)?;
    let scoring =
        budget.map_or(Scoring::default(), |pieces| Scoring::default().with_budget(pieces));
    let arena = setup.arena();
    let results = arena.assess(&[brain], game.seed()?, scoring)?.remove(0);
    let mut flags = game_flags(game, &setup)?;
    flags.extend(budget.map(|pieces| budget_flag(pieces, &results)));
    Ok(Score {
        main: figure(arena.objective(), &results),
        pieces: figure(Objective::Pieces, &results),
        method: results.score().method(),
        arguments: flags.join(" "),
    })
}

fn figure(objective: Objective, results: &Results) -> Figure {
    let figure = objective.of(results);
    Figure {
        unit: objective.unit().into(),
        text: figure.to_string(),
        has_upper_bound: figure.high().is_some(),
    }
}

/// The flags with which `tetris eval` plays the same games, quoted for a shell.
fn game_flags(game: &Game, setup: &Setup) -> Result<Vec<String>> {
    let mut flags = Vec::new();
    let description = setup.description();
    if description != Description::usual() {
        flags.push(format!("--game {}", description.name));
    }
    for option in description.options() {
        if let Some(value) = game.options.get(option.name()).filter(|own| *own != option.default())
        {
            flags.push(format!("--{} {}", option.name(), shlex::try_quote(value)?));
        }
    }
    flags.push(format!("--seed {}", game.seed()?));
    Ok(flags)
}

/// `tetris eval` takes no budget below the least, but it takes the games that such a one paid for.
fn budget_flag(pieces: u64, results: &Results) -> String {
    match results.score() {
        tetris_sim::Score::Played(games) if pieces < Splitting::LEAST_BUDGET => {
            format!("--games {}", games.results().len())
        }
        _ => format!("--budget {pieces}"),
    }
}
