//! What only the other Tetris crates need. It may change in any release.

use tetris_core::View;

use crate::{Choice, Scorer};
pub use crate::{rivals::Rivals, shortlist::Shortlist};

/// For each view, the placements that do not lose and score within its margin of the best.
///
/// # Panics
/// If `margins` or `shortlists` is shorter than `views`.
pub fn shortlists(
    scorer: &Scorer,
    views: &[View<'_>],
    margins: &[f32],
    shortlists: &mut [Shortlist],
) {
    scorer.shortlists(views, margins, shortlists);
}

/// As [`Scorer::best`], but a view that cannot draw level with the best of its `rivals` may get a worse
/// choice, or none.
pub fn best_among_rivals(
    scorer: &Scorer,
    views: &[View<'_>],
    rivals: Rivals<'_>,
    best: &mut [Option<Choice>],
) {
    scorer.best_among_rivals(views, rivals, best);
}
