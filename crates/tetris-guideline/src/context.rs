//! What a player may know besides its [`Situation`].

use serde::{Deserialize, Serialize};

use crate::{Field, Situation};

/// The facts that only some rule sets or some players have a use for. Its JSON is what the protocol's
/// extension sends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Context {
    /// The pieces that the player has placed.
    pub pieces: u64,
    /// The game's clock when this piece locks.
    pub seconds: f64,
    /// The difficult clears in a row so far. A clear is difficult if it has four rows or is a spin.
    pub chain: u32,
    /// How many of the field's rows are garbage. They are always the lowest.
    pub garbage_rows: u32,
    /// The attacks that wait, the oldest first.
    pub incoming: Vec<Incoming>,
    /// The other side, in a duel.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent: Option<Opponent>,
}

impl Default for Context {
    fn default() -> Self {
        Self::of(&Situation::default())
    }
}

impl Context {
    /// As much as `situation` alone tells, at the start of a game.
    pub fn of(situation: &Situation) -> Self {
        let waiting = Incoming { rows: situation.pending, pieces_until_rise: 0 };
        Self {
            pieces: 0,
            seconds: 0.0,
            chain: situation.is_back_to_back.into(),
            garbage_rows: 0,
            incoming: Vec::from_iter((waiting.rows > 0).then_some(waiting)),
            opponent: None,
        }
    }

    /// The rows of all the attacks that wait.
    pub fn pending(&self) -> u32 {
        self.incoming.iter().fold(0, |rows, attack| rows.saturating_add(attack.rows))
    }
}

/// An attack that waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Incoming {
    /// The rows that are left of it.
    pub rows: u32,
    /// 0 if it can rise after this piece, 1 if after the next at the earliest, and so on.
    pub pieces_until_rise: u32,
}

/// What can be seen of the other side of a duel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Opponent {
    /// Its cells. In JSON it is a `board` as in the protocol's `start`, without the empty rows on top.
    #[serde(rename = "board", with = "crate::protocol::stack")]
    pub field: Field,
    /// The rows of garbage that wait for it.
    pub pending: u32,
    /// Its clearing locks in a row.
    pub combo: u32,
    /// Its difficult clears in a row.
    pub chain: u32,
}
