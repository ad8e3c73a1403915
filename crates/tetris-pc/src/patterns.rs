//! Sets of queues, in the syntax of knewjade's solution-finder.

use std::{iter::Peekable, str::FromStr};

use tetris_guideline::Piece;
use tetris_text::{grouped, printable, shortened};

use crate::PcError;

/// Patterns that each stand for some queues.
///
/// | Text | Stands for |
/// |---|---|
/// | `T` | that piece |
/// | `[SZ]`, `[^TI]`, `*` | one of these, one of all others, or any piece |
/// | `[SZO]p2`, `*p4` | so many different pieces of the set, in any order |
/// | `[SZO]!`, `*!` | all of the set, in any order |
/// | `T,*p4` or `T*p4` | one after the other |
///
/// A semicolon or a new line starts another pattern, and `#` starts a comment. Letters may be small.
///
/// ```
/// use tetris_pc::Patterns;
///
/// assert_eq!("[SZ], *p7".parse::<Patterns>()?.count(), 10_080);
/// assert!("[SZ]p3".parse::<Patterns>().is_err());
/// # Ok::<(), tetris_pc::PcError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Patterns(Vec<Vec<Draw>>);

/// So many different pieces of a set, in any order.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Draw {
    set: Vec<Piece>,
    count: usize,
}

/// Up to 21 pieces as the digits 1 to 7 of a number in base 8, the first piece highest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Queue(u64);

impl Queue {
    fn followed_by(self, piece: Piece) -> Self {
        Self(8 * self.0 + 1 + piece.index() as u64)
    }

    pub(crate) fn pieces(self) -> Vec<Piece> {
        let length = self.0.checked_ilog(8).map_or(0, |digits| digits + 1);
        let piece = |place: u32| Piece::ALL[(self.0 >> (3 * place) & 7) as usize - 1];
        (0..length).rev().map(piece).collect()
    }
}

impl Patterns {
    /// The most queues that are searched at once. `*p7,*p4` has 4,233,600.
    pub const MOST_QUEUES: u64 = 10_000_000;

    /// The sum of the queues of each pattern, or `u64::MAX` if that is more.
    pub fn count(&self) -> u64 {
        self.count_up_to(usize::MAX)
    }

    /// The same once each queue is cut to `length` pieces.
    fn count_up_to(&self, length: usize) -> u64 {
        let of_one = |draws: &Vec<Draw>| {
            let choices =
                draws.iter().flat_map(|draw| (0..draw.count).map(|taken| draw.set.len() - taken));
            choices
                .take(length)
                .fold(1, |product: u64, choices| product.saturating_mul(choices as u64))
        };
        self.0.iter().map(of_one).fold(0, u64::saturating_add)
    }

    /// The length of the shortest queue.
    pub(crate) fn shortest(&self) -> usize {
        self.0.iter().map(|draws| draws.iter().map(|draw| draw.count).sum()).min().unwrap_or(0)
    }

    /// The different queues once each is cut to `length` pieces, which is at most 16.
    pub(crate) fn queues(&self, length: usize) -> Result<Vec<Queue>, PcError> {
        let count = self.count_up_to(length);
        if count > Self::MOST_QUEUES {
            return Err(PcError::TooManyQueues { count: grouped(count) });
        }
        let mut queues = Vec::with_capacity(count as usize);
        for draws in &self.0 {
            list(draws, &mut Vec::new(), Queue::default(), length, &mut queues);
        }
        queues.sort_unstable();
        queues.dedup();
        Ok(queues)
    }
}

/// Adds each way to go on from `start` by up to `room` pieces. The first draw has `taken` some already.
fn list(
    draws: &[Draw],
    taken: &mut Vec<Piece>,
    start: Queue,
    room: usize,
    queues: &mut Vec<Queue>,
) {
    let Some(draw) = draws.first().filter(|_| room > 0) else { return queues.push(start) };
    if taken.len() == draw.count {
        return list(&draws[1..], &mut Vec::new(), start, room, queues);
    }
    for &piece in &draw.set {
        if !taken.contains(&piece) {
            taken.push(piece);
            list(draws, taken, start.followed_by(piece), room - 1, queues);
            taken.pop();
        }
    }
}

impl FromStr for Patterns {
    type Err = PcError;

    fn from_str(text: &str) -> Result<Self, PcError> {
        let uncommented =
            text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or(line));
        let mut patterns = Vec::new();
        for pattern in uncommented.flat_map(|line| line.split(';')) {
            let draws = parse(pattern).map_err(|cause| PcError::Pattern {
                pattern: printable(&shortened(pattern.trim(), 60)).into(),
                cause: printable(&cause).into(),
            })?;
            if !draws.is_empty() {
                patterns.push(draws);
            }
        }
        if patterns.is_empty() { Err(PcError::NoPattern) } else { Ok(Self(patterns)) }
    }
}

fn parse(pattern: &str) -> Result<Vec<Draw>, String> {
    // Windows's shells leave single quotes in, and solution-finder passes over them too.
    let is_filler = |mark: &char| mark.is_whitespace() || "'\"\u{feff}".contains(*mark);
    let mut marks = pattern.chars().filter(|mark| !is_filler(mark)).peekable();
    let mut draws = Vec::new();
    while let Some(mark) = marks.next() {
        let set = match mark {
            ',' => continue,
            '*' => Piece::ALL.into(),
            '[' => parse_set(&mut marks)?,
            letter => vec![piece_of(letter)?],
        };
        let count = parse_count(&mut marks, set.len())?;
        draws.push(Draw { set, count });
    }
    Ok(draws)
}

fn piece_of(letter: char) -> Result<Piece, String> {
    Piece::try_from(letter.to_ascii_uppercase())
        .map_err(|_| format!("`{letter}` is no piece; the pieces are I, L, J, S, Z, O and T"))
}

/// Reads what follows a `[`.
fn parse_set(marks: &mut Peekable<impl Iterator<Item = char>>) -> Result<Vec<Piece>, String> {
    let is_negated = marks.next_if_eq(&'^').is_some();
    let mut named = Vec::new();
    loop {
        match marks.next().ok_or("a `[` is not closed")? {
            ']' => break,
            letter if named.contains(&piece_of(letter)?) => {
                return Err(format!("a set has {letter} twice"));
            }
            letter => named.push(piece_of(letter)?),
        }
    }
    let set: Vec<Piece> =
        Piece::ALL.into_iter().filter(|piece| named.contains(piece) != is_negated).collect();
    if set.is_empty() { Err("a set has no piece".into()) } else { Ok(set) }
}

/// Reads the `p4` or `!` after a set of so many pieces, if there is one.
fn parse_count(
    marks: &mut Peekable<impl Iterator<Item = char>>,
    in_set: usize,
) -> Result<usize, String> {
    match marks.next_if(|mark| matches!(mark, '!' | 'p' | 'P')) {
        None => Ok(1),
        Some('!') => Ok(in_set),
        Some(_) => {
            let digits: String =
                std::iter::from_fn(|| marks.next_if(char::is_ascii_digit)).collect();
            let count = digits.parse().ok().filter(|count| (1..=in_set).contains(count));
            count.ok_or_else(|| {
                format!("`p` needs a number from 1 to {in_set}, the size of its set")
            })
        }
    }
}
