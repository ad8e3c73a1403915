//! The taps that lead to one placement, and the buttons that make them.
//!
//! This is done once for a piece that is played, and so tries frame after frame.

use std::fmt;

use super::{
    terrain::{Arrival, Place, Terrain},
    timing::{Timing, Timings, row_at},
};
use crate::{
    Buttons, Placement, Taps,
    hands::{FULL_CHARGE, REPEAT_FRAMES},
};

/// The buttons for one piece. They display with the frame in which each goes down, as in `0:LA 2:L 31:B`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inputs {
    early: Buttons,
    frames: Vec<Buttons>,
}

impl Inputs {
    /// What is held while the piece is awaited. Only auto-repeat has a use for that.
    pub fn early(&self) -> Buttons {
        self.early
    }

    /// What is held in each frame, from the first in which the piece can be moved. Later, nothing is.
    pub fn frames(&self) -> &[Buttons] {
        &self.frames
    }

    fn hold(&mut self, buttons: Buttons, frames: std::ops::RangeInclusive<u32>) {
        for frame in frames.map(|frame| frame as usize) {
            if self.frames.len() <= frame {
                self.frames.resize(frame + 1, Buttons::NONE);
            }
            self.frames[frame] = self.frames[frame] | buttons;
        }
    }
}

/// A button that is held for longer than a frame shows its last frame too, as in `0..17:L`. One that is
/// held early begins at -1.
impl fmt::Display for Inputs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all: Vec<Buttons> =
            [self.early].into_iter().chain(self.frames.iter().copied()).collect();
        let mut words = Vec::new();
        let mut frame = -1;
        for run in all.chunk_by(|one, other| one == other) {
            let last = frame + run.len() as i32 - 1;
            match run[0].letters() {
                letters if letters.is_empty() => {}
                letters if last == frame => words.push(format!("{frame}:{letters}")),
                letters => words.push(format!("{frame}..{last}:{letters}")),
            }
            frame = last + 1;
        }
        f.write_str(&words.join(" "))
    }
}

/// A shift, a turn or both in one frame. Each direction is -1, 0 or 1.
#[derive(Clone, Copy)]
struct Tap {
    frame: u32,
    shift: i8,
    turn: i8,
}

/// A run of taps, and the manoeuvre after it if there is one.
struct Route {
    taps: Vec<Tap>,
    manoeuvre: Vec<Tap>,
}

/// The inputs that make `goal`, perhaps `by_way_of` a position in which the player reacts.
pub(super) fn inputs(
    terrain: &Terrain,
    timings: &Timings,
    taps: Taps,
    by_way_of: Option<Placement>,
    goal: Placement,
) -> Option<Inputs> {
    let spawn = Placement::spawn(terrain.piece);
    let is_early = taps.holds_early(timings.charge);
    let mut inputs = Inputs::default();
    let Some(position) = by_way_of else {
        press(&mut inputs, &route(terrain, spawn, &timings.first, goal)?, taps, is_early, None);
        return Some(inputs);
    };
    let first = taps_between(terrain, spawn, Place::of(position), &timings.first);
    let adjustment = timings.adjustment_after(first.len() as u8);
    let first = Route { taps: first, manoeuvre: Vec::new() };
    press(&mut inputs, &first, taps, is_early, Some(adjustment.slots[0]));
    press(&mut inputs, &route(terrain, position, adjustment, goal)?, taps, false, None);
    Some(inputs)
}

/// A plain drop if one lands at `goal`, and otherwise the earliest manoeuvre after the fewest taps.
fn route(terrain: &Terrain, start: Placement, timing: &Timing, goal: Placement) -> Option<Route> {
    let mut arrivals = Vec::new();
    terrain.each_arrival(start, timing, |arrival| arrivals.push(arrival));
    arrivals.sort_by_key(|arrival| arrival.taps);
    let route = |arrival: &Arrival, manoeuvre| Route {
        taps: taps_between(terrain, start, arrival.place, timing),
        manoeuvre,
    };
    if let Some(arrival) = arrivals.iter().find(|&&arrival| terrain.landing(arrival) == goal) {
        return Some(route(arrival, Vec::new()));
    }
    // One step is easier for a hand than two, wherever it starts from.
    let one_step = [(-1, 0), (1, 0), (0, 1), (0, -1)];
    let two_steps = [(-1, 1), (1, 1), (-1, -1), (1, -1)];
    one_step.into_iter().chain(two_steps).find_map(|(shift, turn)| {
        let from = terrain.turned(Place::of(goal).shifted(-shift), -turn);
        let arrival = arrivals.iter().find(|arrival| arrival.place == from)?;
        let frames = timing.manoeuvre_frames(arrival.taps);
        let mut tries = frames.flat_map(|frame| timed(Tap { frame, shift, turn }));
        Some(route(arrival, tries.find(|taps| leads_to(terrain, *arrival, taps, goal))?))
    })
}

/// The ways to make a manoeuvre that begins in the frame of `whole`.
fn timed(whole: Tap) -> Vec<Vec<Tap>> {
    if whole.shift == 0 || whole.turn == 0 {
        return vec![vec![whole]];
    }
    let [shift, turn] = [Tap { turn: 0, ..whole }, Tap { shift: 0, ..whole }];
    let later = |tap| Tap { frame: whole.frame + 1, ..tap };
    vec![vec![whole], vec![shift, later(turn)], vec![turn, later(shift)]]
}

fn leads_to(terrain: &Terrain, from: Arrival, taps: &[Tap], goal: Placement) -> bool {
    let mut place = from.place;
    let mut rows = row_at(taps[0].frame, terrain.gravity);
    if !from.can_fall_to(rows) {
        return false;
    }
    for tap in taps {
        let row = row_at(tap.frame, terrain.gravity);
        let shifted = place.shifted(tap.shift);
        place = terrain.turned(shifted, tap.turn);
        if rows & terrain.fitting(shifted) & terrain.fitting(place) & row == 0 {
            return false;
        }
        rows = terrain.fall(place, row);
    }
    rows.ilog2() == u32::from(goal.row)
}

fn taps_between(terrain: &Terrain, start: Placement, end: Place, timing: &Timing) -> Vec<Tap> {
    let end = terrain.placement(end, 0);
    let columns = end.x as i8 - start.x as i8;
    let (turn, turns) =
        match [start, start.turned(1), start.turned(-1)].map(|one| one.turns == end.turns) {
            [true, ..] => (0, 0),
            [_, true, _] => (1, 1),
            [_, _, true] => (-1, 1),
            _ => (1, 2),
        };
    let tap = |number: u8| Tap {
        frame: timing.slots[usize::from(number)],
        shift: if number < columns.unsigned_abs() { columns.signum() } else { 0 },
        turn: if number < turns { turn } else { 0 },
    };
    (0..turns.max(columns.unsigned_abs())).map(tap).collect()
}

/// Adds the buttons of `route`. A direction must be free to be pressed anew in the frame `needed_again`.
fn press(
    inputs: &mut Inputs,
    route: &Route,
    taps: Taps,
    is_early: bool,
    needed_again: Option<u32>,
) {
    let button = |direction: i8, [less, more]: [Buttons; 2]| match direction {
        0 => Buttons::NONE,
        1.. => more,
        _ => less,
    };
    let side = |tap: &Tap| button(tap.shift, [Buttons::LEFT, Buttons::RIGHT]);
    for tap in route.taps.iter().chain(&route.manoeuvre) {
        inputs.hold(side(tap) | button(tap.turn, [Buttons::B, Buttons::A]), tap.frame..=tap.frame);
    }
    if taps != Taps::AutoRepeat {
        return;
    }
    // After its last shift a direction stays down until just before it would shift again. That charges
    // auto-repeat for the next piece.
    let mut hold = |first: u32, last: &Tap, has_repeated: bool, needed_again: Option<u32>| {
        let frames_to_shift = if has_repeated { REPEAT_FRAMES } else { FULL_CHARGE };
        let charged = last.frame + u32::from(frames_to_shift) - 1;
        inputs
            .hold(side(last), first..=needed_again.map_or(charged, |frame| charged.min(frame - 2)));
    };
    let tuck = route.manoeuvre.iter().find(|tap| tap.shift != 0);
    let shifts: Vec<&Tap> = route.taps.iter().filter(|tap| tap.shift != 0).collect();
    if let Some(tuck) = tuck {
        hold(tuck.frame, tuck, false, None);
    }
    if let (Some(first), Some(last)) = (shifts.first(), shifts.last()) {
        let needed_again = tuck.map(|tuck| tuck.frame).or(needed_again);
        hold(
            if is_early { 0 } else { first.frame },
            last,
            is_early || shifts.len() > 1,
            needed_again,
        );
        if is_early {
            inputs.early = side(first);
        }
    }
}
