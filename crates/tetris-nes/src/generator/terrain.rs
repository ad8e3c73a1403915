//! Where one piece fits on one field, and where taps and manoeuvres take it.

use tetris_core::Piece;

use super::timing::{Timing, Window};
use crate::{Field, Gravity, Placement, placement::shapes};

/// An orientation and a column in one number. Each orientation has 16 places, with the field's columns
/// from the second on. The others are walls, so a shift needs no test of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place(u8);

const PLACES: usize = 64;

impl Place {
    #[inline(always)]
    pub(super) fn of(placement: Placement) -> Self {
        Self(16 * placement.turns + placement.x + 1)
    }

    #[inline(always)]
    pub(super) fn shifted(self, direction: i8) -> Self {
        Self(self.0.wrapping_add_signed(direction))
    }

    /// The remainder changes nothing, but spares the checks of an index.
    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % PLACES
    }
}

/// Where some taps have brought the piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) place: Place,
    pub(super) taps: u8,
    /// The rows from that of the last tap down to where it would land.
    rows: u32,
}

impl Arrival {
    #[inline(always)]
    pub(super) fn can_fall_to(self, row: u32) -> bool {
        self.rows & row != 0
    }
}

/// A place where the piece can come to rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    placement: Placement,
    place: Place,
    /// The rows from which it falls there.
    rows: u32,
}

/// What the arrivals of one run of taps leave open, by place.
pub(super) struct Windows {
    manoeuvres: [Window; PLACES],
    /// The rows that the piece falls through if nothing more is done.
    falls: [u32; PLACES],
}

impl Windows {
    pub(super) const NONE: Self = Self { manoeuvres: [Window::NONE; _], falls: [0; _] };

    #[inline(always)]
    pub(super) fn add(&mut self, arrival: Arrival, timing: &Timing) {
        let place = arrival.place.index();
        self.manoeuvres[place] = timing.windows[usize::from(arrival.taps)].in_rows(arrival.rows);
        self.falls[place] = arrival.rows;
    }
}

pub(super) struct Terrain {
    pub(super) piece: Piece,
    pub(super) gravity: Gravity,
    orientations: u8,
    /// By place, the rows in which the piece fits.
    fitting: [u32; PLACES],
}

impl Terrain {
    #[inline]
    pub(super) fn new(field: &Field, piece: Piece, gravity: Gravity) -> Self {
        let orientations = shapes(piece).len();
        let mut fitting = [0; PLACES];
        for (turns, places) in
            fitting.as_chunks_mut::<16>().0[..orientations].iter_mut().enumerate()
        {
            places[1..=Field::WIDTH].copy_from_slice(&field.fitting_rows(piece, turns));
        }
        Self { piece, gravity, orientations: orientations as u8, fitting }
    }

    #[inline(always)]
    pub(super) fn fitting(&self, place: Place) -> u32 {
        self.fitting[place.index()]
    }

    /// `place` after a clockwise turn, or an anticlockwise one if `direction` is -1.
    #[inline(always)]
    pub(super) fn turned(&self, place: Place, direction: i8) -> Place {
        // There are one, two or four orientations, so a mask takes the remainder.
        Place(place.0.wrapping_add_signed(16 * direction) & (16 * self.orientations - 1))
    }

    /// The directions in which a turn leads to another orientation than the others do.
    #[inline(always)]
    pub(super) fn turn_directions(&self) -> &'static [i8] {
        &[1, -1][..usize::from(self.orientations / 2)]
    }

    /// The rows that the piece falls through from `row`, which must fit. Adding the row to the fitting
    /// ones carries down their run, and clears each bit on its way.
    #[inline(always)]
    pub(super) fn fall(&self, place: Place, row: u32) -> u32 {
        let fitting = self.fitting(place);
        fitting & !(fitting + row)
    }

    #[inline(always)]
    pub(super) fn placement(&self, place: Place, row_number: u32) -> Placement {
        Placement {
            piece: self.piece,
            turns: place.0 / 16,
            x: place.0 % 16 - 1,
            row: row_number as u8,
        }
    }

    pub(super) fn position(&self, arrival: Arrival, row: u32) -> Placement {
        self.placement(arrival.place, row.trailing_zeros())
    }

    #[inline(always)]
    pub(super) fn landing(&self, arrival: Arrival) -> Placement {
        self.placement(arrival.place, (arrival.rows | 1).ilog2())
    }

    #[inline]
    pub(super) fn find_spots(&self, spots: &mut Vec<Spot>) {
        spots.clear();
        for turns in 0..self.orientations {
            for x in 0..Field::WIDTH as u8 {
                let place = Place(16 * turns + x + 1);
                let mut left = self.fitting(place);
                while left != 0 {
                    let rows = self.fall(place, left & left.wrapping_neg());
                    spots.push(Spot {
                        placement: self.placement(place, (rows | 1).ilog2()),
                        place,
                        rows,
                    });
                    left &= !rows;
                }
            }
        }
    }

    /// One more tap, which shifts and then turns. Either direction may be 0.
    #[inline(always)]
    fn tap(&self, from: Arrival, timing: &Timing, shift: i8, turn: i8) -> Option<Arrival> {
        let row = *timing.tap_rows.get(usize::from(from.taps))?;
        let shifted = from.place.shifted(shift);
        let place = self.turned(shifted, turn);
        let can_tap = from.rows & self.fitting(shifted) & self.fitting(place) & row != 0;
        can_tap.then(|| Arrival { place, taps: from.taps + 1, rows: self.fall(place, row) })
    }

    /// Visits each place that taps lead to from `start`, once. Turns and shifts both begin with the first tap.
    #[inline(always)]
    pub(super) fn each_arrival(
        &self,
        start: Placement,
        timing: &Timing,
        mut visit: impl FnMut(Arrival),
    ) {
        let place = Place::of(start);
        if self.fitting(place) & timing.first_row == 0 {
            return;
        }
        let start = Arrival { place, taps: 0, rows: self.fall(place, timing.first_row) };
        let mut shift_on = |mut next: Option<Arrival>, shift: i8| {
            while let Some(arrival) = next {
                visit(arrival);
                next = if shift == 0 { None } else { self.tap(arrival, timing, shift, 0) };
            }
        };
        shift_on(Some(start), 0);
        for shift in [0, -1, 1] {
            if shift != 0 {
                shift_on(self.tap(start, timing, shift, 0), shift);
            }
            for &turn in self.turn_directions() {
                let Some(once) = self.tap(start, timing, shift, turn) else { continue };
                shift_on(Some(once), shift);
                // A half turn is two clockwise ones. The second tap may shift too, or end the shifting.
                if turn == 1 && self.orientations == 4 {
                    shift_on(self.tap(once, timing, 0, turn), 0);
                    if shift != 0 {
                        shift_on(self.tap(once, timing, shift, turn), shift);
                    }
                }
            }
        }
    }

    /// Adds all that taps from `start` reach, with or without a manoeuvre.
    #[inline]
    pub(super) fn add_placements(
        &self,
        start: Placement,
        timing: &Timing,
        spots: &[Spot],
        placements: &mut Vec<Placement>,
    ) {
        let before = placements.len();
        let mut windows = Windows::NONE;
        self.each_arrival(start, timing, |arrival| {
            windows.add(arrival, timing);
            placements.push(self.landing(arrival));
        });
        if placements.len() - before < spots.len() {
            self.add_manoeuvres(spots, &windows, placements);
        }
    }

    /// Adds the `spots` that no plain drop lands in, but a manoeuvre does. Those are few, so each is
    /// asked where it could be entered from.
    #[inline]
    pub(super) fn add_manoeuvres(
        &self,
        spots: &[Spot],
        windows: &Windows,
        placements: &mut Vec<Placement>,
    ) {
        for spot in spots {
            if windows.falls[spot.place.index()] & spot.rows == 0 && self.can_enter(spot, windows) {
                placements.push(spot.placement);
            }
        }
    }

    #[inline(always)]
    fn can_enter(&self, &Spot { place, rows, .. }: &Spot, windows: &Windows) -> bool {
        let is_open = |from: Place, needed: Window| windows.manoeuvres[from.index()].meets(needed);
        let in_one_step = Window::new(rows, 0, 0);
        let mut can_enter =
            is_open(place.shifted(-1), in_one_step) | is_open(place.shifted(1), in_one_step);
        for &turn in self.turn_directions() {
            let unturned = self.turned(place, -turn);
            can_enter |= is_open(unturned, in_one_step);
            for shift in [-1, 1] {
                // Half way, the piece has been either shifted or turned. In one frame, the shift comes first.
                let [shifted, turned] =
                    [unturned, place.shifted(-shift)].map(|half| self.fitting(half));
                let dropping = self.can_drop(shifted) | self.can_drop(turned);
                let across = dropping & rows >> self.rows_per_drop();
                let needed = Window::new(rows & shifted, rows & (shifted | turned), across);
                can_enter |= is_open(unturned.shifted(-shift), needed);
            }
        }
        can_enter
    }

    #[inline(always)]
    fn rows_per_drop(&self) -> u32 {
        if self.gravity == Gravity::TwoRowsPerFrame { 2 } else { 1 }
    }

    /// Those of the `fitting` rows from which a whole drop can be made.
    #[inline(always)]
    fn can_drop(&self, fitting: u32) -> u32 {
        fitting & fitting >> 1 & fitting >> self.rows_per_drop()
    }
}
