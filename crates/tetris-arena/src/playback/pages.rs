//! The pages of a fumen.

use tetris_core::{Fumen, Landing, Size};
use tetris_guideline::RuleSet;

use super::recording::Recording;
use crate::{Frame, Stack, error::Result, games::guideline, review::Moment};

pub(super) struct Pages(Vec<Frame>);

/// The most previews that a frame shows, however long the queue of a quiz is.
const MOST_PREVIEWS: usize = 14;

impl Pages {
    pub(super) fn of(fumen: &Fumen) -> Result<Self> {
        // A fumen may use three rows more than the usual board has.
        let taller = Size::new(10, 24).expect("it is in range");
        Self::on(fumen, Size::default()).or_else(|_| Self::on(fumen, taller))
    }

    fn on(fumen: &Fumen, size: Size) -> Result<Self> {
        let mut frames = Vec::new();
        for number in 1..=fumen.page_count() {
            let page = fumen.page(size, number)?;
            let pieces = fumen.try_quiz(number)?.unwrap_or_default();
            let clears = page.piece().map_or(0, Landing::lines);
            frames.push(Frame {
                aim: page.piece().map(Landing::cells),
                current: pieces.queue.first().copied(),
                queue: pieces.queue.iter().copied().skip(1).take(MOST_PREVIEWS).collect(),
                hold: pieces.hold,
                counters: vec![("page", number as u64), ("clears", clears as u64)],
                ..Frame::new(Stack::from_fn(size, |x, y| page.cell(x, y)))
            });
        }
        Ok(Self(frames))
    }
}

impl Recording for Pages {
    fn steps(&self) -> Vec<u64> {
        vec![self.0.len() as u64]
    }

    fn frames(&mut self, _: usize, step: u64) -> Result<Vec<Frame>> {
        Ok(vec![self.0[step as usize].clone()])
    }

    fn moments(&mut self, _: usize, rules: &RuleSet) -> Result<Vec<Moment>> {
        Ok(guideline::review::of_pages(&self.0, rules))
    }
}
