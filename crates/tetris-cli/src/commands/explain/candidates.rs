//! Every placement of a piece, as an agent rates it.

use anyhow::Result;
use serde_json::{Map, Value, json};
use tetris_agents::{Reasons, StateSpan};
use tetris_arena::{Analysis, Cell, KeyPress, RatedMove, Stack};
use tetris_core::Key;

use crate::boards::drawing;
use crate::output::{row, say, table};

pub(super) fn json(analysis: &Analysis) -> Value {
    let mut all = json!({
        "best": analysis.candidates.iter().position(|candidate| candidate.is_chosen),
        "placements": Value::from_iter(analysis.candidates.iter().map(candidate_json)),
        "fumen": analysis.fumen,
    });
    if !analysis.states.is_empty() {
        all["states"] = analysis.states.iter().map(state_json).collect();
    }
    if !analysis.keys.is_empty() {
        all["keys"] = analysis.keys.as_str().into();
    }
    if !analysis.presses.is_empty() {
        all["presses"] = analysis.presses.iter().map(press_json).collect();
    }
    all
}

fn candidate_json(candidate: &RatedMove) -> Value {
    let features = candidate.features.iter().map(|(name, value)| (name.clone(), json!(value)));
    json!({
        "cells": candidate.cells,
        "orientation": candidate.turns,
        "x": candidate.x,
        "score": candidate.score,
        "features": Map::from_iter(features),
    })
}

fn state_json(state: &StateSpan) -> Value {
    json!({"x": state.columns.start, "state": state.name, "culled": state.culled})
}

fn press_json(press: &KeyPress) -> Value {
    let outputs = press.outputs.iter().map(|&(key, output)| (key_name(key), json!(output)));
    json!({
        "orientation": press.turns,
        "x": press.x,
        "y": press.y,
        "outputs": Map::from_iter(outputs),
        "key": key_name(press.key),
    })
}

fn key_name(key: Key) -> String {
    format!("{key:?}").to_lowercase()
}

pub(super) fn print(agent: &str, analysis: &Analysis) -> Result<()> {
    let piece = analysis.queue[0];
    if analysis.frame.aim.is_some() {
        say!("{agent} places {piece} like this (@):\n\n{}", drawing(&analysis.frame));
    } else if analysis.candidates.is_empty() {
        say!("Every placement of {piece} loses on this board.\n");
    } else {
        say!("{agent} steers {piece} to none of the safe straight drops.\n");
    }
    if !analysis.keys.is_empty() {
        say!("Keys: {}", analysis.keys);
    }
    if let Some(fumen) = &analysis.fumen {
        say!("Fumen: {fumen}\n");
    }
    if !analysis.presses.is_empty() {
        say!("In each tick it presses the key with the largest output (*):");
        say!("{}\n", presses_table(&analysis.presses));
    }
    if !analysis.states.is_empty() {
        say!("{}\n", states_table(&analysis.states, &analysis.frame.stack));
    }
    if !analysis.candidates.is_empty() {
        say!("{}", candidates_table(analysis));
    }
    Ok(())
}

/// Where the piece was in each tick, and what the network put out there.
fn presses_table(presses: &[KeyPress]) -> String {
    let mut head = row!["tick", "turns", "x", "y"];
    head.extend(presses[0].outputs.iter().map(|&(key, _)| format!("{} ", key_name(key))));
    let mut rows = vec![head];
    for (tick, press) in (1..).zip(presses) {
        let mut cells = row![tick, press.turns, press.x, press.y];
        for &(key, output) in &press.outputs {
            let mark = if key == press.key { '*' } else { ' ' };
            cells.push(if output.is_finite() { format!("{output:.2}{mark}") } else { "- ".into() });
        }
        rows.push(cells);
    }
    table("r", &rows)
}

/// How the contour was split, with a bar under the columns of each state.
fn states_table(states: &[StateSpan], stack: &Stack) -> String {
    let mut heights = String::new();
    for x in 0..stack.size().width() {
        let top = (0..stack.max_height()).rfind(|&y| stack.cell(x, y) != Cell::Empty);
        heights += &format!("{:>3}", top.map_or(0, |y| y + 1));
    }
    let mut rows = vec![row!["heights", heights]];
    for state in states {
        let indent = "   ".repeat(state.columns.start);
        let bar = format!("{indent} {}", "=".repeat(3 * state.columns.len() - 1));
        rows.push(row![state.name, bar, if state.culled { "culled" } else { "" }]);
    }
    table("lll", &rows)
}

/// The candidates from the highest score down, with what each feature adds to the score.
fn candidates_table(analysis: &Analysis) -> String {
    let mut rows = heads(analysis);
    let mut by_score: Vec<&RatedMove> = analysis.candidates.iter().collect();
    by_score.sort_by(|one, other| other.score.total_cmp(&one.score));
    // Only an agent that picks by these scores has a best one.
    let picks_by_score = analysis.presses.is_empty() && analysis.reasons != Reasons::Chance;
    for candidate in &by_score {
        let mark = match candidate.is_chosen {
            true if picks_by_score && candidate.score == by_score[0].score => "best",
            true => "played",
            false => "",
        };
        // Adding zero turns -0.00 into 0.00.
        let score = format!("{:.2}", candidate.score + 0.0);
        let mut cells = row![mark, candidate.turns, candidate.x, score];
        if let Reasons::Terms(terms) = &candidate.reasons {
            cells.extend(terms.iter().map(|term| format!("{:.2}", term.adds)));
        }
        rows.push(cells);
    }
    table("l", &rows)
}

fn heads(analysis: &Analysis) -> Vec<Vec<String>> {
    let score = if analysis.presses.is_empty() { "score" } else { "drop output" };
    let mut names = row!["", "turns", "x", score];
    if analysis.weights.is_empty() {
        return vec![names];
    }
    // Names are broken after their first word, to keep the columns narrow.
    let mut first_words = row!["", "", "", ""];
    let mut weights = row!["", "", "", ""];
    for (name, weight) in &analysis.weights {
        let (first, rest) = name.split_at(name.find('-').map_or(0, |dash| dash + 1));
        first_words.push(first.into());
        names.push(rest.into());
        weights.push(format!("x {weight:.2}"));
    }
    vec![first_words, names, weights]
}
