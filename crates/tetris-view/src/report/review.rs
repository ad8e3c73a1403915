//! A review as one HTML file, in which each listed move can be stepped through.

use std::path::Path;

use tetris_arena::{Cell, Frame, Line, Mistake, Review};
use tetris_text::{fixed, grouped, in_html};
use tetris_train::unstable::html_page;

use super::{TITLE, check_is_replaceable};
use crate::error::Result;

/// Writes `review` to `path`. `recording` and `agent` are the names of what was reviewed, and by whom.
/// Only an earlier report is overwritten.
///
/// # Errors
/// If the file holds anything else, or cannot be written.
pub fn write_review(path: &Path, review: &Review, recording: &str, agent: &str) -> Result<()> {
    check_is_replaceable(path)?;
    let mut body = format!(
        "<h1>Review of {}</h1><p>By {}. Losses are its estimates, in {}.</p>{}",
        in_html(recording),
        in_html(agent),
        in_html(review.unit),
        players(review)
    );
    if review.mistakes.is_empty() {
        body += "<p>It found no move worse than its own.</p>";
    }
    body.extend((1..).zip(&review.mistakes).map(|(rank, mistake)| section(rank, mistake)));
    body += &format!(
        "<style>{}</style><script>{}</script>",
        include_str!("review.css"),
        include_str!("review.js")
    );
    let html = html_page(&format!("{TITLE}review of {recording}"), &body);
    Ok(tetris_files::write(path, html.as_bytes()).map_err(tetris_train::TrainError::from)?)
}

fn players(review: &Review) -> String {
    let mut table =
        String::from("<table><tr><th>player<th>moves<th>same move<th>loss per move<th>blunders");
    for player in &review.players {
        table += &format!(
            "<tr><td>{}<td>{}<td>{:.0}%<td>{}<td>{}",
            in_html(&player.name),
            grouped(player.moves),
            100.0 * player.agreement(),
            fixed(player.mean_loss(), 2),
            grouped(player.blunders)
        );
    }
    table + "</table>"
}

fn section(rank: u32, mistake: &Mistake) -> String {
    let lines = [&mistake.played, &mistake.better];
    let tops = lines.iter().flat_map(|line| line.frames()).map(Frame::max_height);
    let rows = tops.max().unwrap_or(0).max(6) + 1;
    format!(
        "<section><h2>{rank}. {}, game {}, move {}</h2><p>Loss {}: {}.</p><div class=\"lines\">{}{}</div></section>\n",
        in_html(&mistake.player),
        mistake.game + 1,
        mistake.number,
        fixed(mistake.loss, 1),
        mistake.grade(),
        stepper("Played, and the best after it", &mistake.played, rows),
        stepper("Better", &mistake.better, rows),
    )
}

/// All the boards of a line, of which the script shows one at a time.
fn stepper(title: &str, line: &Line, rows: usize) -> String {
    let mut html = format!("<div class=\"line\"><h3>{title}</h3>");
    for (number, frame) in (1..).zip(line.frames()) {
        let mut caption = match line.moves.get(number - 1) {
            Some(next) if next.effect.is_empty() => format!("Move {number}: {}", next.piece),
            Some(next) => format!("Move {number}: {}, {}", next.piece, next.effect),
            None => "The result".into(),
        };
        caption += &format!("<br><span class=\"note\">{}&nbsp;</span>", frame.pieces_in_words());
        let hidden = if number > 1 { " hidden" } else { "" };
        html += &format!(
            "<figure{hidden}>{}<figcaption>{caption}</figcaption></figure>",
            board(frame, rows)
        );
    }
    html += "<button>Back</button> <button>Next</button>";
    if let Some(fumen) = line.fumen() {
        html +=
            &format!("<details><summary>Fumen</summary><code>{}</code></details>", in_html(&fumen));
    }
    html + "</div>"
}

fn board(frame: &Frame, rows: usize) -> String {
    let width = frame.stack.size().width();
    let block = |class: &str, x: usize, y: usize| {
        format!(
            "<rect class=\"{class}\" x=\"{}\" y=\"{}\" width=\"9\" height=\"9\"/>",
            10 * x + 1,
            10 * (rows - 1 - y)
        )
    };
    let mut svg = format!(
        "<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"Board\">",
        10 * width + 1,
        10 * rows
    );
    for y in 0..rows {
        for x in 0..width {
            match frame.stack.cell(x, y) {
                Cell::Empty => {}
                Cell::Plain => svg += &block("plain", x, y),
                Cell::Of(piece) => svg += &block(&piece.to_string(), x, y),
            }
        }
    }
    if let Some((cells, piece)) = frame.aim.zip(frame.aimed_piece()) {
        svg.extend(cells.map(|(x, y)| block(&format!("{piece} aim"), x, y)));
    }
    svg + "</svg>"
}
