//! The lines of play that lead to a beam's positions, as a tree.

use serde::{Deserialize, Serialize};

use crate::Position;

/// The positions at one depth.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Layer<P> {
    pub(crate) positions: Vec<P>,
    /// For each position, the index of its parent in the layer before.
    pub(crate) parents: Vec<u32>,
}

impl<P: Position> Layer<P> {
    /// Drops the positions that have no child in `next`, and renumbers the parents there. Returns
    /// whether it dropped any.
    fn drop_childless(&mut self, next: &mut Self) -> bool {
        let mut has_child = vec![false; self.positions.len()];
        for &parent in &next.parents {
            has_child[parent as usize] = true;
        }
        let count = has_child.iter().filter(|&&has_child| has_child).count();
        if count == self.positions.len() {
            return false;
        }
        // Shrunk in place, each layer would leave a gap in the heap that no later one fits into.
        let mut kept =
            Self { positions: Vec::with_capacity(count), parents: Vec::with_capacity(count) };
        let mut new_indices = vec![0; self.positions.len()];
        for old in (0..has_child.len()).filter(|&old| has_child[old]) {
            new_indices[old] = kept.positions.len() as u32;
            kept.positions.push(self.positions[old]);
            kept.parents.push(self.parents[old]);
        }
        for parent in &mut next.parents {
            *parent = new_indices[*parent as usize];
        }
        *self = kept;
        true
    }
}

/// A layer for each depth, from the start on, and so at least one. Lines soon run together when they
/// are followed back, so all the earlier layers hold only a few times as many positions as the last.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lines<P>(Vec<Layer<P>>);

impl<P: Position> Lines<P> {
    /// A tree of a single line.
    pub(crate) fn new(line: &[P]) -> Self {
        let layer = |&position| Layer { positions: vec![position], parents: vec![0] };
        Self(line.iter().map(layer).collect())
    }

    /// Whether every layer has positions, and each of those a parent that exists.
    pub(crate) fn is_sound(&self) -> bool {
        let is_whole = |layer: &Layer<P>| {
            !layer.positions.is_empty() && layer.positions.len() == layer.parents.len()
        };
        let is_linked = |pair: &[Layer<P>]| {
            pair[1].parents.iter().all(|&parent| (parent as usize) < pair[0].positions.len())
        };
        !self.0.is_empty() && self.0.iter().all(is_whole) && self.0.windows(2).all(is_linked)
    }

    pub(crate) fn depth(&self) -> usize {
        self.0.len() - 1
    }

    /// The positions of the last layer.
    pub(crate) fn ends(&self) -> &[P] {
        &self.0[self.depth()].positions
    }

    /// How many positions all layers hold.
    pub(crate) fn position_count(&self) -> usize {
        self.0.iter().map(|layer| layer.positions.len()).sum()
    }

    /// The line that ends at index `end` of the last layer, from there back to the start.
    pub(crate) fn back_from(&self, end: usize) -> impl Iterator<Item = &P> {
        let mut index = end;
        self.0.iter().rev().map(move |layer| {
            let position = &layer.positions[index];
            index = layer.parents[index] as usize;
            position
        })
    }

    /// The same line, from its start.
    pub(crate) fn line_to(&self, end: usize) -> Vec<P> {
        let mut line: Vec<P> = self.back_from(end).copied().collect();
        line.reverse();
        line
    }

    /// The positions that lie a multiple of `period` moves before the next layer. Only these can recur
    /// in it.
    pub(crate) fn recurring(&self, period: usize) -> impl Iterator<Item = &P> {
        let layers = self.0.iter().rev().skip(period - 1).step_by(period);
        layers.flat_map(|layer| &layer.positions)
    }

    /// Adds a layer, and forgets the positions that do not lead to it.
    pub(crate) fn push(&mut self, layer: Layer<P>) {
        self.0.push(layer);
        for depth in (0..self.depth()).rev() {
            let [layer, next] =
                self.0.get_disjoint_mut([depth, depth + 1]).expect("both layers exist");
            if !layer.drop_childless(next) {
                // No earlier position can have lost its last child either.
                return;
            }
        }
    }
}
