//! Reading and writing messages.

use std::io::{self, BufRead, Read, Write};

use serde::{Serialize, de::DeserializeOwned};
use tetris_text::{printable, shortened};

/// The most bytes in a message. The longest usual one, a start, has 2,500.
pub const LONGEST_LINE: usize = 1 << 20;

/// What the other side did wrong.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ProtocolError {
    /// A stream failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line is longer than [`LONGEST_LINE`].
    #[error("a line is longer than 1 MiB")]
    TooLong,
    /// A line is no message.
    #[error("`{line}` is no message of the protocol: {cause}")]
    Junk {
        /// Its start.
        line: String,
        /// What is wrong with it.
        cause: String,
    },
    /// A `play` does not fit the position.
    #[error("a move was played whose piece is not at hand or does not fit")]
    Impossible,
}

/// The next message; `None` at the end of the input. Blank lines are passed over, and so is a byte
/// order mark, which some runtimes on Windows write first.
///
/// # Errors
/// If the input fails, or a line is too long or is no message.
pub fn read<M: DeserializeOwned>(input: &mut impl BufRead) -> Result<Option<M>, ProtocolError> {
    let mut line = Vec::new();
    while content(&line).is_empty() {
        let room = LONGEST_LINE + 1 - line.len();
        if input.take(room as u64).read_until(b'\n', &mut line)? == 0 {
            return Ok(None);
        }
        if line.len() > LONGEST_LINE {
            return Err(ProtocolError::TooLong);
        }
    }
    let shown = |text: &str| printable(&shortened(text, 100)).into_owned();
    serde_json::from_slice(content(&line)).map(Some).map_err(|cause| ProtocolError::Junk {
        line: shown(&String::from_utf8_lossy(content(&line))),
        cause: shown(&cause.to_string()),
    })
}

fn content(line: &[u8]) -> &[u8] {
    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii()
}

/// Sends one message.
///
/// # Errors
/// If the output fails.
pub fn write(output: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}
