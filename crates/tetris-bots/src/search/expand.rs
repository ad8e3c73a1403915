//! One step of the beam: from the best positions of a layer to the best of their children.

use tetris_guideline::{Field, Generator, Location, Piece};

use super::{
    layer::{Arrival, Layer, Node},
    rater::{Child, Rater},
    shortlist::{Rank, Shortlist, keep_best},
    state::State,
};

/// What is to be played on a layer, and how widely.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    /// The piece that comes next, if it is known. Each position may play its reserve instead.
    pub(super) piece: Option<Piece>,
    /// How many pieces come before the next T, after this move.
    pub(super) t_wait: f32,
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

struct RatedChild {
    child: Child,
    /// The score of the move.
    reward: f32,
    /// The score of the position that it leads to.
    rating: f32,
}

/// A node of the beam that can play some piece.
#[derive(Clone, Copy)]
struct Parent {
    index: u32,
    /// Its own state, but with the piece that it would not play as the reserve.
    state: State,
}

/// Expands layers. Its lists are kept from one step to the next, so that a move allocates nothing.
pub(super) struct Expander {
    rater: Box<Rater>,
    generator: Generator,
    /// A move that lies wholly in this row or above is not searched.
    ceiling: i8,
    rated: u64,
    /// The nodes that are being expanded, from the best down.
    beam: Vec<Rank>,
    /// Those of them that can play the piece in hand, and their fields in the same order.
    parents: Vec<Parent>,
    fields: Vec<Field>,
    children: Shortlist<RatedChild>,
}

impl Expander {
    pub(super) fn new(rater: Rater, generator: Generator) -> Self {
        Self {
            // Without lock out, the limit is that the rater holds only the lowest 32 rows.
            ceiling: if rater.rules.rules.has_lock_out() { Field::VISIBLE as i8 } else { 25 },
            rater: Box::new(rater),
            generator,
            rated: 0,
            beam: Vec::new(),
            parents: Vec::new(),
            fields: Vec::new(),
            children: Shortlist::new(),
        }
    }

    /// How many placements it has rated in all.
    pub(super) fn rated(&self) -> u64 {
        self.rated
    }

    pub(super) fn rater(&mut self) -> &mut Rater {
        &mut self.rater
    }

    /// Adds to `to` the best children of the best nodes of `from` that were not expanded before.
    pub(super) fn expand(&mut self, from: &mut Layer, to: &mut Layer, expansion: Expansion) {
        self.choose_beam(from, expansion.width);
        // A clear may let a blocked piece appear higher. Only the move at hand counts on that.
        let is_after_clear = expansion.is_first_move && from.nodes[0].state.combo > 0;
        self.generator = self.generator.after_clear(is_after_clear);

        self.children.restart(expansion.kept);
        // The next piece comes first. Every node has it, so it fills the lanes and soon raises the cut.
        let reserves = Piece::ALL.into_iter().filter(|&piece| Some(piece) != expansion.piece);
        for piece in expansion.piece.into_iter().chain(reserves) {
            self.find_parents(piece, from, expansion.piece);
            self.try_placements(piece, from, to.weight, expansion.t_wait);
        }
        self.rate_waiting(from, to.weight, expansion.t_wait);

        for &RatedChild { child, reward, rating } in self.children.finish() {
            let parent = &from.nodes[child.parent as usize];
            let mut node = Node { rating, ..Node::new(parent.field, child.state) };
            node.field.lock(child.next.location);
            let arrival = Arrival { parent: child.parent, next: child.next, reward };
            to.add(node, parent, arrival, expansion.is_first_move);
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

    /// Lists the nodes of the beam that can play `piece`, because it is `next` or their reserve.
    fn find_parents(&mut self, piece: Piece, layer: &Layer, next: Option<Piece>) {
        self.parents.clear();
        self.fields.clear();
        for rank in &self.beam {
            let node = &layer.nodes[rank.index()];
            let reserve = if next == Some(piece) {
                node.state.reserve
            } else if node.state.reserve == piece {
                next.unwrap_or(piece)
            } else {
                continue;
            };
            let state = State { reserve, ..node.state };
            self.parents.push(Parent { index: rank.index() as u32, state });
            self.fields.push(node.field);
        }
    }

    /// Hands every placement of `piece` on the parents to the rater.
    fn try_placements(&mut self, piece: Piece, from: &Layer, weight: f32, t_wait: f32) {
        // The closure needs all of `self`, so the fields are lent out meanwhile.
        let fields = std::mem::take(&mut self.fields);
        let generator = self.generator;
        generator.each(
            &fields,
            piece,
            #[inline(always)]
            |number, next| {
                let Parent { index, state } = self.parents[number];
                if lies_above(next.location, self.ceiling) {
                    return;
                }
                self.rater.add(&fields[number], Child { state, parent: index, next });
                if self.rater.is_full() {
                    self.rate_waiting(from, weight, t_wait);
                }
            },
        );
        self.fields = fields;
    }

    /// Rates the children that wait in the rater, and shortlists them. `weight` is their layer's.
    #[inline(never)]
    fn rate_waiting(&mut self, from: &Layer, weight: f32, t_wait: f32) {
        let batch = self.rater.rate(t_wait);
        self.rated += batch.children.len() as u64;
        let scores = batch.rewards.iter().zip(batch.ratings);
        for (&child, (&reward, &rating)) in batch.children.iter().zip(scores) {
            let score = from.nodes[child.parent as usize].earned + weight * (reward + rating);
            self.children.offer(score, || RatedChild { child, reward, rating });
        }
        self.children.raise_cut();
    }
}

/// Whether a piece lies wholly in row `ceiling` or above. Its centre alone nearly always says no.
#[inline(always)]
fn lies_above(location: Location, ceiling: i8) -> bool {
    location.y >= ceiling && location.bottom() >= ceiling
}
