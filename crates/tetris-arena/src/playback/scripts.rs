//! Games that are played again, by brains that repeat the recorded moves.

use tetris_agents::Brain;

use super::recording::Recording;
use crate::{Frame, Lineup, Setup, error::Result};

/// One game, with a brain for each side.
pub(crate) struct Scripted {
    pub(crate) names: Vec<String>,
    pub(crate) brains: Vec<Brain>,
    pub(crate) number: u64,
    pub(crate) moves: u64,
}

pub(crate) struct Scripts {
    setup: Setup,
    seed: u64,
    games: Vec<Scripted>,
    /// The game and the step that were last asked for, which a later step goes on from.
    playing: Option<(usize, u64, Lineup)>,
}

impl Scripts {
    pub(crate) fn new(setup: Setup, seed: u64, games: Vec<Scripted>) -> Self {
        Self { setup, seed, games, playing: None }
    }
}

impl Recording for Scripts {
    fn steps(&self) -> Vec<u64> {
        self.games.iter().map(|game| game.moves + 1).collect()
    }

    fn frames(&mut self, game: usize, step: u64) -> Result<Vec<Frame>> {
        let Scripted { brains, number, moves, .. } = &self.games[game];
        let (at, mut lineup) = match self.playing.take() {
            Some((last, at, lineup)) if last == game && at <= step => (at, lineup),
            _ => (0, Lineup::new(&self.setup, brains.clone(), self.seed, *number)?),
        };
        (at..step).for_each(|_| _ = lineup.finish_move());
        let mut frames: Vec<_> = lineup
            .sessions()
            .map(|session| Frame {
                aim: session.aim(),
                keys: session.keys(),
                falling: None,
                ..session.frame()
            })
            .collect();
        if step < *moves {
            self.playing = Some((game, step, lineup));
        } else if frames[0].current.is_some() && lineup.finish_move() {
            // With no move left, a side says why it gave the game away, if it did.
            for (frame, last) in frames.iter_mut().zip(lineup.sessions().map(|side| side.frame())) {
                if last.cause.as_ref().is_some_and(|why| !why.is_empty()) {
                    *frame = last;
                }
            }
        }
        Ok(frames)
    }

    fn names(&self, game: usize) -> &[String] {
        &self.games[game].names
    }
}
