//! A rough guess at the points that a game has still to give, from its lines alone.
//!
//! A game is worth millions of points, and a placement a few thousand more than another. A network cannot
//! be that exact about the whole, so it learns only by how much a position departs from this forecast.

use tetris_nes::{Gravity, Progress, Rules, Taps};

/// The lines that a forecast looks ahead. Where a game has no cap, what lies beyond them is left out.
const HORIZON: usize = 600;
/// The lines that one search can clear.
const REACH: usize = 32;

/// For the rows that a piece falls from one tap to the next: the share of a tetris's points that a line
/// gives, and the chance to lose during that line. They were chosen by a language model, so that the
/// forecasts for a new game come near BetaTetris's published means.
const ROWS_PER_TAP: [f32; 8] = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 8.0];
const YIELDS: [f32; 8] = [0.95, 0.92, 0.8, 0.62, 0.42, 0.25, 0.15, 0.13];
const RISKS: [f32; 8] = [0.0001, 0.0002, 0.0006, 0.0015, 0.006, 0.03, 0.15, 0.6];

/// The rows that a piece falls from one tap to the next. It says how hurried a player is, in one number.
pub(crate) fn rows_per_tap(gravity: Gravity, taps: Taps) -> f32 {
    match gravity {
        Gravity::FramesPerRow(frames) => taps.interval() / f32::from(frames),
        Gravity::TwoRowsPerFrame => 2.0 * taps.interval(),
    }
}

/// The value of `table` at `rows_per_tap`, on a straight line between its entries.
fn looked_up(table: [f32; 8], rows_per_tap: f32) -> f32 {
    let Some(above) = ROWS_PER_TAP.iter().position(|&rows| rows > rows_per_tap) else {
        return table[7];
    };
    let below = above - 1;
    let share = (rows_per_tap - ROWS_PER_TAP[below]) / (ROWS_PER_TAP[above] - ROWS_PER_TAP[below]);
    table[below] + share * (table[above] - table[below])
}

/// How a game stands at one count of lines.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stage {
    /// The points that are still to come.
    pub(crate) points: f32,
    /// The points of a tetris, which is the network's unit.
    pub(crate) tetris: f32,
    pub(crate) gravity: Gravity,
    pub(crate) rows_per_tap: f32,
    /// The lines until the speed changes, and the rows per tap from then on.
    pub(crate) lines_to_change: u32,
    pub(crate) next_rows_per_tap: f32,
    /// The lines until the cap.
    pub(crate) lines_left: u32,
}

/// The stages of one game, from where it stands to as far as a search can get.
#[derive(Clone, Debug)]
pub(crate) struct Forecast {
    pub(crate) rules: Rules,
    pub(crate) taps: Taps,
    first: Progress,
    stages: Vec<Stage>,
}

impl Forecast {
    pub(crate) fn new(rules: Rules, taps: Taps, first: Progress) -> Self {
        let ahead: Vec<Progress> =
            std::iter::successors(Some(first), |progress| Some(progress.after(1)))
                .take(HORIZON)
                .collect();
        let mut stages = Vec::with_capacity(REACH);
        let mut later: Option<Stage> = None;
        for (lines, &progress) in ahead.iter().enumerate().rev() {
            let stage = stage_before(later, rules, taps, progress);
            stages.extend((lines < REACH).then_some(stage));
            later = Some(stage);
        }
        stages.reverse();
        Self { rules, taps, first, stages }
    }

    /// Makes it the forecast of a game by `rules` that stands at `first`, unless it is that already.
    pub(crate) fn move_to(&mut self, rules: Rules, first: Progress) {
        if (rules, first) != (self.rules, self.first) {
            *self = Self::new(rules, self.taps, first);
        }
    }

    #[inline]
    pub(crate) fn at(&self, progress: Progress) -> &Stage {
        &self.stages[(progress.lines - self.first.lines) as usize]
    }
}

/// The stage at `progress`, given the one a line `later`.
fn stage_before(later: Option<Stage>, rules: Rules, taps: Taps, progress: Progress) -> Stage {
    let gravity = rules.gravity(progress.level);
    let rows_per_tap = rows_per_tap(gravity, taps);
    let tetris = 1200.0 * (f32::from(progress.level) + 1.0);
    let lines_left = rules.line_cap().map_or(u32::MAX, |cap| cap.saturating_sub(progress.lines));
    let of_this_line = looked_up(YIELDS, rows_per_tap) * tetris / 4.0;
    let survival = 1.0 - looked_up(RISKS, rows_per_tap);
    let points = survival * (of_this_line + later.map_or(0.0, |later| later.points));
    let (lines_to_change, next_rows_per_tap) = match later {
        Some(later) if later.gravity != gravity => (1, later.rows_per_tap),
        Some(later) => (later.lines_to_change.saturating_add(1), later.next_rows_per_tap),
        None => (u32::MAX, rows_per_tap),
    };
    let points = if lines_left == 0 { 0.0 } else { points };
    Stage { points, tetris, gravity, rows_per_tap, lines_to_change, next_rows_per_tap, lines_left }
}
