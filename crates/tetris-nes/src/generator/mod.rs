//! The placements that a player's hands can reach.
//!
//! The model is BetaTetris's. A player first taps towards a target, without knowing the next piece. One
//! tap may shift and turn together. After the reaction time it may tap towards another target. Last, it
//! may make one manoeuvre in any later frame: a shift, a turn, or both in one frame or in two.
//!
//! | File | Job |
//! |---|---|
//! | `timing` | the rows that taps and manoeuvres can come in |
//! | `terrain` | where the piece fits, and where taps and manoeuvres take it |
//! | `route` | the taps that lead to one placement, and their buttons |

mod route;
mod terrain;
mod timing;

use std::ops::Range;

use tetris_core::Piece;

use crate::{Field, Gravity, Hands, Placement, Progress, Rules, hands::FULL_CHARGE};
pub use route::Inputs;
use terrain::{Arrival, Spot, Terrain, Windows};
use timing::Timings;

/// All that a player knows as a piece appears.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Situation {
    /// The cells.
    pub field: Field,
    /// The piece.
    pub piece: Piece,
    /// The game's rules.
    pub rules: Rules,
    /// Its level and its lines.
    pub progress: Progress,
    /// The count of the console's auto-repeat, which matters only to a player who uses that.
    pub charge: u8,
}

impl Situation {
    /// At the start of a game by `rules`, but with auto-repeat fully charged.
    pub const fn new(field: Field, piece: Piece, rules: Rules) -> Self {
        Self { field, piece, rules, progress: rules.start(), charge: FULL_CHARGE }
    }

    /// The same at another level and line count.
    #[must_use]
    pub const fn at(self, progress: Progress) -> Self {
        Self { progress, ..self }
    }

    /// The same with another count of auto-repeat.
    #[must_use]
    pub const fn with_charge(self, charge: u8) -> Self {
        Self { charge, ..self }
    }

    /// How fast the piece falls.
    #[inline]
    pub fn gravity(&self) -> Gravity {
        self.rules.gravity(self.progress.level)
    }
}

/// What a player commits to before it may look at the next piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// The one at this index of the [settled placements](Moves::settled).
    Settled(usize),
    /// The one at this index of the [adjustable positions](Moves::adjustable).
    Adjustable(usize),
}

/// Where a piece can be when its player reacts, and the placements that are still open from there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjustable<'a> {
    /// Where the piece is then.
    pub position: Placement,
    /// There is at least one.
    pub placements: &'a [Placement],
}

#[derive(Clone, Debug)]
struct Group {
    position: Placement,
    /// The taps that lead there.
    taps: u8,
    places: Range<usize>,
}

/// All that a player can do with one piece. Some placements may not be [inside](Placement::is_inside).
#[derive(Clone, Debug, Default)]
pub struct Moves {
    /// The settled ones come first, and then those of each group.
    placements: Vec<Placement>,
    settled: usize,
    groups: Vec<Group>,
}

impl Moves {
    /// The placements that are decided before the player reacts.
    pub fn settled(&self) -> &[Placement] {
        &self.placements[..self.settled]
    }

    /// Each position that the piece can be in when the player reacts.
    pub fn adjustable(&self) -> impl ExactSizeIterator<Item = Adjustable<'_>> {
        self.groups.iter().map(|group| Adjustable {
            position: group.position,
            placements: &self.placements[group.places.clone()],
        })
    }

    /// Every aim: first the adjustable ones with the fewest taps, and last the settled ones.
    pub fn aims(&self) -> Vec<Aim> {
        let mut groups: Vec<usize> = (0..self.groups.len()).collect();
        groups.sort_by_key(|&group| self.groups[group].taps);
        groups.into_iter().map(Aim::Adjustable).chain((0..self.settled).map(Aim::Settled)).collect()
    }

    /// The placements that `aim` leaves open; none if there is no such aim.
    pub fn open_to(&self, aim: Aim) -> &[Placement] {
        match aim {
            Aim::Settled(index) => self.settled().get(index).map_or(&[], std::slice::from_ref),
            Aim::Adjustable(index) => {
                self.groups.get(index).map_or(&[], |group| &self.placements[group.places.clone()])
            }
        }
    }

    /// Each placement once, with an aim that leaves it open. That aim goes straight for it, if any does.
    pub fn all(&self) -> Vec<(Placement, Aim)> {
        let mut all: Vec<(Placement, Aim)> = Vec::new();
        // By turns, column and row: the place in that list, counted from 1.
        let mut places = [[[0; Field::HEIGHT]; Field::WIDTH]; 4];
        for aim in self.aims() {
            for &placement in self.open_to(aim) {
                let is_straight = matches!(aim, Aim::Adjustable(group)
                    if Placement { row: placement.row, ..self.groups[group].position } == placement);
                let place = &mut places[placement.turns()][usize::from(placement.x)]
                    [usize::from(placement.row)];
                if *place == 0 {
                    all.push((placement, aim));
                    *place = all.len() as u16;
                } else if is_straight {
                    all[usize::from(*place) - 1].1 = aim;
                }
            }
        }
        all
    }
}

/// Finds the placements that some [`Hands`] can reach. It keeps its lists, so a call allocates nothing.
///
/// ```
/// use tetris_nes::{Field, Generator, Hands, Moves, Piece, Rules, Situation, Taps};
///
/// // At level 29, twelve taps a second no longer get an I to the left wall.
/// let situation = Situation::new(Field::EMPTY, Piece::I, Rules::new(29));
/// let count_at = |rate| {
///     let mut moves = Moves::default();
///     Generator::new(Hands::new(Taps::PerSecond(rate), Some(18))).generate(&situation, &mut moves);
///     moves.all().len()
/// };
/// assert_eq!([count_at(30), count_at(12)], [17, 16]);
/// ```
#[derive(Clone, Debug)]
pub struct Generator {
    hands: Hands,
    /// Those that have been needed so far. A game meets only a few speeds.
    timings: Vec<Timings>,
    spots: Vec<Spot>,
    adjusted_from: Vec<Arrival>,
}

impl Generator {
    /// For a player with these `hands`.
    pub fn new(hands: Hands) -> Self {
        Self { hands, timings: Vec::new(), spots: Vec::new(), adjusted_from: Vec::new() }
    }

    /// The limits that it keeps to.
    pub fn hands(&self) -> Hands {
        self.hands
    }

    /// The place in its list of the timings that suit `situation`.
    #[inline]
    fn find_timings(&mut self, situation: &Situation) -> usize {
        let gravity = situation.gravity();
        let charge =
            if self.hands.taps().holds_early(situation.charge) { situation.charge } else { 0 };
        let is_wanted = |timings: &Timings| (timings.gravity, timings.charge) == (gravity, charge);
        self.timings.iter().position(is_wanted).unwrap_or_else(|| {
            self.timings.push(Timings::new(self.hands, gravity, charge));
            self.timings.len() - 1
        })
    }

    /// Fills `moves` with all that the player can do.
    pub fn generate(&mut self, situation: &Situation, moves: &mut Moves) {
        let timings = self.find_timings(situation);
        let timings = &self.timings[timings];
        let terrain = Terrain::new(&situation.field, situation.piece, timings.gravity);
        terrain.find_spots(&mut self.spots);
        moves.placements.clear();
        moves.groups.clear();
        self.adjusted_from.clear();

        let mut windows = Windows::NONE;
        terrain.each_arrival(Placement::spawn(situation.piece), &timings.first, |arrival| {
            windows.add(arrival, &timings.first);
            if arrival.can_fall_to(timings.adjustment_after(arrival.taps).first_row) {
                self.adjusted_from.push(arrival);
            } else {
                moves.placements.push(terrain.landing(arrival));
            }
        });
        terrain.add_manoeuvres(&self.spots, &windows, &mut moves.placements);
        moves.settled = moves.placements.len();

        for &from in &self.adjusted_from {
            let timing = timings.adjustment_after(from.taps);
            let position = terrain.position(from, timing.first_row);
            let start = moves.placements.len();
            terrain.add_placements(position, timing, &self.spots, &mut moves.placements);
            moves.groups.push(Group {
                position,
                taps: from.taps,
                places: start..moves.placements.len(),
            });
        }
    }

    /// Adds to `placements` those that a player reaches who never looks at the next piece. That is far
    /// quicker than [`Generator::generate`], and nearly the same placements, so it suits looking ahead.
    pub fn add_unadjusted(&mut self, situation: &Situation, placements: &mut Vec<Placement>) {
        let timings = self.find_timings(situation);
        let timings = &self.timings[timings];
        let terrain = Terrain::new(&situation.field, situation.piece, timings.gravity);
        terrain.find_spots(&mut self.spots);
        let spawn = Placement::spawn(situation.piece);
        terrain.add_placements(spawn, &timings.unadjusted, &self.spots, placements);
    }

    /// The buttons that go for `aim`, and then make `placement`. `moves` must be those of `situation`.
    /// `None` unless the aim leaves that placement open.
    pub fn inputs(
        &mut self,
        situation: &Situation,
        moves: &Moves,
        aim: Aim,
        placement: Placement,
    ) -> Option<Inputs> {
        if !moves.open_to(aim).contains(&placement) {
            return None;
        }
        let timings = self.find_timings(situation);
        let timings = &self.timings[timings];
        let terrain = Terrain::new(&situation.field, situation.piece, timings.gravity);
        let by_way_of = match aim {
            Aim::Settled(_) => None,
            Aim::Adjustable(group) => Some(moves.groups[group].position),
        };
        route::inputs(&terrain, timings, self.hands.taps(), by_way_of, placement)
    }
}
