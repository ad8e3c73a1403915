//! What the two sides of a duel send each other.

use tetris_guideline::{Opponent, Volley};

use crate::Session;

/// The garbage that one side of a duel has sent. Only [`exchange`] has a use for it.
#[derive(Clone, Debug, Default)]
pub struct Attacks {
    /// Rows from a session that tells no more than their number.
    pub(crate) bare_rows: u32,
    /// Attacks with their times, oldest first.
    pub(crate) volleys: Vec<Volley>,
    /// What can be seen of the side that has sent them, if its session tells.
    pub(crate) sender: Option<Opponent>,
}

impl Attacks {
    pub(crate) fn rows(&self) -> u32 {
        self.bare_rows + self.volleys.iter().map(Volley::rows).sum::<u32>()
    }
}

/// Delivers what the two sides of a duel have sent each other. After a move of each, that is a round.
pub fn exchange(first: &mut dyn Session, second: &mut dyn Session) {
    let mut from_first = first.take_attacks();
    let mut from_second = second.take_attacks();
    for volley in &mut from_first.volleys {
        for other in &mut from_second.volleys {
            volley.cross(other);
        }
    }
    // Each side has been seen before these attacks reach it.
    let rows = [from_first.rows(), from_second.rows()];
    for (attacks, arriving) in [(&mut from_first, rows[1]), (&mut from_second, rows[0])] {
        if let Some(sender) = &mut attacks.sender {
            sender.pending = sender.pending.saturating_add(arriving);
        }
    }
    second.receive_attacks(&from_first);
    first.receive_attacks(&from_second);
}
