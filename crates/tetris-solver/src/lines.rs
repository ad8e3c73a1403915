//! The lines of play that lead to a beam's positions, as a tree.

use serde::{Deserialize, Serialize};

use crate::Position;

/// The positions at one depth, each with the place of its parent in the layer before.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Layer<P> {
    pub(crate) positions: Vec<P>,
    pub(crate) parents: Vec<u32>,
}

/// Never empty. Lines soon run together when followed back, so all the earlier layers hold only a few
/// times as many positions as the last.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Lines<P>(Vec<Layer<P>>);

impl<P: Position> Lines<P> {
    pub(crate) fn new(line: &[P]) -> Self {
        Self(
            line.iter()
                .map(|&position| Layer { positions: vec![position], parents: vec![0] })
                .collect(),
        )
    }

    pub(crate) fn is_sound(&self) -> bool {
        let is_linked = |pair: &[Layer<P>]| {
            pair[1].parents.iter().all(|&parent| (parent as usize) < pair[0].positions.len())
        };
        let is_whole = |layer: &Layer<P>| {
            layer.positions.len() == layer.parents.len() && !layer.parents.is_empty()
        };
        !self.0.is_empty() && self.0.iter().all(is_whole) && self.0.windows(2).all(is_linked)
    }

    pub(crate) fn depth(&self) -> usize {
        self.0.len() - 1
    }

    pub(crate) fn last(&self) -> &[P] {
        &self.0[self.depth()].positions
    }

    pub(crate) fn positions(&self) -> usize {
        self.0.iter().map(|layer| layer.positions.len()).sum()
    }

    /// The line to a position of the last layer, from it back to the start.
    pub(crate) fn back_from(&self, mut place: usize) -> impl Iterator<Item = &P> {
        self.0.iter().rev().map(move |layer| {
            let position = &layer.positions[place];
            place = layer.parents[place] as usize;
            position
        })
    }

    /// The keys of the positions that a child of the last layer may be the same as, in order.
    pub(crate) fn keys_back_by(&self, period: usize) -> Vec<u64> {
        let layers = self.0.iter().rev().skip(period - 1).step_by(period);
        let mut keys: Vec<u64> =
            layers.flat_map(|layer| layer.positions.iter().map(P::key)).collect();
        keys.sort_unstable();
        keys
    }

    /// Adds a layer, and forgets the positions that do not lead to it.
    pub(crate) fn push(&mut self, layer: Layer<P>) {
        self.0.push(layer);
        for depth in (1..self.0.len()).rev() {
            let [earlier, later] = &mut self.0[depth - 1..=depth] else {
                unreachable!("they are two")
            };
            let mut places = vec![u32::MAX; earlier.positions.len()];
            later.parents.iter().for_each(|&parent| places[parent as usize] = 0);
            let mut kept = 0;
            for (old, place) in places.iter_mut().enumerate().filter(|(_, place)| **place == 0) {
                earlier.positions[kept] = earlier.positions[old];
                earlier.parents[kept] = earlier.parents[old];
                *place = kept as u32;
                kept += 1;
            }
            if kept == earlier.positions.len() {
                return;
            }
            later.parents.iter_mut().for_each(|parent| *parent = places[*parent as usize]);
            // Shrunk in place, each layer would leave a gap in the heap that no later one fits into.
            *earlier = Layer {
                positions: earlier.positions[..kept].into(),
                parents: earlier.parents[..kept].into(),
            };
        }
    }
}
