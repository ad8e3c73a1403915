//! The inputs of a well network. Play goes on at the bottom of the open space, so rows are counted from
//! two below the lowest column's top.

use std::hint::black_box;

use tetris_agents::WellNet;

use super::facts::{Facts, LANES, Lanes, height};

/// The rows that are seen, and how many of them lie below the lowest column's top.
const ROWS: usize = 12;
const BELOW: u16 = 2;
/// The table that each row's pattern is looked up in.
const TABLES: [u16; ROWS] = [0, 0, 1, 2, 3, 3, 3, 4, 4, 4, 4, 4];

pub(super) const ONES: usize = 60;

/// The inputs that are on for a well: one of each group.
pub type WellInputs = [u16; ONES];

/// Numbers the groups of inputs as they are given.
struct Groups<'a> {
    ones: &'a mut [Lanes; ONES],
    group: usize,
    first: u16,
}

impl Groups<'_> {
    /// A group of `size` new inputs, of which `on` gives each lane's.
    #[inline(always)]
    fn add(&mut self, size: u16, on: impl Fn(usize) -> u16) {
        self.share(size, on);
        self.first += size;
    }

    /// As [`Groups::add`], but the next group has the same inputs.
    #[inline(always)]
    fn share(&mut self, size: u16, on: impl Fn(usize) -> u16) {
        black_box(());
        let mut ones = [0; LANES];
        for (lane, one) in ones.iter_mut().enumerate() {
            *one = self.first + on(lane).min(size - 1);
        }
        self.ones[self.group] = ones;
        self.group += 1;
    }
}

/// Each group's input, lane by lane.
#[inline(always)]
pub(super) fn find(facts: &Facts, ones: &mut [Lanes; ONES]) {
    let mut heights = [[0; LANES]; 10];
    let mut base = [u16::MAX; LANES];
    let mut cells = [0; LANES];
    for (heights, columns) in heights.iter_mut().zip(&facts.columns) {
        black_box(());
        for lane in 0..LANES {
            heights[lane] = height(columns[lane]);
            base[lane] = base[lane].min(heights[lane]);
            cells[lane] += columns[lane].count_ones() as u16;
        }
    }
    let mut rows = [[0u16; LANES]; ROWS];
    for (x, columns) in facts.columns.iter().enumerate() {
        black_box(());
        let mut shifted = [0; LANES];
        for lane in 0..LANES {
            // Below the floor all is filled.
            shifted[lane] =
                ((u32::from(columns[lane]) | !0 << 16) << (base[lane] % 32) >> BELOW) as u16;
        }
        for (number, row) in rows.iter_mut().enumerate() {
            black_box(());
            for lane in 0..LANES {
                row[lane] |= (shifted[lane] << number >> 15) << x;
            }
        }
    }
    let mut groups = Groups { ones, group: 0, first: 0 };
    groups.add(17 * 17, |lane| 17 * facts.height[lane] + base[lane]);
    groups.add(17 * 17, |lane| 17 * height(facts.sealed_rows[lane]) + base[lane]);
    groups.add(7 * 8, |lane| 8 * facts.worst[lane] + facts.rise[lane].min(7));
    groups.add(128, |lane| facts.lowering[lane]);
    groups.add(128, |lane| facts.clearing[lane]);
    groups.add(32, |lane| {
        (facts.spoilt_rows[lane].count_ones() as u16) * 2 + u16::from(facts.sealed[lane] > 4)
    });
    groups.add(73, |lane| cells[lane] / 2);
    for heights in &heights {
        groups.add(13, |lane| heights[lane].wrapping_sub(base[lane]));
    }
    debug_assert_eq!(usize::from(groups.first), WellNet::COMMON_INPUTS);
    for (row, table) in rows.iter().zip(TABLES) {
        groups.share(5 * 1024, |lane| 1024 * table + row[lane]);
    }
    groups.first += 5 * 1024;
    for pair in rows.windows(2).take(8) {
        for x in [0, 3, 6] {
            groups.add(256, |lane| pair[0][lane] >> x & 15 | (pair[1][lane] >> x & 15) << 4);
        }
    }
    for four in heights.windows(4) {
        let step =
            |i: usize, lane: usize| (four[i][lane] + 3).saturating_sub(four[i + 1][lane]).min(6);
        groups.add(343, |lane| step(0, lane) + 7 * step(1, lane) + 49 * step(2, lane));
    }
    debug_assert_eq!((groups.group, usize::from(groups.first)), (ONES, WellNet::INPUTS));
}
