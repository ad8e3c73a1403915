//! Hold and queue, which fumen keeps in a comment of the form `#Q=[HOLD](CURRENT)NEXT`.

use std::fmt;

use crate::Piece;

/// The pieces at hand on a page of a [`Fumen`](crate::Fumen).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Quiz {
    /// The piece in hold.
    pub hold: Option<Piece>,
    /// The current piece, and then those that follow.
    pub queue: Vec<Piece>,
}

impl Quiz {
    /// `None` for any other comment.
    pub(super) fn parse(comment: &str) -> Option<Self> {
        let (hold, rest) =
            comment.strip_prefix("#Q=")?.trim_start().strip_prefix('[')?.split_once(']')?;
        let (current, rest) = rest.trim_start().strip_prefix('(')?.split_once(')')?;
        let pieces = |text: &str| -> Option<Vec<Piece>> {
            text.chars()
                .filter(|mark| !mark.is_whitespace())
                .map(|mark| mark.try_into().ok())
                .collect()
        };
        let queue = [pieces(current)?, pieces(rest.split(';').next()?)?].concat();
        Some(Self { hold: pieces(hold)?.pop(), queue })
    }

    /// Takes `piece` from the queue or from hold. One that is not at hand changes nothing.
    pub(super) fn play(&mut self, piece: Piece) {
        let taken = match (self.hold, &self.queue[..]) {
            (_, [current, ..]) if *current == piece => 1,
            (Some(held), queue) if held == piece => {
                self.hold = queue.first().copied();
                queue.len().min(1)
            }
            (None, [current, next, ..]) if *next == piece => {
                self.hold = Some(*current);
                2
            }
            _ => 0,
        };
        self.queue.drain(..taken);
    }
}

/// As the comment has it.
impl fmt::Display for Quiz {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letters =
            |pieces: &[Piece]| pieces.iter().map(|piece| piece.letter()).collect::<String>();
        let (current, next) = self.queue.split_at(self.queue.len().min(1));
        write!(f, "#Q=[{}]({}){}", letters(self.hold.as_slice()), letters(current), letters(next))
    }
}
