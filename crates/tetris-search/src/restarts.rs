//! Where a search starts again, before its beam gets wider.
//!
//! A few lucky lines decide a search, and a wider beam may well drop the one that a narrower beam lived
//! on. Started from a position of the best game, it keeps that luck, and spends all its width on
//! finding a better end. The starts sweep the game from its beginning to its end, once for each width.

use tetris_solver::{Position, Puzzle};

/// The best game is cut into this many parts, and each start lies at least one part after the last. Beams
/// that start closer together mostly find the same end.
const PARTS: usize = 8;

/// Where on the `best` game the next beam starts, after one whose own best was `found`. `None` ends the sweep.
///
/// As far as the two games agree, this width has been tried. The start is the best rated position that lies
/// one to two parts further on, or the first of those if the puzzle cannot rate positions by themselves. A
/// beam that has found the best game, or a better one, leaves no such position.
pub(crate) fn next_start<P: Position>(
    best: &[P],
    found: &[P],
    puzzle: &impl Puzzle<Position = P>,
) -> Option<usize> {
    let agreed = best.iter().zip(found).take_while(|(best, found)| best == found).count();
    let part = best.len().div_ceil(PARTS);
    let first = agreed + part;
    // The last position is no start, since the game may have all the pieces that it is allowed.
    let candidates = best[..best.len() - 1].get(first..first + part)?;
    let mut scores = vec![0.0; part];
    puzzle.rate(candidates, &mut scores);
    // Of equals, `max_by` takes the last.
    let rated = (first..first + part).zip(scores).rev();
    rated.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(start, _)| start)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A position is a number, and its rating is its last digit.
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Number(u32);
    struct Digits;

    impl Position for Number {
        fn cells(&self) -> u32 {
            0
        }

        fn key(&self) -> u64 {
            self.0.into()
        }
    }

    impl Puzzle for Digits {
        type Position = Number;

        fn expand(
            &self,
            _: usize,
            _: &[Number],
            _: &dyn Fn(usize, &Number) -> u32,
            _: &mut dyn FnMut(usize, Number, f32),
        ) {
        }

        fn rate(&self, numbers: &[Number], scores: &mut [f32]) {
            for (score, number) in scores.iter_mut().zip(numbers) {
                *score = (number.0 % 10) as f32;
            }
        }
    }

    #[test]
    fn a_start_is_the_best_rated_position_some_way_after_the_two_games_diverge() {
        let best: Vec<Number> = (0..80).map(Number).collect();
        let parting_at = |piece: usize| [&best[..piece], &[Number(1000)]].concat();
        assert_eq!(next_start(&best, &parting_at(1), &Digits), Some(19));
        assert_eq!(next_start(&best, &parting_at(43), &Digits), Some(59));
        assert_eq!(next_start(&best, &parting_at(70), &Digits), None);
        assert_eq!(next_start(&best, &best, &Digits), None);
    }
}
