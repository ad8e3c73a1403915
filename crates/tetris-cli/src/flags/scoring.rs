//! The flags that say how a score is measured.

use anyhow::{Result, bail};
use clap::Args;
use tetris_arena::Scoring;
use tetris_sim::{Method, Splitting, TetrisSim};

use super::count;

#[derive(Args)]
#[command(next_help_heading = "Measuring")]
pub(crate) struct ScoringFlags {
    /// Play out exactly this many games
    #[arg(long, value_name = "N", value_parser = count(1, TetrisSim::MOST_GAMES), conflicts_with_all = ["budget", "spacing"])]
    pub(crate) games: Option<u64>,
    /// Stop each game after this many pieces; it then counts as capped, not lost
    #[arg(long, value_name = "N", value_parser = count(1, u64::MAX))]
    pub(crate) max_pieces: Option<u64>,
    /// auto plays short games out and estimates long ones by splitting
    #[arg(long, value_name = "auto|play|split", default_value = "auto")]
    method: Method,
    /// Pieces to spend on each agent [default: a few seconds' worth]
    #[arg(long, value_name = "PIECES", value_parser = count(Splitting::LEAST_BUDGET, Splitting::MOST_BUDGET))]
    budget: Option<u64>,
    /// Copies that splitting makes of a game at each level; results should not depend on it [default: 2]
    #[arg(long, value_name = "N", value_parser = count(2, 16))]
    spacing: Option<u64>,
}

impl ScoringFlags {
    pub(crate) fn scoring(&self) -> Result<Scoring> {
        if self.method == Method::Play && self.spacing.is_some() {
            bail!("--method play splits no games, so leave --spacing out");
        }
        let mut scoring = Scoring::default().with_method(self.method);
        if let Some(games) = self.games {
            scoring = scoring.with_games(games);
        }
        if let Some(budget) = self.budget {
            scoring = scoring.with_budget(budget);
        }
        if let Some(spacing) = self.spacing {
            scoring = scoring.with_spacing(spacing as u32);
        }
        Ok(scoring)
    }
}
