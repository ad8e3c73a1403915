//! The outcomes and the enemy of HATETRIS, by a plain search over single positions.

use std::collections::BTreeSet;

/// The filled `(x, y)` cells.
pub type Well = BTreeSet<(i32, i32)>;

/// The piece's box as it appears, top row first.
fn drawing(piece: char) -> &'static str {
    match piece {
        'S' => ".... ..## .##. ....",
        'Z' => ".... .##. ..## ....",
        'O' => ".... .##. .##. ....",
        'I' => ".... #### .... ....",
        'L' => ".... .### .#.. ....",
        'J' => ".... .##. .#.. .#..",
        _ => ".... .### ..#. ....",
    }
}

fn cells(piece: char, (left, bottom, turns): (i32, i32, u8)) -> Vec<(i32, i32)> {
    let marks = (0..).zip(drawing(piece).chars().filter(|&mark| mark != ' '));
    let in_box = marks.filter(|&(_, mark)| mark == '#').map(|(i, _)| (i % 4, 3 - i / 4));
    in_box
        .map(|cell| (0..turns).fold(cell, |(x, y), _| (y, 3 - x)))
        .map(|(x, y)| (left + x, bottom + y))
        .collect()
}

/// One above the highest cell.
pub fn height(well: &Well) -> i32 {
    well.iter().map(|&(_, y)| y + 1).max().unwrap_or(0)
}

/// The wells that the locks of `piece` leave. One that is over 16 high is not cleared.
pub fn outcomes(well: &Well, piece: char) -> BTreeSet<Well> {
    let fits = |at| {
        cells(piece, at)
            .iter()
            .all(|&(x, y)| (0..10).contains(&x) && y >= 0 && !well.contains(&(x, y)))
    };
    let mut seen = BTreeSet::from([(3, 16, 0)]);
    let mut waiting = vec![(3, 16, 0)];
    let mut outcomes = BTreeSet::new();
    while let Some((x, y, turns)) = waiting.pop() {
        let moves =
            [(x - 1, y, turns), (x + 1, y, turns), (x, y - 1, turns), (x, y, (turns + 1) % 4)];
        waiting.extend(moves.into_iter().filter(|&next| fits(next) && seen.insert(next)));
        if !fits((x, y - 1, turns)) {
            let locked: Well = well.iter().copied().chain(cells(piece, (x, y, turns))).collect();
            let is_full = |y| height(&locked) <= 16 && (0..10).all(|x| locked.contains(&(x, y)));
            let full: Vec<i32> = (0..16).filter(|&y| is_full(y)).collect();
            let lowered =
                |&(x, y): &(i32, i32)| (x, y - full.iter().filter(|&&row| row < y).count() as i32);
            outcomes
                .insert(locked.iter().filter(|(_, y)| !full.contains(y)).map(lowered).collect());
        }
    }
    outcomes
}

/// The piece that the enemy deals.
pub fn dealt(well: &Well, visits: impl Fn(&Well) -> u32) -> char {
    let badness = |&piece: &char| {
        let outcomes = outcomes(well, piece);
        (outcomes.iter().map(&visits).max(), outcomes.iter().map(height).min().map(|least| -least))
    };
    "SZOILJT".chars().min_by_key(badness).expect("there are pieces")
}
