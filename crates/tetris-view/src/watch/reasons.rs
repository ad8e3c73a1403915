//! Why a player is about to make its move.

use ratatui::{
    style::Stylize,
    text::{Line, Span},
};
use tetris_agents::{Reasons, StateSpan, Term};
use tetris_arena::Session;
use tetris_core::{Key, Placement};

use tetris_text::fixed;

use crate::widgets::{ACCENT, BAD, GOOD, QUIET, bar};

/// `room` is the lines that there are.
pub(super) fn of(session: &dyn Session, room: usize) -> Vec<Line<'static>> {
    match session.reasons() {
        None => {
            let cause = session.frame().cause.map_or(String::new(), |cause| format!(": {cause}"));
            vec![format!("The game is over{cause}.").fg(BAD).into()]
        }
        Some(Reasons::NoSafeMove) => vec!["No safe place is left.".fg(BAD).into()],
        Some(Reasons::Terms(terms)) => contributions(&terms, usize::MAX),
        Some(Reasons::Line(steps, terms)) => line(&steps, terms, room),
        Some(Reasons::States(spans)) => states(&spans, session.frame().stack.size().width()),
        Some(Reasons::Keys(keys, _)) => outputs(&keys),
        Some(Reasons::Ranking(ranked)) => ranking(&ranked),
        Some(Reasons::Untold) => vec![title("It does not tell its reasons.")],
        Some(_) => vec![title("It has no reasons.")],
    }
}

fn title(text: impl Into<String>) -> Line<'static> {
    Line::styled(text.into(), QUIET)
}

/// The planned moves, and as many of the largest terms as there is room for.
fn line(steps: &[String], mut terms: Vec<Term>, room: usize) -> Vec<Line<'static>> {
    let mut lines = vec![title("plan")];
    lines.extend(steps.iter().take(room / 2).map(|step| Line::from(step.clone())));
    terms.sort_by(|a, b| b.adds.abs().total_cmp(&a.adds.abs()));
    if !terms.is_empty() {
        lines.extend(contributions(&terms, room.saturating_sub(lines.len() + 2)));
    }
    lines
}

fn contributions(terms: &[Term], most: usize) -> Vec<Line<'static>> {
    let largest =
        terms.iter().fold(f32::MIN_POSITIVE, |largest, term| term.adds.abs().max(largest));
    let rows = terms.iter().take(most).map(|&Term { ref name, value, adds, .. }| {
        let colour = if adds < 0.0 { BAD } else { GOOD };
        Line::from(vec![
            format!("{name:<18}{value:>6.1}{:>10} ", fixed(adds, 1)).into(),
            bar(adds.abs() / largest, 6, colour),
        ])
    });
    let score: f32 = terms.iter().map(|term| term.adds).sum();
    let score = format!("{:<24}{:>10}", "score", fixed(score, 1));
    [title(format!("{:<18}{:>6}{:>10}", "feature", "value", "adds"))]
        .into_iter()
        .chain(rows)
        .chain([score.bold().into()])
        .collect()
}

fn states(spans: &[StateSpan], width: usize) -> Vec<Line<'static>> {
    let rows = spans.iter().map(|StateSpan { name, columns, culled, holds_piece, .. }| {
        let span: String =
            (0..width).map(|x| if columns.contains(&x) { '█' } else { '·' }).collect();
        match (culled, holds_piece) {
            (true, _) => title(format!("{name:<12}{span} culled")),
            (_, true) => format!("{name:<12}{span} holds it").fg(ACCENT).into(),
            _ => format!("{name:<12}{span}").into(),
        }
    });
    [title(format!("{:<12}columns", "state"))].into_iter().chain(rows).collect()
}

fn outputs(keys: &[(Key, f32)]) -> Vec<Line<'static>> {
    let finite = || keys.iter().map(|&(_, output)| output).filter(|output| output.is_finite());
    let least = finite().fold(f32::MAX, f32::min);
    let most = finite().fold(f32::MIN, f32::max);
    let pressed = keys.iter().position(|&(_, output)| output == most);
    let rows = keys.iter().enumerate().map(|(i, &(key, output))| {
        let name = format!("{key:?}").to_lowercase();
        if !output.is_finite() {
            return title(format!("{name:<8}{:>7}", "-"));
        }
        let colour = if Some(i) == pressed { GOOD } else { ACCENT };
        let mark = Span::from(if Some(i) == pressed { " pressed" } else { "" });
        Line::from(vec![
            format!("{name:<8}{output:>7.2} ").into(),
            bar((output - least + 0.1) / (most - least + 0.1), 16, colour),
            mark,
        ])
    });
    [title(format!("{:<8}{:>7}", "key", "output"))].into_iter().chain(rows).collect()
}

fn ranking(ranked: &[(Placement, f32)]) -> Vec<Line<'static>> {
    let rows = ranked.iter().take(6).map(|&(placement, score)| {
        // A value network's scores are logarithms, so this is the best move's risk over this one's.
        let safety = bar((score - ranked[0].1).exp(), 16, GOOD);
        Line::from(vec![
            format!("{:>5}{:>4}{score:>10.2} ", placement.shape().orientation(), placement.x())
                .into(),
            safety,
        ])
    });
    [title("turns   x     score safety")].into_iter().chain(rows).collect()
}
