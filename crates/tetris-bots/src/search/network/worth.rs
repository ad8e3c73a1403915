//! What it is worth to send rows to this opponent, now.
//!
//! The network rates the opponent's stack as it would rate its own, once for each number of rows that
//! might rise under it. A row that the stack can take is worth one row of attack, and one that pushes
//! it towards the top is worth more. So the search gathers its attacks into a spike when that could win.

use tetris_agents::unstable::DuelSettings;
use tetris_guideline::{Opponent, Piece};

use super::NetRater;
use crate::search::{
    features::{lowest_32_rows, middle_height},
    layer::Node,
    queue::Foresight,
    state::{MOST_COUNTED, SearchRules, State},
};

/// More rows at once do no more harm. They would end any game.
const MOST_SENT: usize = 47;
/// About the rows that an opponent in danger cancels or clears with each move.
const SHED_PER_MOVE: i8 = 2;

/// The rows that a line has sent, less those that the opponent could have got rid of in the meantime.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::search) struct Load(i8);

impl Load {
    #[inline]
    pub(in crate::search) fn after_move(self, sent: u8) -> Self {
        Self(self.0.saturating_add_unsigned(sent).saturating_sub(SHED_PER_MOVE))
    }
}

/// What the rows that a move sends add to its score.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Worth {
    per_row: f32,
    /// What is added to that for a [`Load`] of so many rows.
    bonus: [f32; MOST_SENT + 1],
}

impl Worth {
    /// That of a planner alone, whose rewards have the attack in them.
    pub(in crate::search) const NOTHING: Self = Self { per_row: 0.0, bonus: [0.0; _] };

    /// With no opponent in view, all rows are worth the same.
    pub(in crate::search) fn plain(network: &NetRater) -> Self {
        Self { per_row: network.blend.network, ..Self::NOTHING }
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
        let waiting = usize::from(counted(opponent.pending));
        // Any holes will do, so long as they are the same for each move.
        let holes = rules.rules.garbage_holes((waiting + MOST_SENT) as u32, 0);
        let mut field = opponent.field;
        let mut risen = 0;
        let after: [Node; MOST_SENT + 1] = std::array::from_fn(|rows| {
            for &hole in &holes[risen..waiting + rows] {
                field.raise(hole.into());
            }
            risen = waiting + rows;
            Node::new(field, state)
        });
        let ratings = network.rate_nodes(&after, foresight);

        let DuelSettings { loss, aggression, .. } = network.settings;
        let height = middle_height(|x| lowest_32_rows(opponent.field.columns()[x]));
        let room = rules.rules.safe_height().saturating_sub(height as usize);
        let value =
            |rows: usize| if waiting + rows > room { -loss } else { ratings[rows].max(-loss) };
        let mut harm = 0.0f32;
        let bonus = std::array::from_fn(|rows| {
            // More rows never do less harm, whatever the network's noise says.
            harm = harm.max(value(0) - value(rows));
            aggression * (harm - rows as f32).max(0.0)
        });
        Self { bonus, ..Self::plain(network) }
    }

    /// Of the rows that are `sent` at the end of a line with this `load`.
    #[inline]
    pub(in crate::search) fn of(&self, sent: u8, load: Load) -> f32 {
        let bonus = |rows: i32| self.bonus[rows.clamp(0, MOST_SENT as i32) as usize];
        let before = i32::from(load.0);
        self.per_row * f32::from(sent) + bonus(before + i32::from(sent)) - bonus(before)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rows_that_come_soon_and_together_earn_the_bonus() {
        let bonus = std::array::from_fn(|rows| if rows >= 8 { 10.0 } else { 0.0 });
        let worth = Worth { per_row: 1.0, bonus };
        let total = |attacks: &[u8]| {
            let mut load = Load::default();
            let mut total = 0.0;
            for &sent in attacks {
                total += worth.of(sent, load);
                load = load.after_move(sent);
            }
            total
        };
        assert_eq!(total(&[5, 5]), 20.0);
        assert_eq!(total(&[5, 0, 5]), 10.0);
        assert_eq!(total(&[0, 0, 10]), 10.0);
    }
}
