//! The planner's features of moves, without a search.

use tetris_agents::{BrainError, Kernel};
use tetris_features::BlockScorer;
use tetris_guideline::{Context, Field, Move, RuleSet, Situation};

use super::{
    features::{FEATURES, LANES},
    queue::Queue,
    rater::{Child, Rater},
    state::State,
};

/// Measures moves by any features or formulas that a planner can weigh.
///
/// ```
/// use tetris_bots::unstable::FeatureMeter;
/// use tetris_guideline::{Game, Kernel, Piece, RuleSet};
///
/// let game = Game::new(RuleSet::default(), 0, 0).with_queue(&[Piece::O, Piece::O]);
/// let mut meter = FeatureMeter::new(&["max-height", "2 * holes"], game.rules(), Kernel::fastest())?;
/// let mut values = [9.0; 2];
/// meter.measure(game.situation(), &game.context(), &game.moves()[..1], &mut values);
/// assert_eq!(values, [2.0, 0.0]);
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
pub struct FeatureMeter {
    rater: Box<Rater>,
    queue: Queue,
    features: usize,
}

impl FeatureMeter {
    /// # Errors
    /// If one of the `formulas` is neither a feature of this game nor a formula over those.
    pub fn new(formulas: &[&str], rules: &RuleSet, kernel: Kernel) -> Result<Self, BrainError> {
        let terms = formulas.iter().map(|&formula| (formula, 1.0));
        let scorer = BlockScorer::new(FEATURES, terms, Field::VISIBLE, kernel).map_err(
            |(place, cause)| BrainError::Formula { name: formulas[place].into(), cause },
        )?;
        let rater = Box::new(Rater::new(scorer, None, rules, kernel));
        Ok(Self { rater, queue: Queue::default(), features: formulas.len() })
    }

    /// Fills `values` with a row for each of `moves`, which has the value of each formula. The moves
    /// must be legal. Only the lowest 32 rows of the board are measured.
    pub fn measure(
        &mut self,
        situation: &Situation,
        context: &Context,
        moves: &[Move],
        values: &mut [f32],
    ) {
        self.rater.rules.set_clock(context);
        let start = State::with_upcoming_pieces(situation, context, &self.rater.rules);
        let Some((state, upcoming)) = start.filter(|_| self.features > 0) else { return };
        self.queue.set(upcoming, situation.bag.as_deref());
        let mut rows = values.chunks_mut(self.features);
        for batch in moves.chunks(LANES) {
            for &next in batch {
                // Whichever of the reserve and the next piece is not played stays in reserve.
                let reserve = match upcoming.first() {
                    Some(&piece) if piece != next.location.piece => piece,
                    _ => state.reserve,
                };
                let state = State { reserve, ..state };
                self.rater.add(&situation.field, Child::new(state, 0, next));
            }
            self.rater.rate(&self.queue.foresight(1));
            for (lane, row) in (0..batch.len()).zip(&mut rows) {
                for (slot, (value, _)) in row.iter_mut().zip(self.rater.values(lane)) {
                    *slot = value;
                }
            }
        }
    }
}
