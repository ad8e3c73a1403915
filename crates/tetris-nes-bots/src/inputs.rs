//! What the network sees of a position, for 64 positions at once. `docs/nes-player.md` lists it.
//!
//! The order and the sizes of the groups give a stored brain its meaning, so they must not change.

use tetris_agents::{Kernel, unstable::NesSettings};
use tetris_lessons::{
    InputTable,
    boards::{Columns, Counts, LANES, below_top, each, heights, lowest},
};
use tetris_nes::{Field, Gravity, Taps};
use tetris_rows::keep_loop_scalar;

use crate::{
    child::{Node, gather},
    forecast::{Forecast, Stage},
    planner::ready_rows,
};

/// The inputs that are on in every position.
const ON: usize = 62;
/// The rows per tap from which a player counts as hurried by one more degree.
const HASTES: [f32; 7] = [0.8, 1.4, 1.8, 2.4, 2.9, 3.9, 4.9];
const DEGREES: u32 = HASTES.len() as u32 + 1;
const HEIGHTS: u32 = Field::HEIGHT as u32 + 1;

pub(crate) type Table = InputTable<LANES, ON>;

/// What a position's stage of the game tells the network.
#[derive(Clone, Copy, Default)]
struct Circumstances {
    haste: u8,
    speed: u8,
    lines_to_change: u8,
    next_haste: u8,
    lines_left: u8,
    /// It grows with the root of the tetrises that a loss would cost.
    stake: u8,
}

impl Circumstances {
    fn of(stage: &Stage) -> Self {
        let haste =
            |rows_per_tap: f32| HASTES.iter().filter(|&&from| rows_per_tap >= from).count() as u8;
        Self {
            haste: haste(stage.rows_per_tap),
            speed: match stage.gravity {
                Gravity::FramesPerRow(frames) => frames,
                Gravity::TwoRowsPerFrame => 0,
            },
            lines_to_change: stage.lines_to_change.min(u8::MAX.into()) as u8,
            next_haste: haste(stage.next_rows_per_tap),
            lines_left: stage.lines_left.min(u8::MAX.into()) as u8,
            stake: (2.5 * (stage.points / stage.tetris).sqrt()) as u8,
        }
    }
}

/// 0 for 30 taps a second, 1 for 24, 2 for 20, 3 for 15, 4 for 12, 5 for fewer, and 6 for auto-repeat.
fn tap_class(taps: Taps) -> u32 {
    match taps {
        Taps::PerSecond(rate) => {
            [27, 22, 17, 14, 12].iter().filter(|&&least| rate < least).count() as u32
        }
        Taps::AutoRepeat => 6,
    }
}

#[repr(C, align(64))]
pub(crate) struct Inputs {
    columns: Columns,
    table: Table,
    kernel: Kernel,
}

impl Inputs {
    pub(crate) fn new(kernel: Kernel) -> Self {
        Self { columns: [[0; _]; _], table: Table::new(), kernel }
    }

    /// The inputs of up to [`LANES`] `nodes`.
    #[inline]
    pub(crate) fn of<'a>(
        &mut self,
        nodes: impl Iterator<Item = &'a Node> + Clone,
        forecast: &Forecast,
    ) -> &Table {
        gather(nodes.clone(), &mut self.columns);
        let mut circumstances = [Circumstances::default(); LANES];
        let mut last_pieces = [0; LANES];
        // Most placements clear nothing, and so share their circumstances with the one before.
        let mut latest = (None, Circumstances::default());
        for (lane, node) in (0..LANES).zip(nodes) {
            if latest.0 != Some(node.progress) {
                latest = (Some(node.progress), Circumstances::of(forecast.at(node.progress)));
            }
            circumstances[lane] = latest.1;
            last_pieces[lane] = node.last.index() as u32;
        }
        self.work_out(&circumstances, &last_pieces, tap_class(forecast.taps));
        &self.table
    }

    #[inline(never)]
    fn work_out(
        &mut self,
        circumstances: &[Circumstances; LANES],
        last_pieces: &Counts,
        taps: u32,
    ) {
        let Self { columns, table, kernel } = self;
        kernel.accelerate(
            #[inline(always)]
            || {
                table.clear();
                add_circumstances(table, circumstances, taps);
                table.add_count(7, |lane| last_pieces[lane]);
                let heights = heights(columns);
                add_stack(table, columns, &heights, &each(|lane| circumstances[lane].haste.into()));
                add_covers(table, columns, &heights);
                table.add_holes(columns);
                table.add_surface(columns, &heights);
            },
        );
        debug_assert_eq!(table.input_count(), NesSettings::INPUTS);
    }
}

#[inline(always)]
fn add_circumstances(table: &mut Table, all: &[Circumstances; LANES], taps: u32) {
    table.add_pair([7, 7], |lane| [all[lane].speed.into(), taps]);
    table.add_pair([26, DEGREES], |lane| {
        [all[lane].lines_to_change.into(), all[lane].next_haste.into()]
    });
    table.add_count(32, |lane| all[lane].lines_left.into());
    table.add_count(32, |lane| all[lane].stake.into());
}

/// How high the stack is. What is too high depends on the haste, so each degree has inputs of its own.
#[inline(always)]
fn add_stack(table: &mut Table, columns: &Columns, heights: &Columns, haste: &Counts) {
    let mut top = [0; LANES];
    let mut cells = [0; LANES];
    for (column, height) in columns.iter().zip(heights) {
        keep_loop_scalar();
        table.add_pair([DEGREES, HEIGHTS], |lane| [haste[lane], height[lane]]);
        top = each(|lane| top[lane].max(height[lane]));
        cells = each(|lane| cells[lane] + column[lane].count_ones());
    }
    let ready = ready_rows(columns);
    table.add_pair([DEGREES, HEIGHTS], |lane| [haste[lane], top[lane]]);
    table.add_count(64, |lane| cells[lane] / 2);
    table.add_pair([DEGREES, 8], |lane| [haste[lane], ready[lane]]);
}

/// For each column, the cells that lie on its highest hole, and how high that hole lies.
#[inline(always)]
fn add_covers(table: &mut Table, columns: &Columns, heights: &Columns) {
    let lowest = lowest(heights);
    for (column, height) in columns.iter().zip(heights) {
        keep_loop_scalar();
        table.add_pair([8, 12], |lane| {
            let holes = below_top(column[lane]) & !column[lane];
            let hole_top = below_top(holes).count_ones();
            let over_lowest = (hole_top + 4).saturating_sub(lowest[lane]);
            if holes == 0 { [0, 0] } else { [height[lane] - hole_top, over_lowest] }
        });
    }
}
