//! The garbage that a search for lessons plays under: the attacks that it has made itself.

use tetris_core::Stream;
use tetris_guideline::RuleSet;

use crate::search::{layer::Node, state::MOST_COUNTED};

/// The echo jumps to another part of the past once in so many moves, on average. That cuts the player's
/// longest combos short. Whole ones would end most games whatever it did, and so teach it little.
const MOVES_PER_JUMP: u32 = 5;
/// The range of an opponent's pace, in moves for each of ours.
const PACES: [f64; 2] = [0.7, 1.2];

/// An opponent who plays stretches of the player's own past.
pub(super) struct Echo {
    /// The rows that the player has sent with each move.
    past: Vec<u8>,
    place: usize,
    pace: f64,
    /// The part of a move that is due.
    due: f64,
    /// The hole of each row that it has sent. The rows that wait in any position are the last of these,
    /// since both cancelling and rising take the oldest.
    holes: Vec<u8>,
    stream: Stream,
}

impl Echo {
    pub(super) fn new(seed: u64) -> Self {
        let mut stream = Stream::new(seed, "echo", 0);
        let pace = PACES[0] + (PACES[1] - PACES[0]) * stream.unit();
        Self { past: Vec::new(), place: 0, pace, due: 0.0, holes: Vec::new(), stream }
    }

    /// Notes the rows that the player's next move has sent.
    pub(super) fn hear(&mut self, sent: u8) {
        self.past.push(sent);
    }

    /// Puts the rows that have risen in each node into its field, and then sends the next attacks.
    pub(super) fn answer(&mut self, nodes: &mut [Node], rules: &RuleSet) {
        for Node { field, state, .. } in &mut *nodes {
            let first = self.holes.len() - usize::from(state.garbage());
            for &hole in &self.holes[first..][..state.risen.into()] {
                field.raise(hole.into());
            }
            if rules.rewards_digging() {
                state.garbage_rows += state.risen;
            }
            state.risen = 0;
        }
        let rows = self.attack(rules);
        for Node { state, .. } in nodes {
            state.pending = (u32::from(state.pending) + rows).min(MOST_COUNTED) as u8;
        }
    }

    /// The rows that it sends during one move of the player.
    fn attack(&mut self, rules: &RuleSet) -> u32 {
        let mut total = 0;
        self.due += self.pace;
        while self.due >= 1.0 && !self.past.is_empty() {
            self.due -= 1.0;
            self.place += 1;
            if self.place >= self.past.len() || self.stream.below(MOVES_PER_JUMP) == 0 {
                self.place = self.stream.below(self.past.len() as u32) as usize;
            }
            let rows = self.past[self.place].into();
            if rows > 0 {
                self.holes.extend(rules.garbage_holes(rows, self.stream.bits()));
                total += rows;
            }
        }
        self.due = self.due.min(1.0);
        total
    }
}
