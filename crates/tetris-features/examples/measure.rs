//! Prints every feature of one move.

use tetris_core::{Board, Piece, Placement, Size};
use tetris_features::Feature;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let size = Size::new(6, 8)?;
    let mut board = Board::parse(size, "##....\n#.##.#\n####.#")?;
    let landing = board.play(Placement::new(Piece::I.shape(), 4))?;
    println!("{board:#}");
    for feature in Feature::all(size) {
        println!("{feature:20}{}", feature.value(&board, landing));
    }
    Ok(())
}
