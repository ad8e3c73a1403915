//! FM2, the text format of FCEUX's movies: a header of `key value` lines, and then a line for each frame.

use std::{fmt, str::FromStr};

use super::Movie;
use crate::Buttons;

/// What FCEUX calls the NTSC cartridge, which it knows by the MD5 of its contents.
const ROM_CHECKSUM: &str = "base64:Ww5XFVjIx5aTe5avRpVhxg==";

/// Why a movie cannot be read or played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum MovieError {
    #[error("it is a PAL movie, and only the NTSC game can be played")]
    Pal,
    #[error("{}", crate::BType)]
    BType,
    #[error("it starts from a saved state, and only a movie from power-on can be played")]
    SavedState,
    #[error("its buttons are stored as binary; save it as text from FCEUX")]
    Binary,
    #[error("line {line}: a frame is written like |0|R......A|........||")]
    Frame { line: usize },
    #[error("line {line}: it resets the console, or uses another command of the emulator")]
    Command { line: usize },
    #[error("it has over a million frames")]
    TooLong,
    #[error("it ends before a game has begun")]
    NoGame,
}

impl FromStr for Movie {
    type Err = MovieError;

    fn from_str(text: &str) -> Result<Self, MovieError> {
        let mut movie = Self::default();
        for (line, text) in (1..).zip(text.lines().map(str::trim)) {
            if let Some(fields) = text.strip_prefix('|') {
                movie.read_frame(fields, line)?;
            } else if movie.frames.is_empty() {
                movie.read_header(text)?;
            } else if !text.is_empty() {
                return Err(MovieError::Frame { line });
            }
        }
        Ok(movie)
    }
}

impl Movie {
    fn read_header(&mut self, text: &str) -> Result<(), MovieError> {
        let (key, value) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let is_set = !matches!(value.trim(), "" | "0" | "false");
        match key.to_ascii_lowercase().as_str() {
            "palflag" if is_set => return Err(MovieError::Pal),
            "savestate" if is_set => return Err(MovieError::SavedState),
            "binary" if is_set => return Err(MovieError::Binary),
            "romchecksum" => self.is_of_other_rom = value.trim() != ROM_CHECKSUM,
            _ => {}
        }
        Ok(())
    }

    fn read_frame(&mut self, fields: &str, line: usize) -> Result<(), MovieError> {
        let malformed = MovieError::Frame { line };
        let (command, rest) = fields.split_once('|').ok_or(malformed.clone())?;
        let (pad, _) =
            rest.split_once('|').filter(|(pad, _)| pad.len() == 8).ok_or(malformed.clone())?;
        // Many movies begin by resetting the console, which it then is in any case.
        match command.trim().parse::<u32>().map_err(|_| malformed)? {
            0 => {}
            1 | 2 if self.frames.is_empty() => {}
            _ => return Err(MovieError::Command { line }),
        }
        if self.frames.len() == Self::MOST_FRAMES {
            return Err(MovieError::TooLong);
        }
        let bits =
            pad.bytes().fold(0, |bits, mark| bits << 1 | u8::from(mark != b'.' && mark != b' '));
        self.push(Buttons::from_bits(bits));
        Ok(())
    }
}

impl fmt::Display for Movie {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An emulator matches saved states to a movie by its guid, and a movie of ours has none of those.
        writeln!(
            f,
            "version 3\nemuVersion 22020\nrerecordCount 0\npalFlag 0\nromFilename Tetris (USA)\n\
             romChecksum {ROM_CHECKSUM}\nguid 00000000-0000-0000-0000-000000000000\nfourscore 0\n\
             microphone 0\nport0 1\nport1 0\nport2 0\nFDS 0\nNewPPU 0"
        )?;
        for held in &self.frames {
            writeln!(f, "|0|{held}|||")?;
        }
        Ok(())
    }
}
