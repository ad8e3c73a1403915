//! Auto-repeat of the keys for left and right.

use tetris_guideline::{Field, Input};

use crate::options::Handling;

/// One of the two keys. Times are in frames.
#[derive(Clone, Copy, Debug, Default)]
struct Direction {
    is_down: bool,
    /// How much of the delay before repeating has passed.
    charge: f64,
    /// The time since the last repeat.
    since_repeat: f64,
}

#[derive(Clone, Debug)]
pub(crate) struct Shifts {
    left: Direction,
    right: Direction,
    /// While both keys are down, the one that went down last repeats.
    pub(crate) active: Input,
}

impl Shifts {
    pub(crate) fn new() -> Self {
        Self { left: Direction::default(), right: Direction::default(), active: Input::Left }
    }

    fn key(&mut self, side: Input) -> &mut Direction {
        if side == Input::Left { &mut self.left } else { &mut self.right }
    }

    /// A key that `was_down_before` the game began has its delay behind it.
    pub(crate) fn press(&mut self, handling: &Handling, side: Input, was_down_before: bool) {
        let charge = if was_down_before { handling.das - handling.dcd } else { 0.0 };
        *self.key(side) = Direction { is_down: true, charge, since_repeat: handling.arr };
        self.active = side;
    }

    pub(crate) fn release(&mut self, handling: &Handling, side: Input) {
        let released = self.key(side);
        released.is_down = false;
        released.charge = 0.0;
        let other_side = if side == Input::Left { Input::Right } else { Input::Left };
        let other = self.key(other_side);
        if handling.cancel {
            other.charge = 0.0;
            other.since_repeat = handling.arr;
        }
        if other.is_down {
            self.active = other_side;
        }
    }

    /// Takes back part of both delays, as after a turn or a new piece at a wall.
    pub(crate) fn pause(&mut self, handling: &Handling) {
        if handling.dcd != 0.0 {
            for key in [&mut self.left, &mut self.right] {
                key.charge = key.charge.min(handling.das - handling.dcd);
                key.since_repeat = handling.arr;
            }
        }
    }

    /// Lets `frames` pass, and returns how often the active key repeats in them.
    pub(crate) fn pass(&mut self, handling: &Handling, frames: f64) -> usize {
        let key = self.key(self.active);
        if !key.is_down {
            return 0;
        }
        let delay_left = (handling.das - key.charge).max(0.0);
        key.charge = (key.charge + frames).min(handling.das);
        if key.charge < handling.das {
            return 0;
        }
        key.since_repeat += (frames - delay_left).max(0.0);
        if handling.arr <= 0.0 {
            return Field::WIDTH;
        }
        let repeats = (key.since_repeat / handling.arr).floor();
        key.since_repeat -= handling.arr * repeats;
        (repeats as usize).min(Field::WIDTH)
    }
}
