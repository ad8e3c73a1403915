//! Which games of a tournament are still to be played, and what the others came to.

use std::collections::BTreeMap;

use crate::{Pairing, Sprt, VersusError, referee::Pair, trace::Trace};

/// A pair of games that is to be played.
pub(crate) struct Assignment {
    /// Its place in the order of the tournament's pairs.
    pub(crate) number: u64,
    pub(crate) duel: u64,
    pub(crate) players: [usize; 2],
}

/// Pairs of games have numbers: duel 0 for each pairing, then duel 1, and so on. They are counted in
/// that order, whichever ends first, so threads change nothing.
pub(crate) struct Progress {
    pub(crate) pairings: Vec<Pairing>,
    sprt: Option<Sprt>,
    pub(crate) trace: Option<Trace>,
    /// The lowest number that has not been assigned, and the lowest that has not been counted.
    next_to_assign: u64,
    next_to_count: u64,
    /// The pairs that ended before their turn to be counted.
    early: BTreeMap<u64, Pair>,
    /// The first error of any thread. Once there is one, no more pairs are assigned.
    pub(crate) error: Option<VersusError>,
}

impl Progress {
    pub(crate) fn new(contenders: usize, sprt: Option<Sprt>) -> Self {
        let mut pairings = Vec::new();
        for first in 0..contenders {
            pairings.extend((first + 1..contenders).map(|second| Pairing::new([first, second])));
        }
        Self {
            pairings,
            sprt,
            trace: None,
            next_to_assign: 0,
            next_to_count: 0,
            early: BTreeMap::new(),
            error: None,
        }
    }

    /// The place in `pairings` that a pair's number belongs to.
    fn place(&self, number: u64) -> usize {
        (number % self.pairings.len() as u64) as usize
    }

    /// The first pair from `number` on whose pairing has no verdict yet.
    fn open_from(&self, number: u64) -> Option<Assignment> {
        let mut one_round = (number..).take(self.pairings.len());
        let number =
            one_round.find(|&number| self.pairings[self.place(number)].verdict.is_none())?;
        let duel = number / self.pairings.len() as u64;
        Some(Assignment { number, duel, players: self.pairings[self.place(number)].players() })
    }

    /// Whether this is the pair that is to be counted next.
    pub(crate) fn is_next(&self, pair: &Pair) -> bool {
        let games = pair.each_ref().map(|game| &game.record);
        self.open_from(self.next_to_count).is_some_and(|Assignment { duel, players, .. }| {
            let swapped = [players[1], players[0]];
            games.iter().all(|game| game.pair == duel)
                && games[0].players == players
                && games[1].players == swapped
        })
    }

    /// Counts the pair that [is next](Progress::is_next).
    pub(crate) fn count(&mut self, pair: &Pair) {
        let next = self.open_from(self.next_to_count).expect("a pairing is open");
        let place = self.place(next.number);
        let pairing = &mut self.pairings[place];
        pairing.add(pair);
        pairing.verdict = self.sprt.and_then(|sprt| sprt.verdict(pairing.pairs()));
        self.next_to_count = next.number + 1;
    }

    /// Takes a pair that has ended, and counts and writes all those whose turn has come.
    pub(crate) fn hand_in(&mut self, number: u64, pair: Pair) -> Result<(), VersusError> {
        self.early.insert(number, pair);
        while let Some(next) = self.open_from(self.next_to_count)
            && let Some(pair) = self.early.remove(&next.number)
        {
            // It is written first. If that fails, no later pair is counted, so the trace has no gap.
            if let Some(trace) = &mut self.trace {
                trace.add(&pair)?;
            }
            self.count(&pair);
        }
        Ok(())
    }

    /// The next pair to play, if each pairing is to have `duels` of them.
    pub(crate) fn assign(&mut self, duels: u64) -> Option<Assignment> {
        if self.error.is_some() {
            return None;
        }
        let next = self.open_from(self.next_to_assign.max(self.next_to_count))?;
        self.next_to_assign = next.number + 1;
        (next.duel < duels).then_some(next)
    }
}
