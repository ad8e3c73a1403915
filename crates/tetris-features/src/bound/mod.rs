//! An upper bound on the score of each placement that clears nothing, from the heights of the columns.
//!
//! The bound takes a sixth of the time that measuring does, and under sensible weights it rules out all
//! but two or three placements. It decides only which are measured, so it changes no result.
//!
//! It is kept as a *penalty* in each lane's byte: how many units a placement must at least fall short of
//! the most that any could add to the board's own score. Every rounding is in the placement's favour.

mod gains;
mod outlines;
mod pass;
mod surface;

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::{Feature, terms::Terms};
use gains::{Gains, Table};
pub(crate) use outlines::{Outlines, Stamp};
pub(crate) use pass::Penalties;
pub(crate) use surface::Surface;

/// The units that the sizes of the weights add up to. A byte then holds the penalty of a poor move.
const UNITS: f64 = 64.0;
/// What every penalty starts from, so that credits can be taken off.
const HEADROOM: u8 = 48;

/// For each value of something that is found out about a placement, the units that it costs or earns.
type Units = [u8; 16];

/// It runs once for each set of weights, so a copy for each table would only add to the program's size.
#[inline(never)]
fn units_of(table: &Table, units: &dyn Fn(f64) -> f64) -> Units {
    table.map(|gain| units(gain) as u8)
}

#[derive(Clone, Debug)]
pub(crate) struct Bound {
    /// Tells it from the other bounds that this process has made.
    pub(crate) number: usize,
    /// The terms of a board's own score, to which the bound is added.
    pub(crate) board_terms: Terms,
    /// How many features have a weight.
    pub(crate) features: usize,
    /// The most that a placement adds if its penalty is [`HEADROOM`].
    most: f32,
    /// What it adds for each row under the [`Surface`].
    per_row_under: f32,
    unit: f32,

    // Penalties, named as the tables of [`Gains`] that they come from.
    by_bottom: Units,
    by_shape_height: Units,
    by_gap: Units,
    by_new_hole_rows: Units,
    by_free_ends: Units,
    by_wall_cells: Units,
    by_rise: Units,

    /// Whether those last two have any penalty. Most weights spare the work.
    pub(crate) has_rare_penalties: bool,

    // Credits.
    by_gap_cells: Units,
    by_well_depth: Units,
}

impl Bound {
    /// `None` if some weight could add more than the heights tell.
    pub(crate) fn new(weights: impl Iterator<Item = (Feature, f32)>, width: usize) -> Option<Self> {
        let mut gains = Gains::default();
        let mut of_board = Vec::new();
        let mut sizes = 0.0;
        let mut features = 0;
        for (feature, weight) in weights.filter(|&(_, weight)| weight != 0.0) {
            let per_count = f64::from(weight / feature.divisor(width));
            gains.add(feature, per_count)?;
            sizes += per_count.abs();
            features += 1;
            if Gains::is_relative(feature) {
                of_board.push((feature, weight));
            }
        }
        // Among numbers near the smallest, rounding errors have no bound that is relative to them.
        let unit = (sizes > 1e-20).then_some(sizes / UNITS)?;
        let mut most = gains.constant;
        let mut penalties = |table: Table, uses: f64| {
            let best = table.into_iter().fold(f64::MIN, f64::max);
            most += uses * best;
            units_of(&table, &|gain| ((best - gain) / unit).floor())
        };
        let credits = |table: Table| units_of(&table, &|gain| (gain / unit).ceil());
        static MADE: AtomicUsize = AtomicUsize::new(0);
        Some(Self {
            number: MADE.fetch_add(1, Ordering::Relaxed),
            board_terms: Terms::new(of_board.into_iter(), [].into_iter()),
            features,
            by_bottom: penalties(gains.by_bottom, 1.0),
            by_shape_height: penalties(gains.by_shape_height, 1.0)
                .map(|units| units.saturating_add(HEADROOM)),
            by_gap: penalties(gains.by_gap, 4.0),
            by_new_hole_rows: penalties(gains.by_new_hole_rows, 1.0),
            by_free_ends: penalties(gains.by_free_ends, 1.0),
            by_wall_cells: penalties(gains.by_wall_cells, 1.0),
            by_rise: penalties(gains.by_rise, 1.0),
            has_rare_penalties: gains.by_wall_cells != [0.0; _] || gains.by_rise != [0.0; _],
            by_gap_cells: credits(gains.by_gap_cells),
            by_well_depth: credits(gains.by_well_depth),
            most: most as f32,
            per_row_under: gains.per_row_under as f32,
            unit: unit as f32,
        })
    }

    /// About the most that a placement with `penalty` scores, on a board whose own score is `of_board` and
    /// whose surface starts in row `floor`.
    #[inline(always)]
    pub(crate) fn most_with(&self, penalty: u8, of_board: f32, floor: u8) -> f32 {
        let over_headroom = f32::from(penalty) - f32::from(HEADROOM);
        of_board + self.most + self.per_row_under * f32::from(floor) - over_headroom * self.unit
    }

    /// The largest penalty with which a placement on such a board could score `least`. A penalty of 0 may
    /// stand for any below, so it always could.
    #[inline(always)]
    pub(crate) fn penalty_to_reach(&self, least: f32, of_board: f32, floor: u8) -> u8 {
        // No count is over 8,000, so the rounding errors of both scores add up to less than one unit.
        let units = (self.most_with(0, of_board, floor) - least) / self.unit + 1.0;
        let units = if units > 0.5 { units } else { 0.5 };
        let units = if units < 255.0 { units } else { 255.0 };
        // Adding 2^23 leaves the nearest whole number in the lowest bits. Unlike a cast, that vectorises.
        (units - 0.499 + 8_388_608.0).to_bits() as u8
    }
}
