//! Frames and reasons as JSON.

use serde_json::{Value, json};
use tetris_agents::{Reasons, StateSpan, Term};
use tetris_arena::{Alternative, Cell, Frame, Session};
use tetris_core::Piece;
use tetris_sim::End;

/// A session's frame, with its brain's next move if `is_aiming`.
pub(crate) fn of(session: &dyn Session, is_aiming: bool) -> Frame {
    let mut frame = session.frame();
    frame.aim = is_aiming.then(|| session.aim()).flatten();
    frame
}

pub(crate) fn frame(frame: &Frame) -> Value {
    let size = frame.stack.size();
    let letter = |x, y| match frame.stack.cell(x, y) {
        Cell::Empty => '.',
        Cell::Of(piece) => piece.letter(),
        Cell::Plain => '#',
    };
    let row = |y| (0..size.width()).map(|x| letter(x, y)).collect::<String>();
    json!({
        "width": size.width(),
        "height": size.height(),
        "sky": frame.sky,
        "rows": Value::from_iter((0..frame.stack.max_height()).map(row)),
        "falling": frame.falling.map(|falling| {
            json!({"piece": falling.piece.letter(), "cells": falling.cells, "ghost": falling.ghost})
        }),
        "aim": frame.aim.zip(frame.aimed_piece()).map(|(cells, piece)| {
            json!({"piece": piece.letter(), "cells": cells})
        }),
        "queue": Value::from_iter(frame.queue.iter().map(Piece::to_string)),
        "hasHold": frame.current.is_some(),
        "hold": frame.hold.map(Piece::letter),
        "pending": frame.pending,
        "counters": frame.counters,
        "end": frame.end.map(|end| if end == End::Lost { "lost" } else { "capped" }),
        "cause": frame.cause,
    })
}

pub(crate) fn all(frames: &[Frame]) -> Value {
    frames.iter().map(frame).collect()
}

pub(crate) fn reasons(reasons: &Reasons) -> Value {
    let terms = |terms: &[Term]| {
        let term = |term: &Term| json!({"name": term.name, "value": term.value, "adds": term.adds});
        Value::from_iter(terms.iter().map(term))
    };
    let span = |span: &StateSpan| {
        json!({
            "name": span.name,
            "columns": [span.columns.start, span.columns.end],
            "isCulled": span.culled,
            "holdsPiece": span.holds_piece,
        })
    };
    match reasons {
        Reasons::Terms(all) => json!({"kind": "terms", "plan": [], "terms": terms(all)}),
        Reasons::Line(plan, all) => json!({"kind": "terms", "plan": plan, "terms": terms(all)}),
        Reasons::States(spans) => {
            json!({"kind": "states", "states": Value::from_iter(spans.iter().map(span))})
        }
        Reasons::Keys(keys, hidden) => {
            let keys =
                keys.iter().map(|(key, output)| json!([format!("{key:?}").to_lowercase(), output]));
            json!({"kind": "keys", "keys": Value::from_iter(keys), "hidden": hidden})
        }
        Reasons::Ranking(ranked) => {
            let moves = ranked.iter().take(6).map(|(placement, score)| {
                json!({"turns": placement.shape().orientation(), "x": placement.x(), "score": score})
            });
            json!({"kind": "ranking", "moves": Value::from_iter(moves)})
        }
        Reasons::NoSafeMove => json!({"kind": "doomed"}),
        Reasons::Chance => json!({"kind": "chance"}),
        _ => json!({"kind": "untold"}),
    }
}

pub(crate) fn alternative(alternative: &Alternative) -> Value {
    json!({
        "cells": alternative.cells,
        "score": alternative.score,
        "isChosen": alternative.is_chosen,
        "reasons": reasons(&alternative.reasons),
    })
}
