//! The placements that a bound has not ruled out, and each game's best among them.

use tetris_core::{Placement, View};

use super::members_of;
use crate::{
    Choice,
    batch::{
        candidates::ByWord,
        job::{Job, Output},
        records::Records,
        singles::{GAMES, Games, Single},
    },
    bound::Penalties,
    lanes::Cpu,
    layout::{Layout, SLOTS},
    shortlist::{Shortlist, least_within},
};

const ROOM: usize = GAMES * Placement::MOST;

pub(super) struct Listed {
    singles: [Single; ROOM],
    scores: [f32; ROOM],
    count: usize,
    /// How many of them have their score.
    measured: usize,
    bests: [Best; GAMES],
}

/// A game's best placement so far, as one number that is larger for a better or an earlier one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Best(u64);

impl Best {
    #[inline(always)]
    fn new(score: f32, slot: u8) -> Self {
        Self(u64::from(Self::reordered(score.to_bits()) ^ 1 << 31) << 8 | u64::from(!slot))
    }

    /// Turns the bits of a float into an `i32` that orders as the float does, and back.
    #[inline(always)]
    fn reordered(bits: u32) -> u32 {
        bits ^ (bits as i32 >> 31) as u32 >> 1
    }

    #[inline(always)]
    fn score(self) -> f32 {
        f32::from_bits(Self::reordered((self.0 >> 8) as u32 ^ 1 << 31))
    }

    #[inline(always)]
    fn slot(self) -> usize {
        usize::from(!(self.0 as u8)) % SLOTS
    }
}

impl Listed {
    pub(super) const EMPTY: Self = Self {
        singles: [Single { game: 0, slot: 0, bottom: 0 }; _],
        scores: [0.0; _],
        count: 0,
        measured: 0,
        bests: [Best(0); _],
    };

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.count = 0;
        self.measured = 0;
        self.bests = [Best::new(f32::NEG_INFINITY, 0); _];
    }

    #[inline(always)]
    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// For each game, the best score that has been measured.
    #[inline(always)]
    pub(super) fn best_scores(&self) -> [f32; GAMES] {
        let mut scores = [0.0; GAMES];
        for (score, best) in scores.iter_mut().zip(&self.bests) {
            *score = best.score();
        }
        scores
    }

    /// Adds the `slots` of each of `games`.
    #[inline(always)]
    pub(super) fn add(
        &mut self,
        mut games: u64,
        mut slots: [u64; GAMES],
        penalties: &[Penalties; GAMES],
    ) {
        // How many a game has cannot be predicted. So each round takes one of every game that has any left.
        let mut count = self.count;
        let mut with_slots = 0;
        for &slots in slots.iter().rev() {
            with_slots = 2 * with_slots + u64::from(slots != 0);
        }
        games &= with_slots;
        while games != 0 {
            for game in members_of(std::mem::take(&mut games)) {
                let slot = slots[game].trailing_zeros() as usize % SLOTS;
                slots[game] &= slots[game] - 1;
                games |= u64::from(slots[game] != 0) << game;
                let bottom = penalties[game].bottoms[slot];
                self.singles[count] = Single { game: game as u8, slot: slot as u8, bottom };
                count += 1;
            }
        }
        self.count = count;
    }

    /// Measures the placements that have been added since the last time.
    pub(super) fn measure<C: Cpu>(
        &mut self,
        job: &mut Job<'_, '_>,
        games: Games<'_>,
        records: &mut Records,
        candidates: &mut ByWord,
    ) {
        let first = std::mem::replace(&mut self.measured, self.count);
        let singles = &self.singles[first..self.count];
        let scores = &mut self.scores[first..self.count];
        candidates.measure::<C>(job, games, singles, records, scores);
        for (single, &score) in singles.iter().zip(&*scores) {
            let best = &mut self.bests[single.game()];
            *best = Best::new(score, single.slot).max(*best);
        }
    }

    pub(super) fn answer(
        &self,
        output: &mut Output<'_>,
        first: usize,
        views: &[View<'_>],
        members: u64,
    ) {
        match output {
            Output::Best(choices) => {
                let layouts = Layout::<u8>::all(views[0].board().width());
                for ((view, best), choice) in
                    views.iter().zip(self.bests).zip(&mut choices[first..])
                {
                    let placement = layouts[view.piece().index()].placements[best.slot()];
                    *choice = Choice::unless_lost(placement, best.score());
                }
            }
            Output::Shortlists { margins, lists } => {
                let lists = &mut lists[first..];
                let mut least = [0.0; GAMES];
                for game in members_of(members) {
                    lists[game] = Shortlist::default();
                    least[game] = least_within(margins[first + game], self.bests[game].score());
                }
                for (single, &score) in self.singles[..self.count].iter().zip(&self.scores) {
                    lists[single.game()].add_if(single.slot.into(), score >= least[single.game()]);
                }
            }
            Output::Each(_) => unreachable!("every placement is wanted, so none is ruled out"),
        }
    }
}
