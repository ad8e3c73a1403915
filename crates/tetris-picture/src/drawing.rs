//! One moment of some boards, side by side.

use embedded_graphics::{
    mono_font::{
        MonoFont, MonoTextStyle,
        iso_8859_1::{FONT_7X14, FONT_9X15_BOLD},
    },
    prelude::*,
    primitives::{PrimitiveStyle, Rectangle, RoundedRectangle},
    text::{Baseline, Text},
};
use tetris_arena::{Cell, Frame};
use tetris_core::Piece;
use tetris_text::{grouped, printable};

use crate::canvas::{Canvas, Colour};

const CELL: i32 = 18;
/// A cell of the queue.
const SMALL: i32 = 11;
const MARGIN: i32 = 20;
const CAPTION: i32 = 24;
const PANEL: i32 = 96;

/// Where one board goes.
pub(crate) struct Place {
    name: String,
    /// The top left corner of its well.
    corner: Point,
    columns: i32,
    rows: i32,
}

/// A place for each of `frames`, and the size of them all.
pub(crate) fn layout(names: &[String], frames: &[Frame]) -> (Vec<Place>, Size) {
    let top = MARGIN + if names.is_empty() { 0 } else { CAPTION };
    let mut end = Point::new(MARGIN, 1);
    let mut place = |(number, frame): (usize, &Frame)| {
        let columns = frame.stack.size().width() as i32;
        let rows = (frame.stack.size().height() + frame.sky) as i32;
        let name = printable(names.get(number).map_or("", String::as_str));
        let room = (columns * CELL + PANEL) as usize / FONT_9X15_BOLD.character_size.width as usize;
        let corner = Point::new(end.x, top);
        let panel = if frame.current.is_some() { 390 } else { 180 };
        end = Point::new(
            end.x + columns * CELL + PANEL + MARGIN,
            end.y.max(top + (rows * CELL).max(panel) + MARGIN),
        );
        Place { name: name.chars().take(room).collect(), corner, columns, rows }
    };
    let places = frames.iter().enumerate().map(&mut place).collect();
    (places, Size::new(end.x as u32, end.y as u32))
}

fn area(corner: Point, width: i32, height: i32) -> Rectangle {
    Rectangle::new(corner, Size::new(width as u32, height as u32))
}

fn rounded(canvas: &mut Canvas, area: Rectangle, radius: u32, style: PrimitiveStyle<Colour>) {
    canvas.put(
        &RoundedRectangle::with_equal_corners(area, Size::new_equal(radius)).into_styled(style),
    );
}

fn write(canvas: &mut Canvas, at: Point, text: &str, font: &MonoFont<'_>, colour: Colour) {
    canvas.put(&Text::with_baseline(text, at, MonoTextStyle::new(font, colour), Baseline::Top));
}

impl Place {
    pub(crate) fn draw(&self, canvas: &mut Canvas, frame: &Frame) {
        write(
            canvas,
            self.corner - Point::new(0, CAPTION),
            &self.name,
            &FONT_9X15_BOLD,
            Colour::TEXT,
        );
        self.draw_well(canvas, frame);
        self.draw_panel(canvas, frame);
    }

    fn corner_of(&self, x: usize, y: usize) -> Point {
        self.corner + Point::new(x as i32, self.rows - 1 - y as i32) * CELL
    }

    fn draw_cells(
        &self,
        canvas: &mut Canvas,
        cells: &[(usize, usize)],
        style: PrimitiveStyle<Colour>,
    ) {
        for &(x, y) in
            cells.iter().filter(|&&(x, y)| x < self.columns as usize && y < self.rows as usize)
        {
            rounded(canvas, area(self.corner_of(x, y), CELL, CELL).offset(-1), 3, style);
        }
    }

    fn draw_well(&self, canvas: &mut Canvas, frame: &Frame) {
        let fill = PrimitiveStyle::with_fill;
        let height = frame.stack.size().height();
        let well = area(self.corner_of(0, height - 1), self.columns * CELL, height as i32 * CELL);
        rounded(canvas, well.offset(3), 6, fill(Colour::WELL));
        for (x, y) in
            (0..self.rows as usize).flat_map(|y| (0..self.columns as usize).map(move |x| (x, y)))
        {
            match frame.stack.cell(x, y) {
                Cell::Of(piece) if frame.end.is_none() => {
                    self.draw_cells(canvas, &[(x, y)], fill(Colour::of(piece)))
                }
                Cell::Of(_) | Cell::Plain => {
                    self.draw_cells(canvas, &[(x, y)], fill(Colour::GARBAGE))
                }
                Cell::Empty if y < height => {
                    let dot = area(self.corner_of(x, y) + Point::new_equal(CELL / 2 - 1), 2, 2);
                    canvas.put(&dot.into_styled(fill(Colour::GRID)));
                }
                Cell::Empty => {}
            }
        }
        if let Some(falling) = frame.falling {
            self.draw_cells(
                canvas,
                &falling.ghost,
                PrimitiveStyle::with_stroke(Colour::of(falling.piece), 1),
            );
            self.draw_cells(canvas, &falling.cells, fill(Colour::of(falling.piece)));
        } else if let Some((cells, piece)) = frame.aim.zip(frame.aimed_piece()) {
            self.draw_cells(canvas, &cells, fill(Colour::of(piece)));
            self.draw_cells(canvas, &cells, PrimitiveStyle::with_stroke(Colour::AIMED, 2));
        }
        let pending = frame.pending.min(height as u32) as i32 * CELL;
        let bar = area(self.corner + Point::new(-10, self.rows * CELL - pending), 4, pending);
        canvas.put(&bar.into_styled(fill(Colour::WARNING)));
    }

    fn draw_panel(&self, canvas: &mut Canvas, frame: &Frame) {
        let mut at = self.corner + Point::new(self.columns * CELL + 16, 0);
        let mut pieces = |label: &str, pieces: &[Piece], room: usize| {
            write(canvas, at, label, &FONT_7X14, Colour::QUIET);
            for (number, piece) in (0..).zip(pieces.iter().take(room)) {
                for (x, y) in piece.flat().cells() {
                    let corner =
                        at + Point::new(x as i32 * SMALL, 29 * (number + 1) - y as i32 * SMALL);
                    let style = PrimitiveStyle::with_fill(Colour::of(*piece));
                    rounded(canvas, area(corner, SMALL - 1, SMALL - 1), 2, style);
                }
            }
            at.y += 22 + 29 * room as i32;
        };
        if frame.current.is_some() {
            pieces("hold", frame.hold.as_slice(), 1);
            pieces("next", &frame.queue, 5);
        } else if !frame.queue.is_empty() {
            pieces("next", &frame.queue, 1);
        }
        for &(name, count) in &frame.counters {
            write(canvas, at, name, &FONT_7X14, Colour::QUIET);
            write(canvas, at + Point::new(0, 16), &grouped(count), &FONT_9X15_BOLD, Colour::TEXT);
            at.y += 42;
        }
    }
}
