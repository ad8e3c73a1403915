//! Rating only the placements that a [`Bound`] cannot rule out.
//!
//! First the placements that clear a row are measured, with the one whose bound is best. Then so is
//! every other one whose bound reaches the best of those.

mod listed;
mod payoff;

use tetris_core::View;

use super::{
    candidates::ByWord,
    group::{Group, is_four_way},
    job::{Job, Output},
    records::Records,
    singles::{BOARDS, GAMES, Games},
};
use crate::{
    bound::{Bound, Outlines, Penalties, Surface},
    lanes::{Cpu, Lanes},
    rivals::Rivals,
    shortlist::least_within,
};
use listed::Listed;
use payoff::{Payoff, Spent};

/// Its lists have an entry for each game, and its sets a bit.
pub(super) struct Bounded {
    surfaces: [Surface; GAMES],
    penalties: [Penalties; GAMES],
    /// The floor of each surface again, so that a loop over them vectorises.
    floors: [u8; GAMES],
    /// The scores of the boards as they stand.
    own_scores: [f32; GAMES],
    /// A bit for each placement that is not measured in the first round.
    unlisted: [u64; GAMES],
    records: Records,
    listed: Listed,
    /// The games that have a surface, and so a bound.
    members: u64,
    four_way: u64,
    payoff: Payoff,
}

/// The places of the set bits.
#[inline(always)]
fn members_of(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize % GAMES);
        set &= set.wrapping_sub(1);
        member
    })
}

impl Default for Bounded {
    fn default() -> Self {
        Self {
            surfaces: [Surface::BLANK; _],
            penalties: [Penalties::BLANK; _],
            floors: [0; _],
            own_scores: [0.0; _],
            unlisted: [0; _],
            records: Records::BLANK,
            listed: Listed::EMPTY,
            members: 0,
            four_way: 0,
            payoff: Payoff::default(),
        }
    }
}

impl Bounded {
    /// Answers some views from `first` on, and returns how many. `None` if they must be measured in full.
    pub(super) fn rate<C: Cpu>(
        &mut self,
        job: &mut Job<'_, '_>,
        first: usize,
        candidates: &mut ByWord,
    ) -> Option<usize> {
        let bound = job.plan.bound.as_ref()?;
        // The bound is made of look-ups. And each round measures whole vectors, which a few games would
        // leave empty.
        let is_worth_it =
            C::Lowest::LOOKS_UP_QUICKLY && job.views.len() - first >= C::Lowest::LANES / 2;
        if !is_worth_it
            || matches!(job.output, Output::Each(_))
            || !self.payoff.is_expected_of(bound)
        {
            return None;
        }
        let views = C::enter(
            #[inline(always)]
            || self.find_surfaces(&job.views[first..]),
        );
        let outlines = Outlines::all(views[0].board().width());
        let rivals = job.rivals.map(|rivals| rivals.among(first..first + views.len()));

        let boards = Games { views, surfaces: &self.surfaces, terms: &bound.board_terms };
        candidates.measure::<C>(
            job,
            boards,
            &BOARDS[..views.len()],
            &mut self.records,
            &mut self.own_scores[..views.len()],
        );

        C::enter(
            #[inline(always)]
            || self.list_most_promising::<C::Lowest>(bound, outlines, rivals),
        );
        self.measure_listed::<C>(job, views, candidates);

        C::enter(
            #[inline(always)]
            || {
                let mut least = self.listed.best_scores();
                if let Output::Shortlists { margins, .. } = job.output {
                    for (least, &margin) in least.iter_mut().zip(&margins[first..]) {
                        *least = least_within(margin, *least);
                    }
                }
                if let Some(rivals) = rivals {
                    rivals.raise_to_the_best(&mut least);
                }
                self.list_all_that_may_reach::<C::Lowest>(&least, bound);
            },
        );
        self.measure_listed::<C>(job, views, candidates);
        self.listed.answer(&mut job.output, first, views, self.members);
        self.payoff.note(
            bound,
            &Spent {
                games: views.len(),
                bounded: self.members.count_ones() as usize,
                width: views[0].board().width(),
                singles: self.listed.count(),
                is_lookahead: rivals.is_some(),
                lanes: C::Lowest::LANES,
            },
        );

        if self.members.count_ones() as usize != views.len() {
            let group =
                Group::new::<C>(&job.views[..first + views.len()], first, job.plan.fits_bytes);
            candidates.rate::<C>(job, &group, !self.members);
        }
        Some(views.len())
    }

    /// Takes the first of `views` that are under the same rules, and returns them.
    #[inline(always)]
    fn find_surfaces<'a>(&mut self, views: &'a [View<'a>]) -> &'a [View<'a>] {
        let rules = views[0].board().rules();
        let count =
            views.iter().take(GAMES).take_while(|view| view.board().rules() == rules).count();
        let mut members = 0;
        let mut four_way = 0;
        for game in (0..count.min(GAMES)).rev() {
            let surface = &mut self.surfaces[game];
            let has_surface = match rules.size().width() {
                // A constant width unrolls the loops over columns.
                10 => surface.set(&views[game], 10),
                width => surface.set(&views[game], width),
            };
            self.floors[game] = surface.floor;
            members = 2 * members + u64::from(has_surface);
            four_way = 2 * four_way + u64::from(is_four_way(surface.piece));
        }
        self.members = members;
        self.four_way = four_way;
        &views[..count]
    }

    /// Works out all penalties. It lists the placements that clear a row, and for each game or each set of
    /// rivals the one with the best bound.
    #[inline(always)]
    fn list_most_promising<V: Lanes<Word = u8>>(
        &mut self,
        bound: &Bound,
        outlines: &[Outlines; 7],
        rivals: Option<Rivals<'_>>,
    ) {
        let mut slots = [0; GAMES];
        // Like pieces go together, so that the CPU can predict how long each loop runs.
        for alike in [self.members & self.four_way, self.members & !self.four_way] {
            for game in members_of(alike) {
                let surface = &self.surfaces[game];
                let outlines = &outlines[surface.piece.index()];
                slots[game] = self.penalties[game].set::<V>(bound, surface, outlines);
                self.unlisted[game] = outlines.slots() & !slots[game];
            }
        }
        // Finding the least is a long chain of steps. In a loop of their own, the chains overlap.
        let mut least = [u8::MAX; GAMES];
        for game in members_of(self.members) {
            least[game] = self.penalties[game].least();
        }
        let leaders = match rivals {
            Some(rivals) => {
                let mut most = [0.0; GAMES];
                for game in 0..GAMES {
                    most[game] =
                        bound.most_with(least[game], self.own_scores[game], self.floors[game]);
                }
                rivals.leaders(&most)
            }
            None => !0,
        };
        for game in members_of(leaders & self.members) {
            let best = self.penalties[game].at_most::<V>(least[game]) & self.unlisted[game];
            let first_best = best & best.wrapping_neg();
            slots[game] |= first_best;
            self.unlisted[game] ^= first_best;
        }
        self.listed.clear();
        self.listed.add(self.members, slots, &self.penalties);
    }

    /// Lists the other placements that may score their game's `least`.
    #[inline(always)]
    fn list_all_that_may_reach<V: Lanes<Word = u8>>(
        &mut self,
        least: &[f32; GAMES],
        bound: &Bound,
    ) {
        let mut most = [0; GAMES];
        for game in 0..GAMES {
            most[game] =
                bound.penalty_to_reach(least[game], self.own_scores[game], self.floors[game]);
        }
        for game in members_of(self.members) {
            self.unlisted[game] &= self.penalties[game].at_most::<V>(most[game]);
        }
        self.listed.add(self.members, self.unlisted, &self.penalties);
    }

    fn measure_listed<C: Cpu>(
        &mut self,
        job: &mut Job<'_, '_>,
        views: &[View<'_>],
        candidates: &mut ByWord,
    ) {
        let games = Games { views, surfaces: &self.surfaces, terms: &job.plan.terms };
        self.listed.measure::<C>(job, games, &mut self.records, candidates);
    }
}
