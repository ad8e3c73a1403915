//! Reading a trace back, checking each move against the rules.

use std::{
    io::{self, BufRead, BufReader, Read, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use serde::de::DeserializeOwned;
use tetris_core::{Board, Rules};

use super::{
    TraceError, TraceErrorKind, TracedMove,
    ending::Ending,
    format::{FORMAT, Header, Placed, VERSION},
};

/// The longest line: a header that lists millions of fixed pieces.
const LONGEST_LINE: u64 = 64 << 20;

/// A place between two moves of a [`Trace`].
#[derive(Clone, Debug, Default)]
pub struct Bookmark {
    offset: u64,
    line: u64,
    game: Option<u64>,
    pieces: u64,
    lines: u64,
    board: Board,
    after_last: bool,
}

/// A trace file, read one move at a time.
///
/// ```
/// use tetris_agents::{Brain, Kernel};
/// use tetris_sim::{Size, TetrisSim, Trace};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("moves.jsonl");
/// let player = Brain::find("lame")?.player(Size::default(), Kernel::fastest())?;
/// TetrisSim::new(Size::default()).trace(&player, 0, 1, Trace::create(&path)?)?;
/// let first = Trace::open(&path)?.next_move()?.unwrap();
/// assert_eq!((first.pieces(), first.before().cells()), (1, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Trace {
    path: PathBuf,
    file: BufReader<tetris_files::Opened>,
    start: Board,
    ending: Ending,
    at: Bookmark,
}

impl Trace {
    /// Reads the header.
    ///
    /// # Errors
    /// If the file cannot be read, is no trace, or has a newer format.
    pub fn open(path: &Path) -> Result<Self, TraceError> {
        let unreadable = |error: io::Error| TraceError {
            path: path.into(),
            line: 1,
            kind: TraceErrorKind::Unreadable(error.to_string()),
        };
        let file = BufReader::new(tetris_files::open(path).map_err(unreadable)?);
        let mut trace = Self {
            path: path.into(),
            file,
            start: Board::default(),
            ending: Ending::default(),
            at: Bookmark::default(),
        };
        let header: serde_json::Value = trace.line().ok().flatten().unwrap_or_default();
        if header["format"] != FORMAT {
            return Err(trace.error(TraceErrorKind::NotATrace));
        }
        if let Some(version) =
            header["version"].as_u64().filter(|&version| version > VERSION.into())
        {
            return Err(trace.error(TraceErrorKind::Newer(version)));
        }
        let read = || -> Result<(Board, Ending), Box<dyn std::error::Error>> {
            let header: Header = serde_json::from_value(header)?;
            let rules = Rules::new(header.size.parse()?, header.top_out.parse()?);
            let start = Board::parse(rules, &header.start.join("\n"))?;
            Ok((start, Ending::of(&header, &start)))
        };
        (trace.start, trace.ending) =
            read().map_err(|error| trace.error(TraceErrorKind::Header(error.to_string())))?;
        Ok(trace)
    }

    /// An error about the line last read.
    fn error(&self, kind: TraceErrorKind) -> TraceError {
        TraceError { path: self.path.clone(), line: self.at.line.max(1), kind }
    }

    fn unreadable(&self, error: &io::Error) -> TraceError {
        self.error(TraceErrorKind::Unreadable(error.to_string()))
    }

    /// The next line that is not blank.
    fn line<T: DeserializeOwned>(&mut self) -> Result<Option<T>, TraceError> {
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            line.clear();
            let read = self.file.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line);
            let length @ 1.. = read.map_err(|error| self.unreadable(&error))? else {
                return Ok(None);
            };
            self.at.offset += length as u64;
            self.at.line += 1;
        }
        let text = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line);
        serde_json::from_slice(text)
            .map(Some)
            .map_err(|error| self.error(TraceErrorKind::NotAMove(error.to_string())))
    }

    /// The next move; `None` at the end.
    ///
    /// # Errors
    /// If its line is no move or one that is not possible on the board, or if the trace was cut.
    pub fn next_move(&mut self) -> Result<Option<TracedMove>, TraceError> {
        let Some(placed) = self.line::<Placed>()? else {
            let Bookmark { game, pieces, board, after_last, .. } = self.at;
            if game.is_some_and(|game| self.ending.is_later(game, pieces, &board, after_last)) {
                return Err(self.error(TraceErrorKind::Cut));
            }
            return Ok(None);
        };
        self.at.after_last = placed.last;
        let game = placed.game;
        if self.at.game.replace(game) != Some(game) {
            self.at.board = self.start;
            self.at.pieces = 0;
            self.at.lines = 0;
        }
        let before = self.at.board;
        let landing = placed.play(&mut self.at.board).map_err(|kind| self.error(kind))?;
        let keys = placed.keys().map_err(|kind| self.error(kind))?;
        self.at.pieces += 1;
        self.at.lines += landing.lines() as u64;
        Ok(Some(TracedMove {
            game,
            pieces: self.at.pieces,
            lines: self.at.lines,
            before,
            landing,
            keys,
        }))
    }

    /// The place that reading has come to.
    pub fn bookmark(&self) -> Bookmark {
        self.at.clone()
    }

    /// Goes on from a bookmark of this trace.
    ///
    /// # Errors
    /// If the file cannot seek, as a pipe cannot.
    pub fn seek(&mut self, bookmark: &Bookmark) -> Result<(), TraceError> {
        self.at = bookmark.clone();
        self.file
            .seek(SeekFrom::Start(bookmark.offset))
            .map(drop)
            .map_err(|error| self.unreadable(&error))
    }
}
