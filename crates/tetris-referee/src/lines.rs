//! Reading a trace one line at a time, however an editor has saved it.

use std::io::{self, BufRead};

use serde::de::{DeserializeOwned, IgnoredAny};
use tetris_text::{printable, shortened};

/// A game of a million rounds, the most that rules allow, takes 150 MB.
const LONGEST_LINE: usize = 256 << 20;

/// A line of a trace that is not blank.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Its place in the file, from 1.
    pub number: usize,
    /// Its bytes, without the white space at its ends.
    pub bytes: Vec<u8>,
}

impl Line {
    /// Reads its JSON.
    ///
    /// # Errors
    /// Says what is wrong with it, in words that are safe to print.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_slice(&self.bytes)
            .map_err(|error| printable(&shortened(&error.to_string(), 200)).into())
    }

    /// Whether it is the start of a JSON object, as a kill in the middle of a write leaves it.
    pub fn is_cut_short(&self) -> bool {
        let parsed = serde_json::from_slice::<IgnoredAny>(&self.bytes);
        self.bytes.starts_with(b"{") && parsed.is_err_and(|error| error.is_eof())
    }
}

/// The lines of a trace, with any line ends. Blank lines and a byte order mark are passed over, and
/// the last line needs no end.
///
/// ```
/// let mut lines = tetris_referee::Lines::new("\u{feff}{}\r\n\r\n[1]".as_bytes());
/// assert_eq!(lines.next_line()?.unwrap().bytes, b"{}");
/// assert_eq!(lines.next_line()?.unwrap().number, 3);
/// assert_eq!(lines.next_line()?, None);
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Lines<R> {
    input: R,
    /// The number of the line that is being read.
    number: usize,
}

impl<R: BufRead> Lines<R> {
    /// Reads from `input`.
    pub fn new(input: R) -> Self {
        Self { input, number: 0 }
    }

    /// The number of the last line that was read or tried.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The next line; `None` at the end.
    ///
    /// # Errors
    /// If the input fails, or a line is over 256 MiB.
    pub fn next_line(&mut self) -> io::Result<Option<Line>> {
        loop {
            self.number += 1;
            if self.input.fill_buf()?.is_empty() {
                return Ok(None);
            }
            let line = self.read_to_line_end()?;
            let bytes = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii();
            if !bytes.is_empty() {
                return Ok(Some(Line { number: self.number, bytes: bytes.into() }));
            }
        }
    }

    fn read_to_line_end(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        while line.len() <= LONGEST_LINE {
            let buffer = self.input.fill_buf()?;
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.map_or(buffer.len(), |end| end + 1);
            line.extend_from_slice(&buffer[..length]);
            self.input.consume(length);
            if end.is_some() || length == 0 {
                if line.ends_with(b"\r") && self.input.fill_buf()?.starts_with(b"\n") {
                    self.input.consume(1);
                }
                return Ok(line);
            }
        }
        Err(io::Error::new(io::ErrorKind::InvalidData, "a line is longer than 256 MiB"))
    }
}
