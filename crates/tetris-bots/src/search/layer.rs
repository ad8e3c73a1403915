//! The positions after some number of moves, each stored once, and the moves that lead to them.

use std::{
    collections::HashMap,
    hash::{BuildHasherDefault, Hasher},
};

use tetris_guideline::{Field, Move};

use super::{
    network::{Load, Worth},
    rater::RatedChild,
    state::State,
};

/// A position, with what is known of the best line of moves that leads to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) field: Field,
    pub(super) state: State,
    /// The score of the position itself.
    pub(super) rating: f32,
    /// The discounted rewards of the line's moves.
    pub(super) earned: f32,
    /// What the line has done to the opponent.
    pub(super) load: Load,
    /// The line's last move, as an index of this layer's edges.
    pub(super) last_edge: u32,
    /// The line's first move, as an index of the nodes of layer 1.
    pub(super) first_move: u32,
    pub(super) is_expanded: bool,
}

impl Node {
    /// A position that is not rated, and that no line leads to yet.
    pub(super) fn new(field: Field, state: State) -> Self {
        Self {
            field,
            state,
            rating: 0.0,
            earned: 0.0,
            load: Load::default(),
            last_edge: 0,
            first_move: 0,
            is_expanded: false,
        }
    }

    pub(super) fn is_same_position(&self, other: &Self) -> bool {
        self.field == other.field && self.state == other.state
    }

    pub(super) fn position_hash(&self) -> u64 {
        let mut hash = u64::from(self.state.packed().bits()) << 32;
        for column in self.field.columns() {
            // A column's cells are in its high bits, and a product only spreads bits upwards.
            let mixed = hash.rotate_left(23) ^ column.rotate_left(32);
            hash = mixed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        }
        hash ^ hash >> 32
    }
}

/// A move into a layer.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    /// The node of the layer before that it is played in.
    pub(super) parent: u32,
    pub(super) next: Move,
    /// The score of the move itself, but for the rows that it sends.
    pub(super) reward: f32,
    /// Those rows. Their worth changes with the opponent, so it is not kept.
    pub(super) sent: u8,
}

impl Arrival {
    /// Its whole score, at the end of the best line to `parent`.
    #[inline]
    pub(super) fn full_reward(&self, parent: &Node, worth: &Worth) -> f32 {
        self.reward + worth.of(self.sent, parent.load)
    }
}

/// A position that may enter a layer, with the move that leads to it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub(super) node: Node,
    pub(super) arrival: Arrival,
}

impl Candidate {
    #[inline]
    pub(super) fn new(&RatedChild { child, reward, rating }: &RatedChild, parent: &Node) -> Self {
        let mut node = Node { rating, ..Node::new(parent.field, child.state) };
        node.field.lock(child.next.location);
        let arrival =
            Arrival { parent: child.parent, next: child.next, reward, sent: child.sent() };
        Self { node, arrival }
    }
}

/// A move into a layer, with the node that it leads to.
#[derive(Clone, Copy, Debug)]
struct Edge {
    arrival: Arrival,
    child: u32,
}

/// A hasher for keys that are hashes already.
#[derive(Default)]
pub(super) struct Identity(u64);

/// The index of each of some positions, by [its hash](Node::position_hash).
pub(super) type Transpositions = HashMap<u64, u32, BuildHasherDefault<Identity>>;

impl Hasher for Identity {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are whole words");
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}

/// The new index of each old node, while the layers move up by one. A node that is dropped has none.
#[derive(Default)]
pub(super) struct Renumbering {
    parents: Vec<Option<u32>>,
    children: Vec<Option<u32>>,
}

impl Renumbering {
    /// Of `count` nodes, only the one at `root` is kept.
    pub(super) fn start_at(&mut self, root: usize, count: usize) {
        self.parents.clear();
        self.parents.resize(count, None);
        self.parents[root] = Some(0);
    }
}

#[derive(Default)]
pub(super) struct Layer {
    pub(super) nodes: Vec<Node>,
    /// Every known move into the layer, and not only the best. Once a move is played, a position
    /// is kept if any line through that move leads to it.
    edges: Vec<Edge>,
    transpositions: Transpositions,
    /// What scores in this layer are multiplied by.
    pub(super) weight: f32,
}

impl Layer {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.transpositions.clear();
    }

    /// The score of the best line that ends in `node`.
    pub(super) fn score(&self, node: &Node) -> f32 {
        node.earned + self.weight * node.rating
    }

    /// The first node with the highest score, of those that are wanted.
    pub(super) fn best(&self, is_wanted: impl Fn(&Node) -> bool) -> Option<&Node> {
        let better = |best, next| if self.score(next) > self.score(best) { next } else { best };
        self.nodes.iter().filter(|node| is_wanted(node)).reduce(better)
    }

    /// The last move of the best line to `node`.
    pub(super) fn best_edge_to(&self, node: &Node) -> Arrival {
        self.edges[node.last_edge as usize].arrival
    }

    /// Adds a move from `parent`, and the position that it leads to unless that is known.
    pub(super) fn add(
        &mut self,
        &Candidate { node, arrival }: &Candidate,
        parent: &Node,
        worth: &Worth,
        is_first_move: bool,
    ) {
        let unused_index = self.nodes.len() as u32;
        let child = *self.transpositions.entry(node.position_hash()).or_insert(unused_index);
        let is_new = child == unused_index;
        if is_new {
            self.nodes.push(node);
        }
        let known = &mut self.nodes[child as usize];
        if !known.is_same_position(&node) {
            // Two positions share a hash. That is so rare that the later one is dropped.
            return;
        }
        let earned = parent.earned + self.weight * arrival.full_reward(parent, worth);
        if is_new || earned > known.earned {
            known.earned = earned;
            known.load = parent.load.after_move(arrival.sent);
            known.last_edge = self.edges.len() as u32;
            known.first_move = if is_first_move { child } else { parent.first_move };
        }
        self.edges.push(Edge { arrival, child });
    }

    /// Drops all of layer 1 but the position that `next` leads to from `root`.
    pub(super) fn keep_only(&mut self, next: Move, root: &Node, worth: &Worth) {
        let edge = self.edges.iter().find(|edge| edge.arrival.next == next);
        let kept = edge.map(|edge| (self.nodes[edge.child as usize], edge.arrival));
        self.clear();
        if let Some((node, arrival)) = kept {
            self.add(&Candidate { node, arrival }, root, worth, true);
        }
    }

    /// Becomes the part of the deeper layer `old` that is reached from `parents`, which have been
    /// refilled already. `renumbering` comes with their new indices, and leaves with this layer's.
    pub(super) fn refill_from(
        &mut self,
        old: &Self,
        parents: &Self,
        renumbering: &mut Renumbering,
        worth: &Worth,
        is_first_move: bool,
    ) {
        self.clear();
        renumbering.children.clear();
        renumbering.children.resize(old.nodes.len(), None);
        for edge in &old.edges {
            let Some(parent) = renumbering.parents[edge.arrival.parent as usize] else { continue };
            let node = old.nodes[edge.child as usize];
            let arrival = Arrival { parent, ..edge.arrival };
            let candidate = Candidate { node, arrival };
            self.add(&candidate, &parents.nodes[parent as usize], worth, is_first_move);
            renumbering.children[edge.child as usize] = self.edges.last().map(|added| added.child);
        }
        std::mem::swap(&mut renumbering.parents, &mut renumbering.children);
    }
}
