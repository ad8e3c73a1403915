//! What is to be explained, and a drawing of the answer.

use tetris_arena::{Brain, Cells, Setup};
use tetris_core::Piece;

use crate::flags::Position;

pub(super) struct Question<'a> {
    pub(super) name: &'a str,
    pub(super) brain: Brain,
    pub(super) setup: Setup,
    pub(super) position: Position,
    pub(super) pieces: Vec<Piece>,
    pub(super) seed: u64,
    pub(super) json: bool,
}

/// A stack of so many columns and rows, with a piece's `cells` as `@`.
pub(super) fn drawing(
    width: usize,
    height: usize,
    is_filled: impl Fn(usize, usize) -> bool,
    cells: Cells,
) -> String {
    let top = cells.iter().map(|&(_, y)| y + 1).fold(height, usize::max);
    let mark = |x, y| match (cells.contains(&(x, y)), is_filled(x, y)) {
        (true, _) => '@',
        (_, true) => '#',
        _ => '.',
    };
    let line = |y| format!("  |{}|\n", (0..width).map(|x| mark(x, y)).collect::<String>());
    (0..top).rev().map(line).collect()
}
