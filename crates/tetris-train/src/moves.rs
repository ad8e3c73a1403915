//! Fitness as the mean points of a fixed number of moves, kept apart by piece.
//!
//! A whole game tells a weak key network very little, and what it tells is "never rotate": the
//! other orientations are then never seen, and stay bad. So some pieces here appear in any
//! orientation and column, and some fall on random contours. A network still learns to turn away from
//! the wide orientations before it can place them, unless keeping them is rewarded for a while.

use arrayvec::ArrayVec;
use tetris_agents::{Brain, Steering};
use tetris_core::{
    Board, Falling, Keyboard, Landing, Piece, PieceSource, Placement, Shape, Stream, View,
};
use tetris_settings::{Count, Number, Quiet, settings};

use crate::{Result, Setup, reading::Reading};

/// Boards that are played side by side.
const BOARDS: u64 = 32;
/// The steps of a random contour, each as often as it is listed.
const STEPS: [i8; 16] = [0, 0, 0, 0, 0, 0, 1, 1, 1, -1, -1, -1, 2, -2, 3, -3];

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(crate) struct Moves {
        /// Further moves, each made on a random contour.
        openings: u64 = Count::new(0, 0..=1_000_000),
        /// The share of pieces that appear in a random orientation and column.
        anywhere: f64 = Number::new(0.0, 0.0..=1.0),
        /// Points lost for each new hole.
        hole_penalty: f64 = Number::new(0.5, 0.0..=1e6),
        /// Points lost for each row that a piece lands above the lowest column.
        height_penalty: f64 = Number::new(0.25, 0.0..=1e6),
        /// Points lost for each row added to the steps of the contour.
        bump_penalty: f64 = Number::new(0.2, 0.0..=1e6),
        /// Points lost for losing. The board then starts over.
        loss_penalty: f64 = Number::new(5.0, 0.0..=1e6),
        /// Points lost for each tick that a piece takes. A little keeps a network from dithering until
        /// gravity lands the piece.
        tick_penalty: f64 = Quiet(Number::new(0.0, 0.0..=1e6)),
        /// Points for a piece that lands in the orientation that it appeared in. In a curriculum they
        /// fall with each stage, and after the last there are none.
        orientation_reward: f64 = Quiet(Number::new(0.0, 0.0..=1e6)),
    }
}

/// A board, with the memory of its piece source.
#[derive(Clone, Copy)]
struct Table(Board, u64);

#[derive(Default)]
struct Tally {
    points: [f64; Piece::ALL.len()],
    losses: u64,
}

impl Moves {
    /// The same with only a `share` of the reward that is meant to fade.
    pub(crate) fn faded_to(self, share: f64) -> Self {
        Self { orientation_reward: self.orientation_reward * share, ..self }
    }

    /// Plays `pieces` pieces on each of `games` boards, and then the openings.
    pub(crate) fn play(
        self,
        setup: &Setup,
        brain: &Brain,
        seed: u64,
        games: u64,
        pieces: u64,
    ) -> Result<Reading> {
        let mut tally = Tally::default();
        let mut stream = Stream::new(seed, "moves", 0);
        let empty = Board::new(setup.rules());
        let controller = Steering::of(setup.player(brain)?);
        let source = setup.pieces();
        let mut falling = Vec::new();
        let mut step = |tables: &mut [Table], stream: &mut Stream, tally: &mut Tally| {
            falling.clear();
            falling
                .extend(tables.iter_mut().map(|table| self.deal(setup, &*source, table, stream)));
            let mut views = [View::new(&empty, Piece::I); BOARDS as usize];
            for ((view, table), piece) in views.iter_mut().zip(&*tables).zip(&falling) {
                *view = View::new(&table.0, piece.placement().shape().piece());
            }
            let appeared: ArrayVec<Shape, { BOARDS as usize }> =
                falling.iter().map(|piece| piece.placement().shape()).collect();
            let mut ticks = [0; BOARDS as usize];
            Keyboard::time_many(&*controller, &views[..tables.len()], &mut falling, &mut ticks);
            for (i, (Table(board, _), &piece)) in tables.iter_mut().zip(&falling).enumerate() {
                let before = *board;
                let landing = piece.land(board).ok();
                let points = &mut tally.points[appeared[i].piece().index()];
                *points -=
                    self.cost(&before, board, landing) + self.tick_penalty * f64::from(ticks[i]);
                if piece.placement().shape() == appeared[i] {
                    *points += self.orientation_reward;
                }
                if landing.is_none() {
                    tally.losses += 1;
                    *board = empty;
                }
            }
            setup.monitor().count(tables.len() as u64, 0)
        };
        for count in batches(games) {
            let mut tables = vec![Table(empty, 0); count];
            (0..pieces).try_for_each(|_| step(&mut tables, &mut stream, &mut tally))?;
        }
        let losses = tally.losses;
        for count in batches(self.openings) {
            let mut tables: Vec<_> =
                (0..count).map(|_| Table(opening(empty, &mut stream), 0)).collect();
            step(&mut tables, &mut stream, &mut tally)?;
        }
        let played = games as f64 * pieces as f64;
        let by_piece = tally.points.map(|points| points / (played + self.openings as f64));
        let mean = by_piece.iter().sum();
        let pieces = played / (games + losses) as f64;
        // Points tell brains apart even where none loses.
        Ok(Reading {
            mean,
            per_loss: Some(mean),
            pieces,
            saturated: false,
            by_piece: Some(by_piece),
        })
    }

    fn deal(
        self,
        setup: &Setup,
        source: &dyn PieceSource,
        table: &mut Table,
        stream: &mut Stream,
    ) -> Falling {
        let Table(board, memory) = table;
        // A sequence that has run out starts over.
        let piece = source.deal(board, memory, stream).or_else(|| {
            *memory = 0;
            source.deal(board, memory, stream)
        });
        let piece = piece.unwrap_or(Piece::I);
        let gravity = setup.gravity().unwrap_or_default();
        if stream.unit() >= self.anywhere {
            return Falling::new(board, piece, gravity);
        }
        let shape = piece.shapes()[stream.below(piece.shapes().len() as u32) as usize];
        let x = stream.below((board.width() + 1 - shape.width()) as u32) as usize;
        Falling::above(board, Placement::new(shape, x), gravity)
    }

    fn cost(self, before: &Board, after: &Board, landing: Option<Landing>) -> f64 {
        let Some(landing) = landing else { return self.loss_penalty };
        let holes = |board: &Board| board.total_height() - board.cells();
        let bumps = |board: &Board| -> i32 {
            board.heights().windows(2).map(|pair| i32::from(pair[0].abs_diff(pair[1]))).sum()
        };
        let lowest = before.heights().iter().copied().min().unwrap_or(0);
        self.hole_penalty * holes(after).saturating_sub(holes(before)) as f64
            + self.height_penalty * (landing.y() as f64 - f64::from(lowest))
            + self.bump_penalty * f64::from(bumps(after) - bumps(before))
    }
}

/// The sizes of the batches that `boards` are played in.
fn batches(boards: u64) -> impl Iterator<Item = usize> {
    (0..boards).step_by(BOARDS as usize).map(move |first| (boards - first).min(BOARDS) as usize)
}

/// `board` with a random contour that has no hole, and one column empty.
fn opening(mut board: Board, stream: &mut Stream) -> Board {
    let mut heights = [0; 16];
    let mut dice = stream.bits();
    for x in 1..board.width() {
        heights[x] = heights[x - 1] + STEPS[dice as usize % 16];
        dice /= 16;
    }
    let lowest = heights[..board.width()].iter().copied().min().unwrap_or(0);
    for (x, height) in heights.into_iter().enumerate().take(board.width()) {
        for y in 0..((height - lowest) as usize).min(board.height() * 3 / 5) {
            board.fill(x, y).expect("the cell is on the board");
        }
    }
    board
}
