//! The buttons of a controller.

use std::{fmt, ops::BitOr};

/// The letters of the buttons in an FM2 movie, from the highest bit down. `T` is Start, and `S` Select.
const LETTERS: [char; 8] = ['R', 'L', 'D', 'U', 'T', 'S', 'B', 'A'];

/// The buttons that are held in one frame. They display as in an FM2 movie, such as `.L.....A`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Buttons(u8);

#[expect(missing_docs, reason = "the names say it")]
impl Buttons {
    pub const NONE: Self = Self(0);
    pub const RIGHT: Self = Self(0x80);
    pub const LEFT: Self = Self(0x40);
    pub const DOWN: Self = Self(0x20);
    pub const UP: Self = Self(0x10);
    pub const START: Self = Self(0x08);
    pub const SELECT: Self = Self(0x04);
    /// It turns the piece anticlockwise.
    pub const B: Self = Self(0x02);
    /// It turns the piece clockwise.
    pub const A: Self = Self(0x01);
}

impl Buttons {
    /// From the highest bit down: Right, Left, Down, Up, Start, Select, B and A.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Whether any of `others` is among them.
    #[inline]
    pub const fn any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    /// Those that are not among `others`.
    #[inline]
    #[must_use]
    pub const fn without(self, others: Self) -> Self {
        Self(self.0 & !others.0)
    }

    /// The letter of each that is held, such as `LA`.
    pub(crate) fn letters(self) -> String {
        self.to_string().replace('.', "")
    }
}

impl BitOr for Buttons {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Buttons {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, letter) in LETTERS.into_iter().enumerate() {
            write!(f, "{}", if self.any(Self(0x80 >> place)) { letter } else { '.' })?;
        }
        Ok(())
    }
}
