//! The piece in play, as the site moves it: it sinks by fractions of a row, and each move restarts
//! its lock delay only so many times.

use tetris_guideline::{Facing, Field, Input, Location, Move, Piece, Steered};

/// The row of the top of a piece's box as it appears, and the part of a row that it starts above that.
const SPAWN_ROW: f64 = 22.0;
const SPAWN_FRACTION: f64 = 0.04;
/// The row of its centre then.
const SPAWN_CENTRE: i8 = 21;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Falling {
    piece: Steered,
    /// The height of the top of its box. Its cells lie in the whole rows below that.
    height: f64,
    lowest_row: f64,
    /// The frames for which it has rested.
    pub(crate) rested: f64,
    /// Its moves and its turns since it last reached a new lowest row.
    pub(crate) recent_moves: u32,
    pub(crate) recent_turns: u32,
    all_turns: u32,
    /// Whether its last try to shift was blocked.
    pub(crate) is_at_wall: bool,
    /// How many moves may restart its lock delay.
    resets: u32,
}

/// A piece that turns more often than it has resets, and this many more, is no longer helped to stay up.
const SPARE_TURNS: u32 = 15;

/// Where the bottom left of a piece's box lies, but for a constant. A turn without a kick keeps that.
fn box_of(location: Location) -> (i8, i8) {
    let (dx, dy) = match (location.piece, location.facing) {
        (Piece::I, Facing::East) | (Piece::O, Facing::West) => (1, 0),
        (Piece::I, Facing::South) => (1, -1),
        (Piece::I, Facing::West) => (0, -1),
        (Piece::O, Facing::East) => (0, 1),
        (Piece::O, Facing::South) => (1, 1),
        _ => (0, 0),
    };
    (location.x - dx, location.y - dy)
}

impl Falling {
    pub(crate) fn new(piece: Steered, resets: u32) -> Self {
        let raised = f64::from(piece.location().y - SPAWN_CENTRE);
        Self {
            piece,
            height: SPAWN_ROW + SPAWN_FRACTION + raised,
            lowest_row: SPAWN_ROW + raised,
            rested: 0.0,
            recent_moves: 0,
            recent_turns: 0,
            all_turns: 0,
            is_at_wall: false,
            resets,
        }
    }

    pub(crate) fn piece(&self) -> Piece {
        self.piece.location().piece
    }

    /// The move that a hard drop makes.
    pub(crate) fn dropped(&self, field: &Field) -> Move {
        self.piece.dropped(field)
    }

    /// Whether it locks as soon as it rests.
    pub(crate) fn is_out_of_resets(&self) -> bool {
        self.recent_moves >= self.resets
    }

    /// The turns by which it has overdone stalling. Each makes it fall faster.
    pub(crate) fn excess_turns(&self) -> u32 {
        self.recent_turns.saturating_sub(self.resets.saturating_add(SPARE_TURNS))
    }

    pub(crate) fn is_resting(&self, field: &Field) -> bool {
        self.piece.pressed(field, Input::Down).is_none()
    }

    /// Sinks by up to one row. False, with nothing changed, if it rests on something.
    pub(crate) fn sink(&mut self, field: &Field, rows: f64) -> bool {
        let Some(lower) = self.piece.pressed(field, Input::Down) else { return false };
        // The site keeps six decimals, and never lets the height be a whole number.
        let mut height = (1e6 * (self.height - rows)).round() / 1e6;
        if height.fract() == 0.0 {
            height -= 1e-6;
        }
        if height.floor() < self.height.floor() {
            self.piece = lower;
        }
        self.height = height;
        if height < self.lowest_row {
            self.lowest_row = height.floor();
            self.recent_moves = 0;
            self.recent_turns = 0;
        }
        true
    }

    pub(crate) fn sink_to_floor(&mut self, field: &Field) {
        while self.sink(field, 1.0) {}
    }

    /// Moves one column left or right, and then down to the floor if it `sinks_at_once`.
    pub(crate) fn shift(&mut self, field: &Field, side: Input, sinks_at_once: bool) {
        let shifted = self.piece.pressed(field, side);
        self.is_at_wall = shifted.is_none();
        let Some(shifted) = shifted else { return };
        self.piece = shifted;
        self.recent_moves += 1;
        if sinks_at_once {
            self.sink_to_floor(field);
        }
        self.restart_lock_delay();
    }

    /// False if no kick fits.
    pub(crate) fn turn(&mut self, field: &Field, turn: Input) -> bool {
        let Some(turned) = self.piece.pressed(field, turn) else { return false };
        let (before, after) = (box_of(self.piece.location()), box_of(turned.location()));
        if after != before {
            // A kick lifts the piece to near the top of its row, unless it has been stalling.
            let is_stalling = self.all_turns > self.resets.saturating_add(SPARE_TURNS);
            let height = if is_stalling { self.height } else { self.height.ceil() - 0.1 };
            self.height = height + f64::from(after.1 - before.1);
        }
        self.piece = turned;
        self.recent_moves += 1;
        self.recent_turns = (self.recent_turns + 1).min(63);
        self.all_turns += 1;
        self.restart_lock_delay();
        true
    }

    fn restart_lock_delay(&mut self) {
        if !self.is_out_of_resets() {
            self.rested = 0.0;
        }
    }
}
