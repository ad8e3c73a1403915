//! A game to scrub through.

use tetris_arena::{Ability, Arena, Brain, Cell, Frame, Setup};
use tetris_sim::{End, Score};
use tetris_text::counted;

use crate::error::Result;

/// It is capped here.
const MOVES: u64 = 1000;
/// It is the median of so many.
const GAMES: u64 = 31;

/// The number of the game of seed 0 that has the median length.
fn typical(arena: &dyn Arena, brain: &Brain) -> Result<u64> {
    let played = arena.play(std::slice::from_ref(brain), 0, GAMES)?;
    let Score::Played(games) = played[0].score() else { return Ok(0) };
    let mut numbers: Vec<u64> = (0..GAMES).collect();
    numbers.sort_by_key(|&number| games.results()[number as usize].pieces());
    Ok(numbers[numbers.len() / 2])
}

pub(super) fn scrubber(setup: &Setup, brain: &Brain) -> Result<String> {
    // In a game without a simulator players search, and so take far longer over a move.
    let moves = if setup.description().can(Ability::Simulator) { MOVES } else { MOVES / 5 };
    let arena = setup.clone().with_max_pieces(Some(moves)).arena();
    let mut session = arena.start(brain, 0, typical(&*arena, brain)?)?;
    let mut frames = vec![encoded(&session.frame())];
    while session.end().is_none() {
        session.finish_move();
        frames.push(encoded(&session.frame()));
    }
    let last = session.pieces();
    // The losing move places nothing.
    frames.truncate(last as usize + 1);
    let size = session.frame().stack.size();
    Ok(format!(
        "<h3>A typical game</h3><div class=\"game\" data-width=\"{}\" data-height=\"{}\" data-frames=\"{}\"><canvas></canvas><div>\
         <button>Play</button><input type=\"range\" aria-label=\"Piece\" min=\"0\" max=\"{last}\" value=\"{}\">\
         <output></output><p class=\"note\">The median of {GAMES} games, {} after {}.</p></div></div>",
        size.width(),
        size.height(),
        frames.join(" "),
        last.min(30),
        if session.end() == Some(End::Lost) { "lost" } else { "capped" },
        counted(last, "piece"),
    ))
}

/// The lines so far, and the rows from the floor up as piece letters, `#` and `.`.
fn encoded(frame: &Frame) -> String {
    let letter = |x, y| match frame.stack.cell(x, y) {
        Cell::Empty => '.',
        Cell::Of(piece) => piece.letter(),
        Cell::Plain => '#',
    };
    let rows = (0..frame.stack.max_height())
        .flat_map(|y| (0..frame.stack.size().width()).map(move |x| letter(x, y)));
    format!("{}:{}", frame.counter("lines").unwrap_or(0), rows.collect::<String>())
}
