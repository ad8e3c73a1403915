//! What a search needs to know of a game.

/// A position of a [`Puzzle`]. Each move adds four cells, so the one with fewest has cleared most.
pub trait Position: Copy + Eq + Send + Sync {
    /// Its filled cells.
    fn cells(&self) -> u32;

    /// A hash that is the same on every machine.
    fn key(&self) -> u64;
}

/// Mixes `words` into a [key](Position::key).
#[inline(always)]
pub(crate) fn mix(words: impl Iterator<Item = u64>) -> u64 {
    let mut key = 0;
    for word in words {
        // A product spreads bits upwards, and the shift and the rotation bring them down again.
        let mixed = (key ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        key = (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29);
    }
    key
}

/// A game in which nothing is random, with a rating of its positions.
pub trait Puzzle: Sync {
    /// What a search keeps of each.
    type Position: Position;

    /// For a game whose moves depend on the positions that a line has had: a position can recur only
    /// after a multiple of so many moves. Other games give `None`, and no visits are counted.
    fn period(&self) -> Option<usize> {
        None
    }

    /// Calls `child(parent, position, score)` for each move that does not lose. `parent` is an index
    /// of `parents`, which are all `depth` moves from the start, and the score must be finite.
    ///
    /// `visits(parent, position)` says how often the line to that parent has had the position.
    fn expand(
        &self,
        depth: usize,
        parents: &[Self::Position],
        visits: &dyn Fn(usize, &Self::Position) -> u32,
        child: &mut dyn FnMut(usize, Self::Position, f32),
    );

    /// If this is a number, the scores of [`Puzzle::expand`] are rough ones. They pick so many children
    /// for each place in the beam, and [`Puzzle::rate`] decides among those.
    fn shortlist(&self) -> Option<usize> {
        None
    }

    /// Puts the full score of each of `positions` into `scores`, and that must be finite too. A puzzle
    /// that cannot rate a position by itself leaves them as they are.
    fn rate(&self, _positions: &[Self::Position], _scores: &mut [f32]) {}
}
