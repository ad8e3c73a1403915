//! Playing and scoring any game.

use std::io::Write;

use tetris_agents::Brain;
use tetris_sim::Scoring;

use crate::{LabError, Objective, Results, Session, error::Result};

/// One game with its options. Every result is a pure function of those, the brains and the seed.
///
/// Each method fails if a brain cannot play the game, or if the monitor stops it.
///
/// ```
/// use tetris_arena::{Brain, Setup};
///
/// let arena = Setup::from_options([("pieces", "only:O")])?.with_max_pieces(Some(50)).arena();
/// let results = arena.play(&[Brain::find("dellacherie")?], 0, 3)?;
/// assert_eq!(arena.result_names()[..2], ["lines", "pieces"]);
/// assert_eq!(results[0].get("lines").unwrap().mean(), 20.0);
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
pub trait Arena: Send + Sync {
    /// What its [`Results`] count, in their order.
    fn result_names(&self) -> &'static [&'static str];

    /// What players are ranked by, unless something else is asked for.
    fn objective(&self) -> Objective {
        Objective::Lines
    }

    /// Whether `brain` can play it.
    fn check(&self, brain: &Brain) -> Result<()>;

    /// Has each brain play the first `games` games of `seed`.
    fn play(&self, brains: &[Brain], seed: u64, games: u64) -> Result<Vec<Results>>;

    /// Scores each brain by whichever method suits the length of its games.
    fn assess(&self, brains: &[Brain], seed: u64, scoring: Scoring) -> Result<Vec<Results>>;

    /// As [`Arena::play`] for one brain, writing each move to `out`. A game without a cap gets one.
    fn trace(&self, brain: &Brain, seed: u64, games: u64, out: &mut dyn Write) -> Result<Results>;

    /// Starts game `number` of `seed`, for `brain` to play.
    fn start(&self, brain: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>>;

    /// As [`Arena::start`], for a person to play by keys. `helper` can aim and take over.
    fn start_by_hand(&self, helper: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>>;

    /// As [`Arena::start`], for the second side of a duel: see [`exchange`](crate::exchange).
    fn start_rival(&self, _brain: &Brain, _seed: u64, _number: u64) -> Result<Box<dyn Session>> {
        Err(LabError::NoDuels)
    }

    /// Plays duel `number` of `seed`. Returns the first brain's points, with a draw as half, and the rounds.
    fn duel(&self, _brains: [&Brain; 2], _seed: u64, _number: u64) -> Result<(f64, u64)> {
        Err(LabError::NoDuels)
    }
}
