//! What one brain scored.

use tetris_sim::{Estimate, Games, Score};

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Reading {
    /// The mean as played.
    pub(crate) mean: f64,
    /// The total over the games lost: the mean, except that a capped game does not count as lost.
    /// `None` for an estimate that cannot be trusted.
    pub(crate) per_loss: Option<f64>,
    /// The mean pieces, whatever the measure.
    pub(crate) pieces: f64,
    /// It never lost, so the measure cannot tell how good it is.
    pub(crate) saturated: bool,
    /// Each piece's part of the mean, if the measure keeps them apart.
    pub(crate) by_piece: Option<[f64; 7]>,
}

impl Reading {
    /// `mean` is the result that is asked for, of the games that `score` is about.
    pub(crate) fn new(mean: f64, score: &Score) -> Self {
        match score {
            Score::Played(games) => Self::played(mean, games),
            Score::Split(estimate) => Self::estimated(estimate),
        }
    }

    /// A rate counts only for the share of `max_pieces` that was survived. Otherwise it would pay
    /// to lose right after a tetris.
    pub(crate) fn of_rate(self, max_pieces: u64) -> Self {
        Self { mean: self.mean * self.pieces / max_pieces as f64, ..self }.as_played()
    }

    /// A capped game counts for what it has scored, and no more.
    pub(crate) fn as_played(self) -> Self {
        Self { per_loss: Some(self.mean), saturated: false, ..self }
    }

    fn played(mean: f64, games: &Games) -> Self {
        let count = games.results().len() as u64;
        let lost = count - games.capped();
        Self {
            mean,
            per_loss: Some(mean * (count as f64 / lost.max(1) as f64)),
            pieces: games.pieces().mean(),
            saturated: lost == 0,
            by_piece: None,
        }
    }

    pub(crate) fn estimated(estimate: &Estimate) -> Self {
        let saturated = estimate.independent_losses() == 0.0;
        // Without a loss: the shortest mean that so many safe moves allow, if risk is steady.
        let unseen = (estimate.main_moves() as f64 / 3.66801 - 1.0).max(0.0);
        Self {
            mean: estimate.rating(),
            per_loss: estimate.is_trusted().then_some(estimate.rating()),
            pieces: if saturated { unseen } else { estimate.pieces().mean() },
            saturated,
            by_piece: None,
        }
    }
}
