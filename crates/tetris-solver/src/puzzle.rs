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
pub(crate) fn key(words: impl Iterator<Item = u64>) -> u64 {
    words.fold(0, |key, word| {
        let mixed = (key ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (mixed ^ mixed >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93).rotate_left(29)
    })
}

/// A game in which nothing is random, with a rating of its positions.
pub trait Puzzle: Sync {
    /// What a search keeps of each.
    type Position: Position;

    /// If the moves depend on which positions a line has had, the fewest moves in which one can come
    /// round again. All rounds are multiples of it.
    fn period(&self) -> Option<usize> {
        None
    }

    /// Gives `child` each position that a move leads to without losing, with the place of its parent and
    /// a finite score. The `parents` are `depth` moves from the start, and `visits` says how often the
    /// line to one of them has had a position.
    fn expand(
        &self,
        depth: usize,
        parents: &[Self::Position],
        visits: &dyn Fn(usize, &Self::Position) -> u32,
        child: &mut dyn FnMut(usize, Self::Position, f32),
    );
}
