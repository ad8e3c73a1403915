//! How many of the queues of some patterns have a perfect clear.

use std::sync::atomic::{AtomicUsize, Ordering};

use tetris_guideline::{Field, Piece, RuleSet};

use crate::{
    Goal, Patterns, PcError, Solver,
    patterns::Queue,
    solver::{check_enough, in_one_row, usable_pieces},
    supply::Supply,
};

/// The queues that a thread takes at a time.
const BATCH: usize = 256;

/// The share of some queues that have a perfect clear. The [crate's page](crate) has an example.
///
/// As in solution-finder, each queue is cut after the last piece that can have a part in the clear, and
/// queues that are then the same count once.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Chance {
    /// The lines that were to be cleared.
    pub lines: usize,
    /// How many different queues there are.
    pub queues: u64,
    /// How many of them have a perfect clear.
    pub solved: u64,
    failed: Vec<Queue>,
}

impl Chance {
    /// Tries every queue, on rayon's threads. If `goal` leaves the lines open they are four, or else
    /// the fewest that `field` allows. `goes_on` is told now and then how many more queues are done.
    ///
    /// # Errors
    /// As [`Solver::solve`], at once if there are over [`Patterns::MOST_QUEUES`], or if `goes_on` says no.
    pub fn of(
        rules: &RuleSet,
        field: &Field,
        hold: Option<Piece>,
        patterns: &Patterns,
        goal: &Goal,
        goes_on: &(dyn Fn(u64) -> bool + Sync),
    ) -> Result<Self, PcError> {
        let gaps = goal.counted_way(field)?;
        let held = in_one_row(hold, &[], goal)?.len();
        check_enough(gaps, held + patterns.shortest())?;
        let mut queues = patterns.queues(usable_pieces(gaps, goal) - held)?;
        // Queues with the same pieces share their positions, so they are searched one after another.
        queues.sort_by_cached_key(|queue| Supply::of(&queue.pieces()));

        let batches: Vec<&[Queue]> = queues.chunks(BATCH).collect();
        let next_batch = AtomicUsize::new(0);
        let by_thread = rayon::broadcast(|_| {
            let mut solver = Solver::new(rules);
            let mut failed = Vec::new();
            while let Some(batch) = batches.get(next_batch.fetch_add(1, Ordering::Relaxed)) {
                let mut try_batch = || {
                    for &queue in *batch {
                        if !solver.can_fill(
                            gaps,
                            &in_one_row(hold, &queue.pieces(), goal)?,
                            goal,
                        )? {
                            failed.push(queue);
                        }
                    }
                    if goes_on(batch.len() as u64) { Ok(()) } else { Err(PcError::Stopped) }
                };
                // After an error, the other threads find no more work.
                try_batch().inspect_err(|_| next_batch.store(batches.len(), Ordering::Relaxed))?;
            }
            Ok(failed)
        });
        let mut failed = by_thread.into_iter().collect::<Result<Vec<_>, PcError>>()?.concat();
        failed.sort_unstable();
        let count = queues.len() as u64;
        Ok(Self { lines: gaps.lines(), queues: count, solved: count - failed.len() as u64, failed })
    }

    /// The queues that have no perfect clear, each as its letters.
    pub fn failed(&self) -> impl Iterator<Item = String> {
        self.failed.iter().map(|queue| queue.pieces().iter().map(|piece| piece.letter()).collect())
    }
}
