//! A beam search over the queue and hold, for a planner's weights.
//!
//! There is a layer of positions for each piece in view. A move expands the best positions of each
//! layer that were not expanded before, so what is left of earlier moves' work widens the beam.

mod expand;
pub(crate) mod features;
mod guesses;
mod layer;
mod pieces;
mod plan;
mod rater;
mod state;

use tetris_agents::{BrainError, Kernel, Planner};
use tetris_guideline::{Generator, Move, Piece, RuleSet, Situation};

use crate::{Bot, Forfeit, Plan};
use expand::{CHILDREN, Expander, Turn};
use guesses::Guesses;
use layer::{DISCOUNT, Layer, Node};
use pieces::Pieces;
use rater::Rater;
use state::State;

/// The placements rated for a move, unless it is told otherwise.
const NODES: u64 = 20_000;
/// Memory grows with the nodes, so a long time to think is not all used.
const MOST_NODES: u64 = 100_000_000;
/// The share of them that is spent beyond the pieces in view.
const GUESSED: f32 = 0.45;
/// The children kept for each position that is to be expanded, since some turn out to be the same.
const KEPT: f32 = 1.5;

pub(crate) struct Searcher {
    planner: Planner,
    expander: Expander,
    nodes: u64,
    /// The first has only the position to move in.
    layers: Vec<Layer>,
    pieces: Pieces,
    guesses: Guesses,
    /// The node of layer 1 that it chose last.
    chosen: Option<u32>,
    moved: [Vec<Option<u32>>; 2],
}

impl Searcher {
    pub(crate) fn new(
        planner: &Planner,
        rules: &RuleSet,
        kernel: Kernel,
    ) -> Result<Self, BrainError> {
        Ok(Self {
            planner: planner.clone(),
            expander: Expander::new(Rater::new(planner, rules, kernel)?, Generator::new(kernel)),
            nodes: NODES,
            layers: vec![Layer::default()],
            pieces: Pieces::default(),
            guesses: Guesses::default(),
            chosen: None,
            moved: Default::default(),
        })
    }

    /// Makes `root` the first layer, with all that is known below it.
    fn start_at(&mut self, root: Node, queue: &[Piece]) {
        let goes_on = self.pieces.known.get(1..).is_some_and(|rest| queue.starts_with(rest));
        let is_root = |node: &Node| node.field == root.field && node.state == root.state;
        let place = self
            .layers
            .get(1)
            .filter(|_| goes_on)
            .and_then(|layer| layer.nodes.iter().position(is_root));
        let kept = place.map_or(0, |_| self.layers.len() - 1);
        self.layers[0].clear();
        // Some of its children may have been cut, so it is expanded again.
        self.layers[0].nodes.push(root);
        if let Some(place) = place {
            self.moved[0].clear();
            self.moved[0]
                .extend((0..self.layers[1].nodes.len()).map(|old| (old == place).then_some(0)));
        }
        for depth in 1..self.layers.len() {
            match &mut self.layers[depth - 1..] {
                [parents, layer, old, ..] if depth < kept => {
                    layer.keep(old, parents, &mut self.moved, depth == 1)
                }
                _ => self.layers[depth].clear(),
            }
        }
    }

    /// Searches the pieces in view with about `nodes`. Returns the deepest layer that has a position.
    fn search_known(&mut self, nodes: u64, last_width: usize) -> usize {
        let depths = self.pieces.known.len().max(1);
        let end = self.expander.nodes + nodes;
        self.layers.resize_with(depths + 1, Layer::default);
        for depth in 0..depths {
            let left = (end.saturating_sub(self.expander.nodes) / CHILDREN) as usize;
            let width = (left / (depths - depth)).max(1);
            let next_width = left
                .checked_div(depths - depth - 1)
                .map_or(last_width.max(width), |next| next.max(1));
            let turn = Turn {
                piece: self.pieces.known.get(depth).copied(),
                t_wait: self.pieces.t_wait(depth + 1),
                width,
                kept: if depth == 0 {
                    usize::MAX / 2
                } else {
                    (KEPT * next_width as f32) as usize + 2
                },
                is_first: depth == 0,
            };
            let [from, to] = &mut self.layers[depth..depth + 2] else {
                unreachable!("they are two")
            };
            to.weight = if depth == 0 { 1.0 } else { from.weight * DISCOUNT };
            self.expander.expand(from, to, turn);
            if to.nodes.is_empty() {
                return depth;
            }
        }
        depths
    }

    fn choose(&mut self, situation: &Situation) -> Option<Move> {
        self.chosen = None;
        let (state, queue) = State::of(situation)?;
        self.start_at(Node::root(situation.field, state), queue);
        self.pieces.set(queue, situation.bag.as_deref());
        let guessed = (self.nodes as f32 * GUESSED) as u64;
        let width = (guessed / CHILDREN) as usize / (self.pieces.bag.len() * Guesses::DEPTH);
        let depth = self.search_known(self.nodes - guessed, width);
        let last = &self.layers[depth];
        let mut chosen = last.best(|_| depth > 0)?.first;
        if width > 0 && depth == self.pieces.known.len() {
            chosen = self.guesses.vote(&mut self.expander, &self.pieces, last, width, chosen);
        }
        self.chosen = Some(chosen);
        let first = &self.layers[1];
        Some(first.edges[first.nodes[chosen as usize].edge as usize].next)
    }
}

impl Bot for Searcher {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
        // A move that locks out is still a move.
        Ok(self.choose(situation).or_else(|| situation.moves().pop()).ok_or("it has no move")?)
    }

    fn set_nodes(&mut self, nodes: u64) {
        self.nodes = nodes.min(MOST_NODES);
    }

    fn nodes(&self) -> u64 {
        self.expander.nodes
    }

    fn plan(&mut self) -> Option<Plan> {
        plan::of(&self.layers, self.chosen?, &self.pieces, &self.planner, &mut self.expander.rater)
    }
}
