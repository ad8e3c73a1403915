//! The legal moves of the research game, with their keys.

use std::collections::{HashMap, VecDeque, hash_map::Entry};

use tetris_core::{Board, Falling, Gravity, Key, Piece, Placement, View};

use crate::LegalMove;

/// Every drop of `piece` that does not lose.
pub(super) fn legal_moves(board: &Board, piece: Piece, gravity: Gravity) -> Vec<LegalMove> {
    let mut routes = routes(board, Falling::new(board, piece, gravity));
    let mut moves = Vec::new();
    for (_, landing) in View::new(board, piece).outcomes() {
        let keys =
            routes.remove(&landing.placement()).map(|keys| format!("{keys}{}", Key::Drop.letter()));
        let (cells, lines) = (landing.cells(), landing.lines());
        moves.push(LegalMove { piece, cells, lines, spin: None, keys: keys.unwrap_or_default() });
    }
    moves
}

/// The fewest turns and shifts that bring a piece above each placement that it can reach in time.
fn routes(board: &Board, start: Falling) -> HashMap<Placement, String> {
    let mut routes = HashMap::from([(start.placement(), String::new())]);
    let mut waiting = VecDeque::from([start]);
    while let Some(from) = waiting.pop_front() {
        for key in [Key::Rotate, Key::Left, Key::Right] {
            let mut falling = from;
            falling.press(board, key);
            let keys = format!("{}{}", routes[&from.placement()], key.letter());
            // A piece that has slipped under an overhang is no longer above the placement.
            let is_above = board.drop_height(falling.placement()) <= Some(falling.y());
            if is_above && let Entry::Vacant(unseen) = routes.entry(falling.placement()) {
                unseen.insert(keys);
                waiting.push_back(falling);
            }
        }
    }
    routes
}
