//! The start of a file, which is enough to tell what it is.

use std::{
    borrow::Cow,
    io::{BufRead, Read},
    path::Path,
};

use infer::MatcherType;
use tetris_files::FileError;
use tetris_text::{printable, shortened};

use crate::{GameError, LabError, error::Result};

/// More than any fumen or replay text may have, so that those are whole. A trace may be far longer.
const LENGTH: u64 = 9 << 20;

pub(crate) struct Sample<'a> {
    name: String,
    bytes: Cow<'a, [u8]>,
    /// `None` if the bytes are no text.
    text: Option<String>,
    /// Where all of it can be read again. Without one, `bytes` are all of it.
    file: Option<&'a Path>,
}

impl<'a> Sample<'a> {
    pub(crate) fn of_bytes(name: &str, bytes: &'a [u8]) -> Self {
        Self::new(name, bytes.into(), None)
    }

    pub(crate) fn of_file(path: &'a Path) -> std::result::Result<Self, FileError> {
        let name = path.to_string_lossy();
        // A pipe cannot be read twice, so all of it is taken at once.
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            return Ok(Self::new(&name, tetris_files::read(path)?.into(), None));
        }
        let mut bytes = Vec::new();
        let read =
            tetris_files::open(path).and_then(|file| file.take(LENGTH).read_to_end(&mut bytes));
        read.map_err(|cause| FileError::new("read", path, cause))?;
        Ok(Self::new(&name, bytes.into(), Some(path)))
    }

    fn new(name: &str, bytes: Cow<'a, [u8]>, file: Option<&'a Path>) -> Self {
        Self { name: name.into(), text: tetris_files::decode_text(&bytes).ok(), bytes, file }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn text(&self) -> Option<&str> {
        self.text.as_deref()
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file
    }

    /// Whether its name has this ending after a dot, in any letter case.
    pub(crate) fn ends_in(&self, ending: &str) -> bool {
        Path::new(&self.name).extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
    }

    /// Whether its first line is a JSON object whose `format` is `format`, as in each of our traces.
    pub(crate) fn has_header(&self, format: &str) -> bool {
        let first = self.text().and_then(|text| text.trim_start().lines().next());
        // Another program's JSON may be one line of megabytes, which is slow to parse.
        let first = first.filter(|line| line.contains(format));
        let header = first.and_then(|line| serde_json::from_str::<serde_json::Value>(line).ok());
        header.is_some_and(|header| header["format"] == format)
    }

    /// The error for a file that is of no kind of ours.
    pub(crate) fn unrecognised(&self) -> LabError {
        GameError::Unrecognised { name: self.name.clone(), saw: self.appearance() }.into()
    }

    /// The format of another program that it is in, if that is a well-known one.
    pub(crate) fn foreign_format(&self) -> Option<infer::Type> {
        // A few letters at the start of a text may spell the mark of a binary format.
        let found = infer::get(self.bytes())?;
        (self.text().is_none() || found.matcher_type() == MatcherType::Text).then_some(found)
    }

    /// What it looks like, as the end of a sentence.
    fn appearance(&self) -> String {
        const NOT_OURS: &str = "not a brain, weights, recipe, checkpoint, trace, fumen or replay";
        if let Some(found) = self.foreign_format() {
            let what = match found.matcher_type() {
                MatcherType::Image => "a picture",
                MatcherType::Video => "a video",
                MatcherType::Audio => "a sound",
                MatcherType::App => "a program",
                _ => "a file of another program",
            };
            return format!("{what} ({}), {NOT_OURS}", found.extension().to_uppercase());
        }
        match self.text().map(str::trim) {
            None => format!("binary data or text in an unknown encoding, {NOT_OURS}"),
            Some("") => "empty".into(),
            Some(text) => {
                let start = shortened(text.lines().next().unwrap_or_default(), 40);
                format!("text that begins \"{}\", {NOT_OURS}", printable(&start))
            }
        }
    }

    /// Reads all of it from the start.
    pub(crate) fn reader(&self) -> Result<Box<dyn BufRead + '_>> {
        let Some(path) = self.file else { return Ok(Box::new(self.bytes())) };
        let text = tetris_files::open_text(path);
        Ok(Box::new(text.map_err(|cause| FileError::new("read", path, cause))?))
    }
}
