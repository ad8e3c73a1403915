//! The moves of a game, in the four encodings that the original has had.

use std::str::FromStr;

use crate::{Key, base2048};

/// Why a text is no replay.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// There is only white space.
    #[error("the replay is empty")]
    Empty,
    /// It has more than [`Replay::LONGEST`] bytes.
    #[error("a replay may have up to 4 MiB")]
    TooLong,
    /// A character belongs to no encoding that the others fit.
    #[error(
        "character {place}, {mark:?}, does not fit the rest: a replay is the letters LRDU, upper-case hex, Base65536 or Base2048"
    )]
    Foreign {
        /// From 1.
        place: usize,
        /// The character.
        mark: char,
    },
    /// It has only letters and digits of moves or hex, some in lower case. The original would take it for
    /// Base2048, and play other moves.
    #[error("this looks like a replay in letters or hex, which must be in upper case")]
    LowerCase,
    /// It ends as no Base2048 does.
    #[error("the replay is cut short, or is no replay: it does not end as Base2048 does")]
    CutShort,
}

/// Every move of a game, blocked ones too. It is read from any of the encodings.
///
/// ```
/// use tetris_hatetris::Replay;
///
/// let replay: Replay = "DDDRUD".parse()?;
/// assert_eq!([replay.hex(), replay.base65536(), replay.base2048()], ["A9E", "\u{24EA4}", "\u{A39}\u{507}"]);
/// assert_eq!("\u{A39}\u{507}".parse(), Ok(replay));
/// # Ok::<(), tetris_hatetris::ReplayError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Replay(Vec<Key>);

impl From<Vec<Key>> for Replay {
    fn from(keys: Vec<Key>) -> Self {
        Self(keys)
    }
}

impl Replay {
    /// The most bytes that are read.
    pub const LONGEST: usize = 4 << 20;

    /// Its moves.
    pub fn keys(&self) -> &[Key] {
        &self.0
    }

    /// A letter for each move.
    pub fn letters(&self) -> String {
        self.0.iter().map(|key| key.letter()).collect()
    }

    /// Two moves to a digit, with a last down to make them even.
    pub fn hex(&self) -> String {
        let digit = |two: &[Key]| {
            format!("{:X}", 4 * two[0] as u8 + *two.get(1).unwrap_or(&Key::Down) as u8)
        };
        self.0
            .chunks(8)
            .map(|eight| eight.chunks(2).map(digit).collect())
            .collect::<Vec<String>>()
            .join(" ")
    }

    /// Its runs in Base65536, with a last left to make them even.
    pub fn base65536(&self) -> String {
        base65536::encode(&self.runs(), None)
    }

    /// Its runs in Base2048, which is what the original writes today.
    pub fn base2048(&self) -> String {
        base2048::encode(&self.runs())
    }

    /// A nibble for each run of one to four equal moves.
    fn runs(&self) -> Vec<u8> {
        let runs = self.0.chunk_by(PartialEq::eq).flat_map(|same| same.chunks(4));
        let nibbles: Vec<u8> = runs.map(|run| 4 * run[0] as u8 + run.len() as u8 - 1).collect();
        nibbles.chunks(2).map(|two| two[0] << 4 | two.get(1).unwrap_or(&0)).collect()
    }

    fn of_runs(bytes: Vec<u8>) -> Self {
        let nibbles = bytes.into_iter().flat_map(|byte| [byte >> 4, byte & 15]).map(usize::from);
        Self(
            nibbles
                .flat_map(|nibble| std::iter::repeat_n(Key::ALL[nibble / 4], nibble % 4 + 1))
                .collect(),
        )
    }

    fn of_plain(marks: &[char]) -> Option<Self> {
        let of_letter = |mark: &char| Key::ALL.into_iter().find(|key| key.letter() == *mark);
        let of_digit = |mark: &char| {
            mark.to_digit(16)
                .filter(|_| !mark.is_lowercase())
                .map(|digit| [digit / 4, digit % 4].map(|code| Key::ALL[code as usize]))
        };
        let hex = || {
            Some(
                marks
                    .iter()
                    .filter(|&&mark| mark != '#')
                    .map(of_digit)
                    .collect::<Option<Vec<_>>>()?
                    .concat(),
            )
        };
        marks.iter().map(of_letter).collect::<Option<_>>().or_else(hex).map(Self)
    }
}

impl FromStr for Replay {
    type Err = ReplayError;

    /// White space is passed over, as a replay that was wrapped has it.
    fn from_str(text: &str) -> Result<Self, ReplayError> {
        if text.len() > Self::LONGEST {
            return Err(ReplayError::TooLong);
        }
        let is_kept = |mark: &char| !mark.is_whitespace();
        let marks: Vec<char> = text.chars().filter(is_kept).collect();
        if marks.is_empty() {
            return Err(ReplayError::Empty);
        }
        // Spaces within make it hex, even if its digits are all D.
        let spaced: Vec<char> =
            marks.iter().copied().chain(text.trim().contains(' ').then_some('#')).collect();
        if let Some(replay) = Self::of_plain(&spaced).or_else(|| Self::of_plain(&marks)) {
            return Ok(replay);
        }
        if Self::of_plain(&marks.iter().map(char::to_ascii_uppercase).collect::<Vec<_>>()).is_some()
        {
            return Err(ReplayError::LowerCase);
        }
        let wide =
            |marks: &[char]| base65536::decode(&marks.iter().collect::<String>(), false).ok();
        let foreign = |place: usize| {
            let found = (1..).zip(text.chars()).filter(|(_, mark)| is_kept(mark)).nth(place);
            found
                .map_or(ReplayError::CutShort, |(place, mark)| ReplayError::Foreign { place, mark })
        };
        if wide(&marks[..1]).is_some() {
            let place =
                || marks.iter().position(|&mark| wide(&[mark]).is_none_or(|bytes| bytes.len() < 2));
            return wide(&marks).map(Self::of_runs).ok_or_else(|| foreign(place().unwrap_or(0)));
        }
        base2048::decode(&marks).map(Self::of_runs).map_err(foreign)
    }
}
