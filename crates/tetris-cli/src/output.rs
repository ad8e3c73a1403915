//! Results as text and as JSON.

use serde_json::{Value, json};
use tetris_arena::Results;
use tetris_sim::{Interval, Score};
use tetris_text::counted;
pub(crate) use tetris_text::table;

/// `println!` that keeps users' text from acting on the terminal, and that returns an error rather
/// than panicking when the pipe is closed.
macro_rules! say {
    ($($text:tt)*) => {{
        use std::io::Write;
        writeln!(std::io::stdout(), "{}", tetris_text::printable(&format!($($text)*)))?
    }};
}
pub(crate) use say;

/// A row of a [`table`].
macro_rules! row {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}
pub(crate) use row;

/// Why a score should not be believed, if it should not.
pub(crate) fn warning(score: &Score) -> Option<String> {
    score.doubt().map(|doubt| format!("{doubt}; raise --budget"))
}

/// A line for each reason that `name` gave games away for, up to ten. Of illegal moves, only the
/// first is drawn.
pub(crate) fn forfeit_lines(name: &str, reasons: &[String]) -> Vec<String> {
    const MOST_SHOWN: usize = 10;
    let mut distinct: Vec<(&str, u64)> = Vec::new();
    let mut others = 0;
    for reason in reasons {
        match distinct.iter().position(|(known, _)| known == reason) {
            Some(place) => distinct[place].1 += 1,
            None if distinct.len() < MOST_SHOWN => distinct.push((reason, 1)),
            None => others += 1,
        }
    }
    let mut lines = Vec::new();
    let mut has_drawn = false;
    for (reason, games) in distinct {
        let (words, drawing) = reason.split_once('\n').unwrap_or((reason, ""));
        lines.push(format!("{name} forfeited {}: {words}.", counted(games, "game")));
        if !drawing.is_empty() && !has_drawn {
            lines.push(drawing.into());
            has_drawn = true;
        }
    }
    if others > 0 {
        lines.push(format!(
            "{name} forfeited {}; --json has every reason.",
            counted(others, "other game")
        ));
    }
    lines
}

/// A time such as `8.13 ms`.
pub(crate) fn milliseconds(time: std::time::Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1e3)
}

pub(crate) fn interval_json(interval: Interval) -> Value {
    json!({"mean": interval.mean(), "low": interval.low(), "high": interval.high()})
}

pub(crate) fn score_json(results: &Results) -> Value {
    let score = results.score();
    let details = match score {
        Score::Played(games) => json!({
            "method": "play",
            "games": games.results().len(),
            "capped": games.capped(),
            "median_lines": games.median_lines(),
            "uncapped_estimate": (games.capped() > 0).then(|| json!({
                "lines": interval_json(games.uncapped_lines()),
                "pieces": interval_json(games.uncapped_pieces()),
            })),
        }),
        Score::Split(estimate) => json!({
            "method": "split",
            "games": 0,
            "capped": 0,
            "levels": estimate.levels(),
            "independent_losses": estimate.independent_losses(),
            "trusted": estimate.is_trusted(),
            "warning": warning(score),
        }),
    };
    let rates = score.rates();
    let means = json!({
        "lines": interval_json(score.lines()),
        "pieces": interval_json(score.pieces()),
        "tetris_rate": interval_json(rates.tetris_rate),
        "score_per_piece": interval_json(rates.score),
        "classic_score_per_piece": interval_json(rates.classic_score),
        "clears": rates.clears.counts(),
        "pieces_played": score.pieces_played(),
    });
    let attack = results.get("attack").map(
        |attack| json!({"attack_per_piece": interval_json(attack), "forfeits": results.forfeits()}),
    );
    let counts = results
        .counts()
        .iter()
        .map(|(name, count)| json!({format!("{}s", name.replace(' ', "_")): count}));
    let points = results.get("points").map(|points| {
        let levels = results
            .levels_reached()
            .iter()
            .map(|&(level, games)| json!({level.to_string(): games}));
        json!({
            "score": interval_json(points),
            "median_score": results.median_points(),
            "levels_reached": merged(levels),
        })
    });
    merged([means].into_iter().chain(attack).chain(points).chain(counts).chain([details]))
}

/// The field `notes`, if there are any.
pub(crate) fn notes_json(notes: &[String]) -> Value {
    if notes.is_empty() { json!({}) } else { json!({"notes": notes}) }
}

/// The fields of several JSON objects in one.
pub(crate) fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let fields =
        objects.into_iter().filter_map(|mut object| object.as_object_mut().map(std::mem::take));
    Value::Object(fields.flatten().collect())
}
