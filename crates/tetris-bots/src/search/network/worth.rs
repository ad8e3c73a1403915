//! What it is worth to send rows to this opponent, now.
//!
//! The network rates the opponent's stack as it would rate its own, once for each number of rows that
//! might rise under it. A row that a low, clean stack shrugs off is then worth little, and one that
//! pushes a high stack towards the top is worth much. So the search saves an attack up, or spikes.

use tetris_agents::unstable::DuelSettings;
use tetris_guideline::{Field, Opponent, Piece};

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
    pub(in crate::search) const PLAIN: Self = {
        let mut worth = Self::NOTHING;
        let mut rows = 0;
        while rows <= MOST_SENT {
            worth.0[rows] = rows as f32;
            rows += 1;
        }
        worth
    };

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
        let room = rules.rules.safe_height().saturating_sub(middle_height(&opponent.field));
        let value =
            |rows: usize| if waiting + rows > room { -loss } else { ratings[rows].max(-loss) };
        let mut harm = 0.0f32;
        Self(std::array::from_fn(|rows| {
            // More rows never do less harm, whatever the network's noise says.
            harm = harm.max(value(0) - value(rows));
            (1.0 - aggression) * rows as f32 + aggression * harm
        }))
    }

    /// What `more` rows add to a line that has `sent` some already.
    #[inline]
    pub(in crate::search) fn of_more(&self, sent: u8, more: u8) -> f32 {
        let of = |rows: usize| self.0[rows.min(MOST_SENT)];
        of(usize::from(sent) + usize::from(more)) - of(sent.into())
    }
}

/// The height of the four middle columns, above which pieces appear.
fn middle_height(field: &Field) -> usize {
    let cells = field.columns()[3..7].iter().fold(0, |cells, column| cells | column);
    (u64::BITS - cells.trailing_zeros()) as usize
}
