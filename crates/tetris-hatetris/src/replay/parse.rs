//! Reading a replay, and telling it from other text.
//!
//! No encoding has a marker or a checksum, and the alphabets of Base2048 and Base65536 hold the
//! letters of most scripts. So almost any words decode to some moves, and only their form gives
//! them away.

use std::str::FromStr;

use super::{Replay, ReplayError, base2048, runs::Runs};
use crate::{Enemy, Key};

/// So many ASCII characters are a word. In Base2048, only one character in forty is ASCII.
const WORD: usize = 4;

impl FromStr for Replay {
    type Err = ReplayError;

    /// White space is passed over, as a replay that was wrapped has it.
    fn from_str(text: &str) -> Result<Self, ReplayError> {
        if text.len() > Self::LONGEST {
            return Err(ReplayError::TooLong);
        }
        let whole = decode(text);
        let is_whole_game = || whole.as_ref().is_ok_and(is_one_whole_game);
        match first_line_above_a_game(text) {
            // Even a title such as `27` is valid hex, and would change the game that follows.
            Some(line) if !is_whole_game() => Err(ReplayError::Words { line }),
            _ => whole,
        }
    }
}

/// The original once put zero-width spaces between the characters, so that a replay would wrap.
fn is_blank(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200B}' | '\u{FEFF}')
}

fn visible(text: &str) -> String {
    text.replace(is_blank, "")
}

/// Whether the last move ends the game, but for one that an encoding may have added as padding.
fn is_one_whole_game(replay: &Replay) -> bool {
    [Enemy::Hatetris, Enemy::Mild].into_iter().any(|enemy| {
        let game = replay.play(enemy);
        game.is_over() && replay.keys().len() - game.moves() <= 1
    })
}

/// The number of the first line that is not blank, if the lines below it are a whole game.
fn first_line_above_a_game(text: &str) -> Option<usize> {
    let (_, below) = text.trim_start_matches(is_blank).split_once('\n')?;
    let is_game = is_one_whole_game(&decode(below).ok()?);
    is_game.then(|| text[..text.len() - below.len()].lines().count())
}

/// Takes the first encoding that fits, in the order that the original tries them.
fn decode(text: &str) -> Result<Replay, ReplayError> {
    let characters = visible(text);
    if characters.is_empty() {
        return Err(ReplayError::Empty);
    }
    let letters = from_letters(&characters);
    let hex = from_hex(&characters);
    // `DDD` fits both. Spaces within make it hex.
    let has_spaces = text.trim_matches(is_blank).contains(' ');
    if let Some(keys) = if has_spaces { hex.or(letters) } else { letters.or(hex) } {
        return Ok(Replay(keys));
    }
    if is_mostly_ascii(&characters) {
        return Err(fault_of_ascii(text));
    }
    let is_words = |line: &str| line.is_ascii() && line.len() >= WORD;
    if let Some(index) = text.lines().position(|line| is_words(&visible(line))) {
        return Err(ReplayError::Words { line: index + 1 });
    }
    let runs = Runs::from_bytes(&unpack(text)?);
    let replay = Replay(runs.keys());
    // Another program may cut its runs short, but words will not play a game to its very end.
    if runs.are_longest() || is_one_whole_game(&replay) {
        Ok(replay)
    } else {
        Err(ReplayError::NotMoves)
    }
}

fn from_letters(letters: &str) -> Option<Vec<Key>> {
    let key = |letter| Key::ALL.into_iter().find(|key| key.letter() == letter);
    letters.chars().map(key).collect()
}

/// As in the original, digits are in upper case, and `#` is passed over.
fn from_hex(digits: &str) -> Option<Vec<Key>> {
    let mut keys = Vec::new();
    for digit in digits.chars().filter(|&digit| digit != '#') {
        let value = "0123456789ABCDEF".find(digit)?;
        keys.extend([Key::ALL[value / 4], Key::ALL[value % 4]]);
    }
    Some(keys)
}

/// Whether a text can only have been meant as letters or hex, if it is a replay at all.
fn is_mostly_ascii(characters: &str) -> bool {
    let ascii = characters.chars().filter(char::is_ascii).count();
    let others = characters.chars().count() - ascii;
    others * WORD <= ascii
}

/// What is wrong with such a text, given that it is neither.
fn fault_of_ascii(text: &str) -> ReplayError {
    let characters = visible(text);
    let upper_case = characters.to_ascii_uppercase();
    if from_letters(&upper_case).is_some() || from_hex(&upper_case).is_some() {
        return ReplayError::LowerCase;
    }
    let count_in = |alphabet: &str| characters.matches(|mark| alphabet.contains(mark)).count();
    let (letters, hex) = ("LRDU", "0123456789ABCDEF#");
    let alphabet = if count_in(letters) > count_in(hex) { letters } else { hex };
    let is_stray = |character| !alphabet.contains(character);
    let mut before = 0;
    for (index, line) in text.lines().map(visible).enumerate() {
        let length = line.chars().count();
        if let Some(place) = line.chars().position(is_stray) {
            // A stray character or two among many moves is a slip of the hand.
            let strays = line.matches(is_stray).count();
            let is_slip = strays <= 1 + length / 20 && strays * 4 <= length;
            return match is_slip {
                true => foreign(text, before + place),
                false => ReplayError::Words { line: index + 1 },
            };
        }
        before += length;
    }
    ReplayError::NotMoves
}

/// The bytes of Base65536 or Base2048. The two share no character, so the first one decides.
fn unpack(text: &str) -> Result<Vec<u8>, ReplayError> {
    let characters = visible(text);
    let base65536_bytes = |character: char| {
        base65536::decode(&character.to_string(), false).map_or(0, |bytes| bytes.len())
    };
    if characters.starts_with(|first| base65536_bytes(first) > 0) {
        return base65536::decode(&characters, false).map_err(|_| {
            // Only the last character may hold less than two bytes.
            let index = characters.chars().position(|character| base65536_bytes(character) < 2);
            foreign(text, index.unwrap_or(0))
        });
    }
    base2048::decode(&characters).map_err(|fault| match fault {
        base2048::Fault::Foreign { index } => foreign(text, index),
        base2048::Fault::Padding => ReplayError::CutShort,
    })
}

/// Blames the character that is at `index` among the visible ones.
fn foreign(text: &str, index: usize) -> ReplayError {
    let mut numbered = (1..).zip(text.chars()).filter(|&(_, character)| !is_blank(character));
    let (place, mark) = numbered.nth(index).expect("the index is of a visible character");
    ReplayError::Foreign { place, mark }
}
