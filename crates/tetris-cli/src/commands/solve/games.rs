//! The games that can be solved, and how a line of each is written out.

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tetris_agents::{Brain, Kernel};
use tetris_arena::{Frame, Setup, Stack};
use tetris_core::{Board, Piece, Stream};
use tetris_hatetris::{Enemy, Game, Well};
use tetris_solver::{Hatetris, Puzzle, Sequence};

/// A game that has been played by the rules alone.
pub(crate) struct Solution {
    pub(crate) lines: u64,
    pub(crate) pieces: u64,
    pub(crate) moves: String,
    /// What `tetris replay` takes, if that can hold it.
    pub(crate) replay: Option<String>,
}

impl Solution {
    pub(crate) fn json(&self) -> Value {
        json!({"lines": self.lines, "pieces": self.pieces, "moves": self.moves, "replay": self.replay})
    }
}

impl From<&Game> for Solution {
    fn from(game: &Game) -> Self {
        let replay = game.replay();
        Self {
            lines: game.lines(),
            pieces: game.pieces(),
            moves: replay.letters(),
            replay: Some(replay.base2048()),
        }
    }
}

pub(super) type Position<S> = <<S as Solvable>::Puzzle as Puzzle>::Position;

pub(super) trait Solvable {
    type Puzzle: Puzzle;

    fn puzzle(&self) -> &Self::Puzzle;

    fn start(&self) -> Position<Self>;

    /// `None` if `line` is none of this game.
    fn solution(&self, line: &[Position<Self>]) -> Option<Solution>;

    /// The flags that `tetris replay` needs.
    fn flags(&self) -> &'static str;
}

/// All that decides the game, in a form that names no file.
pub(super) fn options(setup: &Setup) -> Result<Vec<(String, String)>> {
    let rules = setup.rules();
    let own = match setup.game() {
        "hatetris" => {
            vec![("enemy", if setup.enemy() == Enemy::Mild { "mild" } else { "hatetris" }.into())]
        }
        "research" if !setup.pieces().is_random() && setup.adversary() == 0 => {
            vec![
                ("size", rules.size().to_string()),
                ("top-out", rules.top_out().to_string()),
                ("pieces", setup.pieces().to_string()),
            ]
        }
        _ => bail!(
            "a search needs a game without chance: --game hatetris, or --pieces fixed:LETTERS or file:PATH"
        ),
    };
    Ok([("variant", setup.game().into())]
        .into_iter()
        .chain(own)
        .map(|(name, value)| (name.into(), value))
        .collect())
}

impl Solvable for Hatetris {
    type Puzzle = Self;

    fn puzzle(&self) -> &Self {
        self
    }

    fn start(&self) -> Well {
        Well::default()
    }

    /// It is played on to its end, as the original shows a score only then.
    fn solution(&self, line: &[Well]) -> Option<Solution> {
        let mut game = self.game(line)?;
        while !game.is_over() {
            game.hard_drop();
        }
        Some(Solution::from(&game))
    }

    fn flags(&self) -> &'static str {
        if self.enemy() == Enemy::Mild {
            "--game hatetris --enemy mild "
        } else {
            "--game hatetris "
        }
    }
}

pub(super) struct Dropped {
    sequence: Sequence,
    start: Board,
}

impl Dropped {
    pub(super) fn new(
        brain: &Brain,
        setup: &Setup,
        max_pieces: u64,
        kernel: Kernel,
    ) -> Result<Self> {
        let start = setup.start();
        let source = setup.pieces();
        let mut memory = 0;
        let mut stream = Stream::new(0, "unused", 0);
        let pieces: Vec<Piece> =
            (0..max_pieces).map_while(|_| source.deal(&start, &mut memory, &mut stream)).collect();
        Ok(Self { sequence: Sequence::new(brain, start.rules().size(), pieces, kernel)?, start })
    }
}

impl Solvable for Dropped {
    type Puzzle = Sequence;

    fn puzzle(&self) -> &Sequence {
        &self.sequence
    }

    fn start(&self) -> Board {
        self.start
    }

    /// A move is its piece, its orientation and its column, as in `T2:7`.
    fn solution(&self, line: &[Board]) -> Option<Solution> {
        let mut board = self.start;
        let landings =
            self.sequence.placements(line)?.into_iter().map(|placement| board.play(placement).ok());
        let landings = landings.collect::<Option<Vec<_>>>()?;
        let mut stack = Stack::new(&self.start);
        let frames = landings.iter().map(|landing| {
            let mut frame = Frame::new(stack);
            frame.aim = Some(landing.cells());
            stack.add(landing.placement().shape().piece(), landing.cells());
            frame
        });
        let replay = Frame::fumen(frames)
            .filter(|&(_, pages)| pages == landings.len())
            .map(|(fumen, _)| fumen);
        let moves = landings.iter().map(|landing| {
            let shape = landing.placement().shape();
            format!("{}{}:{}", shape.piece(), shape.orientation(), landing.placement().x())
        });
        Some(Solution {
            lines: landings.iter().map(|landing| landing.lines() as u64).sum(),
            pieces: landings.len() as u64,
            moves: moves.collect::<Vec<_>>().join(" "),
            replay,
        })
    }

    fn flags(&self) -> &'static str {
        ""
    }
}
