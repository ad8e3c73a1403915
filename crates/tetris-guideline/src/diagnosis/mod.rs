//! Why a move is illegal, in enough detail to find the bug behind it.

mod drawing;

use std::fmt;

use tetris_core::Piece;
use tetris_text::counted;

use crate::{Facing, Field, Location, Move, RuleSet, Situation, Spin};

/// What is wrong with a move. Of several faults, it is the first in this list.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// The piece is none of these, which are the current one and the one that hold gives.
    NotInHand(Vec<Piece>),
    /// These cells lie beyond a wall, the floor or the top.
    Outside(Vec<(i8, i8)>),
    /// These cells are filled already.
    Overlap(Vec<(i8, i8)>),
    /// The piece could fall by so many rows.
    Floating(u8),
    /// The piece fits and rests there, but no keys lead there.
    Unreachable,
    /// The piece can lock there, but only with one of these spins.
    WrongSpin(Vec<Spin>),
}

/// An illegal move with its cause. It displays as one line, and [`Diagnosis::drawing`] shows the board.
///
/// ```
/// use tetris_guideline::{Facing, Fault, Location, Move, Piece, RuleSet, Situation, Spin};
///
/// let situation = Situation { queue: vec![Piece::T], ..Situation::default() };
/// let location = Location { piece: Piece::T, facing: Facing::North, x: 4, y: 2 };
/// let diagnosis = RuleSet::default().diagnose(&situation, Move { location, spin: Spin::None }).unwrap();
/// assert_eq!(diagnosis.fault, Fault::Floating(2));
/// assert_eq!(diagnosis.nearest.unwrap().location, Location { y: 0, ..location });
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnosis {
    /// The move, as it was given.
    pub next: Move,
    /// What is wrong with it.
    pub fault: Fault,
    /// The legal move of the same piece that differs least from it, if the piece has any.
    pub nearest: Option<Move>,
    situation: Situation,
}

impl Diagnosis {
    /// See [`RuleSet::diagnose`].
    pub(crate) fn of(rules: &RuleSet, situation: &Situation, next: Move) -> Option<Self> {
        rules.resolve(situation, next).err()?;
        let mut legal = rules.moves(situation);
        legal.retain(|legal| legal.location.piece == next.location.piece);
        let fault = Fault::of(situation, next.location, &legal);
        let nearest = nearest(next, &fault, &legal);
        Some(Self { next, fault, nearest, situation: situation.clone() })
    }

    /// The pieces in hand, and the board with the move's cells beside the board with the nearest
    /// legal move's. It has several lines.
    pub fn drawing(&self) -> String {
        drawing::of(&self.situation, self.next, self.nearest)
    }
}

impl Fault {
    /// `legal` are the moves of the same piece.
    fn of(situation: &Situation, location: Location, legal: &[Move]) -> Self {
        if !situation.playable().any(|piece| piece == location.piece) {
            return Self::NotInHand(situation.playable().collect());
        }
        let field = &situation.field;
        let blocked = location.cells().into_iter().filter(|&(x, y)| field.is_filled(x, y));
        let (inside, outside): (Vec<_>, Vec<_>) = blocked.partition(|(x, y)| {
            (0..Field::WIDTH as i8).contains(x) && (0..Field::HEIGHT as i8).contains(y)
        });
        if !outside.is_empty() {
            return Self::Outside(outside);
        }
        if !inside.is_empty() {
            return Self::Overlap(inside);
        }
        let fall = location.y - field.dropped(location).y;
        if fall > 0 {
            return Self::Floating(fall as u8);
        }
        let same_cells = legal.iter().filter(|legal| legal.location == location.canonical());
        let spins: Vec<Spin> = same_cells.map(|legal| legal.spin).collect();
        if spins.is_empty() { Self::Unreachable } else { Self::WrongSpin(spins) }
    }
}

/// Every location that covers the same cells as `canonical`.
fn names_of(canonical: Location) -> impl Iterator<Item = Location> {
    let centred =
        move |facing| canonical.cells().map(|(x, y)| Location { facing, x, y, ..canonical });
    Facing::ALL.into_iter().flat_map(centred).filter(move |name| name.canonical() == canonical)
}

/// A wrong orientation and a centre that is off by one are the usual bugs. So the nearest move is
/// looked for among the protocol's fields, and not among cells.
fn nearest(given: Move, fault: &Fault, legal: &[Move]) -> Option<Move> {
    let distance = |other: &Move| {
        let (from, to) = (given.location, other.location);
        let across = u32::from(from.x.abs_diff(to.x));
        let upwards = u32::from(from.y.abs_diff(to.y));
        let is_turned = from.facing != to.facing;
        let changed_fields = u32::from(across > 0) + u32::from(upwards > 0) + u32::from(is_turned);
        // A piece that was merely not dropped far enough is best mended by dropping it.
        let drops = matches!(fault, Fault::Floating(rows) if to == from.moved(0, -(*rows as i8)));
        let steps = if drops { 1 } else { across + upwards };
        (changed_fields + steps, to.facing != from.facing.opposite(), other.spin != given.spin)
    };
    let named = legal.iter().flat_map(|&legal| {
        names_of(legal.location).map(move |location| Move { location, ..legal })
    });
    named.min_by_key(distance)
}

fn listed(items: impl Iterator<Item = String>, last_joint: &str) -> String {
    let mut items: Vec<String> = items.collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_joint} {last}", items.join(", ")) }
}

fn cells(cells: &[(i8, i8)]) -> String {
    listed(cells.iter().map(|(x, y)| format!("({x}, {y})")), "and")
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInHand(pieces) => match pieces[..] {
                [current, held] => {
                    write!(f, "is not in hand: the piece is {current}, or {held} by hold")
                }
                [current] => write!(f, "is not in hand: the piece is {current}"),
                _ => f.write_str("is not in hand"),
            },
            Self::Outside(outside) => write!(f, "lies outside the board at {}", cells(outside)),
            Self::Overlap(filled) => write!(f, "overlaps the stack at {}", cells(filled)),
            Self::Floating(rows) => {
                write!(f, "is floating: it can still fall {}", counted((*rows).into(), "row"))
            }
            Self::Unreachable => {
                f.write_str("is unreachable: it fits and rests there, but no keys lead there")
            }
            Self::WrongSpin(spins) => {
                let possible = listed(spins.iter().map(Spin::to_string), "or");
                write!(f, "has the wrong spin: there it can only be {possible}")
            }
        }
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.next, self.fault)?;
        let Some(nearest) = self.nearest else { return Ok(()) };
        write!(f, "; the nearest legal move is {nearest}")?;
        let (given, legal) = (self.next.location, nearest.location);
        if (given.x, given.y) == (legal.x, legal.y) && given.facing != legal.facing {
            f.write_str(", which differs only in its orientation")?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnosis {}
