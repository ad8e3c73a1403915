//! How a key that is held down repeats.

use crate::{Control, Session};

/// How fast held keys repeat. Only left, right and soft drop do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AutoRepeat {
    delay_ms: u32,
    interval_ms: u32,
    soft_drop_ms: u32,
}

impl AutoRepeat {
    /// In milliseconds: the delay before left or right repeats (DAS), the interval between repeats
    /// (ARR), and the time for each row of a soft drop. An interval of 0 means all the way at once.
    pub const fn new(delay_ms: u32, interval_ms: u32, soft_drop_ms: u32) -> Self {
        Self { delay_ms, interval_ms, soft_drop_ms }
    }

    /// See [`AutoRepeat::new`].
    pub const fn delay_ms(self) -> u32 {
        self.delay_ms
    }

    /// See [`AutoRepeat::new`].
    pub const fn interval_ms(self) -> u32 {
        self.interval_ms
    }

    /// See [`AutoRepeat::new`].
    pub const fn soft_drop_ms(self) -> u32 {
        self.soft_drop_ms
    }

    /// The time from a key's going down to its first repeat; `None` if it never repeats.
    fn first_wait(self, control: Control) -> Option<f64> {
        match control {
            Control::Left | Control::Right => Some(self.delay_ms.into()),
            Control::SoftDrop => Some(self.soft_drop_ms.into()),
            _ => None,
        }
    }

    fn interval(self, control: Control) -> f64 {
        f64::from(if control == Control::SoftDrop { self.soft_drop_ms } else { self.interval_ms })
    }
}

impl Default for AutoRepeat {
    fn default() -> Self {
        Self::new(150, 35, 35)
    }
}

struct HeldKey {
    control: Control,
    /// The milliseconds to its next repeat; `None` if it has none to come.
    wait: Option<f64>,
}

/// The keys that are down, in the order that they went down.
#[derive(Default)]
pub(super) struct HeldKeys {
    pub(super) auto_repeat: AutoRepeat,
    keys: Vec<HeldKey>,
}

impl HeldKeys {
    pub(super) fn controls(&self) -> Vec<Control> {
        self.keys.iter().map(|key| key.control).collect()
    }

    /// Lets go of every key that is not in `held`.
    pub(super) fn keep(&mut self, held: &[Control]) {
        self.keys.retain(|key| held.contains(&key.control));
    }

    /// Holds `control` down. False if it was down already.
    pub(super) fn add(&mut self, control: Control) -> bool {
        let is_new = self.keys.iter().all(|key| key.control != control);
        if is_new {
            self.keys.push(HeldKey { control, wait: self.auto_repeat.first_wait(control) });
        }
        is_new
    }

    /// Keeps what was meant for the last piece from moving the next: left and right wait out their
    /// delay again, and a soft drop must be pressed anew.
    pub(super) fn next_piece(&mut self) {
        for key in &mut self.keys {
            key.wait = match key.control {
                Control::SoftDrop => None,
                control => self.auto_repeat.first_wait(control),
            };
        }
    }

    /// Makes the repeats that fall due in `milliseconds`. Of left and right, only the later repeats.
    pub(super) fn repeat(&mut self, session: &mut dyn Session, milliseconds: f64) {
        let is_sideways = |control| matches!(control, Control::Left | Control::Right);
        let side = self.controls().into_iter().rfind(|&control| is_sideways(control));
        for key in &mut self.keys {
            let Some(wait) = &mut key.wait else { continue };
            *wait -= milliseconds;
            if !is_sideways(key.control) || side == Some(key.control) {
                while *wait <= 0.0 && session.nudge(key.control) {
                    *wait += self.auto_repeat.interval(key.control);
                }
            }
            // A key that is blocked saves up no repeats, but moves as soon as there is room.
            *wait = wait.max(0.0);
        }
    }
}
