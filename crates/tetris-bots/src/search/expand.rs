//! One step of the beam: from the best positions of a layer to the best of their children.

use rayon::prelude::*;
use tetris_agents::BrainError;
use tetris_guideline::{Context, Piece, RuleSet};

use super::{
    judge::Judge,
    layer::{Candidate, Layer},
    network::Worth,
    placer::{Parent, Placer, list_parents},
    queue::Foresight,
    rater::{RatedChild, Rater},
    shortlist::{Rank, Shortlist, keep_best},
};

/// With fewer parents than this, waking a thread takes longer than its work.
const LEAST_SHARE: usize = 32;

/// What is to be played on a layer, and how widely.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    /// The piece that comes next, if it is known. Each position may play its reserve instead.
    pub(super) piece: Option<Piece>,
    /// What is known of the pieces after this move.
    pub(super) foresight: Foresight,
    /// How many positions are expanded.
    pub(super) width: usize,
    /// How many of their children are kept.
    pub(super) kept: usize,
    /// Whether the children make up layer 1.
    pub(super) is_first_move: bool,
}

impl Expansion {
    /// More children than there can be, yet a number that can be doubled.
    pub(super) const KEEP_ALL: usize = usize::MAX / 2;
}

/// What one thread works with.
struct Worker {
    placer: Placer,
    children: Shortlist<RatedChild>,
}

/// Expands layers. Its lists are kept from one step to the next, so that a move allocates nothing.
pub(super) struct Expander {
    /// There is one for each thread, and so at least one.
    workers: Vec<Worker>,
    /// What sent rows are worth against the present opponent.
    pub(super) worth: Worth,
    /// Each layer's scores count this much of the last one's.
    pub(super) discount: f32,
    /// The nodes that are being expanded, from the best down.
    beam: Vec<Rank>,
    parents: Vec<Parent>,
}

impl Expander {
    pub(super) fn new(judge: &Judge, rules: &RuleSet, threads: usize) -> Result<Self, BrainError> {
        let worker = |_| Ok(Worker { placer: judge.placer(rules)?, children: Shortlist::new() });
        Ok(Self {
            workers: (0..threads.max(1)).map(worker).collect::<Result<_, BrainError>>()?,
            worth: Worth::NOTHING,
            discount: judge.discount(),
            beam: Vec::new(),
            parents: Vec::new(),
        })
    }

    /// How many placements it has rated in all.
    pub(super) fn rated(&self) -> u64 {
        self.workers.iter().map(|worker| worker.placer.rated).sum()
    }

    pub(super) fn rater(&mut self) -> &mut Rater {
        &mut self.workers[0].placer.rater
    }

    pub(super) fn set_clock(&mut self, context: &Context) {
        for worker in &mut self.workers {
            worker.placer.rater.rules.set_clock(context);
        }
    }

    /// Adds to `to` the best children of the best nodes of `from` that were not expanded before.
    pub(super) fn expand(&mut self, from: &mut Layer, to: &mut Layer, expansion: Expansion) {
        self.choose_beam(from, expansion.width);
        let indices = self.beam.iter().map(|rank| rank.index());
        list_parents(&from.nodes, indices, expansion.piece, &mut self.parents);
        self.find_best_children(from, to.weight, expansion);
        for rated in self.workers[0].children.finish() {
            let parent = &from.nodes[rated.child.parent as usize];
            to.add(&Candidate::new(rated, parent), parent, &self.worth, expansion.is_first_move);
        }
    }

    /// Takes the best `width` nodes that were not expanded before, and marks them as expanded.
    fn choose_beam(&mut self, layer: &mut Layer, width: usize) {
        self.beam.clear();
        for (index, node) in layer.nodes.iter().enumerate() {
            if !node.is_expanded {
                self.beam.push(Rank::new(layer.score(node), index));
            }
        }
        keep_best(&mut self.beam, width);
        self.beam.sort_unstable();
        for rank in &self.beam {
            layer.nodes[rank.index()].is_expanded = true;
        }
    }

    /// Leaves the best children of its parents in the first worker's shortlist. `weight` is their layer's.
    fn find_best_children(&mut self, from: &Layer, weight: f32, expansion: Expansion) {
        // A clear may let a blocked piece appear higher. Only the move at hand counts on that.
        let is_after_clear = expansion.is_first_move && from.nodes[0].state.combo > 0;
        // Testing whether a move buries cells is cheaper than a network's rating, but not than a planner's.
        // The move that is about to be played may be any, since it may be the only way to survive.
        let skips_burying = self.rater().network.is_some() && !expansion.is_first_move;
        for worker in &mut self.workers {
            worker.placer.skips_burying = skips_burying;
            worker.children.restart(expansion.kept);
        }
        let worth = &self.worth;
        share_out(&mut self.workers, &self.parents, &|Worker { placer, children }, parents| {
            placer.set_after_clear(is_after_clear);
            placer.rate_all(&from.nodes, parents, &expansion.foresight, &mut |batch| {
                for rated in batch.rated() {
                    let parent = &from.nodes[rated.child.parent as usize];
                    let mut own = rated.reward + rated.rating;
                    if rated.child.attack > 0 {
                        own += worth.of(rated.child.sent(), parent.load);
                    }
                    children.offer(parent.earned + weight * own, || rated);
                }
                children.raise_cut();
            });
        });

        let (first, others) = self.workers.split_first_mut().expect("there is a worker");
        for other in others {
            first.children.take_in(&other.children);
        }
    }
}

/// Gives each worker an equal run of `parents`. The runs depend on the number of workers, but not on which
/// thread is free, so a search repeats.
fn share_out(
    workers: &mut [Worker],
    parents: &[Parent],
    work: &(dyn Fn(&mut Worker, &[Parent]) + Sync),
) {
    let share = parents.len().div_ceil(workers.len()).max(LEAST_SHARE);
    if parents.len() <= share {
        return work(&mut workers[0], parents);
    }
    let shares = workers.par_iter_mut().zip(parents.par_chunks(share));
    shares.for_each(|(worker, parents)| work(worker, parents));
}
