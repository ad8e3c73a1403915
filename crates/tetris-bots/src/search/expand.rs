//! One step of the beam: from the best positions of a layer to the best of their children.

use rayon::prelude::*;
use tetris_agents::BrainError;
use tetris_guideline::{Context, Piece, RuleSet};

use super::{
    judge::Judge,
    layer::{Candidate, Layer},
    network::{NetRater, Worth},
    placer::{Parent, Placer, list_parents},
    queue::Foresight,
    rater::{RatedChild, Rater},
    shortlist::{Rank, Shortlist, keep_best},
};

/// With fewer parents or candidates than this, waking a thread takes longer than its work.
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
    network: Option<Box<NetRater>>,
}

/// Expands layers. Its lists are kept from one step to the next, so that a move allocates nothing.
pub(super) struct Expander {
    /// There is one for each thread, and so at least one.
    workers: Vec<Worker>,
    /// What sent rows are worth against the present opponent.
    pub(super) worth: Worth,
    /// Each layer's scores count this much of the last one's.
    pub(super) discount: f32,
    /// How many children the planner picks for each that is kept.
    listed_per_kept: usize,
    /// The nodes that are being expanded, from the best down.
    beam: Vec<Rank>,
    parents: Vec<Parent>,
    candidates: Vec<Candidate>,
}

impl Expander {
    pub(super) fn new(judge: &Judge, rules: &RuleSet, threads: usize) -> Result<Self, BrainError> {
        let worker = |_| {
            let placer = judge.placer(rules)?;
            Ok(Worker { placer, children: Shortlist::new(), network: judge.net_rater() })
        };
        Ok(Self {
            workers: (0..threads.max(1)).map(worker).collect::<Result<_, BrainError>>()?,
            worth: Worth::NOTHING,
            discount: judge.discount(),
            listed_per_kept: judge.listed_per_kept(),
            beam: Vec::new(),
            parents: Vec::new(),
            candidates: Vec::new(),
        })
    }

    /// How many placements it has rated in all.
    pub(super) fn rated(&self) -> u64 {
        self.workers.iter().map(|worker| worker.placer.rated).sum()
    }

    pub(super) fn rater(&mut self) -> &mut Rater {
        &mut self.workers[0].placer.rater
    }

    pub(super) fn network(&mut self) -> Option<&mut NetRater> {
        self.workers[0].network.as_deref_mut()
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
        self.pick_candidates(from, to.weight, expansion);
        if self.network().is_some() {
            self.rate_by_network(from, to.weight, expansion);
        }
        for candidate in &self.candidates {
            let parent = &from.nodes[candidate.arrival.parent as usize];
            to.add(candidate, parent, &self.worth, expansion.is_first_move);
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

    /// Lists the children that the planner likes best, from the best down. `weight` is their layer's.
    fn pick_candidates(&mut self, from: &Layer, weight: f32, expansion: Expansion) {
        let wanted = expansion.kept.saturating_mul(self.listed_per_kept).min(Expansion::KEEP_ALL);
        // A clear may let a blocked piece appear higher. Only the move at hand counts on that.
        let is_after_clear = expansion.is_first_move && from.nodes[0].state.combo > 0;
        for worker in &mut self.workers {
            worker.children.restart(wanted);
        }
        share_out(&mut self.workers, &mut self.parents, &|worker, parents| {
            let Worker { placer, children, .. } = worker;
            placer.set_after_clear(is_after_clear);
            placer.rate_all(&from.nodes, parents, expansion.foresight.t_wait, &mut |batch| {
                for rated in batch.rated() {
                    // A child is taken to differ from the planner's opinion as its parent does.
                    let parent = &from.nodes[rated.child.parent as usize];
                    let own = rated.reward + rated.rating + parent.correction;
                    children.offer(parent.earned + weight * own, || rated);
                }
                children.raise_cut();
            });
        });

        let (first, others) = self.workers.split_first_mut().expect("there is a worker");
        for other in others {
            first.children.take_in(&other.children);
        }
        let candidate =
            |rated: &RatedChild| Candidate::new(rated, &from.nodes[rated.child.parent as usize]);
        self.candidates.clear();
        self.candidates.extend(first.children.finish().map(candidate));
    }

    /// Has the network rate the candidates anew, and drops all but the best.
    fn rate_by_network(&mut self, from: &Layer, weight: f32, expansion: Expansion) {
        share_out(&mut self.workers, &mut self.candidates, &|worker, candidates| {
            if let Some(network) = &mut worker.network {
                network.rate_candidates(candidates, &from.nodes, &expansion.foresight);
            }
        });
        self.beam.clear();
        for (index, Candidate { node, arrival, .. }) in self.candidates.iter().enumerate() {
            let parent = &from.nodes[arrival.parent as usize];
            let own = arrival.full_reward(parent, &self.worth) + node.rating;
            self.beam.push(Rank::new(parent.earned + weight * own, index));
        }
        keep_best(&mut self.beam, expansion.kept);
        self.beam.sort_unstable_by_key(|rank| rank.index());
        for (place, rank) in self.beam.iter().enumerate() {
            self.candidates[place] = self.candidates[rank.index()];
        }
        self.candidates.truncate(self.beam.len());
    }
}

/// Gives each worker an equal run of `items`. The runs depend on the number of workers, but not on which
/// thread is free, so a search repeats.
fn share_out<T: Send>(
    workers: &mut [Worker],
    items: &mut [T],
    work: &(dyn Fn(&mut Worker, &mut [T]) + Sync),
) {
    let share = items.len().div_ceil(workers.len()).max(LEAST_SHARE);
    if items.len() <= share {
        return work(&mut workers[0], items);
    }
    let shares = workers.par_iter_mut().zip(items.par_chunks_mut(share));
    shares.for_each(|(worker, items)| work(worker, items));
}
