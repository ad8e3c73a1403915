//! The board, drawn in half-block pixels at whatever scale fits.

use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
    style::Color,
    widgets::Widget,
};
use tetris_arena::{Cell, Cells, Frame, Session, Stack};
use tetris_core::Piece;

use super::style::{BAD, NO_COLOR, QUIET};

pub(super) const BRIGHT: [u8; 7] = [44, 208, 33, 40, 196, 220, 135];
const AIMED: u8 = 255;
const DIM: [u8; 7] = [23, 94, 18, 22, 52, 58, 54];

#[derive(Clone, Copy, PartialEq)]
enum Pixel {
    Sky,
    Empty { odd: bool },
    Ghost(Piece),
    Hint,
    Block(u8),
}

#[derive(Clone, Copy)]
pub(crate) struct Well {
    stack: Stack,
    /// Rows shown above the board.
    sky: usize,
    active: Option<(Cells, u8)>,
    ghost: Option<(Cells, Piece)>,
    hint: Option<Cells>,
    /// Rows of garbage that wait, drawn on the left wall.
    pending: usize,
    faded: bool,
}

impl Well {
    pub(crate) fn new(stack: Stack) -> Self {
        Self { stack, sky: 0, active: None, ghost: None, hint: None, pending: 0, faded: false }
    }

    /// The stack, and a falling piece with its ghost.
    pub(crate) fn of(frame: &Frame) -> Self {
        let active = frame.falling.map(|falling| (falling.cells, BRIGHT[falling.piece.index()]));
        Self {
            sky: frame.sky,
            pending: frame.pending as usize,
            active: active.or(frame.aim.map(|cells| (cells, AIMED))),
            ghost: frame.falling.map(|falling| (falling.ghost, falling.piece)),
            ..Self::new(frame.stack).faded(frame.end.is_some())
        }
    }

    /// A brain's game. Where no piece falls, its next move is shown instead.
    pub(crate) fn watched(session: &dyn Session) -> Self {
        let well = Self::of(&session.frame());
        if well.active.is_some() { well } else { well.aimed(session.aim()) }
    }

    /// A piece where it is about to land, in white.
    pub(crate) fn aimed(self, cells: Option<Cells>) -> Self {
        Self { active: cells.map(|cells| (cells, AIMED)), ..self }
    }

    pub(crate) fn hinting(self, hint: Option<Cells>) -> Self {
        Self { hint, ..self }
    }

    /// Greys the stack of a game that is over.
    pub(crate) fn faded(self, faded: bool) -> Self {
        Self { faded, ..self }
    }

    /// The room that it takes at a scale, walls included.
    pub(crate) fn size_at(&self, scale: u16) -> Size {
        let rows = (self.stack.size().height() + self.sky) as u16;
        Size::new(self.stack.size().width() as u16 * scale + 2, (rows * scale).div_ceil(2))
    }

    /// The largest scale that fits in `room`, and 1 at least.
    fn scale_in(&self, room: Size) -> u16 {
        let fits = |&scale: &u16| {
            self.size_at(scale).width <= room.width && self.size_at(scale).height <= room.height
        };
        (2..=6).rfind(fits).unwrap_or(1)
    }

    pub(crate) fn size_in(&self, room: Size) -> Size {
        self.size_at(self.scale_in(room))
    }

    fn pixel(&self, x: usize, y: usize) -> Pixel {
        let covers = |cells: Cells| cells.contains(&(x, y));
        match (self.active, self.stack.cell(x, y), self.ghost) {
            (Some((cells, colour)), ..) if covers(cells) => Pixel::Block(colour),
            (_, Cell::Of(piece), _) if !self.faded => Pixel::Block(BRIGHT[piece.index()]),
            (_, Cell::Of(_) | Cell::Plain, _) => Pixel::Block(243),
            _ if self.hint.is_some_and(covers) => Pixel::Hint,
            (.., Some((cells, piece))) if covers(cells) => Pixel::Ghost(piece),
            _ if y >= self.stack.size().height() => Pixel::Sky,
            _ => Pixel::Empty { odd: x % 2 == 1 },
        }
    }
}

impl Pixel {
    fn colour(self) -> Color {
        match self {
            Self::Sky => Color::Reset,
            Self::Empty { odd } => Color::Indexed(233 + u8::from(odd)),
            Self::Ghost(piece) => Color::Indexed(DIM[piece.index()]),
            Self::Hint => Color::Indexed(250),
            Self::Block(colour) => Color::Indexed(colour),
        }
    }

    /// The glyph, foreground and background for two pixels. Blocks are always the glyph's ink, so
    /// that the board can be read without colour.
    fn stacked(upper: Self, lower: Self) -> (char, Color, Color) {
        let ink = |pixel: Self| matches!(pixel, Self::Block(_));
        let plain = *NO_COLOR;
        let marked = |pixel: Self| matches!(pixel, Self::Ghost(_) | Self::Hint);
        match (upper, lower) {
            _ if ink(upper) && ink(lower) && (upper == lower || plain) => {
                ('█', upper.colour(), lower.colour())
            }
            _ if ink(upper) => ('▀', upper.colour(), lower.colour()),
            _ if ink(lower) => ('▄', lower.colour(), upper.colour()),
            (Self::Hint, Self::Hint) => ('▒', upper.colour(), Color::Indexed(238)),
            _ if plain => {
                (if marked(upper) || marked(lower) { '░' } else { ' ' }, Color::Reset, Color::Reset)
            }
            _ if upper == lower => (' ', Color::Reset, upper.colour()),
            (Self::Sky, _) => ('▄', lower.colour(), Color::Reset),
            _ => ('▀', upper.colour(), lower.colour()),
        }
    }
}

impl Widget for Well {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let scale = self.scale_in(area.as_size());
        let size = self.size_at(scale);
        for row in 0..size.height.min(area.height) {
            let y = |half: u16| usize::from((2 * (size.height - 1 - row) + half) / scale);
            for column in 0..size.width.min(area.width) {
                let cell = &mut buffer[(area.x + column, area.y + row)];
                if column > 0 && column < size.width - 1 {
                    let x = usize::from((column - 1) / scale);
                    let (glyph, ink, paper) =
                        Pixel::stacked(self.pixel(x, y(1)), self.pixel(x, y(0)));
                    cell.set_char(glyph).set_fg(ink).set_bg(paper);
                } else if column == 0 && y(0) < self.pending {
                    cell.set_char(if y(1) < self.pending { '█' } else { '▄' }).set_fg(BAD);
                } else if y(0) < self.stack.size().height() {
                    cell.set_char(if column == 0 { '▕' } else { '▏' }).set_style(QUIET);
                }
            }
        }
    }
}
