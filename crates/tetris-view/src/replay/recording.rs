//! What the replay screen needs of whatever it steps through.

use ratatui::text::Line;
use tetris_arena::Frame;

use crate::error::Result;

/// How many moves before a game's end a jump lands.
pub(super) const LEAD: u64 = 10;

/// Steps to go through, both ways. It stands at one of them.
pub(super) trait Recording: Send + Sync {
    /// At least one.
    fn steps(&self) -> u64;

    /// The step that it stands at, from 0.
    fn index(&self) -> u64;

    /// Goes to `index`, or else to the last step.
    fn go(&mut self, index: u64) -> Result<()>;

    /// One line about all of it.
    fn summary(&self) -> String;

    /// The game that this step is of, from 0.
    fn game(&self) -> u64;

    /// Each board, with its next move.
    fn frames(&self) -> Vec<Frame>;

    /// At most seven lines about this step.
    fn facts(&self) -> Vec<Line<'static>>;

    /// Keys of its own, each with where it leads.
    fn jumps(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Follows one of [`Recording::jumps`]. Other keys do nothing.
    fn jump(&mut self, _key: char) -> Result<()> {
        Ok(())
    }

    fn skip(&mut self, steps: i64) -> Result<()> {
        self.go(self.index().saturating_add_signed(steps))
    }
}
