//! Dealing pieces, from bags of seven.

use std::collections::VecDeque;

use tetris_core::{Piece, Stream};

use crate::Situation;

pub(crate) const MOST_PREVIEWS: usize = 14;

#[derive(Clone, Debug)]
pub(crate) struct Dealer {
    /// Pieces that come before the first bag.
    pub(crate) given: VecDeque<Piece>,
    pub(crate) stream: Stream,
}

impl Dealer {
    /// Fills the queue up to the current piece and `previews` more.
    pub(crate) fn deal(&mut self, situation: &mut Situation, previews: usize) {
        while situation.queue.len() <= previews {
            let piece = match &situation.bag {
                Some(bag) => bag[self.stream.below(bag.len() as u32) as usize],
                None => self.given.pop_front().expect("without given pieces there is a bag"),
            };
            situation.reveal(piece);
            if self.given.is_empty() {
                situation.bag.get_or_insert_with(|| Piece::ALL.into());
            }
        }
    }
}
