//! The legal moves of the guideline game, with their keys.

use tetris_guideline::{Game, Location, Move, Spin};

use crate::{Cells, LegalMove};

pub(super) fn cells(location: Location) -> Cells {
    location.cells().map(|(x, y)| (x as usize, y as usize))
}

/// The fewest keys before the hard drop that makes `next`, starting with `H` if it uses hold.
pub(super) fn keys(game: &Game, next: Move) -> String {
    game.keys_to(next).unwrap_or_default()
}

/// The moves of the current piece, and of the piece that hold gives if it `may_hold`.
pub(super) fn legal_moves(game: &Game, may_hold: bool) -> Vec<LegalMove> {
    let situation = game.situation();
    let mut moves = Vec::new();
    for next in game.moves() {
        let piece = next.location.piece;
        if may_hold || piece == situation.queue[0] {
            let mut field = situation.field;
            let spin = match game.rules().counted(next.spin) {
                Spin::None => None,
                Spin::Mini => Some("mini"),
                Spin::Full => Some("full"),
            };
            let (cells, lines) = (cells(next.location), field.lock(next.location));
            moves.push(LegalMove { piece, cells, lines, spin, keys: keys(game, next) });
        }
    }
    moves
}
