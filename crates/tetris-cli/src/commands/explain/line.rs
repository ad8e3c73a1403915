//! The move that an agent means to make in any other game, and the line that it plans.

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tetris_agents::{Reasons, Term};
use tetris_arena::{Cell, Frame};
use tetris_core::Piece;

use super::question::{Question, drawing};
use crate::output::{merged, row, say, table};

fn letters(pieces: impl IntoIterator<Item = Piece>) -> String {
    pieces.into_iter().map(Piece::letter).collect()
}

pub(super) fn explain(question: &Question<'_>) -> Result<()> {
    let mut session = question.setup.arena().start(&question.brain, question.seed, 0)?;
    let mut frame = session.frame();
    frame.aim = session.aim();
    let Some(cells) = frame.aim else {
        session.finish_move();
        bail!("{} has no move: {}", question.name, session.frame().cause.unwrap_or_default());
    };
    let (steps, mut terms) = match session.reasons() {
        Some(Reasons::Line(steps, terms)) => (steps, terms),
        Some(Reasons::Terms(terms)) => (Vec::new(), terms),
        _ => Default::default(),
    };
    let fumen = Frame::fumen([frame.clone()]).map(|(fumen, _)| fumen);
    let current = frame.current.or(frame.falling.map(|falling| falling.piece));
    let queue = letters(current.into_iter().chain(frame.queue));
    if question.json {
        let term =
            |term: &Term| (term.name.clone(), json!({"value": term.value, "adds": term.adds}));
        let terms = Value::Object(terms.iter().map(term).collect());
        let all = json!({"cells": cells, "keys": session.keys(), "hold": frame.hold.map(Piece::letter), "queue": queue, "line": steps, "terms": terms, "fumen": fumen});
        say!("{}", merged([all, question.position.json()]));
        return Ok(());
    }
    let held = frame.hold.map_or(String::new(), |held| format!(" and {held} in hold"));
    let stack = frame.stack;
    let drawing = drawing(
        stack.size().width(),
        stack.max_height(),
        |x, y| stack.cell(x, y) != Cell::Empty,
        cells,
    );
    say!("With {queue}{held}, {} plays this (@):\n\n{drawing}", question.name);
    say!(
        "Keys: {}",
        Some(session.keys()).filter(|keys| !keys.is_empty()).unwrap_or("none but the drop".into())
    );
    if let Some(fumen) = fumen {
        say!("Fumen: {fumen}");
    }
    if !steps.is_empty() {
        let rows: Vec<_> =
            (1..).zip(&steps).map(|(number, step)| row![format!("  {number}"), step]).collect();
        say!("\nIt plans:\n{}", table("rl", &rows));
    }
    terms.retain(|term| term.adds != 0.0);
    terms.sort_by(|a, b| b.adds.abs().total_cmp(&a.adds.abs()));
    if !terms.is_empty() {
        let mut rows = vec![row!["feature", "value", "adds"]];
        rows.extend(terms.iter().map(|term| {
            row![term.name, format!("{:.2}", term.value), format!("{:.2}", term.adds)]
        }));
        rows.push(row![
            "score",
            "",
            format!("{:.2}", terms.iter().map(|term| term.adds).sum::<f32>())
        ]);
        say!("\n{}", table("lrr", &rows));
    }
    Ok(())
}
