//! One piece, moved key by key.

use std::collections::{HashMap, VecDeque, hash_map::Entry};

use tetris_core::Piece;
use tetris_hatetris_moves::{Shape, with_cells};

use crate::Well;

/// The rows of the well, and the four above the bar in which a piece appears.
const ROWS: usize = Well::HEIGHT + 4;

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

/// A piece in play. `x` and `y` are the bottom left corner of its 4x4 box, which may stick out of
/// the well.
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

    /// Its `(x, y)` cells. One left of the wall or below the floor wraps round to a large number.
    pub(crate) fn cells(self) -> [(usize, usize); 4] {
        let shapes = Shape::all_of(self.piece);
        let in_box = shapes[self.turns % shapes.len()].cells_in_box();
        in_box.map(|(x, y)| (x.wrapping_add_signed(self.x), y.wrapping_add_signed(self.y)))
    }

    /// The piece after `key`; `None` if that is blocked.
    fn moved(self, well: &Well, key: Key) -> Option<Self> {
        let next = match key {
            Key::Left => Self { x: self.x - 1, ..self },
            Key::Right => Self { x: self.x + 1, ..self },
            Key::Down => Self { y: self.y - 1, ..self },
            Key::Turn => Self { turns: (self.turns + 1) % 4, ..self },
        };
        let is_free = |(x, y)| x < Well::WIDTH && y < ROWS && !well.is_filled(x, y);
        next.cells().into_iter().all(is_free).then_some(next)
    }

    /// Moves the piece, unless it is blocked. Returns whether `key` locks it.
    pub(crate) fn press(&mut self, well: &Well, key: Key) -> bool {
        match self.moved(well, key) {
            Some(moved) => {
                *self = moved;
                false
            }
            None => key == Key::Down,
        }
    }

    /// The piece as far down as it can fall.
    pub(crate) fn dropped(mut self, well: &Well) -> Self {
        while let Some(lower) = self.moved(well, Key::Down) {
            self = lower;
        }
        self
    }

    /// The well after it locks here; `None` if that ends the game.
    pub(crate) fn locked(self, well: &Well) -> Option<Well> {
        with_cells(*well, self.cells())
    }

    /// The fewest keys that lock it so as to leave `goal`, by breadth-first search.
    pub(crate) fn route(self, well: &Well, goal: &Well) -> Option<Vec<Key>> {
        // For each position that has been seen: the one before it, and the key between the two.
        let mut came_from = HashMap::from([(self, None)]);
        let mut waiting = VecDeque::from([self]);
        while let Some(piece) = waiting.pop_front() {
            let is_resting = piece.moved(well, Key::Down).is_none();
            if is_resting && piece.locked(well) == Some(*goal) {
                let mut keys = vec![Key::Down];
                let mut position = piece;
                while let Some((before, key)) = came_from[&position] {
                    keys.push(key);
                    position = before;
                }
                keys.reverse();
                return Some(keys);
            }
            for key in [Key::Turn, Key::Left, Key::Right, Key::Down] {
                if let Some(next) = piece.moved(well, key)
                    && let Entry::Vacant(unseen) = came_from.entry(next)
                {
                    unseen.insert(Some((piece, key)));
                    waiting.push_back(next);
                }
            }
        }
        None
    }
}
