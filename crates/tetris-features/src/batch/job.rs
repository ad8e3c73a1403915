//! What the kernel is asked to do.

use tetris_core::View;

use crate::{
    Choice, Rated,
    formula::{BLOCK, Rows},
    layout::SLOTS,
    plan::Plan,
    rivals::Rivals,
    shortlist::Shortlist,
};

/// The lanes for one kind of word: few enough to stay in the first-level cache, and room for a
/// vector that starts at the last.
pub(super) const fn room<W>() -> usize {
    1024 / size_of::<W>() + SLOTS
}

/// The blocks of each term in [`Job::values`]: the most that are filled before they are handed out.
pub(crate) const BLOCKS: usize = room::<u8>() / BLOCK;

pub(crate) struct Job<'a, 'o> {
    pub(crate) plan: &'a Plan,
    /// All of the plan's width.
    pub(crate) views: &'a [View<'a>],
    /// With these, only the best choice of each set need be right.
    pub(crate) rivals: Option<Rivals<'a>>,
    pub(crate) output: Output<'o>,
    pub(crate) rows: Rows<'a, BLOCK>,
    pub(crate) values: &'a mut [[f32; BLOCK]],
}

pub(crate) enum Output<'a> {
    Best(&'a mut [Option<Choice>]),
    Shortlists { margins: &'a [f32], lists: &'a mut [Shortlist] },
    Each(&'a mut dyn FnMut(usize, Rated<'_>)),
}
