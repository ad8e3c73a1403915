//! Searching on past the pieces in view, once for each piece that may come next.

use super::{
    expand::{Expander, Expansion},
    layer::{Layer, Node},
    queue::Queue,
};

/// The memory for the guesses of one move. First moves go by their node's index in layer 1.
#[derive(Default)]
pub(super) struct Guesses {
    /// The positions that the present guess has reached, and room for their children.
    reached: Layer,
    children: Layer,
    /// For each first move, its best score under the present guess.
    best_scores: Vec<f32>,
    /// For each first move, the sum of those over all guesses.
    totals: Vec<f32>,
    /// How many guesses are in those sums. One under which every line loses is left out.
    counted: u32,
}

impl Guesses {
    /// How many pieces each guess has.
    pub(super) const DEPTH: usize = 3;

    /// Goes on from the layer `start` under each guess, with a beam of `width`. Returns the first move
    /// whose best lines have the highest total. Of equal ones, it prefers `leader`.
    pub(super) fn vote(
        &mut self,
        expander: &mut Expander,
        queue: &Queue,
        start: &Layer,
        width: usize,
        leader: u32,
    ) -> u32 {
        let first_moves = start.nodes.iter().map(|node| node.first_move + 1).fold(0, u32::max);
        self.counted = 0;
        self.totals.clear();
        self.totals.resize(first_moves as usize, 0.0);
        for guess in 0..queue.guess_count() {
            self.search(expander, queue, guess, start, width);
            self.add_to_totals();
        }
        let mut winner = leader;
        for first_move in 0..first_moves {
            if self.totals[first_move as usize] > self.totals[winner as usize] {
                winner = first_move;
            }
        }
        winner
    }

    /// The mean over the guesses of a first move's best score, in the last vote.
    pub(super) fn mean_score(&self, first_move: u32) -> f32 {
        match self.counted {
            0 => f32::NEG_INFINITY,
            guesses => self.totals[first_move as usize] / guesses as f32,
        }
    }

    /// Plays the pieces of one guess, and leaves the positions after them in `reached`.
    fn search(
        &mut self,
        expander: &mut Expander,
        queue: &Queue,
        guess: usize,
        start: &Layer,
        width: usize,
    ) {
        let unexpanded = |&node| Node { is_expanded: false, ..node };
        self.reached.clear();
        self.reached.nodes.extend(start.nodes.iter().map(unexpanded));
        self.reached.weight = start.weight;
        for depth in 0..Self::DEPTH {
            let expansion = Expansion {
                piece: Some(queue.guessed_piece(guess, depth)),
                foresight: queue.guessed_foresight(guess, depth + 1),
                width,
                kept: 2 * width + 2,
                is_first_move: false,
            };
            self.children.clear();
            self.children.weight = self.reached.weight * expander.discount;
            expander.expand(&mut self.reached, &mut self.children, expansion);
            std::mem::swap(&mut self.reached, &mut self.children);
        }
    }

    /// A first move whose lines have all fallen out of the beam counts as the beam's worst line.
    fn add_to_totals(&mut self) {
        let layer = &self.reached;
        let scores = layer.nodes.iter().map(|node| layer.score(node));
        let Some(worst) = scores.reduce(f32::min) else { return };
        self.counted += 1;
        self.best_scores.clear();
        self.best_scores.resize(self.totals.len(), worst);
        for node in &layer.nodes {
            let best = &mut self.best_scores[node.first_move as usize];
            *best = best.max(layer.score(node));
        }
        for (total, best) in self.totals.iter_mut().zip(&self.best_scores) {
            *total += best;
        }
    }
}
