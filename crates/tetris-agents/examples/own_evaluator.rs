//! Adds a feature of one's own to a built-in agent, and asks it for a move.

use tetris_agents::{Agent, Board, Brain, Evaluator, Kernel, Landing, Piece, Search, View};

/// Any evaluator, plus a dislike of blocks in the last column.
struct KeepRightOpen<E>(E);

impl<E: Evaluator> Evaluator for KeepRightOpen<E> {
    fn score(&self, before: &Board, after: &Board, landing: Landing) -> f32 {
        self.0.score(before, after, landing) - 10.0 * f32::from(after.heights()[after.width() - 1])
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let base = Brain::find("dellacherie")?.evaluator(Kernel::fastest()).ok_or("no evaluator")?;
    let agent = Search::new(KeepRightOpen(base));
    let mut board = Board::default();
    for piece in Piece::ALL {
        board.play(agent.choose(&View::new(&board, piece)).ok_or("topped out")?)?;
    }
    print!("{board:#}");
    Ok(())
}
