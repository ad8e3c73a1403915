//! The pages of a fumen.

use tetris_core::{Fumen, Landing, Size};

use super::recording::Recording;
use crate::{Frame, Stack, error::Result};

pub(super) struct Pages(Vec<Frame>);

impl Pages {
    pub(super) fn of(fumen: &Fumen) -> Result<Self> {
        let frame = |size: Size, number: usize| {
            let page = fumen.page(size, number)?;
            let quiz = fumen.try_quiz(number)?.unwrap_or_default();
            Ok(Frame {
                aim: page.piece().map(Landing::cells),
                current: quiz.queue.first().copied(),
                queue: quiz.queue.iter().copied().skip(1).take(14).collect(),
                hold: quiz.hold,
                counters: vec![
                    ("page", number as u64),
                    ("clears", page.piece().map_or(0, Landing::lines) as u64),
                ],
                ..Frame::new(Stack::from_fn(size, |x, y| page.cell(x, y)))
            })
        };
        let on = |size: Size| {
            (1..=fumen.page_count()).map(|number| frame(size, number)).collect::<Result<Vec<_>>>()
        };
        // A fumen may use three rows more than the usual board has.
        on(Size::default()).or_else(|_| on(Size::new(10, 24).expect("it is in range"))).map(Self)
    }
}

impl Recording for Pages {
    fn steps(&self) -> Vec<u64> {
        vec![self.0.len() as u64]
    }

    fn frames(&mut self, _: usize, step: u64) -> Result<Vec<Frame>> {
        Ok(vec![self.0[step as usize].clone()])
    }
}
