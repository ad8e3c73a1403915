//! The features of the guideline game, for 64 boards at once. `docs/duelist.md` defines them.
//!
//! Each board has a lane: its index in every array. A column is a word with the floor at its top
//! bit, so `>> 1` moves cells up a row, and `<< 1` moves them down. Each loop over the lanes has no
//! branch and no loop inside, so that the compiler turns it into vector instructions.

#![expect(clippy::needless_range_loop, reason = "a lane is an index of many arrays")]

/// Runs its body for each column, or for each of the listed numbers. The copies are written out, so
/// that a loop over the lanes around it has no loop inside.
macro_rules! unrolled {
    ($x:ident in $($number:literal)* => $body:block) => {$({
        let $x: usize = $number;
        #[allow(unused_assignments, reason = "the last column passes nothing on")]
        let () = $body;
    })*};
    ($x:ident => $body:block) => { unrolled!($x in 0 1 2 3 4 5 6 7 8 9 => $body) };
}

mod boards;
mod slots;
mod surface;

use tetris_features::OwnFeature::{self, OfMove, OfPosition};

pub(super) use boards::{
    Columns, PackedPlacement, PackedShape, clear_rows, find_occupied_rows, height, lowest_32_rows,
    middle_height, place, put_field,
};

pub(super) const LANES: usize = 64;
/// How many T-spin slots of one board are rated as if they had been used.
const MOST_SLOTS: usize = 2;

/// Declares each feature once: its field in [`Values`], and its name in formulas.
macro_rules! features {
    ($($field:ident $feature:expr,)*) => {
        pub(crate) const FEATURES: &[OwnFeature] = &[$($feature),*];

        /// For each of [`FEATURES`], its value in every lane.
        pub(super) struct Values<'a> {
            $(pub(super) $field: &'a mut [f32; LANES],)*
        }

        impl<'a> Values<'a> {
            #[inline(always)]
            pub(super) fn new(rows: &'a mut [[f32; LANES]]) -> Self {
                let [$($field),*] = rows else { unreachable!("there is a row for each feature") };
                Self { $($field),* }
            }
        }
    };
}

features! {
    lines OfMove("lines"),
    landing_height OfMove("landing-height"),
    attack OfMove("attack"),
    spin OfMove("spin"),
    perfect_clear OfMove("perfect-clear"),
    wasted_t OfMove("wasted-t"),
    combo OfPosition("combo"),
    back_to_back OfPosition("back-to-back"),
    holds_t OfPosition("holds-t"),
    holds_i OfPosition("holds-i"),
    t_wait OfPosition("t-wait"),
    garbage OfPosition("garbage"),
    peak OfPosition("peak"),
    slots OfPosition("slots"),
    slot_lines OfPosition("slot-lines"),
    slot_cells OfPosition("slot-cells"),
    well_rows OfPosition("well-rows"),
    well_column OfPosition("well-column"),
    steps OfPosition("steps"),
    squared_steps OfPosition("squared-steps"),
    overhangs OfPosition("overhangs"),
    dig OfPosition("dig"),
    parity OfPosition("parity"),
    chain OfPosition("chain"),
}

/// Makes each board what its T-spins would leave, and measures its slots, its surface and its holes.
#[inline(always)]
pub(super) fn measure_after_slots(columns: &mut Columns, values: &mut Values<'_>) {
    *values.slots = [0.0; LANES];
    *values.slot_lines = [0.0; LANES];
    *values.slot_cells = [0.0; LANES];
    for _ in 0..MOST_SLOTS {
        let has_used_any = slots::use_slots(columns, values);
        if !has_used_any {
            break;
        }
    }
    surface::measure_surface(columns, values);
    surface::measure_holes(columns, values);
}

/// A count as a feature's value. It goes through `i32`, which vectors convert in one instruction.
#[inline(always)]
pub(super) fn as_value(count: u32) -> f32 {
    count as i32 as f32
}

/// Counts are first gathered in local arrays and stored afterwards, because the compiler cannot know
/// that writing to [`Values`] leaves the boards alone.
#[inline(always)]
fn store(counts: &[u32; LANES], values: &mut [f32; LANES]) {
    for lane in 0..LANES {
        values[lane] = as_value(counts[lane]);
    }
}
