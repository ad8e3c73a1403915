//! Telling what kind of recording a file holds.

use std::{io::BufReader, path::Path};

use tetris_core::{Board, Fumen};
use tetris_sim::TraceErrorKind;

use crate::{LabError, Playback, error::Result};

impl Playback {
    /// Checks a whole trace of any game, or a fumen in a file or in place of the path.
    ///
    /// # Errors
    /// If it cannot be read, has no moves, is cut short, or has a line that makes no sense.
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.to_string_lossy();
        let pages = |text: &str, name: &str| {
            let fumen = Fumen::parse(text).map_err(LabError::from);
            fumen.and_then(|fumen| Self::of_fumen(&fumen)).map_err(|error| error.in_file(name))
        };
        if Board::is_fumen(&name) && !path.exists() {
            return pages(&name, "the fumen");
        }
        // A pipe cannot be read twice. A file that cannot be opened is reported below.
        if path.metadata().ok().is_none_or(|found| found.is_file())
            && let Ok(file) = tetris_files::open(path)
            && let Some(playback) =
                Self::of_trace(BufReader::new(file)).map_err(|error| error.in_file(path))?
        {
            return Ok(playback);
        }
        match Self::of_research_trace(path) {
            Err(LabError::Trace(error)) if *error.kind() == TraceErrorKind::NotATrace => {
                let text = tetris_files::read_text(path).ok().filter(|text| Board::is_fumen(text));
                pages(&text.ok_or(error)?, &name)
            }
            playback => playback,
        }
    }
}
