//! Hold and queue, which fumen keeps in a comment of the form `#Q=[HOLD](CURRENT)NEXT`.
//!
//! A remark may follow after a space, and further quizzes after a `;` each. From page to page the
//! pieces are used up as knewjade's tetris-fumen does it.

use std::{collections::VecDeque, fmt};

use crate::{Piece, PositionErrorKind};

const PREFIX: &str = "#Q=";

/// The pieces that a player has at hand. A [`Fumen`](crate::Fumen) calls them a quiz.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct QueueAndHold {
    /// The piece in hold.
    pub hold: Option<Piece>,
    /// The current piece, and then those that follow.
    pub queue: Vec<Piece>,
}

/// As the comment has it.
impl fmt::Display for QueueAndHold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters =
            |pieces: &[Piece]| pieces.iter().map(|piece| piece.letter()).collect::<String>();
        let (current, next) = self.queue.split_at(self.queue.len().min(1));
        let hold = letters(self.hold.as_slice());
        write!(f, "{PREFIX}[{hold}]({}){}", letters(current), letters(next))
    }
}

/// The quizzes of one comment. Each starts when the one before has run out of pieces.
pub(super) struct Chain(VecDeque<Supply>);

impl Chain {
    /// The chain is empty if the comment is no quiz.
    pub(super) fn parse(comment: &str) -> Result<Self, PositionErrorKind> {
        let quizzes = comment.split(';').map_while(|part| part.trim().strip_prefix(PREFIX));
        let mut supplies = VecDeque::new();
        for quiz in quizzes {
            supplies.push_back(Supply::parse(quiz)?);
        }
        Ok(Self(supplies))
    }

    /// The pieces on the page that has the comment.
    pub(super) fn as_written(&self) -> Option<QueueAndHold> {
        let first_with_pieces = self.0.iter().find(|supply| !supply.is_empty());
        first_with_pieces.or(self.0.front()).map(Supply::to_quiz)
    }

    /// The pieces on a later page; `None` once all are used up.
    pub(super) fn remaining(mut self) -> Option<QueueAndHold> {
        let supply = self.active()?;
        supply.fill_current();
        Some(supply.to_quiz())
    }

    /// Follows a page that locks, with its piece if it has one.
    pub(super) fn lock(&mut self, piece: Option<Piece>) {
        let Some(supply) = self.active() else { return };
        let is_taken = match piece {
            Some(piece) => supply.take(piece),
            None => false,
        };
        if !is_taken {
            supply.fill_current();
        }
    }

    /// Drops the quizzes that have run out, and returns the next.
    fn active(&mut self) -> Option<&mut Supply> {
        while self.0.front().is_some_and(Supply::is_empty) {
            self.0.pop_front();
        }
        self.0.front_mut()
    }
}

/// What is left of one quiz.
struct Supply {
    hold: Option<Piece>,
    current: Option<Piece>,
    next: VecDeque<Piece>,
}

impl Supply {
    /// Reads `[HOLD](CURRENT)NEXT`.
    fn parse(text: &str) -> Result<Self, PositionErrorKind> {
        let (hold, text) = bracketed_piece(text, '[', ']')?;
        let (current, text) = bracketed_piece(text, '(', ')')?;
        Ok(Self { hold, current, next: pieces(without_remark(text))? })
    }

    fn is_empty(&self) -> bool {
        self.hold.is_none() && self.current.is_none() && self.next.is_empty()
    }

    fn to_quiz(&self) -> QueueAndHold {
        QueueAndHold {
            hold: self.hold,
            queue: self.current.iter().chain(&self.next).copied().collect(),
        }
    }

    /// Without a current piece, the held one takes its place, or else the next.
    fn fill_current(&mut self) {
        if self.current.is_none() {
            self.current = match self.hold.take() {
                Some(held) => Some(held),
                None => self.next.pop_front(),
            };
        }
    }

    /// Plays `piece`, through hold if need be. Returns false if it is not at hand.
    fn take(&mut self, piece: Piece) -> bool {
        let is_next = self.next.front() == Some(&piece);
        if self.current == Some(piece) {
            // Hold is not used.
        } else if self.hold == Some(piece) {
            self.hold = self.current;
        } else if is_next && (self.hold.is_none() || self.current.is_none()) {
            self.hold = self.hold.or(self.current);
            self.next.pop_front();
        } else {
            return false;
        }
        self.current = self.next.pop_front();
        true
    }
}

/// Reads one piece or none between two brackets, and returns the text after them too.
fn bracketed_piece(
    text: &str,
    open: char,
    close: char,
) -> Result<(Option<Piece>, &str), PositionErrorKind> {
    let opened = text.trim_start().strip_prefix(open).ok_or(PositionErrorKind::QuizForm)?;
    let (inside, rest) = opened.split_once(close).ok_or(PositionErrorKind::QuizForm)?;
    let found = pieces(inside)?;
    if found.len() > 1 {
        return Err(PositionErrorKind::QuizForm);
    }
    Ok((found.front().copied(), rest))
}

/// Spaces may part the pieces of a queue, as in `SZ OI`. But if any word after a space has more
/// than capital piece letters, all of them are a remark: `SZO LST stacking` has three pieces.
fn without_remark(text: &str) -> &str {
    let is_capital_piece = |letter: char| letter.is_uppercase() && Piece::try_from(letter).is_ok();
    let is_pieces = |word: &str| word.chars().all(is_capital_piece);
    // Those who put a space after the bracket still mean the first word as the queue.
    let starts_with_pieces = text.split_whitespace().next().is_some_and(is_pieces);
    let text = if starts_with_pieces { text.trim_start() } else { text };
    match text.split_once(char::is_whitespace) {
        Some((queue, later)) if !later.split_whitespace().all(is_pieces) => queue,
        _ => text,
    }
}

fn pieces(letters: &str) -> Result<VecDeque<Piece>, PositionErrorKind> {
    let piece = |letter| Piece::try_from(letter).map_err(|_| PositionErrorKind::QuizLetter(letter));
    letters.chars().filter(|letter| !letter.is_whitespace()).map(piece).collect()
}
