//! Every placement of a piece in the research game, as an agent rates it.

use anyhow::{Result, bail};
use serde_json::{Map, Value, json};
use tetris_agents::{Brain, Candidate, Contour, ContourState, Explanation, Feature, Weights};
use tetris_core::{Board, View};

use super::question::{Question, drawing};
use crate::output::{merged, row, say, table};

pub(super) fn explain(question: &Question<'_>) -> Result<()> {
    let Question { name, brain, setup, position, .. } = question;
    let board = setup.start();
    let Some((&piece, previews)) =
        question.pieces.split_first().filter(|(_, previews)| previews.len() <= View::MOST_PREVIEWS)
    else {
        bail!("--piece takes one letter, and up to {} more for the previews", View::MOST_PREVIEWS);
    };
    if setup.preview() > previews.len() {
        bail!(
            "name the previews after the piece, as in --piece {piece}{}",
            "S".repeat(setup.preview())
        );
    }
    let view = View::new(&board, piece).with_previews(previews).with_dice(question.seed);
    let explanation = brain.explain(&view, setup.gravity())?;
    let best = explanation.best().map(|best| &explanation.candidates()[best]);
    let fumen = board.fumen(best.map(Candidate::landing));
    let keys: String = explanation.keys().iter().map(|key| key.letter()).collect();
    if question.json {
        let weights = weights_of(brain);
        let placements: Value = explanation
            .candidates()
            .iter()
            .map(|candidate| candidate_json(candidate, &weights))
            .collect();
        let mut all = json!({"best": explanation.best(), "placements": placements, "fumen": fumen});
        match brain {
            Brain::Contour(table) => {
                all["states"] = table.states(&board).map(state_json).collect();
            }
            _ if !keys.is_empty() => all["keys"] = keys.into(),
            _ => {}
        }
        say!("{}", merged([all, position.json()]));
        return Ok(());
    }
    match best {
        Some(best) => {
            let drawing = drawing(
                board.width(),
                board.max_height(),
                |x, y| board.is_filled(x, y),
                best.landing().cells(),
            );
            say!("{name} places {piece} like this (@):\n\n{drawing}");
        }
        None if explanation.candidates().is_empty() => {
            say!("Every placement of {piece} loses on this board.\n")
        }
        None => say!("{name} steers {piece} to none of the safe straight drops.\n"),
    }
    if !keys.is_empty() {
        say!("Keys: {keys}");
    }
    if let Some(fumen) = fumen {
        say!("Fumen: {fumen}\n");
    }
    if let Brain::Contour(table) = brain {
        say!("{}\n", states(table, &board));
    }
    if !explanation.candidates().is_empty() {
        say!("{}", candidates(brain, &explanation));
    }
    if !previews.is_empty() {
        say!(
            "\nScores are those of the best path through the previews; features are of this move alone."
        );
    }
    Ok(())
}

/// How the contour was split, with a bar under the columns of each state.
fn states(agent: &Contour, board: &Board) -> String {
    let heights: String = board.heights().iter().map(|height| format!("{height:>3}")).collect();
    let state = |(x, state, culled): (usize, ContourState, bool)| {
        let bar = format!("{} {}", "   ".repeat(x), &"===".repeat(state.columns())[1..]);
        row![state, bar, if culled { "culled" } else { "" }]
    };
    table(
        "lll",
        &[row!["heights", heights]]
            .into_iter()
            .chain(agent.states(board).map(state))
            .collect::<Vec<_>>(),
    )
}

fn state_json((x, state, culled): (usize, ContourState, bool)) -> Value {
    json!({"x": x, "state": state.to_string(), "culled": culled})
}

/// Nothing, unless it is linear.
fn weights_of(brain: &Brain) -> Weights {
    if let Brain::Linear(weights) = brain { weights.clone() } else { Weights::default() }
}

fn candidate_json(candidate: &Candidate, weights: &Weights) -> Value {
    let after = candidate.after();
    let landing = candidate.landing();
    let value = |feature: Feature| (feature.to_string(), json!(feature.value(after, landing)));
    let formulas = weights
        .formulas()
        .map(|(formula, _)| (formula.name().into(), json!(formula.value(after, landing))));
    json!({
        "cells": landing.cells(),
        "orientation": landing.placement().shape().orientation(),
        "x": landing.placement().x(),
        "score": candidate.score(),
        "features": Feature::all(after.rules().size()).map(value).chain(formulas).collect::<Map<_, _>>(),
    })
}

/// The candidates from best to worst, with what each feature adds to the score.
fn candidates(brain: &Brain, explanation: &Explanation) -> String {
    let terms = weights_of(brain);
    let weights: Vec<(String, f32)> = terms.named().collect();
    // Names are broken after their first word, to keep the columns narrow.
    let mut rows = vec![row!["", "", "", ""], row!["", "turns", "x", "score"]];
    for (name, _) in &weights {
        let (first, rest) = name.split_at(name.find('-').map_or(0, |dash| dash + 1));
        rows[0].push(first.into());
        rows[1].push(rest.into());
    }
    if weights.is_empty() {
        rows.remove(0);
    } else {
        let weights = weights.iter().map(|(_, weight)| format!("x {weight:.2}"));
        rows.push(row!["", "", "", ""].into_iter().chain(weights).collect());
    }
    let mut ranked: Vec<_> = explanation.candidates().iter().enumerate().collect();
    ranked.sort_by(|(_, a), (_, b)| b.score().total_cmp(&a.score()));
    for (index, candidate) in ranked {
        let landing = candidate.landing();
        let mark = if Some(index) == explanation.best() { "best" } else { "" };
        let turns = landing.placement().shape().orientation();
        let x = landing.placement().x();
        let values = terms.values(candidate.after(), landing);
        let shares = weights.iter().zip(values).map(|((_, weight), value)| weight * value);
        let numbers = [candidate.score()]
            .into_iter()
            .chain(shares)
            .map(|share| format!("{:.2}", share + 0.0));
        rows.push(row![mark, turns, x].into_iter().chain(numbers).collect());
    }
    table("l", &rows)
}
