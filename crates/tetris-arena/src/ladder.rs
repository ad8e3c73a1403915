//! Opponents in the order of their strength.

use serde::Serialize;

/// One opponent on a game's [ladder](crate::Description::ladder).
///
/// ```
/// use tetris_arena::{Brain, Description, PlayLoop, Setup};
///
/// let game = Description::named("guideline").unwrap();
/// let play = PlayLoop::new(Setup::of(game), &Brain::find(game.helper)?, 0, 0)?.on_rung(0)?;
/// assert_eq!(play.rung().unwrap().to_string(), "rung 1, gaps at 0.25 pieces a second");
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// What people call it. The lowest is 1.
    pub number: usize,
    /// The built-in agent that plays.
    pub agent: &'static str,
    /// The pieces that it places in a second.
    pub pps: f64,
    /// Its Elo rating over the lowest rung, from matches between each two neighbours.
    pub rating: u32,
}

impl Rung {
    pub(crate) const fn new(number: usize, agent: &'static str, pps: f64, rating: u32) -> Self {
        Self { number, agent, pps, rating }
    }
}

impl std::fmt::Display for Rung {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "rung {}, {} at {} pieces a second", self.number, self.agent, self.pps)
    }
}
