//! Tries every placement of a piece, undoing each, and plays the one that leaves the lowest stack.

use tetris_core::{Board, Piece, Size, UndoBoard};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut board = UndoBoard::from(Board::parse(Size::new(6, 6)?, "##...#\n###.##")?);
    let mut tried = Vec::new();
    for placement in Piece::T.placements(board.width()) {
        let y = board.drop_height(placement).ok_or("beyond the wall")?;
        board.place(placement, y)?;
        board.clear_rows();
        tried.push((board.total_height(), placement, y));
        board.undo();
    }
    let (_, best, y) = tried.into_iter().min_by_key(|&(height, ..)| height).ok_or("no move")?;
    board.place(best, y)?;
    println!("{}clears {} rows", *board, board.clone().clear_rows());
    Ok(())
}
