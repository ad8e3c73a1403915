//! Opening a recording of any game, from a file or from its text.

use std::{io::ErrorKind, path::Path};

use serde::{Serialize, Serializer};
use tetris_core::{Board, Fumen};
use tetris_text::shortened;

use super::{FileKind, Sample};
use crate::{Description, GameError, LabError, Playback, Setup, error::Result};

/// One way that a game is recorded. It serialises as its name.
pub(crate) struct RecordingFormat {
    /// What people call such a file, such as `trace`.
    pub(crate) name: &'static str,
    /// Whether it is a bare text that people paste, with no header to say what it is.
    pub(crate) is_text: bool,
    /// Whether a sample looks like one, though it may be faulty.
    pub(crate) recognises: fn(&Sample<'_>) -> bool,
    /// Reads one. The setup is of its game, with those of the game's replay options that were given.
    pub(crate) open: fn(&Sample<'_>, &Setup) -> Result<Playback>,
}

impl Serialize for RecordingFormat {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name)
    }
}

impl RecordingFormat {
    /// The first format that recognises `sample`, among the bare texts or among the others.
    pub(super) fn find(
        sample: &Sample<'_>,
        is_text: bool,
    ) -> Option<(&'static Description, &'static Self)> {
        for &game in Description::all() {
            for format in game.recordings {
                if format.is_text == is_text && (format.recognises)(sample) {
                    return Some((game, format));
                }
            }
        }
        None
    }
}

/// As [`Playback::open_with`].
pub(crate) fn open_recording(source: &Path, options: &[(&str, &str)]) -> Result<Playback> {
    let missing = match Sample::of_file(source) {
        Ok(sample) => return open_sample(&sample, options),
        Err(error) => error,
    };
    // A long text is too long to be the name of a file.
    if !matches!(missing.kind(), ErrorKind::NotFound | ErrorKind::InvalidFilename) {
        return Err(missing.into());
    }
    let text = source.to_string_lossy();
    if Board::is_fumen(&text) {
        return open_sample(&Sample::of_bytes("the fumen", text.as_bytes()), options);
    }
    if text.contains(['.', '/', '\\']) {
        return Err(missing.into());
    }
    open_text(&text, options)
}

/// Opens what is either a replay or the mistyped name of a file.
fn open_text(text: &str, options: &[(&str, &str)]) -> Result<Playback> {
    let shown = shortened(text, 40);
    let name = format!("there is no file {shown}, and as a replay");
    let is_game_named = named_game(options)?.is_some();
    match open_sample(&Sample::of_bytes(&name, text.as_bytes()), options) {
        // A name such as 2024 is also a few moves in hex, but they do not get one piece down.
        Ok(playback) if is_game_named || playback.steps() > 1 => Ok(playback),
        Err(error @ (LabError::In { .. } | LabError::Setting(_))) => Err(error),
        _ => Err(GameError::NoSuchRecording(shown).into()),
    }
}

fn named_game(options: &[(&str, &str)]) -> Result<Option<&'static Description>> {
    let variant = options.iter().find(|(name, _)| *name == "variant");
    variant.map(|&option| Ok(Setup::from_options([option])?.description())).transpose()
}

fn open_sample(sample: &Sample<'_>, options: &[(&str, &str)]) -> Result<Playback> {
    let named = named_game(options)?;
    let kind = match (FileKind::of_sample(sample), named) {
        // Whoever names a game gets its reader's account of what is wrong with a text.
        (Err(unknown), Some(game)) if sample.text().is_some() => {
            let format = game.recordings.iter().find(|format| format.is_text).ok_or(unknown)?;
            FileKind::Recording { game, format: format.name }
        }
        (kind, _) => kind?,
    };
    match kind {
        FileKind::Fumen => {
            check_options(options, &[])?;
            open_fumen(sample).map_err(|error| error.in_file(sample.name()))
        }
        FileKind::Recording { game, format } if named.is_none_or(|named| named == game) => {
            let format = game.recordings.iter().find(|known| known.name == format);
            let format = format.expect("the kind was made of this game's formats");
            check_options(options, game.replay_options)?;
            let variant = [("variant", game.name)];
            (format.open)(sample, &Setup::from_options([options, &variant].concat())?)
        }
        _ => Err(match named {
            Some(game) => kind.instead_of(sample.name(), format!("a recording of {}", game.phrase)),
            None => kind.instead_of(sample.name(), "a recording"),
        }),
    }
}

fn open_fumen(sample: &Sample<'_>) -> Result<Playback> {
    Playback::of_fumen(&Fumen::parse(sample.text().unwrap_or_default())?)
}

/// Refuses an option that is not among those that the recording leaves `open`.
fn check_options(options: &[(&str, &str)], open: &[&str]) -> Result<()> {
    match options.iter().find(|(name, _)| *name != "variant" && !open.contains(name)) {
        Some((name, _)) => {
            let reason = "this recording says itself how it was played";
            Err(GameError::UnusedOption { option: (*name).into(), reason }.into())
        }
        None => Ok(()),
    }
}
