//! Finding the children of a beam's positions, on all threads.
//!
//! Results are collected in order, and a cut drops only children that could not be kept anyway. So
//! the number of threads changes nothing.

use rayon::prelude::*;

use crate::{Position, Puzzle, children::Children, lines::Lines, visits::Visits};

/// The positions that one thread expands at a time.
const JOB: usize = 256;
/// The most positions of the jobs that run together. Between waves the cut rises, and the search can stop.
pub(crate) const WAVE: usize = 32 * JOB;
/// About the most children that a position has.
pub(crate) const CHILDREN_PER_POSITION: usize = 48;

/// The children of the positions in which `lines` end, of which the best `width` are wanted. `None`
/// if `is_stopped` came to hold on the way.
pub(crate) fn all_ends<P: Position>(
    lines: &Lines<P>,
    puzzle: &dyn Puzzle<Position = P>,
    width: usize,
    is_stopped: &dyn Fn() -> bool,
) -> Option<Children<P>> {
    let visits = Visits::new(lines, puzzle.period());
    let listed = width.saturating_mul(puzzle.shortlist().unwrap_or(1).max(1));
    let most_at_once = listed.saturating_mul(2).saturating_add(WAVE * CHILDREN_PER_POSITION);
    let most_in_all = lines.ends().len() * CHILDREN_PER_POSITION;
    let mut children = Children::new(listed, most_at_once.min(most_in_all));

    // Short waves raise the cut sooner, but every thread should have several jobs.
    let wave_size = WAVE.min(4 * JOB * rayon::current_num_threads());
    for (wave_number, wave) in lines.ends().chunks(wave_size).enumerate() {
        if is_stopped() {
            return None;
        }
        let run_job = |(job_number, parents): (usize, &[P])| {
            // The puzzle counts parents from the start of the job, and the beam from that of the layer.
            let first = wave_number * wave_size + job_number * JOB;
            let mut found = children.start_job();
            puzzle.expand(
                lines.depth(),
                parents,
                &|parent, position| visits.count(first + parent, position),
                &mut |parent, position, score| found.offer(first + parent, position, score),
            );
            found
        };
        let jobs = wave.par_chunks(JOB).enumerate().map(run_job).collect();
        children.add_wave(jobs);
    }
    if puzzle.shortlist().is_some() {
        children.rate_in_full(puzzle, width, is_stopped)?;
    }
    Some(children)
}
