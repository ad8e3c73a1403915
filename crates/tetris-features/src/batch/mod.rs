//! The kernel: it sorts views by the word that their stacks need, and rates each sort together.

mod candidates;
mod group;
mod job;
mod same_piece;

use std::cell::Cell;

use crate::{
    cpu::portable::{Array, Portable},
    lanes::{Cpu, Work},
};
use candidates::Candidates;
use group::Group;
use job::room;
pub(crate) use job::{BLOCKS, Job, Output};

/// Memory that a thread keeps between jobs.
#[derive(Default)]
struct Scratch {
    lowest: Box<Candidates<u8, { room::<u8>() }>>,
    low: Box<Candidates<u16, { room::<u16>() }>>,
    tall: Box<Candidates<u32, { room::<u32>() }>>,
    tallest: Box<Candidates<u64, { room::<u64>() }>>,
    /// One group, or all of a run of views with the same piece.
    groups: Vec<Group>,
}

impl Work for &mut Job<'_, '_> {
    fn run<C: Cpu>(self) {
        thread_local!(static SPARE: Cell<Option<Scratch>> = const { Cell::new(None) });
        let mut scratch = SPARE.take().unwrap_or_default();
        rate::<C>(self, &mut scratch);
        SPARE.set(Some(scratch));
    }
}

#[inline(always)]
fn rate<C: Cpu>(job: &mut Job<'_, '_>, scratch: &mut Scratch) {
    let Scratch { lowest, low, tall, tallest, groups } = scratch;
    let mut first = 0;
    while first < job.views.len() {
        let same = same_piece::views_from(job, first);
        let views = same.map_or(job.views, |count| &job.views[..first + count]);
        groups.clear();
        while groups.is_empty() || (same.is_some() && first < views.len()) {
            let group = C::enter(
                #[inline(always)]
                || Group::starting_at(views, first, job.plan.fits_bytes),
            );
            first += group.count;
            groups.push(group);
        }
        if same.is_some() {
            lowest.rate_same_piece::<C, C::Lowest>(job, groups, |group| &mut group.lowest);
            low.rate_same_piece::<C, C::Low>(job, groups, |group| &mut group.low);
        }
        for group in &*groups {
            lowest.rate::<C, C::Lowest>(job, group, group.lowest);
            low.rate::<C, C::Low>(job, group, group.low);
            tall.rate::<C, C::Tall>(job, group, group.tall);
            tallest.rate::<Portable, Array<u64, 2>>(job, group, group.tallest);
        }
    }
}
