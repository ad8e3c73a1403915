//! Suggestions that were passed over, because the protocol has a game play the first legal one.

use std::sync::{Arc, Mutex};

use tetris_guideline::Diagnosis;
use tetris_text::counted;

/// The illegal suggestions that came before a program's first legal one. They cost it no game, but it
/// then plays a move that it likes less, so they often hide a bug.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skipped {
    /// How many there were.
    pub suggestions: u64,
    /// The turns in which there were any.
    pub turns: u64,
    /// The first of them.
    pub first: Option<Diagnosis>,
}

impl Skipped {
    /// What to tell the author of the program called `name`, if any were skipped. It has several lines.
    pub fn report(&self, name: &str) -> Option<String> {
        let first = self.first.as_ref()?;
        Some(format!(
            "{name} had {} skipped, in {}. The first: {first}.\n{}",
            counted(self.suggestions, "illegal suggestion"),
            counted(self.turns, "turn"),
            first.drawing()
        ))
    }
}

/// A count that the games on all threads add to.
#[derive(Clone, Default)]
pub(crate) struct SharedSkipped(Arc<Mutex<Skipped>>);

impl SharedSkipped {
    /// Adds a turn with so many skipped `suggestions`. `first` is called only if it is the first of all.
    pub(crate) fn add_turn(&self, suggestions: usize, first: impl FnOnce() -> Option<Diagnosis>) {
        let mut skipped = self.0.lock().expect("nothing panics while holding the lock");
        skipped.suggestions += suggestions as u64;
        skipped.turns += 1;
        if skipped.first.is_none() {
            skipped.first = first();
        }
    }

    pub(crate) fn get(&self) -> Skipped {
        self.0.lock().expect("nothing panics while holding the lock").clone()
    }
}
