//! Boards with a wide well, for some games to start on.
//!
//! Such a well pays only once it is deep, and only to a player who can keep a combo going in it. Play from
//! an empty board would never get that far by chance. Once the network knows what a deep well is worth,
//! it works out by itself whether to build one.

use tetris_core::Stream;
use tetris_guideline::{Field, RuleSet};

/// The rows of the well and of the garbage under it, at most.
const HIGHEST: u32 = 16;

/// A well of two to four columns, with a few cells on its floor and perhaps garbage below.
pub(super) fn random_well(rules: &RuleSet, stream: &mut Stream) -> Field {
    const WIDTH: u32 = Field::WIDTH as u32;
    let width = [2, 3, 3, 4, 4, 4][stream.below(6) as usize];
    // Half are in the middle, where they leave room for the next piece to appear.
    let left = match stream.below(2) {
        0 => (WIDTH - width + stream.below(2)) / 2,
        _ => stream.below(WIDTH - width + 1),
    };
    let depth = 2 + stream.below(HIGHEST - 2);
    let mut heights: [u32; Field::WIDTH] = std::array::from_fn(|_| depth + stream.below(3));
    heights[left as usize..][..width as usize].fill(0);

    // Three cells on the floor of four columns suit the most pieces. A column at one side gets no cell,
    // so that no row is full.
    let cells = if width == 4 && stream.below(4) > 0 { 3 } else { stream.below(7) };
    let first_filled = left + stream.below(2);
    for _ in 0..cells {
        heights[(first_filled + stream.below(width - 1)) as usize] += 1;
    }

    let mut field = Field::from_fn(|x, y| y < heights[x] as usize);
    let garbage_rows = stream.below((HIGHEST - depth).min(6) + 1);
    for hole in rules.garbage_holes(garbage_rows, stream.bits()) {
        field.raise(hole.into());
    }
    field
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_well_has_no_full_row_and_leaves_room_for_a_piece() {
        let mut stream = Stream::new(0, "test", 0);
        for _ in 0..2000 {
            let field = random_well(&RuleSet::default(), &mut stream);
            let full_rows = field.columns().iter().fold(!0, |full, column| full & column);
            assert!(full_rows == 0 && (2..=18).contains(&field.max_height()), "{field:?}");
        }
    }
}
