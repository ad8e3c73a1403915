//! What a screen has lately shown, to be saved as a picture.

use std::{collections::VecDeque, time::Duration};

use anyhow::{Context, Result};
use tetris_arena::Frame;
use tetris_picture::Animation;

pub(crate) const MOST_PICTURES: usize = 1000;
/// In seconds: the least between two pictures, and the most that one stays.
const BRIEFEST: f64 = 0.05;
const LONGEST: f64 = 1.0;

pub(crate) struct Film {
    names: Vec<String>,
    /// Each with the seconds that it stayed.
    pictures: VecDeque<(Vec<Frame>, f64)>,
}

impl Film {
    pub(crate) fn new(names: Vec<String>) -> Self {
        Self { names, pictures: VecDeque::new() }
    }

    pub(crate) fn clear(&mut self) {
        self.pictures.clear();
    }

    /// Adds what is shown `seconds` after the last.
    pub(crate) fn add(&mut self, frames: Vec<Frame>, seconds: f64) {
        if let Some((last, stayed)) = self.pictures.back_mut() {
            *stayed = (*stayed + seconds).min(LONGEST);
            if *stayed < BRIEFEST || *last == frames {
                *last = frames;
                return;
            }
        }
        if self.pictures.len() == MOST_PICTURES {
            self.pictures.pop_front();
        }
        self.pictures.push_back((frames, 0.0));
    }

    pub(crate) fn picture(&self) -> Result<Vec<u8>> {
        let (first, _) = self.pictures.front().context("nothing has been played yet")?;
        let mut animation = Animation::new(&self.names, first);
        for (frames, seconds) in &self.pictures {
            animation.add(frames, Duration::from_secs_f64(seconds.max(0.0)));
        }
        Ok(animation.finish())
    }
}
