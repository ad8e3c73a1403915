//! Warnings that a timed match was not played on equal terms.

use std::time::Duration;

use tetris_versus::Pairing;

use crate::output::milliseconds;

/// Times are far apart once one is this many times the other.
const FAR_APART: u32 = 2;

/// What a reader must know before trusting `pairing`, in which a move was to take `think`.
pub(super) fn warnings(pairing: &Pairing, names: [&str; 2], think: Duration) -> Vec<String> {
    let mut warnings = Vec::new();
    // If neither side needed even half of its time, more time gave neither an edge.
    if let Some(Gap { slower, more, less }) = gap(pairing.time_per_move(), think / 2) {
        let advice =
            if more > think + think / 2 { "; --time-margin makes a late move forfeit" } else { "" };
        warnings.push(format!(
            "The times are far apart: {} took {} per move and {} took {}, where {think:?} was allowed{advice}.",
            names[slower],
            milliseconds(more),
            names[1 - slower],
            milliseconds(less),
        ));
    }
    // Only a bot with several threads uses more CPU time than it waits.
    if let Some(Gap { slower, more, less }) = gap(pairing.cpu_per_move(), think)
        && pairing.time_per_move()[slower].is_some_and(|time| more > time + time / 2)
    {
        warnings.push(format!(
            "The CPU times are far apart: {} used {} per move and {} used {}. Several threads or a slow start can cause that.",
            names[slower],
            milliseconds(more),
            names[1 - slower],
            milliseconds(less),
        ));
    }
    warnings
}

struct Gap {
    /// Which of the two contenders took more.
    slower: usize,
    more: Duration,
    less: Duration,
}

/// `None` unless both `times` are known, they are far apart, and the longer is above `least`.
fn gap(times: [Option<Duration>; 2], least: Duration) -> Option<Gap> {
    let times = [times[0]?, times[1]?];
    let slower = usize::from(times[1] > times[0]);
    let (more, less) = (times[slower], times[1 - slower]);
    (more > least && more >= less * FAR_APART).then_some(Gap { slower, more, less })
}
