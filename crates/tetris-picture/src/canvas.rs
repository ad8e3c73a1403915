//! Pixels, each one of a few colours.

use std::convert::Infallible;

use embedded_graphics::prelude::*;
use tetris_core::Piece;

/// A place in the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Colour(pub(crate) u8);

impl PixelColor for Colour {
    type Raw = ();
}

const PLAIN: [u32; 9] =
    [0, 0x10131a, 0x1a1f2a, 0x2b3242, 0xe9ecf3, 0x97a1b5, 0x66718a, 0xff6b6b, 0xffffff];
/// In the order of [`Piece::ALL`].
const PIECES: [u32; 7] = [0x3cc8e0, 0xff9f45, 0x5b8def, 0x5fd184, 0xf2626b, 0xf5cf47, 0xb583f5];

impl Colour {
    /// Lets the picture before show through.
    pub(crate) const UNCHANGED: Self = Self(0);
    pub(crate) const PAGE: Self = Self(1);
    pub(crate) const WELL: Self = Self(2);
    pub(crate) const GRID: Self = Self(3);
    pub(crate) const TEXT: Self = Self(4);
    pub(crate) const QUIET: Self = Self(5);
    pub(crate) const GARBAGE: Self = Self(6);
    pub(crate) const WARNING: Self = Self(7);
    pub(crate) const AIMED: Self = Self(8);

    pub(crate) fn of(piece: Piece) -> Self {
        Self((PLAIN.len() + piece.index()) as u8)
    }

    /// Red, green and blue for each.
    pub(crate) fn palette() -> Vec<u8> {
        PLAIN
            .iter()
            .chain(&PIECES)
            .flat_map(|colour| colour.to_be_bytes().into_iter().skip(1))
            .collect()
    }
}

pub(crate) struct Canvas {
    size: Size,
    /// Row by row, from the top.
    pub(crate) pixels: Vec<u8>,
}

impl Canvas {
    pub(crate) fn new(size: Size, colour: Colour) -> Self {
        Self { size, pixels: vec![colour.0; (size.width * size.height) as usize] }
    }

    pub(crate) fn put(&mut self, item: &impl Drawable<Color = Colour>) {
        let Ok(_) = item.draw(self);
    }
}

impl OriginDimensions for Canvas {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas {
    type Color = Colour;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Colour>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let area = self.bounding_box();
        for Pixel(at, colour) in pixels.into_iter().filter(|pixel| area.contains(pixel.0)) {
            self.pixels[at.y as usize * self.size.width as usize + at.x as usize] = colour.0;
        }
        Ok(())
    }
}
