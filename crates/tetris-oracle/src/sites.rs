//! The placements under the rules of the modern sites, by a plain search over single positions.
//!
//! Pieces turn within a square box here, as the sites describe them, and not about a centre cell.

use std::collections::BTreeSet;

use crate::modern::{Locked, Rows};

type Point = (i32, i32);

/// The choices of a rule set, by the names that its file has for them.
#[derive(Clone, Debug)]
pub struct Choices {
    /// `srs`, `srs+` or `botris`.
    pub kicks: &'static str,
    /// `none`, `tetrio` or `jstris`.
    pub half_turns: &'static str,
    /// `t-corners`, `all-mini` or `immobile`.
    pub spins: &'static str,
    /// The rows in which a piece's lowest cells may appear, in the order that they are tried.
    pub spawn_rows: Vec<i32>,
}

/// A piece's box as it appears, with its top row first.
fn drawing(piece: char) -> &'static [&'static str] {
    match piece {
        'I' => &["....", "####", "....", "...."],
        'O' => &["##", "##"],
        'T' => &[".#.", "###", "..."],
        'L' => &["..#", "###", "..."],
        'J' => &["#..", "###", "..."],
        'S' => &[".##", "##.", "..."],
        _ => &["##.", ".##", "..."],
    }
}

/// A box, by its clockwise quarter turns and the place of its top left cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Position {
    turns: usize,
    corner: Point,
}

impl Position {
    fn moved(self, (dx, dy): Point) -> Self {
        Self { corner: (self.corner.0 + dx, self.corner.1 + dy), ..self }
    }

    /// Where a cell of the unturned box, of this `size`, lies on the board.
    fn place(self, size: usize, mut column: usize, mut row: usize) -> Point {
        for _ in 0..self.turns {
            (column, row) = (size - 1 - row, column);
        }
        (self.corner.0 + column as i32, self.corner.1 - row as i32)
    }

    fn cells(self, piece: char) -> [Point; 4] {
        let rows = drawing(piece);
        let mut cells = Vec::new();
        for (row, text) in rows.iter().enumerate() {
            for (column, _) in text.match_indices('#') {
                cells.push(self.place(rows.len(), column, row));
            }
        }
        cells.sort_unstable();
        cells.try_into().expect("a piece has four cells")
    }
}

/// The offsets of the box for a turn, each written as `x,y`.
fn kicks(choices: &Choices, piece: char, from: usize, to: usize) -> Vec<Point> {
    let is_half_turn = to == (from + 2) % 4;
    let text = match (piece, choices.kicks, from, to) {
        ('O', ..) if is_half_turn => "0,0",
        ('I', _, 0, 2) => "0,0 0,1",
        ('I', _, 1, 3) => "0,0 1,0",
        ('I', _, 2, 0) => "0,0 0,-1",
        ('I', _, 3, 1) => "0,0 -1,0",
        (_, _, 0, 2) => "0,0 0,1 1,1 -1,1 1,0 -1,0",
        (_, _, 1, 3) => "0,0 1,0 1,2 1,1 0,2 0,1",
        (_, _, 2, 0) => "0,0 0,-1 -1,-1 1,-1 -1,0 1,0",
        (_, _, 3, 1) => "0,0 -1,0 -1,2 -1,1 0,2 0,1",
        ('O', "botris", 0, 1) | ('O', "botris", 3, 2) => "1,-1 2,-1 1,-2 0,-1 0,0",
        ('O', "botris", 1, 0) | ('O', "botris", 2, 3) => "-1,1 -2,1 -1,2 0,1 0,0",
        ('O', "botris", 1, 2) | ('O', "botris", 0, 3) => "-1,-1 -2,-1 -1,-2 0,-1 0,0",
        ('O', "botris", ..) => "1,1 2,1 1,2 0,1 0,0",
        ('O', ..) => "0,0",
        ('I', "srs+", 0, 1) => "0,0 1,0 -2,0 -2,-1 1,2",
        ('I', "srs+", 1, 0) => "0,0 -1,0 2,0 -1,-2 2,1",
        ('I', "srs+", 2, 1) => "0,0 -2,0 1,0 -2,1 1,-2",
        ('I', "srs+", 3, 2) => "0,0 1,0 -2,0 1,2 -2,-1",
        ('I', "srs+", 0, 3) => "0,0 -1,0 2,0 2,-1 -1,2",
        ('I', _, 0, 1) | ('I', _, 3, 2) => "0,0 -2,0 1,0 -2,-1 1,2",
        ('I', _, 1, 0) | ('I', _, 2, 3) => "0,0 2,0 -1,0 2,1 -1,-2",
        ('I', _, 1, 2) | ('I', _, 0, 3) => "0,0 -1,0 2,0 -1,2 2,-1",
        ('I', ..) => "0,0 1,0 -2,0 1,-2 -2,1",
        (_, _, _, 1) => "0,0 -1,0 -1,1 0,-2 -1,-2",
        (_, _, _, 3) => "0,0 1,0 1,1 0,-2 1,-2",
        (_, _, 1, _) => "0,0 1,0 1,-1 0,2 1,2",
        _ => "0,0 -1,0 -1,-1 0,2 -1,2",
    };
    let count = match (is_half_turn, choices.half_turns) {
        (true, "none") => 0,
        (true, "jstris") => 2,
        _ => usize::MAX,
    };
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').expect("each offset has a comma");
        (x.parse().expect("a number"), y.parse().expect("a number"))
    };
    text.split(' ').take(count).map(point).collect()
}

struct Search<'a> {
    rows: &'a Rows,
    piece: char,
    choices: &'a Choices,
}

impl Search<'_> {
    fn is_filled(&self, (x, y): Point) -> bool {
        !(0..10).contains(&x) || !(0..40).contains(&y) || self.rows[y as usize][x as usize]
    }

    fn fits(&self, position: Position) -> bool {
        !position.cells(self.piece).into_iter().any(|cell| self.is_filled(cell))
    }

    /// The spin of a turn that ended in `position`, for a piece that appeared at `start`.
    fn spin(&self, start: Position, position: Position, took_fifth_kick: bool) -> u8 {
        let filled_in = |row| {
            [0, 2].iter().filter(|&&column| self.is_filled(position.place(3, column, row))).count()
        };
        let by_corners = match self.piece == 'T' && filled_in(0) + filled_in(2) >= 3 {
            true => 1 + u8::from(filled_in(0) == 2 || took_fifth_kick),
            false => 0,
        };
        let can_move =
            [(1, 0), (-1, 0), (0, 1), (0, -1)].iter().any(|&step| self.fits(position.moved(step)));
        let is_immobile = !can_move && position.cells(self.piece) != start.cells(self.piece);
        match self.choices.spins {
            "all-mini" => by_corners.max(is_immobile.into()),
            "immobile" => 2 * u8::from(is_immobile),
            _ => by_corners,
        }
    }
}

/// Every way that `piece` can lock.
pub fn placements(rows: &Rows, piece: char, choices: &Choices) -> BTreeSet<Locked> {
    let search = Search { rows, piece, choices };
    let left = if piece == 'O' { 4 } else { 3 };
    let mut starts =
        choices.spawn_rows.iter().map(|y| Position { turns: 0, corner: (left, y + 1) });
    let mut locked = BTreeSet::new();
    let Some(start) = starts.find(|&start| search.fits(start)) else { return locked };
    let all_kicks: Vec<Vec<_>> = (0..4)
        .map(|from| (1..4).map(|by| kicks(choices, piece, from, (from + by) % 4)).collect())
        .collect();
    let mut waiting = vec![(start, 0)];
    let mut seen = BTreeSet::new();
    while let Some((position, spin)) = waiting.pop() {
        if !seen.insert((position, spin)) {
            continue;
        }
        if !search.fits(position.moved((0, -1))) {
            locked.insert((position.cells(piece), spin));
        }
        for step in [(-1, 0), (1, 0), (0, -1)] {
            if search.fits(position.moved(step)) {
                waiting.push((position.moved(step), 0));
            }
        }
        for (by, kicks) in (1..4).zip(&all_kicks[position.turns]) {
            let turned = Position { turns: (position.turns + by) % 4, ..position };
            if let Some(kick) = kicks.iter().position(|&kick| search.fits(turned.moved(kick))) {
                let next = turned.moved(kicks[kick]);
                waiting.push((next, search.spin(start, next, kick == 4 && by != 2)));
            }
        }
    }
    locked
}
