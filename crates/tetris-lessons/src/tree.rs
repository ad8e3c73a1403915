//! Labelling every position of a search by the lines below it.
//!
//! A search of its own for each position would give one label for thousands of expansions. Here each
//! expansion gives one, since the beam has searched on from its positions anyway. The idea is TreeStrap's
//! (Veness, Silver, Uther and Blair).

/// A position that the search has expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(u32);

impl NodeId {
    /// Its place among the [labels](Tree::labels).
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    parent: NodeId,
    child: NodeId,
    reward: f32,
}

/// The expanded positions of a search, and the moves between them.
///
/// ```
/// use tetris_lessons::Tree;
///
/// let mut tree = Tree::new(0.5);
/// let root = tree.add_position(0.0);
/// tree.add_leaf(root, 1.0, 4.0);
/// // This child looks poor, but its search finds a large reward.
/// let child = tree.add_position(2.0);
/// tree.add_move(root, child, 1.0);
/// tree.add_leaf(child, 10.0, 0.0);
/// assert_eq!(tree.labels(1.0, -100.0), [6.0, 10.0]);
/// assert_eq!(tree.labels(0.0, -100.0), [3.0, 10.0]);
/// assert_eq!(tree.lifetimes(), [1, 0]);
/// ```
#[derive(Clone, Debug)]
pub struct Tree {
    discount: f32,
    /// For each position, the network's opinion of it.
    ratings: Vec<f32>,
    /// For each position, the worth of its best move to one that was not expanded.
    best_leaves: Vec<f32>,
    edges: Vec<Edge>,
}

impl Tree {
    /// A tree in which a position's value counts for `discount` in its parent's.
    pub fn new(discount: f32) -> Self {
        Self { discount, ratings: Vec::new(), best_leaves: Vec::new(), edges: Vec::new() }
    }

    /// How many positions it has.
    pub fn size(&self) -> u64 {
        self.ratings.len() as u64
    }

    /// Adds a position that will be expanded, and that the network gives this `rating`.
    pub fn add_position(&mut self, rating: f32) -> NodeId {
        self.ratings.push(rating);
        self.best_leaves.push(f32::NEG_INFINITY);
        NodeId(self.ratings.len() as u32 - 1)
    }

    /// Adds a move between two of its positions. All moves into a position must be added before any move
    /// out of it, as they are if the search goes layer by layer.
    #[inline]
    pub fn add_move(&mut self, parent: NodeId, child: NodeId, reward: f32) {
        self.edges.push(Edge { parent, child, reward });
    }

    /// Adds a move to a position that will not be expanded, and that the network gives this `rating`.
    #[inline]
    pub fn add_leaf(&mut self, parent: NodeId, reward: f32, rating: f32) {
        let best = &mut self.best_leaves[parent.index()];
        *best = best.max(reward + self.discount * rating);
    }

    /// The worth of each position's best move. That of a position without a move is `loss`, and none is
    /// lower. `trust` is a [course's](crate::Course::trust).
    pub fn labels(&self, trust: f32, loss: f32) -> Vec<f32> {
        let mut labels: Vec<f32> = self.best_leaves.iter().map(|best| best.max(loss)).collect();
        for &Edge { parent, child, reward } in self.edges.iter().rev() {
            let rating = self.ratings[child.index()];
            let value = rating + trust * (labels[child.index()] - rating);
            let label = &mut labels[parent.index()];
            *label = label.max(reward + self.discount * value);
        }
        labels
    }

    /// For each position, the moves of the longest line below it that stayed in the beam.
    pub fn lifetimes(&self) -> Vec<u32> {
        let mut lifetimes = vec![0; self.ratings.len()];
        for &Edge { parent, child, .. } in self.edges.iter().rev() {
            lifetimes[parent.index()] = lifetimes[parent.index()].max(1 + lifetimes[child.index()]);
        }
        lifetimes
    }
}
