//! One piece, steered key by key, and the keys that lead to a move.

use std::collections::{HashMap, VecDeque, hash_map::Entry};

use tetris_core::Piece;

use crate::{
    Facing, Field, Location, Move, Spin,
    kicks::LAST_KICK,
    movement::{Movement, SpinRule},
    spin::corner,
};

/// A key that moves the piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Input {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// A quarter turn, with kicks.
    Clockwise,
    /// The same, the other way.
    Anticlockwise,
    /// One row down.
    Down,
    /// A half turn, under rules that have one.
    HalfTurn,
}

impl Input {
    const ALL: [Self; 6] =
        [Self::Clockwise, Self::Anticlockwise, Self::HalfTurn, Self::Left, Self::Right, Self::Down];

    /// `L`, `R`, `C`, `A`, `D`, or `F` for the flip that a half turn is.
    pub const fn letter(self) -> char {
        b"LRCADF"[self as usize] as char
    }
}

/// A piece in play. Every method must be given the field that it appeared on.
///
/// ```
/// use tetris_guideline::{Field, Input, Piece, Steered};
///
/// let field = Field::EMPTY;
/// let piece = Steered::new(&field, Piece::O).unwrap().pressed(&field, Input::Left).unwrap();
/// let locked = piece.dropped(&field);
/// assert_eq!((locked.location.x, locked.location.y), (3, 0));
/// assert_eq!(field.route(locked), Some(vec![Input::Left]));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Steered {
    /// Where it is, and the spin that a lock there would be.
    now: Move,
    /// Where it appeared.
    spawn: Location,
    movement: Movement,
}

impl Steered {
    /// `piece` as it appears under the usual rules; `None` if it is blocked out. For other rules there
    /// is [`Generator::steer`](crate::Generator::steer).
    pub fn new(field: &Field, piece: Piece) -> Option<Self> {
        Self::by(Movement::USUAL, field, piece)
    }

    pub(crate) fn by(movement: Movement, field: &Field, piece: Piece) -> Option<Self> {
        let spawn = movement.spawn(field, piece)?;
        Some(Self { now: Move { location: spawn, spin: Spin::None }, spawn, movement })
    }

    /// Another piece as it appears under the same rules.
    pub(crate) fn swapped(self, field: &Field, piece: Piece) -> Option<Self> {
        Self::by(self.movement, field, piece)
    }

    /// Where it is.
    pub const fn location(self) -> Location {
        self.now.location
    }

    /// The piece after `input`; `None` if that is blocked.
    pub fn pressed(self, field: &Field, input: Input) -> Option<Self> {
        let facing = self.location().facing;
        let now = match input {
            Input::Left => self.slid(field, -1, 0),
            Input::Right => self.slid(field, 1, 0),
            Input::Down => self.slid(field, 0, -1),
            Input::Clockwise => self.turned(field, facing.clockwise()),
            Input::Anticlockwise => self.turned(field, facing.anticlockwise()),
            Input::HalfTurn => self.turned(field, facing.opposite()),
        }?;
        Some(Self { now, ..self })
    }

    fn slid(self, field: &Field, dx: i8, dy: i8) -> Option<Move> {
        let location = self.location().moved(dx, dy);
        field.fits(location).then_some(Move { location, spin: Spin::None })
    }

    fn turned(self, field: &Field, facing: Facing) -> Option<Move> {
        let from = self.location();
        let kicks = self.movement.kicks(from.piece, from.facing, facing);
        let tried = kicks.iter().map(|&(dx, dy)| Location { facing, ..from.moved(dx, dy) });
        let (kick, location) = tried.enumerate().find(|&(_, location)| field.fits(location))?;
        let is_last_kick = kick == LAST_KICK && facing != from.facing.opposite();
        Some(Move { location, spin: self.spin_after_turn(field, location, is_last_kick) })
    }

    /// What a lock would count as, directly after a turn that ended `at` a location.
    fn spin_after_turn(self, field: &Field, at: Location, is_last_kick: bool) -> Spin {
        let is_immobile = || {
            let can_move = |(dx, dy)| field.fits(at.moved(dx, dy));
            at.canonical() != self.spawn
                && ![(-1, 0), (1, 0), (0, 1), (0, -1)].into_iter().any(can_move)
        };
        match self.movement.spins {
            SpinRule::TCorners => spin_by_corners(field, at, is_last_kick),
            SpinRule::AllMini if is_immobile() => {
                spin_by_corners(field, at, is_last_kick).max(Spin::Mini)
            }
            SpinRule::AllMini => spin_by_corners(field, at, is_last_kick),
            SpinRule::Immobile if is_immobile() => Spin::Full,
            SpinRule::Immobile => Spin::None,
        }
    }

    /// The move that a hard drop makes. It is a spin only if the piece does not fall.
    pub fn dropped(self, field: &Field) -> Move {
        let location = field.dropped(self.location());
        let spin = if location == self.location() { self.now.spin } else { Spin::None };
        Move { location: location.canonical(), spin }
    }

    /// The fewest keys from here after which a hard drop makes `goal`; `None` if there are none.
    pub(crate) fn route(self, field: &Field, goal: Move) -> Option<Vec<Input>> {
        let goal = Move { location: goal.location.canonical(), ..goal };
        // For each position that has been seen: the one before it, and the key between the two.
        let mut came_from = HashMap::from([(self.now, None)]);
        let mut waiting = VecDeque::from([self]);
        while let Some(piece) = waiting.pop_front() {
            if piece.dropped(field) == goal {
                let mut keys = Vec::new();
                let mut position = piece.now;
                while let Some((before, input)) = came_from[&position] {
                    keys.push(input);
                    position = before;
                }
                keys.reverse();
                return Some(keys);
            }
            for input in Input::ALL {
                if let Some(next) = piece.pressed(field, input)
                    && let Entry::Vacant(unseen) = came_from.entry(next.now)
                {
                    unseen.insert(Some((piece.now, input)));
                    waiting.push_back(next);
                }
            }
        }
        None
    }
}

fn spin_by_corners(field: &Field, at: Location, is_last_kick: bool) -> Spin {
    let is_filled = |number: usize| {
        let (dx, dy) = corner(at.facing, number);
        field.is_filled(at.x + dx, at.y + dy)
    };
    let filled_corners = (0..4).filter(|&number| is_filled(number)).count();
    let has_both_in_front = is_filled(0) && is_filled(1);
    if at.piece != Piece::T || filled_corners < 3 {
        Spin::None
    } else if is_last_kick || has_both_in_front {
        Spin::Full
    } else {
        Spin::Mini
    }
}

impl Field {
    /// As [`Generator::route`](crate::Generator::route), under the usual rules.
    pub fn route(&self, goal: Move) -> Option<Vec<Input>> {
        Steered::new(self, goal.location.piece)?.route(self, goal)
    }
}
