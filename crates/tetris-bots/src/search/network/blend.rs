//! One score from the opinions of a network and a planner.
//!
//! A wide search picks the best of some hundred thousand ratings, and so finds the positions that a
//! network overrates. A planner errs elsewhere, which makes a mean of the two safer than either.
//!
//! The search also assumes that no new garbage comes, while in a duel it comes every few moves. So a line
//! is scored as if it might have to be given up after each move, in the position that it has then reached.
//! This is the λ-return of Sutton's temporal-difference learning.

use crate::search::{features::LANES, rater::Scores};

#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Blend {
    /// What the planner's scores are multiplied by, and the network's.
    pub(in crate::search) planner: f32,
    pub(in crate::search) network: f32,
    /// The chance that a line is followed for one more move.
    pub(in crate::search) trust: f32,
}

impl Blend {
    pub(in crate::search) const PLANNER_ALONE: Self =
        Self { planner: 1.0, network: 0.0, trust: 1.0 };

    /// Mixes the two opinions, and moves `1 - trust` of each rating into the reward. A line keeps its
    /// rewards as it grows, but only its last rating. So its last position counts in full, and each
    /// earlier one by the chance that the line is given up there.
    pub(super) fn of(self, planner: &Scores, network: &Scores) -> Scores {
        let mut scores = Scores::ZERO;
        for lane in 0..LANES {
            let reward =
                self.planner * planner.rewards[lane] + self.network * network.rewards[lane];
            let rating =
                self.planner * planner.ratings[lane] + self.network * network.ratings[lane];
            scores.rewards[lane] = reward + (1.0 - self.trust) * rating;
            scores.ratings[lane] = self.trust * rating;
        }
        scores
    }
}
