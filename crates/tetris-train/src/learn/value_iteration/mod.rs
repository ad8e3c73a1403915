//! Fitted value iteration on the logarithm of the discounted risk of losing.
//!
//! The target for a board is `ln(discount * mean over pieces of exp(V after the best placement))`,
//! where `V` is 0 for a loss and never more. Actors gather boards by their own play, drawing each
//! piece in proportion to `exp(beta * V)`: that walks them along the likeliest paths to a loss,
//! which a good player would otherwise never see.

mod actor;
mod fitting;
mod floats;
mod integers;

use tetris_agents::{Brain, unstable::rater_of};
use tetris_core::{Board, Piece, Stream};
use tetris_settings::{Count, Flag, Inline, Number, settings};

use super::{learner::Learner, schedule::Schedule};
use crate::{Result, Setup, TrainError, method::Method};

/// In a round, each actor makes some moves with a frozen copy of the network, while the network
/// itself is fitted to the boards of earlier rounds. So threads never wait on each other's order.
const ACTORS: usize = 64;
const MOVES: usize = 16;
const ROUND: usize = ACTORS * MOVES;
/// The boards that are remembered.
const MEMORY: usize = 32 * ROUND;
/// Rounds before fitting starts, since all games begin alike.
const WARM_UP: u64 = 4;

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct ValueIteration {
        /// The boards gathered in each generation.
        boards: u64 = Count::new(1_000_000, 1..=1 << 40),
        /// The learning rate.
        rate: f32 = Number::new(0.002, 0.0..=1.0).single(),
        /// What a loss counts for, for each move that it lies ahead.
        discount: f32 = Number::new(0.95, 0.01..=1.0).single(),
        /// How strongly risky pieces are favoured, in the mildest episodes.
        least_beta: f64 = Number::new(0.4, 0.0..=10.0),
        /// How strongly risky pieces are favoured, in the harshest episodes.
        most_beta: f64 = Number::new(1.1, 0.0..=10.0),
        /// The moves after which an actor starts over.
        episode: u64 = Count::new(400, 1..=u64::MAX),
        /// How many times a board is fitted, on average.
        reuse: u64 = Count::new(6, 1..=64),
        /// Whether half of the boards are mirrored, if the pieces allow it.
        mirror: bool = Flag(true),
        /// The share by which the brain follows the fitted network in each round. An integer network
        /// is its own brain, and takes no notice of this.
        averaging: f32 = Number::new(0.005, 1e-6..=1.0).single(),
        schedule: Schedule = Inline::default(),
    }
}

impl ValueIteration {
    fn rounds(&self) -> u64 {
        WARM_UP + self.boards.div_ceil(ROUND as u64)
    }

    /// The learning rate in a round, after so many whole `generations`.
    fn rate_in(&self, generations: u64, round: u64) -> f32 {
        self.rate * self.schedule.left(generations as f64 + round as f64 / self.rounds() as f64)
    }
}

/// The pieces that a game's source deals. They are taken to be equally likely.
fn pieces_of(setup: &Setup) -> Vec<Piece> {
    let source = setup.pieces();
    let board = Board::new(setup.rules());
    let mut memory = 0;
    let mut stream = Stream::new(0, "piece set", 0);
    let dealt: Vec<Piece> =
        (0..1000).map_while(|_| source.deal(&board, &mut memory, &mut stream)).collect();
    // A source that looks at the board, as the adversary does, may deal any piece.
    Piece::ALL.into_iter().filter(|piece| source.effort() > 0 || dealt.contains(piece)).collect()
}

impl Learner for ValueIteration {
    fn unit(&self, _: &Setup) -> &'static str {
        "error"
    }

    fn start(&self, setup: &Setup, brain: Brain) -> Result<Box<dyn Method>> {
        let pieces = pieces_of(setup);
        let paired = |a, b| pieces.contains(&a) == pieces.contains(&b);
        let mirror = self.mirror && paired(Piece::L, Piece::J) && paired(Piece::S, Piece::Z);
        let settings = Self { mirror, ..*self };
        // Boards are gathered without a search, which would make each ten times as dear.
        Ok(match brain.clone() {
            Brain::ValueNet(net) => Box::new(floats::Learning::new(settings, pieces, brain, net)),
            Brain::ValueSearch(search) => {
                Box::new(floats::Learning::new(settings, pieces, brain, search.net().clone()))
            }
            Brain::IntegerValueNet(net) => {
                Box::new(integers::Learning::new(settings, pieces, brain, rater_of(&net).clone()))
            }
            _ => return Err(TrainError::CannotTeach("value networks")),
        })
    }
}
