//! How the buttons and gravity move a falling piece.

use crate::{
    Buttons, Gravity, Placement,
    hands::{FULL_CHARGE, REPEAT_FRAMES},
    storage::Storage,
};

/// The frames for which a game's first piece waits.
const FIRST_WAIT: i8 = 96;
/// The count of a push at which the piece is moved down.
const PUSH_DUE: i8 = 3;

/// The console's counters for the falling piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Steering {
    /// The count of auto-repeat. It outlasts a release and the wait for the next piece.
    pub(super) charge: u8,
    /// The frames since the piece last fell.
    frames_in_row: u8,
    /// Below zero while the first piece waits, and above zero while Down pushes the piece.
    push: i8,
    /// The rows of the present push.
    pushed_rows: u32,
}

impl Steering {
    pub(super) const AT_START: Self =
        Self { charge: 0, frames_in_row: 0, push: -FIRST_WAIT, pushed_rows: 0 };

    pub(super) fn start_piece(&mut self) {
        self.frames_in_row = 0;
        self.push = 0;
    }

    pub(super) fn is_waiting(&self) -> bool {
        self.push < 0
    }

    pub(super) fn take_pushed_rows(&mut self) -> u32 {
        std::mem::take(&mut self.pushed_rows)
    }

    /// Shifts, turns and drops `piece`, in that order. `pressed` are those of the `held` buttons that were
    /// up in the last frame. Returns whether the piece has landed.
    #[inline]
    pub(super) fn step(
        &mut self,
        piece: &mut Placement,
        storage: &Storage,
        held: Buttons,
        pressed: Buttons,
        gravity: Gravity,
    ) -> bool {
        let try_move = |piece: &mut Placement, moved: Placement| {
            let fits = storage.fits(moved);
            if fits {
                *piece = moved;
            }
            fits
        };
        if let Some(direction) = self.shift(held, pressed)
            && !try_move(piece, piece.shifted(direction))
        {
            // This is the wall charge: a blocked shift is tried again in the very next frame.
            self.charge = FULL_CHARGE;
        }
        if pressed.any(Buttons::A | Buttons::B) {
            try_move(piece, piece.turned(if pressed.any(Buttons::A) { 1 } else { -1 }));
        }
        for _ in 0..self.rows_to_fall(held, pressed, gravity) {
            if !try_move(piece, piece.lowered()) {
                return true;
            }
        }
        false
    }

    /// The direction of this frame's shift, if one is due.
    fn shift(&mut self, held: Buttons, pressed: Buttons) -> Option<i8> {
        let sides = Buttons::LEFT | Buttons::RIGHT;
        if held.any(Buttons::DOWN) || !held.any(sides) {
            return None;
        }
        if pressed.any(sides) {
            self.charge = 0;
        } else {
            self.charge += 1;
            if self.charge < FULL_CHARGE {
                return None;
            }
            self.charge = FULL_CHARGE - REPEAT_FRAMES;
        }
        Some(if held.any(Buttons::RIGHT) { 1 } else { -1 })
    }

    fn rows_to_fall(&mut self, held: Buttons, pressed: Buttons, gravity: Gravity) -> u32 {
        self.frames_in_row = self.frames_in_row.saturating_add(1);
        if self.is_waiting() {
            if !pressed.any(Buttons::DOWN) {
                self.push += 1;
                return 0;
            }
            self.push = 0;
        }
        let is_pushed = self.is_pushed(held, pressed);
        let rows = match gravity {
            Gravity::FramesPerRow(frames) => (is_pushed || self.frames_in_row >= frames).into(),
            Gravity::TwoRowsPerFrame => 2,
        };
        if rows > 0 {
            self.frames_in_row = 0;
        }
        rows
    }

    /// Whether Down moves the piece in this frame.
    fn is_pushed(&mut self, held: Buttons, pressed: Buttons) -> bool {
        let is_shifting = held.any(Buttons::LEFT | Buttons::RIGHT);
        if self.push == 0 {
            self.push =
                (pressed.any(Buttons::DOWN) && !is_shifting && !pressed.any(Buttons::UP)).into();
            return false;
        }
        if !held.any(Buttons::DOWN) || is_shifting || held.any(Buttons::UP) {
            self.push = 0;
            self.pushed_rows = 0;
            return false;
        }
        self.push += 1;
        let is_due = self.push >= PUSH_DUE;
        if is_due {
            self.push = 1;
            self.pushed_rows += 1;
        }
        is_due
    }
}
