//! The `[curriculum]` table: stages with fewer pieces, before the game itself.

use tetris_files::{Section, SettingError, parse_count};
use tetris_sim::Pieces;

use crate::{Setup, error::Result};

/// For each stage, its piece source and the mean pieces at which the fittest brain has passed it.
#[derive(Clone, Debug)]
pub(super) struct Curriculum(Vec<(String, u64)>);

impl Curriculum {
    pub(super) fn read(table: &mut Section) -> std::result::Result<Self, SettingError> {
        let stages = table.list("stages", "", |stage| {
            let advice = "write its pieces and the score to move on at, as in \"OI:500\"";
            let unclear = || format!("{stage:?} is not a stage; {advice}");
            let (letters, score) = stage.split_once(':').ok_or_else(unclear)?;
            let pieces =
                format!("only:{letters}").parse::<Pieces>().map_err(|_| unclear())?.to_string();
            let score = parse_count(score)?;
            let complete = format!("{}:{score}", pieces.trim_start_matches("only:"));
            Ok(((pieces, score), complete.into()))
        });
        stages.map(Self)
    }

    pub(super) fn stages(&self) -> u64 {
        self.0.len() as u64
    }

    /// The game of a stage. After the last stage comes `setup` itself.
    pub(super) fn setup(&self, setup: &Setup, stage: u64) -> Result<Setup> {
        match self.0.get(stage as usize) {
            Some((pieces, _)) => setup.clone().with_pieces(pieces),
            None => Ok(setup.clone()),
        }
    }

    pub(super) fn is_passed(&self, stage: u64, pieces: f64) -> bool {
        self.0.get(stage as usize).is_some_and(|&(_, needed)| pieces >= needed as f64)
    }
}
