//! The positions after some number of moves, each once, and the moves that lead to them.

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::{BuildHasherDefault, Hasher},
};

use tetris_guideline::{Field, Move};

use super::state::State;

/// What a score counts for, for each move that comes before it. Attack now is worth more than attack
/// that garbage may yet spoil.
pub(super) const DISCOUNT: f32 = 0.93;

#[derive(Clone, Copy, Debug)]
pub(super) struct Node {
    pub(super) field: Field,
    pub(super) state: State,
    /// The score of the position itself.
    pub(super) rating: f32,
    /// Of the best line that leads here: its moves' scores, its last edge, and its node in layer 1.
    pub(super) earned: f32,
    pub(super) edge: u32,
    pub(super) first: u32,
    pub(super) is_expanded: bool,
}

impl Node {
    pub(super) fn root(field: Field, state: State) -> Self {
        Self { field, state, rating: 0.0, earned: 0.0, edge: 0, first: 0, is_expanded: false }
    }

    fn key(&self) -> u64 {
        let mix = |key: u64, &column: &u64| {
            (key.rotate_left(23) ^ column.rotate_left(32)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let key = self.field.columns().iter().fold(u64::from(self.state.bits()) << 32, mix);
        key ^ key >> 32
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) parent: u32,
    pub(super) child: u32,
    pub(super) next: Move,
    pub(super) reward: f32,
}

/// Keys are mixed already.
#[derive(Default)]
struct Unchanged(u64);

impl Hasher for Unchanged {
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

#[derive(Default)]
pub(super) struct Layer {
    pub(super) nodes: Vec<Node>,
    /// Every known move into it, so that a position outlives a move if any line to it does.
    pub(super) edges: Vec<Edge>,
    places: HashMap<u64, u32, BuildHasherDefault<Unchanged>>,
    /// What a score here counts for.
    pub(super) weight: f32,
}

impl Layer {
    pub(super) fn clear(&mut self) {
        self.nodes.clear();
        self.edges.clear();
        self.places.clear();
    }

    pub(super) fn score(&self, node: &Node) -> f32 {
        node.earned + self.weight * node.rating
    }

    /// The first node with the highest score, of those that are `wanted`.
    pub(super) fn best(&self, wanted: impl Fn(&Node) -> bool) -> Option<&Node> {
        let better = |best, next| if self.score(next) > self.score(best) { next } else { best };
        self.nodes.iter().filter(|node| wanted(node)).reduce(better)
    }

    /// Adds the position `node` unless it is there, and the move to it from `parent`, which is node
    /// `edge.parent` of the layer before. `is_first` says that this is layer 1.
    pub(super) fn add(&mut self, node: Node, parent: &Node, edge: Edge, is_first: bool) {
        let fresh = self.nodes.len() as u32;
        let child = match self.places.entry(node.key()) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(place) => *place.insert(fresh),
        };
        if child == fresh {
            self.nodes.push(Node { earned: f32::NEG_INFINITY, ..node });
        }
        let known = &mut self.nodes[child as usize];
        if known.field != node.field || known.state != node.state {
            return;
        }
        let earned = parent.earned + self.weight * edge.reward;
        if earned > known.earned || child == fresh {
            known.earned = earned;
            known.edge = self.edges.len() as u32;
            known.first = if is_first { child } else { parent.first };
        }
        self.edges.push(Edge { child, ..edge });
    }

    /// Fills it with the part of `old` that lies below `parents`. `moved` has the new place of each of
    /// their old nodes, and gets the same for `old`'s.
    pub(super) fn keep(
        &mut self,
        old: &Self,
        parents: &Self,
        moved: &mut [Vec<Option<u32>>; 2],
        is_first: bool,
    ) {
        self.clear();
        moved[1].clear();
        moved[1].resize(old.nodes.len(), None);
        for edge in &old.edges {
            if let Some(parent) = moved[0][edge.parent as usize] {
                let node = old.nodes[edge.child as usize];
                self.add(node, &parents.nodes[parent as usize], Edge { parent, ..*edge }, is_first);
                moved[1][edge.child as usize] = self.edges.last().map(|edge| edge.child);
            }
        }
        moved.swap(0, 1);
    }
}
