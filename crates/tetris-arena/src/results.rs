//! What one player's games came to.

use tetris_sim::{Interval, Score};

/// What one player's games came to.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    pub(crate) named: Vec<(&'static str, Interval)>,
    pub(crate) counts: Vec<(&'static str, u64)>,
    pub(crate) forfeits: Vec<String>,
    pub(crate) median_points: Option<f64>,
    pub(crate) levels_reached: Vec<(u64, u64)>,
    score: Score,
}

impl From<Score> for Results {
    fn from(score: Score) -> Self {
        let rates = score.rates();
        let means =
            [score.lines(), score.pieces(), rates.score, rates.classic_score, rates.tetris_rate];
        Self {
            named: Self::NAMES.into_iter().zip(means).collect(),
            counts: Vec::new(),
            forfeits: Vec::new(),
            median_points: None,
            levels_reached: Vec::new(),
            score,
        }
    }
}

impl Results {
    /// What every game has, in this order.
    pub(crate) const NAMES: [&str; 5] =
        ["lines", "pieces", "score", "classic-score", "tetris-rate"];

    /// Each mean, with its name.
    pub fn named(&self) -> &[(&'static str, Interval)] {
        &self.named
    }

    /// The mean called `name`.
    pub fn get(&self, name: &str) -> Option<Interval> {
        self.named.iter().find(|(known, _)| *known == name).map(|&(_, mean)| mean)
    }

    /// What else the game counts, in all games together. Each has its name in the singular.
    pub fn counts(&self) -> &[(&'static str, u64)] {
        &self.counts
    }

    /// The median of the points, in a game that counts its own.
    pub fn median_points(&self) -> Option<f64> {
        self.median_points
    }

    /// In a game with levels: each level above the first, with how many games reached it.
    pub fn levels_reached(&self) -> &[(u64, u64)] {
        &self.levels_reached
    }

    /// For each game that the player gave away, why. They count as lost.
    pub fn forfeits(&self) -> &[String] {
        &self.forfeits
    }

    /// How long the games lasted, and how that was measured.
    pub fn score(&self) -> &Score {
        &self.score
    }

    /// As [`Results::score`].
    pub fn into_score(self) -> Score {
        self.score
    }
}
