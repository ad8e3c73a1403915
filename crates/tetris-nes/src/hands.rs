//! What a player's hands can do: how fast they shift a piece, and how soon they react.

/// The count at which a held direction shifts the piece, and the frames between its later shifts.
pub(crate) const FULL_CHARGE: u8 = 16;
pub(crate) const REPEAT_FRAMES: u8 = 6;
/// From this count on, a direction that is already held makes two shifts no later than a new press does.
const USEFUL_CHARGE: u8 = 5;

/// No piece needs more than nine taps, and a last manoeuvre may follow them.
pub(crate) const SLOTS: usize = 10;

/// How a player shifts a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Taps {
    /// By tapping so many times a second, from 1 to 30. Other numbers count as the nearest of those.
    PerSecond(u8),
    /// By holding a direction, so that the console's auto-repeat (DAS) shifts it.
    AutoRepeat,
}

impl Taps {
    /// The frames from one shift to the next, in a long run of them.
    pub fn interval(self) -> f32 {
        match self {
            Self::PerSecond(rate) => 60.0 / f32::from(rate.clamp(1, 30)),
            Self::AutoRepeat => REPEAT_FRAMES.into(),
        }
    }

    /// Whether a direction is held before the piece appears, to use the `charge` that the last has left.
    pub(crate) fn holds_early(self, charge: u8) -> bool {
        self == Self::AutoRepeat && charge >= USEFUL_CHARGE
    }

    /// The frames in which taps can come, from frame `first` on.
    pub(crate) fn slots(self, first: u32, charge: u8) -> [u32; SLOTS] {
        let repeat = u32::from(REPEAT_FRAMES);
        std::array::from_fn(|tap| {
            let tap = tap as u32;
            first
                + match self {
                    Self::PerSecond(rate) => (60 * tap).div_ceil(rate.clamp(1, 30).into()),
                    Self::AutoRepeat if self.holds_early(charge) => {
                        u32::from((FULL_CHARGE - 1).saturating_sub(charge)) + repeat * tap
                    }
                    Self::AutoRepeat if tap == 0 => 0,
                    Self::AutoRepeat => u32::from(FULL_CHARGE) + repeat * (tap - 1),
                }
        })
    }
}

/// The limits of a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hands {
    taps: Taps,
    reaction: Option<u32>,
}

impl Hands {
    /// `reaction` is the frames that a piece is in play before the next one may be taken into account.
    /// With `None` it never may.
    pub const fn new(taps: Taps, reaction: Option<u32>) -> Self {
        Self { taps, reaction }
    }

    /// How it shifts a piece.
    pub const fn taps(self) -> Taps {
        self.taps
    }

    /// See [`Hands::new`].
    pub const fn reaction(self) -> Option<u32> {
        self.reaction
    }
}
