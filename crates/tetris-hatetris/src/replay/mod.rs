//! The moves of a game, in the four encodings that the original has had.

mod base2048;
mod parse;
mod runs;

use crate::{Enemy, Game, Key};
use runs::Runs;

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
    /// A line has words, such as a title or a file's name.
    #[error(
        "line {line} is words, not moves: a replay must stand alone, as the letters LRDU, upper-case hex, Base65536 or Base2048"
    )]
    #[non_exhaustive]
    Words {
        /// From 1.
        line: usize,
    },
    /// It decodes, but not to moves as any game writes them.
    #[error(
        "this is no replay, or has other text mixed in: it does not decode to moves as the game writes them"
    )]
    NotMoves,
}

/// Every move of a game, blocked ones too. It is read from any of the encodings, but not from words
/// that happen to decode.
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
        let digit = |pair: &[Key]| {
            let second = pair.get(1).copied().unwrap_or(Key::Down);
            format!("{:X}", 4 * pair[0] as u8 + second as u8)
        };
        let group = |eight: &[Key]| eight.chunks(2).map(digit).collect();
        let groups: Vec<String> = self.0.chunks(8).map(group).collect();
        groups.join(" ")
    }

    /// Its runs in Base65536, with a last left to make them even.
    pub fn base65536(&self) -> String {
        base65536::encode(&Runs::from_keys(&self.0).bytes(), None)
    }

    /// Its runs in Base2048, which is what the original writes today.
    pub fn base2048(&self) -> String {
        base2048::encode(&Runs::from_keys(&self.0).bytes())
    }

    /// The game that it leads to.
    pub fn play(&self, enemy: Enemy) -> Game {
        let mut game = Game::new(enemy);
        for &key in &self.0 {
            game.press(key);
        }
        game
    }
}
