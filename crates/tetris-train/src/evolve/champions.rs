//! The earlier leaders that a population plays its duels against.

use tetris_agents::Brain;

/// The leader joins after so many generations, and the oldest but the first leaves a full pool. With
/// several rivals, fitness cannot come from the weakness of one.
const EVERY: u64 = 5;
const MOST: usize = 6;

/// Empty, unless fitness is from duels. The first is the brain that the run started from.
pub(super) struct Champions(Vec<Brain>);

impl Champions {
    pub(super) fn new(has_duels: bool, first: &Brain) -> Self {
        Self(has_duels.then(|| first.clone()).into_iter().collect())
    }

    pub(super) fn all(&self) -> &[Brain] {
        &self.0
    }

    pub(super) fn offer(&mut self, generations: u64, leader: &Brain) {
        if !self.0.is_empty() && generations.is_multiple_of(EVERY) {
            if self.0.len() == MOST {
                self.0.remove(1);
            }
            self.0.push(leader.clone());
        }
    }

    /// From the parameters of each; `None` if they do not fit.
    pub(super) fn restore(&mut self, saved: &[Vec<f32>]) -> Option<()> {
        let Some(first) = self.0.first() else { return Some(()) };
        self.0 = saved
            .iter()
            .map(|parameters| first.with_parameters(parameters).ok())
            .collect::<Option<_>>()?;
        (1..=MOST).contains(&self.0.len()).then_some(())
    }
}
