//! One game, stepped by its caller.

use std::time::Duration;

use tetris_agents::{Brain, Reasons};
use tetris_sim::End;

use crate::{Attacks, Cells, Control, Frame, Setup, error::Result};

/// A place that the piece could go to, as the brain sees it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Alternative {
    /// Where the piece would lie.
    pub cells: Cells,
    /// As [`Candidate::score`](tetris_agents::Candidate::score).
    pub score: f32,
    /// Whether it is the brain's move.
    pub is_chosen: bool,
    /// What would speak for it.
    pub reasons: Reasons,
}

/// A game in progress, with a brain to play or advise. Once it is over, nothing changes it.
///
/// ```
/// use tetris_arena::{Brain, Setup};
///
/// let setup = Setup::from_options([("pieces", "fixed:OOOOO")])?;
/// let mut session = setup.arena().start(&Brain::find("dellacherie")?, 0, 0)?;
/// while session.end().is_none() {
///     session.finish_move();
/// }
/// assert_eq!(session.frame().counter("lines"), Some(2));
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
pub trait Session: Send {
    /// What there is to see.
    fn frame(&self) -> Frame;

    /// Pieces placed so far.
    fn pieces(&self) -> u64;

    /// How it ended, if it has.
    fn end(&self) -> Option<End>;

    /// Where the brain means to put the piece.
    fn aim(&self) -> Option<Cells>;

    /// Why; `None` once the game is over.
    fn reasons(&self) -> Option<Reasons>;

    /// Every placement that does not lose, best first, in a game where each is rated by itself.
    fn alternatives(&self) -> Vec<Alternative> {
        Vec::new()
    }

    /// The keys that lead there, a letter each, in a game where it matters which.
    fn keys(&self) -> String {
        String::new()
    }

    /// All its moves as a text that others can check, in a game that has one.
    fn replay(&self) -> Option<String> {
        None
    }

    /// Lets the brain press one key or, where it presses none, make one move.
    fn tick(&mut self);

    /// Lets the brain play until the piece is placed.
    fn finish_move(&mut self);

    /// Takes a person's key. It does nothing unless a piece is falling.
    fn press(&mut self, control: Control);

    /// Repeats a held left, right or soft drop, unless that is blocked or would lock the piece.
    /// Returns whether the piece moved.
    fn nudge(&mut self, _control: Control) -> bool {
        false
    }

    /// Takes the keys that are down, in the order that they went down. A game with its
    /// [own clock](crate::Ability::OwnClock) gets this before each frame, in place of presses, and
    /// then one [`Session::pass`] for the frame.
    fn set_held(&mut self, _held: &[Control]) {}

    /// Lets `seconds` pass, in which a falling piece sinks at `rows_a_second`. With `autopilot`, the
    /// brain steers it.
    fn pass(&mut self, seconds: f64, rows_a_second: f64, autopilot: bool);

    /// The rows of garbage that it has sent since this was last asked.
    fn take_sent(&mut self) -> u32 {
        0
    }

    /// Adds to the garbage that waits, in a game that has any.
    fn receive(&mut self, _rows: u32) {}

    /// As [`Session::take_sent`], with the separate attacks and their times in a game that has them.
    fn take_attacks(&mut self) -> Attacks {
        Attacks { bare_rows: self.take_sent(), ..Attacks::default() }
    }

    /// As [`Session::receive`], for what [`Session::take_attacks`] gave.
    fn receive_attacks(&mut self, attacks: &Attacks) {
        self.receive(attacks.rows());
    }

    /// When its next piece locks, on the simulated clock of a duel. The side that is due first moves.
    fn next_move_time(&self) -> Duration {
        Duration::from_secs(self.pieces())
    }

    /// Sets that clock, for a duel that is played in real time.
    fn set_clock(&mut self, _time: Duration) {}

    /// Hands the game to another brain, in mid-move.
    ///
    /// # Errors
    /// If that one cannot play it.
    fn set_brain(&mut self, brain: &Brain) -> Result<()>;

    /// Deals the pieces not yet shown as `setup` would, in a game with a choice of source.
    fn set_pieces(&mut self, _setup: &Setup) {}
}
