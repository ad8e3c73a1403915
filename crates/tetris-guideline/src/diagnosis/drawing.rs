//! An illegal move on its board, beside the nearest legal one.

use crate::{Field, Move, Situation};

/// The width of a board's drawing, with its row numbers and the gap after it.
const WIDTH: usize = 20;

pub(super) fn of(situation: &Situation, given: Move, nearest: Option<Move>) -> String {
    let field = &situation.field;
    let moves: Vec<Move> = [given].into_iter().chain(nearest).collect();
    let highest_cell = moves.iter().map(|next| next.location.top()).max().unwrap_or(0);
    let top = highest_cell.max(field.max_height() as i8 - 1).clamp(0, Field::HEIGHT as i8 - 1);
    let side_by_side = |part: &dyn Fn(usize) -> String| {
        let line: String = (0..moves.len()).map(|side| format!("{:WIDTH$}", part(side))).collect();
        line.trim_end().to_owned()
    };

    let queue: String = situation.queue.iter().map(|piece| piece.letter()).collect();
    let hold = situation.hold.map_or("empty".into(), |piece| piece.to_string());
    let mut lines = vec![format!(
        "    Queue {queue}, hold {hold}. The move's cells are @, or X where they are filled already."
    )];
    lines.push(side_by_side(&|side| ["      its move", "      nearest legal"][side].into()));
    for y in (0..=top).rev() {
        lines.push(side_by_side(&|side| format!("  {y:2} |{}|", row(field, moves[side], y))));
    }
    lines.push(side_by_side(&|_| "      0123456789".into()));
    lines.join("\n")
}

fn row(field: &Field, next: Move, y: i8) -> String {
    let mark = |x| match (next.location.cells().contains(&(x, y)), field.is_filled(x, y)) {
        (true, true) => 'X',
        (true, false) => '@',
        (false, true) => '#',
        (false, false) => '.',
    };
    (0..Field::WIDTH as i8).map(mark).collect()
}
