//! Telling what a file is, for every front end.

mod recordings;
mod sample;

use std::{fmt, path::Path};

use tetris_agents::Brain;
use tetris_core::{Board, Size};
use tetris_files::Envelope;
use tetris_guideline::RuleSet;

use crate::{Description, GameError, LabError, error::Result};
pub(crate) use recordings::{RecordingFormat, open_recording};
pub(crate) use sample::Sample;

/// What a file is meant to be. That is told by its look, so that its own reader can then say what is
/// wrong with it. It displays as a phrase, such as "a recipe".
///
/// ```
/// use tetris_arena::FileKind;
///
/// assert_eq!(FileKind::of("mine.toml", b"[weights]\nholes = -4")?, FileKind::Brain);
/// let error = FileKind::of("cat.jpg", b"\xFF\xD8\xFF\xE0\0\x10JFIF\0").unwrap_err();
/// assert!(error.to_string().starts_with("cat.jpg is a picture"));
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// An agent: a `.brain` file, or weights as text.
    Brain,
    /// The settings of a run.
    Recipe,
    /// The state of a run.
    Checkpoint,
    /// Variants of a recipe, to be compared.
    Experiment,
    /// Changes to the rules of a game.
    Rules,
    /// A board, drawn as text.
    Drawing,
    /// A fumen, or a text with one.
    Fumen,
    /// Games that were played.
    #[non_exhaustive]
    Recording {
        /// The game that they are of.
        game: &'static Description,
        /// The name of its format, such as `trace`, `match` or `replay`.
        format: &'static str,
    },
    /// One of our binary files that only its own folder has a use for, such as a run's journal.
    PartOfFolder,
}

impl FileKind {
    /// What `bytes` are. `name` is for messages, and its ending settles what the bytes leave open.
    ///
    /// # Errors
    /// If they are nothing that we read. The message says what they look like.
    pub fn of(name: &str, bytes: &[u8]) -> Result<Self> {
        Self::of_sample(&Sample::of_bytes(name, bytes))
    }

    /// As [`FileKind::of`], reading only as much of the file as it needs.
    ///
    /// # Errors
    /// As that, or if the file cannot be read.
    pub fn of_file(path: &Path) -> Result<Self> {
        Self::of_sample(&Sample::of_file(path)?)
    }

    /// Whether [`Playback::open_with`](crate::Playback::open_with) takes it.
    pub const fn is_playback(self) -> bool {
        matches!(self, Self::Fumen | Self::Recording { .. })
    }

    /// For a file that its reader has refused: the error that says what it is instead, if it is
    /// plainly none of the `wanted` kinds. A file of no known format gives none, since its reader
    /// knows best what is wrong with it.
    pub fn mistake(path: &Path, wanted: &[Self]) -> Option<LabError> {
        // A pipe has been used up by its reader.
        let sample = Sample::of_file(path.is_file().then_some(path)?).ok()?;
        match Self::of_sample(&sample) {
            Ok(found) if wanted.contains(&found) || found.is_guess() => None,
            Ok(found) => Some(found.instead_of(sample.name(), wanted.first()?)),
            Err(error) => sample.foreign_format().map(|_| error),
        }
    }

    /// As [`Brain::find`], but the error for a file that is plainly no agent says what it is.
    ///
    /// # Errors
    /// As that.
    pub fn find_brain(name: &str) -> Result<Brain> {
        let found = Brain::find(name);
        found.map_err(|error| Self::mistake(name.as_ref(), &[Self::Brain]).unwrap_or(error.into()))
    }

    /// Whether a faulty file of another kind may be taken for this one.
    fn is_guess(self) -> bool {
        match self {
            Self::Recipe | Self::PartOfFolder => true,
            Self::Recording { game, format } => {
                game.recordings.iter().any(|known| known.name == format && known.is_text)
            }
            _ => false,
        }
    }

    fn instead_of(self, name: &str, wanted: impl fmt::Display) -> LabError {
        GameError::OtherKind { name: name.into(), found: self, wanted: wanted.to_string() }.into()
    }

    fn of_sample(sample: &Sample<'_>) -> Result<Self> {
        if let Some(kind) = Envelope::kind_of(sample.bytes()) {
            return Ok(match &kind {
                b"BRAN" => Self::Brain,
                b"CKPT" => Self::Checkpoint,
                _ => Self::PartOfFolder,
            });
        }
        // Formats with a header come first. Almost any letters can be a replay text, so those come last.
        let recording = |is_text| {
            let (game, format) = RecordingFormat::find(sample, is_text)?;
            Some(Self::Recording { game, format: format.name })
        };
        let kind = recording(false).or_else(|| Self::of_text(sample)).or_else(|| recording(true));
        match kind {
            Some(kind) => Ok(kind),
            // Its reader says how it is damaged.
            None if sample.ends_in("brain") && sample.foreign_format().is_none() => Ok(Self::Brain),
            None => Err(sample.unrecognised()),
        }
    }

    fn of_text(sample: &Sample<'_>) -> Option<Self> {
        let text = sample.text().filter(|text| !text.trim().is_empty())?;
        if text.trim_start().starts_with(['{', '<']) && !Board::is_fumen(text) {
            None
        } else if sample.ends_in("dat") || has_key(text, &["weights", "parameters"]) {
            Some(Self::Brain)
        } else if Board::is_fumen(text) && !sample.ends_in("toml") {
            Some(Self::Fumen)
        } else if text.lines().any(is_assignment) || sample.ends_in("toml") {
            Some(Self::of_toml(text))
        } else if text.contains(['.', '_']) && Board::position(Size::default(), text).is_ok() {
            Some(Self::Drawing)
        } else {
            None
        }
    }

    fn of_toml(text: &str) -> Self {
        if Brain::from_toml(text).is_ok() {
            Self::Brain
        } else if has_key(text, &["variants", "grid"]) {
            Self::Experiment
        } else if text.contains('=') && RuleSet::from_toml(text).is_ok() {
            Self::Rules
        } else {
            Self::Recipe
        }
    }
}

fn is_in_key(mark: char) -> bool {
    mark.is_ascii_alphanumeric() || mark == '-' || mark == '_'
}

/// Whether a line of TOML starts with one of `keys`, as a key or as a table.
fn has_key(text: &str, keys: &[&str]) -> bool {
    text.lines().any(|line| {
        let line = line.trim_start_matches([' ', '\t', '[']);
        let (key, rest) = line.split_at(line.find(|mark| !is_in_key(mark)).unwrap_or(line.len()));
        rest.trim_start().starts_with(['=', '.', ']'])
            && keys.iter().any(|known| key.eq_ignore_ascii_case(known))
    })
}

/// Whether `line` has the form `key = value`.
fn is_assignment(line: &str) -> bool {
    line.split_once('=').is_some_and(|(key, _)| {
        let key = key.trim();
        !key.is_empty() && key.chars().all(|mark| is_in_key(mark) || "\"'.".contains(mark))
    })
}

impl fmt::Display for FileKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Brain => "an agent",
            Self::Recipe => "a recipe",
            Self::Checkpoint => "the checkpoint of a run",
            Self::Experiment => "an experiment",
            Self::Rules => "a file of rules",
            Self::Drawing => "a drawing of a board",
            Self::Fumen => "a fumen",
            Self::Recording { game, format } => return write!(f, "a {format} of {}", game.phrase),
            Self::PartOfFolder => "a working file from the folder of a run or a search",
        })
    }
}
