//! Some moves in a row, each with the board that it is made on.

use tetris_core::Piece;

use crate::{Cells, Frame};

/// A line of play: a plan, a better way than the one that was played, or a solution.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// Its moves, in order.
    pub moves: Vec<LineMove>,
    /// The board after the last.
    pub end: Frame,
}

/// One move of a [`Line`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LineMove {
    /// The board before it, with its cells as the aim.
    pub frame: Frame,
    /// The piece that is placed.
    pub piece: Piece,
    /// Where it locks, from left to right.
    pub cells: Cells,
    /// What it achieves, such as `spin double, attack 5`. That is empty if it clears nothing.
    pub effect: String,
}

impl Line {
    /// No move yet from `start`.
    pub(crate) fn new(start: Frame) -> Self {
        Self { moves: Vec::new(), end: Frame { aim: None, ..start } }
    }

    /// Adds a move, and puts its piece on the last board.
    pub(crate) fn push(&mut self, piece: Piece, mut cells: Cells, effect: String) {
        let frame = Frame { aim: Some(cells), ..self.end.clone() };
        self.end.stack.add(piece, cells);
        cells.sort_unstable();
        self.moves.push(LineMove { frame, piece, cells, effect });
    }

    /// The board before each move, and then the one after the last.
    pub fn frames(&self) -> impl Iterator<Item = &Frame> {
        self.moves.iter().map(|next| &next.frame).chain([&self.end])
    }

    /// A fumen with a page for each move, as far as fumen can hold the boards.
    pub fn fumen(&self) -> Option<String> {
        Frame::fumen(self.moves.iter().map(|next| next.frame.clone())).map(|(fumen, _)| fumen)
    }
}

/// What a move that clears so many `rows` is called in a game without spins.
pub(crate) fn clear_name(rows: usize) -> String {
    ["", "single", "double", "triple", "tetris"].get(rows).copied().unwrap_or_default().into()
}
