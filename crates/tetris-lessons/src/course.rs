//! The size of one search for lessons.

/// What a learner asks of one search. With the brain and the game, it decides the search's lessons.
#[derive(Clone, Copy)]
pub struct Course<'a> {
    /// The positions that the beam keeps after each move.
    pub width: usize,
    /// The moves after which the search ends, unless it has lost before.
    pub moves: usize,
    /// How far a label follows what the search found, rather than the network's own opinion: from 0 to 1.
    pub trust: f32,
    /// The share of the positions of little interest that become lessons. Those of most interest always do.
    pub share: f64,
    /// All its chances come from this.
    pub seed: u64,
    /// It is asked after each move. Once it holds, the search ends, and its lessons are of no use.
    pub is_stopped: &'a dyn Fn() -> bool,
}
