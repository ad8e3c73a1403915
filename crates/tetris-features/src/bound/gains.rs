//! The most that each feature can add to a board's score, when a piece is dropped and clears nothing.
//!
//! A feature needs no entry here. Without one, every placement of its weights is measured.

use crate::Feature;

/// A gain for each value of something that is found out about a placement.
pub(super) type Table = [f64; 16];

/// The score's gain is at most the sum of the constant and of an entry of each table.
#[derive(Default)]
pub(super) struct Gains {
    pub(super) constant: f64,
    /// By the piece's lowest row, counted from the surface's floor, and for each row under that floor.
    pub(super) by_bottom: Table,
    pub(super) per_row_under: f64,
    pub(super) by_shape_height: Table,
    /// By the empty cells that it leaves under itself, for each of four columns.
    pub(super) by_gap: Table,
    /// By all those cells together, which is never a loss. The last entry stands for any more.
    pub(super) by_gap_cells: Table,
    /// By the least number of rows that get their first hole.
    pub(super) by_new_hole_rows: Table,
    /// By the least number of ends of the piece's rows that touch nothing.
    pub(super) by_free_ends: Table,
    /// By its cells along a wall.
    pub(super) by_wall_cells: Table,
    /// By the rows that it adds to the maximum height.
    pub(super) by_rise: Table,
    /// By the depth of the well in each column that it lands in, which is never a loss.
    pub(super) by_well_depth: Table,
}

/// Adds `gain` of each index to `table`. Indices over `last` do not occur, and get the entry for `last`.
#[inline(never)]
fn add(table: &mut Table, last: usize, gain: &dyn Fn(f64) -> f64) {
    for (index, entry) in table.iter_mut().enumerate() {
        *entry += gain(index.min(last) as f64);
    }
}

impl Gains {
    /// Whether the gain of `feature` is over its count before the drop, rather than over nothing.
    pub(super) fn is_relative(feature: Feature) -> bool {
        !feature.is_of_move() && feature != Feature::Diversity
    }

    /// Adds what `weight` times the count of `feature` can gain; `None` if that is not known.
    pub(super) fn add(&mut self, feature: Feature, weight: f64) -> Option<()> {
        let is_penalty = weight < 0.0;
        match feature {
            Feature::Lines | Feature::ErodedCells => {}
            Feature::LandingHeight => {
                add(&mut self.by_bottom, 12, &|bottom| weight * 2.0 * bottom);
                add(&mut self.by_shape_height, 4, &|height| weight * (height.max(1.0) - 1.0));
                self.per_row_under += weight * 2.0;
            }
            Feature::Holes => self.add_per_gap_cell(weight),
            Feature::MaxHeight => add(&mut self.by_rise, 4, &|rise| weight * rise),
            Feature::TotalHeight | Feature::MeanHeight => {
                self.constant += weight * 4.0;
                self.add_per_gap_cell(weight);
            }
            // Steps are the row transitions of the stack with its holes filled in, less those at the
            // walls. Filling a cell takes away two transitions at most.
            Feature::Bumpiness if is_penalty => {
                self.add_row_transitions(weight);
                self.add_per_gap_cell(weight * -2.0);
                add(&mut self.by_wall_cells, 4, &|cells| weight * cells);
            }
            Feature::RowTransitions if is_penalty => self.add_row_transitions(weight),
            Feature::RowTransitions => {
                add(&mut self.by_shape_height, 4, &|height| weight * 2.0 * height);
            }
            Feature::ColumnTransitions => add(&mut self.by_gap, 1, &|gaps| weight * 2.0 * gaps),
            // A drop can only deepen the wells beside it and the closed ones. At best it fills the open
            // wells that it lands in.
            Feature::Wells if is_penalty => {
                add(&mut self.by_well_depth, 2, &|depth| -weight * (depth / 2.0).floor());
            }
            Feature::CumulativeWells | Feature::WellShafts if is_penalty => {
                add(&mut self.by_well_depth, 15, &|depth| -weight * depth * (depth + 1.0) / 2.0);
            }
            // At least one cell lies on each gap, and at most the whole piece lies on holes.
            Feature::HoleDepth if is_penalty => add(&mut self.by_gap, 1, &|gaps| weight * gaps),
            Feature::HoleDepth => self.constant += weight * 4.0,
            Feature::RowsWithHoles if is_penalty => {
                add(&mut self.by_new_hole_rows, 15, &|rows| weight * rows);
            }
            Feature::RowsWithHoles => self.add_per_gap_cell(weight),
            Feature::Diversity => self.constant += weight.max(0.0) * 5.0,
            _ => return None,
        }
        Some(())
    }

    fn add_per_gap_cell(&mut self, gain: f64) {
        if gain < 0.0 {
            add(&mut self.by_gap, 15, &|cells| gain * cells);
        } else {
            add(&mut self.by_gap_cells, 14, &|cells| gain * cells);
            self.by_gap_cells[15] = f64::INFINITY;
        }
    }

    /// An end of one of the piece's rows adds a transition if it is free, and takes one away if not.
    fn add_row_transitions(&mut self, weight: f64) {
        add(&mut self.by_free_ends, 8, &|ends| weight * 2.0 * ends);
        add(&mut self.by_shape_height, 4, &|height| weight * -2.0 * height);
    }
}
