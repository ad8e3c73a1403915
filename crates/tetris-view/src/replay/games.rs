//! Whatever a [`Playback`] holds.

use std::sync::{Mutex, PoisonError};

use ratatui::{style::Stylize, text::Line};
use tetris_arena::{Frame, Playback};
use tetris_text::grouped;

use super::recording::{LEAD, Recording};
use crate::{
    error::Result,
    widgets::{BAD, fact, piece_letters},
};

pub(super) struct Games {
    /// The lock only makes it `Sync`, as the screen has always been.
    playback: Mutex<Playback>,
    starts: Vec<u64>,
    summary: String,
    index: u64,
    game: usize,
    names: Vec<String>,
    frames: Vec<Frame>,
}

impl Games {
    pub(super) fn new(mut playback: Playback) -> Self {
        Self {
            starts: playback.starts().into(),
            summary: playback.summary().into(),
            index: 0,
            game: 0,
            names: playback.names(0).into(),
            frames: playback.frames(0),
            playback: playback.into(),
        }
    }
}

impl Recording for Games {
    fn steps(&self) -> u64 {
        self.starts[self.starts.len() - 1]
    }

    fn index(&self) -> u64 {
        self.index
    }

    fn go(&mut self, index: u64) -> Result<()> {
        self.index = index.min(self.steps() - 1);
        let playback = self.playback.get_mut().unwrap_or_else(PoisonError::into_inner);
        self.game = playback.game_at(self.index);
        self.names = playback.names(self.index).into();
        self.frames = playback.frames(self.index);
        Ok(())
    }

    fn game(&self) -> u64 {
        self.game as u64
    }

    fn summary(&self) -> String {
        self.summary.clone()
    }

    fn frames(&self) -> Vec<Frame> {
        self.frames.clone()
    }

    fn facts(&self) -> Vec<Line<'static>> {
        let mut facts =
            Vec::from_iter((self.starts.len() > 2).then(|| fact("game", grouped(self.game() + 1))));
        for (side, frame) in self.frames.iter().enumerate() {
            if self.frames.len() > 1 {
                facts.push(fact(["left", "right"][side], &self.names[side]));
                let counters = frame
                    .counters
                    .iter()
                    .take(3)
                    .map(|(name, count)| format!("{name} {}", grouped(*count)));
                facts.push(counters.collect::<Vec<_>>().join(", ").into());
            } else {
                facts
                    .extend(frame.counters.iter().map(|&(name, count)| fact(name, grouped(count))));
            }
            facts.push(frame.cause.as_ref().map_or_else(
                || piece_letters(frame),
                |cause| format!("lost: {cause}").fg(BAD).into(),
            ));
        }
        facts
    }

    fn jumps(&self) -> &'static [(&'static str, &'static str)] {
        if self.names.is_empty() {
            &[]
        } else {
            &[("l", "before the next end"), ("n", "next game")]
        }
    }

    fn jump(&mut self, key: char) -> Result<()> {
        let near_end = |pair: &[u64]| pair[1].saturating_sub(LEAD + 1).max(pair[0]);
        let next = match key {
            'l' => self.starts.windows(2).map(near_end).find(|&step| step > self.index),
            'n' => Some(self.starts[self.game + 1]),
            _ => None,
        };
        next.filter(|_| !self.names.is_empty()).map_or(Ok(()), |step| self.go(step))
    }
}
