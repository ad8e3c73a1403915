//! Writing a trace.

use std::{
    fs::{File, TryLockError},
    io::{self, BufWriter, Read, Write},
    path::Path,
};

use serde::Serialize;
use tetris_core::Player;
use tetris_files::FileError;

use super::{
    Trace,
    format::{FORMAT, Header, Placed, VERSION},
};
use crate::{Games, SimError, TetrisSim};

fn write_line(out: &mut impl Write, line: &impl Serialize) -> Result<(), SimError> {
    let written = serde_json::to_writer(&mut *out, line).map_err(io::Error::from);
    written.and_then(|()| out.write_all(b"\n")).map_err(SimError::Trace)
}

impl Trace {
    /// Opens `path` for [`TetrisSim::trace`]. Only an earlier trace is overwritten, so that a slip
    /// of the hand cannot cost a brain. Other processes are kept off it until it is closed.
    ///
    /// # Errors
    /// If it holds anything else, if another process is writing it, or if it cannot be written.
    pub fn create(path: &Path) -> Result<File, FileError> {
        let attempt = || {
            let file = File::options().create(true).write(true).truncate(false).open(path)?;
            // A pipe or a device has no contents to lose, and any number of processes may share it.
            if !file.metadata()?.is_file() {
                return Ok(file);
            }
            let is_earlier_work = file.metadata()?.len() > 0 && !is_one_agents_trace(path);
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                return Err(io::Error::other("another process is writing it"));
            }
            if is_earlier_work {
                return Err(io::Error::other("it exists and is not a trace; choose another name"));
            }
            file.set_len(0)?;
            Ok(file)
        };
        attempt().map_err(|cause| FileError::new("write", path, cause))
    }
}

/// Whether the file is the trace of one agent, which its command would give again. The trace of a
/// match is not: it may hold hours of timed games.
fn is_one_agents_trace(path: &Path) -> bool {
    let mut start = Vec::new();
    let is_read = File::open(path).and_then(|file| file.take(64).read_to_end(&mut start)).is_ok();
    let starts_as = |format| start.starts_with(format!(r#"{{"format":"{format}""#).as_bytes());
    is_read && [FORMAT, "tetris-guideline"].into_iter().any(starts_as)
}

impl TetrisSim {
    /// As [`TetrisSim::play`], one game after another, streaming a trace to `out`.
    ///
    /// # Errors
    /// As [`TetrisSim::play`], or if `out` fails.
    pub fn trace(
        &self,
        player: &Player,
        seed: u64,
        games: u64,
        out: impl Write,
    ) -> Result<Games, SimError> {
        self.write_trace(player, self.header(player, seed, games), out)
    }

    /// As [`TetrisSim::trace`], marking the final move, so that a reader notices any cut.
    ///
    /// # Errors
    /// As [`TetrisSim::trace`].
    pub fn trace_marked(
        &self,
        player: &Player,
        seed: u64,
        games: u64,
        out: impl Write,
    ) -> Result<Games, SimError> {
        let header = Header { marks_last: true, ..self.header(player, seed, games) };
        self.write_trace(player, header, out)
    }

    fn write_trace(
        &self,
        player: &Player,
        header: Header,
        out: impl Write,
    ) -> Result<Games, SimError> {
        let Header { seed, games, marks_last, .. } = header;
        Self::check_games(1, games)?;
        let mut out = BufWriter::new(out);
        let mut results = Vec::new();
        // Held back until it is known whether another move follows.
        let mut latest: Option<Placed> = None;
        write_line(&mut out, &header)?;
        for number in 0..games {
            let mut game = self.game(seed, number);
            let mut keys = Vec::new();
            while let Some(landing) = game.try_step_with_keys(player, &mut keys)? {
                let piece = landing.placement().shape().piece().letter();
                let cells = landing.cells();
                let lines = landing.lines();
                let keys = keys.iter().map(|key| key.letter()).collect();
                let placed = Placed { game: number, piece, cells, lines, keys, last: false };
                if let Some(earlier) = latest.replace(placed) {
                    write_line(&mut out, &earlier)?;
                }
                self.monitor.count(1, 0)?;
            }
            results.extend(game.result().map(|result| (result, game.clears())));
            self.monitor.count(0, 1)?;
        }
        if let Some(placed) = latest {
            write_line(&mut out, &Placed { last: marks_last, ..placed })?;
        }
        out.flush().map_err(SimError::Trace)?;
        Ok(Games::new(results, self.source.is_random()))
    }

    fn header(&self, player: &Player, seed: u64, games: u64) -> Header {
        let start = format!("{:#}", self.start);
        Header {
            format: FORMAT.into(),
            version: VERSION,
            size: self.rules().size().to_string(),
            top_out: self.rules().top_out().to_string(),
            pieces: self.source.to_string(),
            preview: self.preview,
            gravity: matches!(player, Player::Controller(_)).then(|| self.gravity.ticks()),
            max_pieces: Some(self.max_pieces).filter(|&cap| cap < u64::MAX),
            seed,
            games,
            start: start.lines().take(self.start.max_height()).map(Into::into).collect(),
            marks_last: false,
        }
    }
}
