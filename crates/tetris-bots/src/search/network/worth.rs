//! What it is worth to send rows to this opponent, now.
//!
//! The network rates the opponent's stack as it would rate its own, once for each number of rows that
//! might rise under it. A row that a low, clean stack shrugs off is then worth little, and one that
//! pushes a high stack towards the top is worth much. So the search saves an attack up, or spikes.

use tetris_guideline::{Opponent, Piece};

use super::NetRater;
use crate::search::{
    layer::Node,
    queue::Foresight,
    state::{MOST_COUNTED, SearchRules, State},
};

/// A line that sends more rows gains nothing by them. They would end any game.
const MOST_SENT: usize = 47;

/// The score of a whole line's sent rows, by their number.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Worth([f32; MOST_SENT + 1]);

impl Worth {
    /// That of a planner, whose rewards have the attack in them.
    pub(in crate::search) const NOTHING: Self = Self([0.0; _]);

    /// Each row is worth one row of attack, as it is alone and in training.
    pub(in crate::search) fn plain(network: &NetRater) -> Self {
        Self(std::array::from_fn(|rows| rows as f32 * network.score_per_row))
    }

    /// The opponent's hold and queue are not known. Both sides get the same pieces, so it is taken to
    /// have our `reserve` and our `foresight`.
    pub(in crate::search) fn against(
        opponent: &Opponent,
        network: &mut NetRater,
        reserve: Piece,
        foresight: &Foresight,
        rules: &SearchRules,
    ) -> Self {
        let counted = |count: u32| count.min(MOST_COUNTED) as u8;
        let state = State {
            reserve,
            chain: counted(opponent.chain.min(rules.longest_chain)),
            combo: counted(opponent.combo),
            pending: 0,
            risen: 0,
            garbage_rows: 0,
        };
        let after: [Node; MOST_SENT + 1] = std::array::from_fn(|rows| {
            let risen = counted(opponent.pending.saturating_add(rows as u32));
            Node::new(opponent.field, State { risen, ..state })
        });
        let ratings = network.rate(after.iter(), foresight);

        let NetRater { settings, score_per_row, .. } = *network;
        let lost = -settings.loss * score_per_row;
        let room = rules.rules.safe_height().saturating_sub(opponent.field.max_height());
        let value = |rows: usize| {
            if usize::from(after[rows].state.risen) > room { lost } else { ratings[rows].max(lost) }
        };
        let mut harm = 0.0f32;
        Self(std::array::from_fn(|rows| {
            // More rows never do less harm, whatever the network's noise says.
            harm = harm.max(value(0) - value(rows));
            rows as f32 * settings.sent_worth * score_per_row + settings.aggression * harm
        }))
    }

    /// What `more` rows add to a line that has `sent` some already.
    #[inline]
    pub(in crate::search) fn of_more(&self, sent: u8, more: u8) -> f32 {
        let of = |rows: usize| self.0[rows.min(MOST_SENT)];
        of(usize::from(sent) + usize::from(more)) - of(sent.into())
    }
}
