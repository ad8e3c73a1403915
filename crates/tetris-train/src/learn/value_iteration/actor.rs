//! A game that gathers boards, and the target for each.

use libm::{expf, logf};
use tetris_agents::Choice;
use tetris_core::{Board, Landing, Piece, Rules, Stream};

use super::{ACTORS, ValueIteration};

pub(super) struct Actor {
    pub(super) board: Board,
    /// The move that left the board; `None` on the empty board that an episode starts from.
    pub(super) landing: Option<Landing>,
    beta: f32,
    moves_left: u64,
    stream: Stream,
}

impl Actor {
    /// The actors of one generation.
    pub(super) fn all(rules: Rules, seed: u64) -> Vec<Self> {
        let actor = |number| {
            let stream = Stream::new(seed, "actor", number as u64);
            Self { board: Board::new(rules), landing: None, beta: 0.0, moves_left: 0, stream }
        };
        (0..ACTORS).map(actor).collect()
    }

    /// Starts an episode, if the last one is over.
    pub(super) fn get_ready(&mut self, settings: &ValueIteration) {
        if self.moves_left == 0 {
            let range = settings.most_beta - settings.least_beta;
            self.beta = (settings.least_beta + range * self.stream.unit()) as f32;
            self.board = Board::new(self.board.rules());
            self.landing = None;
            self.moves_left = settings.episode;
        }
    }

    /// Given the `best` placement of each piece that may come, draws one and plays it. Returns the
    /// target for the board as it was.
    pub(super) fn advance(&mut self, best: &[Option<Choice>], settings: &ValueIteration) -> f32 {
        let mut risks = [0.0; Piece::ALL.len()];
        for (risk, choice) in risks.iter_mut().zip(best) {
            *risk = choice.map_or(0.0, |choice| (-choice.score()).min(0.0));
        }
        let risks = &risks[..best.len()];
        let worst = risks.iter().copied().fold(f32::MIN, f32::max);
        let mean = risks.iter().map(|risk| expf(risk - worst)).sum::<f32>() / risks.len() as f32;

        let mut odds = [0.0; Piece::ALL.len()];
        for (odds, risk) in odds.iter_mut().zip(risks) {
            *odds = expf(self.beta * (risk - worst));
        }
        let mut left = self.stream.unit() as f32 * odds.iter().sum::<f32>();
        let mut drawn = 0;
        while drawn + 1 < best.len() {
            left -= odds[drawn];
            if left < 0.0 {
                break;
            }
            drawn += 1;
        }
        self.landing = best[drawn].and_then(|choice| self.board.play(choice.placement()).ok());
        self.moves_left = if self.landing.is_some() { self.moves_left - 1 } else { 0 };
        worst + logf(settings.discount * mean)
    }
}
