//! Searching on past the pieces in view, once for each piece that may come next.

use tetris_guideline::Piece;

use super::{
    expand::{Expander, Turn},
    layer::{DISCOUNT, Layer, Node},
    pieces::Pieces,
};

#[derive(Default)]
pub(super) struct Guesses {
    layers: [Layer; 2],
    /// By first move: its best score under one guess, and the sum of those.
    best: Vec<f32>,
    sums: Vec<f32>,
}

impl Guesses {
    /// The pieces of each guess.
    pub(super) const DEPTH: usize = 3;

    /// The first move whose best lines from `last` on have the highest sum; of equals, `leader`. One that a
    /// guess's beam has dropped counts as that beam's worst.
    pub(super) fn vote(
        &mut self,
        expander: &mut Expander,
        pieces: &Pieces,
        last: &Layer,
        width: usize,
        leader: u32,
    ) -> u32 {
        let moves = last.nodes.iter().map(|node| node.first + 1).fold(0, u32::max);
        self.sums.clear();
        self.sums.resize(moves as usize, 0.0);
        for number in 0..pieces.bag.len() {
            let [from, to] = &mut self.layers;
            from.clear();
            from.nodes.extend(last.nodes.iter().map(|&node| Node { is_expanded: false, ..node }));
            from.weight = last.weight;
            for depth in 0..Self::DEPTH {
                let piece = Some(pieces.guess(number, depth));
                let t_wait = (depth + 1..)
                    .take_while(|&later| pieces.guess(number, later) != Piece::T)
                    .count() as f32;
                to.clear();
                to.weight = from.weight * DISCOUNT;
                expander.expand(
                    from,
                    to,
                    Turn { piece, t_wait, width, kept: 2 * width + 2, is_first: false },
                );
                std::mem::swap(from, to);
            }
            let Some(worst) = from.nodes.iter().map(|node| from.score(node)).reduce(f32::min)
            else {
                continue;
            };
            self.best.clear();
            self.best.resize(moves as usize, worst);
            for node in &from.nodes {
                let best = &mut self.best[node.first as usize];
                *best = best.max(from.score(node));
            }
            self.sums.iter_mut().zip(&self.best).for_each(|(sum, best)| *sum += best);
        }
        let sum = |first: u32| self.sums[first as usize];
        (0..moves).fold(leader, |best, next| if sum(next) > sum(best) { next } else { best })
    }
}
