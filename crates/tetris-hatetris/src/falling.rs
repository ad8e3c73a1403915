//! One piece, moved key by key.

use std::collections::{HashMap, VecDeque};

use tetris_core::Piece;

use crate::{
    Well,
    shapes::{SHAPES, Shape},
};

/// A move. Its place here is its code in a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    /// One column left.
    Left,
    /// One column right.
    Right,
    /// One row down. If that is blocked, the piece locks.
    Down,
    /// A quarter turn clockwise, within the piece's box.
    Turn,
}

impl Key {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Down, Self::Turn];

    /// `L`, `R`, `D` or `U`.
    pub const fn letter(self) -> char {
        b"LRDU"[self as usize] as char
    }
}

/// A piece, with the bottom left corner of its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Falling {
    pub(crate) piece: Piece,
    turns: usize,
    x: isize,
    y: isize,
}

impl Falling {
    pub(crate) const fn new(piece: Piece) -> Self {
        Self { piece, turns: 0, x: 3, y: Well::HEIGHT as isize }
    }

    fn shape(self) -> &'static Shape {
        &SHAPES[self.piece.index()][self.turns]
    }

    /// Those left of the wall or below the floor wrap round.
    pub(crate) fn cells(self) -> [(usize, usize); 4] {
        let shape = self.shape();
        shape.cells.map(|(x, y)| {
            (
                (shape.left + x).wrapping_add_signed(self.x),
                (shape.bottom + y).wrapping_add_signed(self.y),
            )
        })
    }

    /// `None` if it is blocked.
    pub(crate) fn moved(self, well: &Well, key: Key) -> Option<Self> {
        let next = match key {
            Key::Left => Self { x: self.x - 1, ..self },
            Key::Right => Self { x: self.x + 1, ..self },
            Key::Down => Self { y: self.y - 1, ..self },
            Key::Turn => Self { turns: (self.turns + 1) % 4, ..self },
        };
        let is_free = |(x, y)| x < Well::WIDTH && y < Well::HEIGHT + 4 && !well.is_filled(x, y);
        next.cells().into_iter().all(is_free).then_some(next)
    }

    pub(crate) fn dropped(self, well: &Well) -> Self {
        std::iter::successors(Some(self), |piece| piece.moved(well, Key::Down))
            .fold(self, |_, lower| lower)
    }

    /// The well after it locks here; `None` if that ends the game.
    pub(crate) fn locked(self, well: &Well) -> Option<Well> {
        let mut well = *well;
        for (x, y) in self.cells() {
            well.0[x] |= (1u16 << 15).checked_shr(y as u32)?;
        }
        Some(well.cleared())
    }

    /// The fewest keys that lock it so as to leave `goal`.
    pub(crate) fn route(self, well: &Well, goal: &Well) -> Option<Vec<Key>> {
        let mut came_from = HashMap::from([(self, None)]);
        let mut waiting = VecDeque::from([self]);
        while let Some(piece) = waiting.pop_front() {
            if piece.moved(well, Key::Down).is_none() && piece.locked(well).as_ref() == Some(goal) {
                let backwards =
                    std::iter::successors(came_from[&piece], |(before, _)| came_from[before]);
                let mut keys: Vec<Key> =
                    [Key::Down].into_iter().chain(backwards.map(|(_, key)| key)).collect();
                keys.reverse();
                return Some(keys);
            }
            for key in [Key::Turn, Key::Left, Key::Right, Key::Down] {
                if let Some(next) = piece.moved(well, key) {
                    came_from.entry(next).or_insert_with(|| {
                        waiting.push_back(next);
                        Some((piece, key))
                    });
                }
            }
        }
        None
    }
}
