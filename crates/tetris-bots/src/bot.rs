//! What a player of the guideline game provides.

use std::{error::Error, time::Duration};

use tetris_agents::Term;
use tetris_guideline::{Move, Situation};

/// Why a bot gives a game away.
pub type Forfeit = Box<dyn Error + Send + Sync>;

/// A player of one game. The [crate's page](crate) has an example.
pub trait Bot: Send {
    /// Its move.
    ///
    /// # Errors
    /// If it has none, and so loses.
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit>;

    /// From now on, rates about so many placements for a move.
    fn set_nodes(&mut self, _nodes: u64) {}

    /// The placements that it has rated in all, if it counts them.
    fn nodes(&self) -> u64 {
        0
    }

    /// What lies behind its last suggestion, if it tells.
    fn plan(&mut self) -> Option<Plan> {
        None
    }

    /// The CPU time that it has used in all, if that was not on its caller's thread.
    fn cpu_elsewhere(&self) -> Option<Duration> {
        None
    }
}

/// The line of play that a bot expects.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Plan {
    /// Its moves, from the suggested one on, if it plans any.
    pub steps: Vec<Planned>,
    /// What its score is the sum of: features of the moves are added up, and others are of its end.
    pub terms: Vec<Term>,
}

/// One move of a [`Plan`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Planned {
    /// The move.
    pub next: Move,
    /// The rows that it clears.
    pub lines: usize,
    /// Its attack.
    pub attack: u32,
}

/// `T at x 4, spin double, attack 5`.
impl std::fmt::Display for Planned {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let location = self.next.location;
        write!(f, "{} at x {}", location.piece, location.x)?;
        if let Some(clear) =
            ["single", "double", "triple", "tetris"].get(self.lines.wrapping_sub(1))
        {
            write!(f, ", {}{clear}", ["", "mini ", "spin "][self.next.spin as usize])?;
        }
        if self.attack > 0 { write!(f, ", attack {}", self.attack) } else { Ok(()) }
    }
}
