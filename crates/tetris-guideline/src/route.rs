//! One piece, steered key by key, and the keys that lead to a move.

use std::collections::{HashMap, VecDeque, hash_map::Entry};

use tetris_core::Piece;

use crate::{
    Field, Location, Move, Spin,
    kicks::{LAST_KICK, kicks},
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
}

impl Input {
    const ALL: [Self; 5] =
        [Self::Clockwise, Self::Anticlockwise, Self::Left, Self::Right, Self::Down];

    /// `L`, `R`, `C`, `A` or `D`.
    pub const fn letter(self) -> char {
        b"LRCAD"[self as usize] as char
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
pub struct Steered(Move);

impl Steered {
    /// `piece` as it appears; `None` if it is blocked out.
    pub fn new(field: &Field, piece: Piece) -> Option<Self> {
        Some(Self(Move { location: field.spawn(piece)?, spin: Spin::None }))
    }

    /// Where it is.
    pub const fn location(self) -> Location {
        self.0.location
    }

    /// The piece after `input`; `None` if that is blocked.
    pub fn pressed(self, field: &Field, input: Input) -> Option<Self> {
        let from = self.location();
        let slid = |x, y| {
            Some(Move { location: from.moved(x, y), spin: Spin::None })
                .filter(|next| field.fits(next.location))
        };
        let turned = |facing| {
            let tried = kicks(from.piece, from.facing, facing)
                .map(|(x, y)| Location { facing, ..from.moved(x, y) });
            let kick = tried.iter().position(|&location| field.fits(location))?;
            Some(Move {
                location: tried[kick],
                spin: spin_of_turn(field, tried[kick], kick == LAST_KICK),
            })
        };
        let next = match input {
            Input::Left => slid(-1, 0),
            Input::Right => slid(1, 0),
            Input::Down => slid(0, -1),
            Input::Clockwise => turned(from.facing.clockwise()),
            Input::Anticlockwise => turned(from.facing.anticlockwise()),
        };
        next.map(Self)
    }

    /// The move that a hard drop makes. It is a spin only if the piece does not fall.
    pub fn dropped(self, field: &Field) -> Move {
        let location = field.dropped(self.location());
        let spin = if location == self.location() { self.0.spin } else { Spin::None };
        Move { location: location.canonical(), spin }
    }
}

/// What a lock would count as, directly after a turn that ended `at` a location.
fn spin_of_turn(field: &Field, at: Location, is_last_kick: bool) -> Spin {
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
    /// The fewest keys after which a hard drop makes `goal`; `None` if there are none.
    pub fn route(&self, goal: Move) -> Option<Vec<Input>> {
        let goal = Move { location: goal.location.canonical(), ..goal };
        let start = Steered::new(self, goal.location.piece)?;
        // For each position that has been seen: the one before it, and the key between the two.
        let mut came_from = HashMap::from([(start, None)]);
        let mut waiting = VecDeque::from([start]);
        while let Some(piece) = waiting.pop_front() {
            if piece.dropped(self) == goal {
                let mut keys = Vec::new();
                let mut position = piece;
                while let Some((before, input)) = came_from[&position] {
                    keys.push(input);
                    position = before;
                }
                keys.reverse();
                return Some(keys);
            }
            for input in Input::ALL {
                if let Some(next) = piece.pressed(self, input)
                    && let Entry::Vacant(unseen) = came_from.entry(next)
                {
                    unseen.insert(Some((piece, input)));
                    waiting.push_back(next);
                }
            }
        }
        None
    }
}
