//! An agent's move with the line that it plans.

use anyhow::Result;
use serde_json::{Map, Value, json};
use tetris_agents::{Reasons, Term};
use tetris_arena::{Analysis, Line, RunnerUp};
use tetris_core::Piece;

use tetris_text::fixed;

use crate::{
    boards::{cells_text, drawing, line_text, moves_json},
    output::{row, say, table},
};

fn queue(analysis: &Analysis) -> String {
    analysis.queue.iter().map(|piece| piece.letter()).collect()
}

fn steps(analysis: &Analysis) -> &[String] {
    match &analysis.reasons {
        Reasons::Line(steps, _) => steps,
        _ => &[],
    }
}

fn terms(analysis: &Analysis) -> &[Term] {
    match &analysis.reasons {
        Reasons::Line(_, terms) | Reasons::Terms(terms) => terms,
        _ => &[],
    }
}

pub(super) fn json(analysis: &Analysis) -> Value {
    let mut by_name = Map::new();
    for term in terms(analysis) {
        by_name.insert(term.name.clone(), json!({"value": term.value, "adds": term.adds}));
    }
    json!({
        "cells": analysis.frame.aim,
        "keys": analysis.keys,
        "hold": analysis.frame.hold.map(Piece::letter),
        "queue": queue(analysis),
        "line": steps(analysis),
        "terms": by_name,
        "fumen": analysis.fumen,
        "planned": analysis.line.as_ref().map_or(json!([]), moves_json),
        "planned_fumen": analysis.line.as_ref().and_then(Line::fumen),
        "runners_up": analysis.runners_up.iter().map(runner_up_json).collect::<Value>(),
    })
}

fn runner_up_json(other: &RunnerUp) -> Value {
    json!({
        "piece": other.piece.to_string(),
        "cells": other.cells,
        "keys": other.keys,
        "effect": other.effect,
        "behind": other.behind,
        "loses": other.behind == Some(f32::INFINITY),
    })
}

fn runners_up_text(others: &[RunnerUp], unit: &str) -> String {
    let is_rated = others.iter().any(|other| other.behind.is_some());
    let mut rows = vec![row!["  piece", "cells", "keys", if is_rated { "behind" } else { "" }, ""]];
    for other in others {
        let behind = match other.behind {
            Some(f32::INFINITY) => "loses".into(),
            Some(loss) => fixed(loss, 2),
            None if is_rated => "?".into(),
            None => String::new(),
        };
        rows.push(row![
            format!("  {}", other.piece),
            cells_text(other.cells),
            other.keys,
            behind,
            other.effect
        ]);
    }
    let table = table("lllrl", &rows);
    if is_rated {
        format!("Its runners-up, and how many {unit} it thinks them behind:\n{table}")
    } else {
        format!("Its runners-up:\n{table}")
    }
}

pub(super) fn print(agent: &str, analysis: &Analysis, loss_unit: &str) -> Result<()> {
    let held = analysis.frame.hold.map_or(String::new(), |held| format!(" and {held} in hold"));
    say!("With {}{held}, {agent} plays this (@):\n\n{}", queue(analysis), drawing(&analysis.frame));
    say!(
        "Keys: {}",
        if analysis.keys.is_empty() { "none, it only has to fall" } else { &analysis.keys }
    );
    if let Some(fumen) = &analysis.fumen {
        say!("Fumen: {fumen}");
    }
    if !analysis.runners_up.is_empty() {
        say!("\n{}", runners_up_text(&analysis.runners_up, loss_unit));
    }
    if let Some(line) = &analysis.line {
        say!(
            "\nIt plans these moves, whose cells are x,y from 0 at the left wall and the floor:\n{}",
            line_text(line)
        );
        if let Some(fumen) = line.fumen() {
            say!("\nThe plan as a fumen: {fumen}");
        }
    } else if !steps(analysis).is_empty() {
        let plan: Vec<_> = (1..)
            .zip(steps(analysis))
            .map(|(number, step)| row![format!("  {number}"), step])
            .collect();
        say!("\nIt plans:\n{}", table("rl", &plan));
    }
    let mut counting: Vec<&Term> = terms(analysis).iter().filter(|term| term.adds != 0.0).collect();
    counting.sort_by(|one, other| other.adds.abs().total_cmp(&one.adds.abs()));
    if !counting.is_empty() {
        say!("\n{}", terms_table(&counting));
    }
    Ok(())
}

fn terms_table(terms: &[&Term]) -> String {
    let mut rows = vec![row!["feature", "value", "adds"]];
    for term in terms {
        rows.push(row![term.name, fixed(term.value, 2), fixed(term.adds, 2)]);
    }
    let score: f32 = terms.iter().map(|term| term.adds).sum();
    rows.push(row!["score", "", fixed(score, 2)]);
    table("lrr", &rows)
}
