//! The rows that a piece is in when taps and manoeuvres can come.
//!
//! Sets of rows are bits, with the top row as the lowest. Working in rows rather than frames keeps a set
//! in one word at any level: at level 0 a piece falls for 960 frames.

use std::ops::Range;

use crate::{Field, Gravity, Hands, hands::SLOTS};

/// No piece is still falling in this frame.
const NEVER: u32 = 1000;

/// The rows in which a manoeuvre can begin, for each of the three ways in which it can be timed. Each
/// way has a third of the word, so one test covers all three.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Window(u64);

impl Window {
    pub(super) const NONE: Self = Self(0);

    /// `at_once` is for a manoeuvre of one frame. One of two frames lies `within` a row, or `across` a drop.
    #[inline(always)]
    pub(super) fn new(at_once: u32, within: u32, across: u32) -> Self {
        Self(u64::from(at_once) | u64::from(within) << 21 | u64::from(across) << 42)
    }

    /// Only its part in these `rows`.
    #[inline(always)]
    pub(super) fn in_rows(self, rows: u32) -> Self {
        Self(self.0 & Self::new(rows, rows, rows).0)
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    fn of_frames(frames: Range<u32>, gravity: Gravity) -> Self {
        let [mut at_once, mut within, mut across] = [0; 3];
        for frame in frames {
            let row = row_at(frame, gravity);
            if row == 0 {
                break;
            }
            at_once |= row;
            *(if row_at(frame + 1, gravity) == row { &mut within } else { &mut across }) |= row;
        }
        Self::new(at_once, within, across)
    }
}

/// The row that an unhindered piece is in when the buttons of `frame` are read; none below the floor.
pub(super) fn row_at(frame: u32, gravity: Gravity) -> u32 {
    let row = gravity.rows_before(frame);
    if row < Field::HEIGHT as u32 { 1 << row } else { 0 }
}

/// One run of taps, and the manoeuvre that may follow it.
#[derive(Clone, Debug)]
pub(super) struct Timing {
    /// The row that it starts in.
    pub(super) first_row: u32,
    /// The frame of each tap, and its row. A tap that may not be made has none.
    pub(super) slots: [u32; SLOTS],
    pub(super) tap_rows: [u32; SLOTS],
    /// The frame from which no manoeuvre can begin.
    end: u32,
    /// After so many taps, where a manoeuvre can begin.
    pub(super) windows: [Window; SLOTS],
}

impl Timing {
    fn new(first: u32, slots: [u32; SLOTS], end: u32, gravity: Gravity) -> Self {
        Self {
            first_row: row_at(first, gravity),
            slots,
            tap_rows: slots.map(|frame| if end == 0 { 0 } else { row_at(frame, gravity) }),
            end,
            windows: slots.map(|frame| Window::of_frames(frame..end, gravity)),
        }
    }

    /// The frames in which a manoeuvre can begin, after so many `taps`.
    pub(super) fn manoeuvre_frames(&self, taps: u8) -> Range<u32> {
        self.slots[usize::from(taps)]..self.end
    }
}

/// All the timings of one player at one speed.
#[derive(Clone, Debug)]
pub(super) struct Timings {
    pub(super) gravity: Gravity,
    pub(super) charge: u8,
    /// Until the player reacts. Taps that are under way are finished first.
    pub(super) first: Timing,
    /// The same for a player who does not react.
    pub(super) unadjusted: Timing,
    /// From the reaction on, by the number of taps before it.
    adjustments: [Timing; SLOTS],
}

impl Timings {
    pub(super) fn new(hands: Hands, gravity: Gravity, charge: u8) -> Self {
        let taps = hands.taps();
        let reaction = hands.reaction().map_or(NEVER, |frames| frames.min(NEVER));
        let slots = taps.slots(0, charge);
        // A change of mind is a new press, which has no use for the charge.
        let adjustment = |next_slot: u32| {
            let first = reaction.max(next_slot);
            Timing::new(first, taps.slots(first, 0), NEVER, gravity)
        };
        Self {
            gravity,
            charge,
            first: Timing::new(0, slots, reaction, gravity),
            unadjusted: Timing::new(0, slots, NEVER, gravity),
            adjustments: slots.map(adjustment),
        }
    }

    #[inline]
    pub(super) fn adjustment_after(&self, taps: u8) -> &Timing {
        &self.adjustments[usize::from(taps)]
    }
}
