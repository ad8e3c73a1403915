//! The research game with a fixed sequence of pieces, whose games are written as fumens.

use tetris_agents::{Brain, BrainError, Kernel};
use tetris_arena::{Frame, Setup, Stack};
use tetris_core::{Board, Fumen, Landing, Piece, Placement, Stream};
use tetris_solver::{Puzzle, Sequence};

use super::{Solution, Solvable};

pub(crate) struct FixedSequence {
    puzzle: Sequence,
    pieces: Vec<Piece>,
    start: Board,
}

/// A placement as its piece, its orientation and its column, such as `T2:7`.
fn word(placement: Placement) -> String {
    let shape = placement.shape();
    format!("{}{}:{}", shape.piece(), shape.orientation(), placement.x())
}

impl FixedSequence {
    pub(super) fn new(
        brain: &Brain,
        setup: &Setup,
        max_pieces: u64,
        kernel: Kernel,
    ) -> Result<Self, BrainError> {
        let start = setup.start();
        let source = setup.pieces();
        let mut memory = 0;
        // A fixed sequence draws nothing from its stream.
        let mut stream = Stream::new(0, "unused", 0);
        let pieces: Vec<Piece> =
            (0..max_pieces).map_while(|_| source.deal(&start, &mut memory, &mut stream)).collect();
        let puzzle = Sequence::new(brain, start.rules().size(), pieces.clone(), kernel)?;
        Ok(Self { puzzle, pieces, start })
    }

    /// `None` if a placement is not of the piece that is dealt, or loses.
    fn play(&self, placements: &[Placement]) -> Option<Solution> {
        let mut board = self.start;
        let mut landings = Vec::new();
        for (number, &placement) in placements.iter().enumerate() {
            if self.pieces.get(number) != Some(&placement.shape().piece()) {
                return None;
            }
            landings.push(board.play(placement).ok()?);
        }
        Some(Solution {
            lines: landings.iter().map(|landing| landing.lines() as u64).sum(),
            pieces: landings.len() as u64,
            moves: placements.iter().copied().map(word).collect::<Vec<_>>().join(" "),
            replay: self.fumen(&landings),
        })
    }

    /// `None` unless a fumen can hold the whole game.
    fn fumen(&self, landings: &[Landing]) -> Option<String> {
        let mut stack = Stack::new(&self.start);
        // The frames are made as they are needed, since a fumen takes only so many.
        let frames = landings.iter().map(|landing| {
            let mut frame = Frame::new(stack);
            frame.aim = Some(landing.cells());
            stack.add(landing.placement().shape().piece(), landing.cells());
            frame
        });
        let (fumen, pages) = Frame::fumen(frames)?;
        (pages == landings.len()).then_some(fumen)
    }

    fn placements_of_fumen(&self, fumen: &Fumen) -> Option<Vec<Placement>> {
        let placement =
            |number| Some(fumen.page(self.start.rules(), number).ok()?.piece()?.placement());
        (1..=fumen.page_count()).map(placement).collect()
    }

    fn placements_of_words(&self, text: &str) -> Option<Vec<Placement>> {
        let placement = |(number, typed): (usize, &str)| {
            let mut all = self.pieces.get(number)?.placements(self.start.width());
            all.find(|&placement| word(placement) == typed)
        };
        text.split_whitespace().enumerate().map(placement).collect()
    }
}

impl Solvable for FixedSequence {
    type Position = Board;

    fn puzzle(&self) -> &impl Puzzle<Position = Board> {
        &self.puzzle
    }

    fn start(&self) -> Board {
        self.start
    }

    fn solution(&self, line: &[Board]) -> Option<Solution> {
        self.play(&self.puzzle.placements(line)?)
    }

    fn read(&self, text: &str) -> Option<Solution> {
        let placements = match Fumen::parse(text) {
            Ok(fumen) => self.placements_of_fumen(&fumen)?,
            Err(_) => self.placements_of_words(text)?,
        };
        self.play(&placements)
    }
}
