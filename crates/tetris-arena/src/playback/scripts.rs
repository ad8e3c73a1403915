//! Games that are played again, by players that repeat the recorded moves.

use tetris_guideline::RuleSet;

use super::recording::Recording;
use crate::{Frame, Session, error::Result, lockstep::Lockstep, review::Moment};

/// One recorded game.
pub(crate) struct Scripted {
    /// Who played each side, if that is known.
    pub(crate) names: Vec<String>,
    pub(crate) moves: u64,
    /// Starts a session for each side, whose player makes the recorded moves. Two sides duel.
    pub(crate) start: Box<dyn Fn() -> Vec<Box<dyn Session>> + Send>,
    /// Its moves, for a review.
    pub(crate) moments: Box<dyn Fn() -> Vec<Moment> + Send>,
}

/// A game that has been played up to some step.
struct Cursor {
    game: usize,
    step: u64,
    sides: Lockstep,
}

pub(crate) struct Scripts {
    games: Vec<Scripted>,
    /// What was last asked for. A later step of the same game goes on from there.
    cursor: Option<Cursor>,
}

impl Scripts {
    pub(crate) fn new(games: Vec<Scripted>) -> Self {
        Self { games, cursor: None }
    }

    fn play_to(&mut self, game: usize, step: u64) -> Cursor {
        let mut cursor = match self.cursor.take() {
            Some(cursor) if cursor.game == game && cursor.step <= step => cursor,
            _ => {
                let sessions = (self.games[game].start)();
                Cursor { game, step: 0, sides: Lockstep { is_duel: sessions.len() == 2, sessions } }
            }
        };
        while cursor.step < step {
            cursor.sides.step(|session| session.finish_move());
            cursor.step += 1;
        }
        cursor
    }
}

impl Recording for Scripts {
    fn steps(&self) -> Vec<u64> {
        self.games.iter().map(|game| game.moves + 1).collect()
    }

    fn frames(&mut self, game: usize, step: u64) -> Result<Vec<Frame>> {
        let mut cursor = self.play_to(game, step);
        let mut frames = Vec::new();
        for side in &cursor.sides.sessions {
            frames.push(Frame {
                aim: side.aim(),
                keys: side.keys(),
                falling: None,
                ..side.frame()
            });
        }
        if step < self.games[game].moves {
            self.cursor = Some(cursor);
            return Ok(frames);
        }
        // A side that gave the game away says why when it is asked for one more move.
        cursor.sides.step(|session| session.finish_move());
        for (frame, side) in frames.iter_mut().zip(&cursor.sides.sessions) {
            let last = side.frame();
            if frame.end.is_none() && last.cause.as_ref().is_some_and(|why| !why.is_empty()) {
                *frame = last;
            }
        }
        Ok(frames)
    }

    fn moments(&mut self, game: usize, _: &RuleSet) -> Result<Vec<Moment>> {
        Ok((self.games[game].moments)())
    }

    fn names(&self, game: usize) -> &[String] {
        &self.games[game].names
    }
}
