//! Pictures in a GIF, each holding only what differs from the one before.

use std::time::Duration;

use embedded_graphics::prelude::Size;
use gif::{Encoder, Repeat};
use tetris_arena::Frame;

use crate::{
    canvas::{Canvas, Colour},
    drawing::{Place, layout},
};

/// In hundredths of a second. Browsers slow shorter ones down to a tenth.
const SHORTEST: u128 = 2;
/// How long the last picture stays before the first comes again.
const CLOSING: u16 = 200;
const IN_MEMORY: &str = "writing to memory cannot fail";

/// A GIF of some boards side by side, which repeats for ever. The [crate's page](crate) has an example.
pub struct Animation {
    places: Vec<Place>,
    size: Size,
    encoder: Encoder<Vec<u8>>,
    shown: Canvas,
    /// The last picture, which is not yet written since the next may be the same.
    last: Option<gif::Frame<'static>>,
}

impl Animation {
    /// One without a picture, with room for boards like `frames` under these names.
    ///
    /// # Panics
    /// If there are more than 100 boards.
    pub fn new(names: &[String], frames: &[Frame]) -> Self {
        assert!(frames.len() <= 100, "so many boards do not fit in a GIF");
        let (places, size) = layout(names, frames);
        let encoder =
            Encoder::new(Vec::new(), size.width as u16, size.height as u16, &Colour::palette());
        let mut encoder = encoder.expect(IN_MEMORY);
        encoder.set_repeat(Repeat::Infinite).expect(IN_MEMORY);
        Self { places, size, encoder, shown: Canvas::new(size, Colour::UNCHANGED), last: None }
    }

    /// Shows `frames`, one for each board, for `duration`.
    pub fn add(&mut self, frames: &[Frame], duration: Duration) {
        let mut canvas = Canvas::new(self.size, Colour::PAGE);
        for (place, frame) in self.places.iter().zip(frames) {
            place.draw(&mut canvas, frame);
        }
        if let Some(picture) = self.changes(&canvas)
            && let Some(earlier) = self.last.replace(picture)
        {
            self.encoder.write_frame(&earlier).expect(IN_MEMORY);
        }
        self.shown = canvas;
        self.stay((duration.as_millis() / 10).clamp(SHORTEST, u16::MAX.into()) as u16);
    }

    fn stay(&mut self, hundredths: u16) {
        self.last.iter_mut().for_each(|last| last.delay = last.delay.saturating_add(hundredths));
    }

    /// The rows in which `canvas` differs from what is shown, if there are any.
    fn changes(&self, canvas: &Canvas) -> Option<gif::Frame<'static>> {
        let width = self.size.width as usize;
        let mut pairs = canvas.pixels.iter().zip(&self.shown.pixels);
        let top = pairs.clone().position(|(new, old)| new != old)? / width;
        let rows = pairs.clone().rposition(|(new, old)| new != old)? / width + 1 - top;
        let changed = pairs.by_ref().skip(top * width).take(rows * width);
        Some(gif::Frame {
            top: top as u16,
            width: width as u16,
            height: rows as u16,
            transparent: Some(Colour::UNCHANGED.0),
            buffer: changed
                .map(|(&new, &old)| if new == old { Colour::UNCHANGED.0 } else { new })
                .collect(),
            ..gif::Frame::default()
        })
    }

    /// The contents of its file.
    pub fn finish(mut self) -> Vec<u8> {
        self.stay(CLOSING);
        if let Some(last) = &self.last {
            self.encoder.write_frame(last).expect(IN_MEMORY);
        }
        self.encoder.into_inner().expect(IN_MEMORY)
    }
}
