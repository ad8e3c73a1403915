//! Attacks on their way from one side of a duel to the other.

use std::time::Duration;

use arrayvec::ArrayVec;

/// What one lock sends to the opponent, once it has cancelled what it could.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Volley {
    /// The rows of each separate attack. None is empty.
    pub(crate) parts: ArrayVec<u32, 5>,
    pub(crate) sent: Duration,
    /// Whether the rules let it cancel a volley that it meets.
    pub(crate) cancels_crossing: bool,
}

impl Volley {
    /// The rows of each separate attack, in the order that they are sent.
    pub fn parts(&self) -> &[u32] {
        &self.parts
    }

    /// All its rows.
    pub fn rows(&self) -> u32 {
        self.parts.iter().sum()
    }

    /// Lets two volleys that go in opposite directions cancel each other row for row, if they were sent
    /// at the same moment and the rules say so.
    pub fn cross(&mut self, other: &mut Self) {
        if self.cancels_crossing && self.sent == other.sent {
            let rows = self.rows().min(other.rows());
            self.remove(rows);
            other.remove(rows);
        }
    }

    fn remove(&mut self, mut rows: u32) {
        for part in &mut self.parts {
            let taken = rows.min(*part);
            *part -= taken;
            rows -= taken;
        }
        self.parts.retain(|part| *part > 0);
    }
}
