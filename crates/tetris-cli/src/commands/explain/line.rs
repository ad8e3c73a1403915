//! An agent's move with the line that it plans.

use anyhow::Result;
use serde_json::{Map, Value, json};
use tetris_agents::{Reasons, Term};
use tetris_arena::Analysis;
use tetris_core::Piece;

use super::drawing;
use crate::output::{row, say, table};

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
    })
}

pub(super) fn print(agent: &str, analysis: &Analysis) -> Result<()> {
    let held = analysis.frame.hold.map_or(String::new(), |held| format!(" and {held} in hold"));
    say!("With {}{held}, {agent} plays this (@):\n\n{}", queue(analysis), drawing(&analysis.frame));
    say!("Keys: {}", if analysis.keys.is_empty() { "none but the drop" } else { &analysis.keys });
    if let Some(fumen) = &analysis.fumen {
        say!("Fumen: {fumen}");
    }
    let mut plan = Vec::new();
    for (number, step) in (1..).zip(steps(analysis)) {
        plan.push(row![format!("  {number}"), step]);
    }
    if !plan.is_empty() {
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
        rows.push(row![term.name, format!("{:.2}", term.value), format!("{:.2}", term.adds)]);
    }
    let score: f32 = terms.iter().map(|term| term.adds).sum();
    rows.push(row!["score", "", format!("{score:.2}")]);
    table("lrr", &rows)
}
