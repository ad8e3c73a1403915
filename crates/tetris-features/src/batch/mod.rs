//! The kernel. Where the weights have a bound, it measures only the placements that could be the best.
//! Otherwise it sorts views by the word that their stacks need, and measures each sort together.

mod bounded;
mod candidates;
mod group;
mod job;
mod records;
mod same_piece;
mod singles;

use std::cell::Cell;

use crate::lanes::{Cpu, Work};
use bounded::Bounded;
use candidates::ByWord;
use group::Group;
pub(crate) use job::{BLOCKS, Job, Output};

/// Memory that a thread keeps between jobs.
#[derive(Default)]
struct Scratch {
    candidates: ByWord,
    bounded: Box<Bounded>,
    /// One group, or all of a run of views with the same piece.
    groups: Vec<Group>,
}

impl Work for &mut Job<'_, '_> {
    fn run<C: Cpu>(self) {
        thread_local!(static SPARE: Cell<Option<Scratch>> = const { Cell::new(None) });
        let mut scratch = SPARE.take().unwrap_or_default();
        let mut first = 0;
        while first < self.views.len() {
            first += match scratch.bounded.rate::<C>(self, first, &mut scratch.candidates) {
                Some(count) => count,
                None => rate_in_full::<C>(self, first, &mut scratch),
            };
        }
        SPARE.set(Some(scratch));
    }
}

/// Measures every placement of some views from `start` on, and returns how many views those were.
#[inline(always)]
fn rate_in_full<C: Cpu>(job: &mut Job<'_, '_>, start: usize, scratch: &mut Scratch) -> usize {
    let Scratch { candidates, groups, .. } = scratch;
    let same = same_piece::views_from(job, start);
    let views = same.map_or(job.views, |count| &job.views[..start + count]);
    let mut first = start;
    groups.clear();
    while groups.is_empty() || (same.is_some() && first < views.len()) {
        let group = Group::new::<C>(views, first, job.plan.fits_bytes);
        first += group.count;
        groups.push(group);
    }
    if same.is_some() {
        candidates.lowest.rate_same_piece::<C, C::Lowest>(job, groups, |group| &mut group.lowest);
        candidates.low.rate_same_piece::<C, C::Low>(job, groups, |group| &mut group.low);
    }
    for group in &*groups {
        candidates.rate::<C>(job, group, !0);
    }
    first - start
}
