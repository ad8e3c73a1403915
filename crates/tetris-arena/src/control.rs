//! What a person can do to a piece, and the keys that usually do it.

use serde::{Deserialize, Serialize};

/// A person's key. A game passes over those that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Control {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// One row down.
    SoftDrop,
    /// All the way down, and lock.
    HardDrop,
    /// A quarter turn; the only one, in a game that has no other.
    Turn,
    /// A quarter turn anticlockwise.
    TurnBack,
    /// Swaps the piece with the one in hold.
    Hold,
    /// Takes the last piece back.
    Undo,
    /// A half turn, under rules that have one.
    HalfTurn,
}

/// A control as a game offers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Binding {
    /// What it does.
    pub control: Control,
    /// The same in a word or two.
    pub label: &'static str,
    /// Its keys, the usual one first. They are named as a browser's `KeyboardEvent.code` names
    /// them, such as `ArrowLeft`, `Space` and `KeyZ`.
    pub keys: &'static [&'static str],
}

impl Binding {
    pub(crate) const LEFT: Self = Self::new(Control::Left, "left", &["ArrowLeft"]);
    pub(crate) const RIGHT: Self = Self::new(Control::Right, "right", &["ArrowRight"]);
    pub(crate) const TURN: Self = Self::new(Control::Turn, "turn", &["ArrowUp", "KeyX"]);
    pub(crate) const SOFT_DROP: Self = Self::new(Control::SoftDrop, "down", &["ArrowDown"]);
    pub(crate) const HARD_DROP: Self = Self::new(Control::HardDrop, "drop", &["Space"]);
    pub(crate) const TURN_BACK: Self = Self::new(Control::TurnBack, "turn back", &["KeyZ"]);
    pub(crate) const HALF_TURN: Self = Self::new(Control::HalfTurn, "half turn", &["KeyS"]);
    pub(crate) const HOLD: Self = Self::new(Control::Hold, "hold", &["KeyC"]);
    pub(crate) const UNDO: Self = Self::new(Control::Undo, "undo", &["KeyU"]);

    const fn new(control: Control, label: &'static str, keys: &'static [&'static str]) -> Self {
        Self { control, label, keys }
    }
}
