//! What a screen has lately shown, to be saved as a picture.

use std::{collections::VecDeque, time::Duration};

use anyhow::{Context, Result};
use tetris_arena::Frame;
use tetris_picture::Animation;

pub(super) const MOST_PICTURES: usize = 1000;
/// In seconds: the least between two pictures, and the most that one stays.
const BRIEFEST: f64 = 0.05;
const LONGEST: f64 = 1.0;

struct Still {
    frames: Vec<Frame>,
    /// How long it stayed.
    seconds: f64,
}

pub(super) struct Film {
    /// Of each board's player.
    names: Vec<String>,
    stills: VecDeque<Still>,
}

impl Film {
    pub(super) fn new(names: Vec<String>) -> Self {
        Self { names, stills: VecDeque::new() }
    }

    pub(super) fn clear(&mut self) {
        self.stills.clear();
    }

    /// Under other names it starts anew, so that no move is shown as another player's.
    pub(super) fn rename(&mut self, names: Vec<String>) {
        if names != self.names {
            *self = Self::new(names);
        }
    }

    /// Adds what is shown `seconds` after the last.
    pub(super) fn add(&mut self, frames: Vec<Frame>, seconds: f64) {
        if let Some(last) = self.stills.back_mut() {
            last.seconds = (last.seconds + seconds).min(LONGEST);
            if last.seconds < BRIEFEST || last.frames == frames {
                last.frames = frames;
                return;
            }
        }
        if self.stills.len() == MOST_PICTURES {
            self.stills.pop_front();
        }
        self.stills.push_back(Still { frames, seconds: 0.0 });
    }

    pub(super) fn picture(&self) -> Result<Vec<u8>> {
        let first = self.stills.front().context("nothing has been played yet")?;
        let mut animation = Animation::new(&self.names, &first.frames);
        for still in &self.stills {
            animation.add(&still.frames, Duration::from_secs_f64(still.seconds.max(0.0)));
        }
        Ok(animation.finish())
    }
}
