//! Frames and reasons, as the page draws them.

use tetris_agents::{Reasons, StateSpan, Term};
use tetris_arena::{Cell, Cells, Frame, Session};
use tetris_core::{Key, Piece, Placement};
use tetris_sim::End;

use crate::protocol::{self, Aim, Candidate, Counter, Thoughts};

/// The safest moves that are listed for an agent which only ranks them.
const MOST_RANKED: usize = 6;

/// A session's frame, with its brain's next move.
pub(super) fn with_aim(session: &dyn Session) -> Frame {
    let mut frame = session.frame();
    frame.aim = session.aim();
    frame
}

/// The piece to be placed. Without hold, only its fall or its aim tells which that is.
pub(super) fn current_piece(frame: &Frame) -> Option<Piece> {
    frame.current.or(frame.falling.map(|falling| falling.piece)).or(frame.aimed_piece())
}

pub(super) fn drawn(frame: &Frame) -> protocol::Frame {
    let size = frame.stack.size();
    let letter = |x, y| match frame.stack.cell(x, y) {
        Cell::Empty => '.',
        Cell::Of(piece) => piece.letter(),
        Cell::Plain => '#',
    };
    let row = |y| (0..size.width()).map(|x| letter(x, y)).collect();
    let counter = |&(name, count): &(&str, u64)| Counter { name: name.into(), count };
    protocol::Frame {
        width: size.width(),
        height: size.height(),
        sky: frame.sky,
        rows: (0..frame.stack.max_height()).map(row).collect(),
        falling: frame.falling.map(|falling| protocol::Falling {
            piece: falling.piece.letter(),
            cells: falling.cells.into(),
            ghost: falling.ghost.into(),
        }),
        aim: frame.aim.and_then(|cells| aim(frame, cells)),
        current: current_piece(frame).map(Piece::letter),
        queue: frame.queue.iter().map(|piece| piece.letter()).collect(),
        has_hold: frame.current.is_some(),
        hold: frame.hold.map(Piece::letter),
        pending: frame.pending,
        counters: frame.counters.iter().map(counter).collect(),
        end: frame
            .end
            .map(|end| if end == End::Lost { protocol::End::Lost } else { protocol::End::Capped }),
        cause: frame.cause.clone(),
    }
}

pub(super) fn all_drawn(frames: &[Frame]) -> Vec<protocol::Frame> {
    frames.iter().map(drawn).collect()
}

fn aim(frame: &Frame, cells: Cells) -> Option<Aim> {
    let mut aimed = Frame::new(frame.stack);
    aimed.aim = Some(cells);
    Some(Aim { piece: aimed.aimed_piece()?.letter(), cells: cells.into() })
}

/// Rating every candidate takes time, so they are left out unless they are wanted.
pub(super) fn thoughts(session: &dyn Session, wants_candidates: bool) -> Thoughts {
    let frame = session.frame();
    let alternatives = if wants_candidates { session.alternatives() } else { Vec::new() };
    let mut candidates = Vec::new();
    for alternative in alternatives {
        let Some(aim) = aim(&frame, alternative.cells) else { continue };
        candidates.push(Candidate {
            aim,
            // The lowest score of all marks a move after which every line loses.
            score: Some(alternative.score).filter(|&score| score > f32::MIN),
            is_chosen: alternative.is_chosen,
            reasons: reasons(&alternative.reasons),
        });
    }
    Thoughts { reasons: session.reasons().as_ref().map(reasons), candidates }
}

fn reasons(reasons: &Reasons) -> protocol::Reasons {
    use protocol::Reasons as Told;
    match reasons {
        Reasons::Terms(all) => Told::Terms { plan: Vec::new(), terms: terms(all) },
        Reasons::Line(plan, all) => Told::Terms { plan: plan.clone(), terms: terms(all) },
        Reasons::States(spans) => Told::States { states: spans.iter().map(state).collect() },
        Reasons::Keys(keys, hidden) => {
            Told::Keys { keys: keys.iter().map(key_output).collect(), hidden: hidden.clone() }
        }
        Reasons::Ranking(ranked) => {
            Told::Ranking { moves: ranked.iter().take(MOST_RANKED).map(ranked_move).collect() }
        }
        Reasons::NoSafeMove => Told::Doomed,
        Reasons::Chance => Told::Chance,
        _ => Told::Untold,
    }
}

fn terms(terms: &[Term]) -> Vec<protocol::Term> {
    let term = |term: &Term| protocol::Term {
        name: term.name.clone(),
        value: term.value,
        adds: term.adds,
    };
    terms.iter().map(term).collect()
}

fn state(span: &StateSpan) -> protocol::ContourState {
    protocol::ContourState {
        name: span.name.clone(),
        start: span.columns.start,
        end: span.columns.end,
        is_culled: span.culled,
        holds_piece: span.holds_piece,
    }
}

fn key_output(&(key, output): &(Key, f32)) -> protocol::KeyOutput {
    protocol::KeyOutput {
        key: format!("{key:?}").to_lowercase(),
        output: output.is_finite().then_some(output),
    }
}

fn ranked_move(&(placement, score): &(Placement, f32)) -> protocol::RankedMove {
    protocol::RankedMove { turns: placement.shape().orientation(), x: placement.x(), score }
}
