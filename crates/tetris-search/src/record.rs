//! The best game of a search, which never gets worse.

use tetris_solver::Beam;

use crate::{
    SearchError, Solution, checkpoint::Checkpoint, error::Result, folder::Folder, games::Solvable,
};

/// What `best.txt` holds. It is written far more often than the checkpoint, so after a kill it is
/// ahead of the search, and stays so until the search has caught up.
pub(crate) struct Record {
    pub(crate) game: Solution,
    /// The width of the beam that found it.
    pub(crate) width: u64,
    /// The cells cleared by the last line that the search offered.
    offered: i64,
}

impl Record {
    /// The better of the folder's game and the checkpoint's.
    pub(crate) fn open<S: Solvable>(
        puzzle: &S,
        checkpoint: &Checkpoint<S::Position>,
        folder: &Folder,
    ) -> Result<Self> {
        let Some(text) = folder.best()? else {
            let record = Self::of_checkpoint(puzzle, checkpoint, folder)?;
            folder.save_best(&record.game)?;
            return Ok(record);
        };
        let game = if text.trim().is_empty() {
            puzzle.solution(&[puzzle.start()])
        } else {
            puzzle.read(&text)
        };
        let game = game.ok_or_else(|| SearchError::OtherRecord(folder.best_file()))?;
        // Each beam saves a checkpoint as it starts, so a game that is ahead of the checkpoint was
        // found by the checkpoint's beam.
        let mut record = Self { game, width: checkpoint.width, offered: i64::MIN };
        record.update(puzzle, checkpoint, folder)?;
        Ok(record)
    }

    fn of_checkpoint<S: Solvable>(
        puzzle: &S,
        checkpoint: &Checkpoint<S::Position>,
        folder: &Folder,
    ) -> Result<Self> {
        let line = checkpoint.best_line();
        let game = puzzle.solution(line);
        Ok(Self {
            game: game.ok_or_else(|| SearchError::OtherCheckpoint(folder.path().into()))?,
            width: checkpoint.best_width(),
            offered: Beam::cleared(line),
        })
    }

    /// Takes the search's best line, unless it has been offered before or the record clears more.
    /// The search wins a tie, so that a resumed search ends with the same game as an unbroken one.
    pub(crate) fn update<S: Solvable>(
        &mut self,
        puzzle: &S,
        checkpoint: &Checkpoint<S::Position>,
        folder: &Folder,
    ) -> Result<()> {
        if Beam::cleared(checkpoint.best_line()) <= self.offered {
            return Ok(());
        }
        let found = Self::of_checkpoint(puzzle, checkpoint, folder)?;
        if found.game.lines >= self.game.lines {
            folder.save_best(&found.game)?;
            *self = found;
        } else {
            self.offered = found.offered;
        }
        Ok(())
    }
}
