//! The research game, with all its pieces known.

use std::sync::Arc;

use tetris_agents::{Brain, BrainError, Evaluator, Kernel};
use tetris_core::{Board, Piece, Placement, Size, View};

use crate::{Position, Puzzle, puzzle::mix};

impl Position for Board {
    fn cells(&self) -> u32 {
        Self::cells(self) as u32
    }

    fn key(&self) -> u64 {
        mix((0..self.width()).map(|x| self.column(x).reverse_bits()))
    }
}

/// Pieces that are dropped in a known order, on boards that an agent rates.
///
/// ```
/// use tetris_agents::{Board, Brain, Kernel, Piece, Size};
/// use tetris_solver::{Beam, Sequence, Step};
///
/// let pieces = vec![Piece::I, Piece::I, Piece::O, Piece::I, Piece::I];
/// let puzzle = Sequence::new(&Brain::find("dt-20")?, Size::default(), pieces, Kernel::fastest())?;
/// let mut beam = Beam::new(&[Board::default()]);
/// while beam.advance(&puzzle, 100, || false) == Step::Deeper {}
/// assert_eq!(beam.best()[5].cells(), 0);
/// assert_eq!(puzzle.placements(beam.best()).unwrap().len(), 5);
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
pub struct Sequence {
    pieces: Vec<Piece>,
    evaluator: Arc<dyn Evaluator>,
}

impl Sequence {
    /// `pieces` on boards of `size`, rated by `brain`.
    ///
    /// # Errors
    /// If that rates no placements, or none on such a board.
    pub fn new(
        brain: &Brain,
        size: Size,
        pieces: Vec<Piece>,
        kernel: Kernel,
    ) -> Result<Self, BrainError> {
        brain.check(size)?;
        let evaluator = brain
            .evaluator(kernel)
            .ok_or(BrainError::CannotSearch("an agent that rates placements"))?;
        Ok(Self { pieces, evaluator })
    }

    /// The moves of `line`; `None` if it is no line of this puzzle.
    pub fn placements(&self, line: &[Board]) -> Option<Vec<Placement>> {
        let placement = |(depth, boards): (usize, &[Board])| {
            let view = View::new(&boards[0], *self.pieces.get(depth)?);
            view.outcomes()
                .find(|(after, _)| *after == boards[1])
                .map(|(_, landing)| landing.placement())
        };
        line.windows(2).enumerate().map(placement).collect()
    }
}

impl Puzzle for Sequence {
    type Position = Board;

    fn expand(
        &self,
        depth: usize,
        parents: &[Board],
        _visits: &dyn Fn(usize, &Board) -> u32,
        child: &mut dyn FnMut(usize, Board, f32),
    ) {
        let Some(&piece) = self.pieces.get(depth) else { return };
        for (parent, board) in parents.iter().enumerate() {
            let view = View::new(board, piece);
            for (placement, score) in view.placements().zip(self.evaluator.scores(&view)) {
                if let Some((after, _)) = board.after(placement) {
                    child(parent, after, score.max(f32::MIN));
                }
            }
        }
    }
}
