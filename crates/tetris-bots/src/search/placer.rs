//! Trying every placement on some positions, and rating each.

use tetris_guideline::{Field, Generator, Location, Piece};

use super::{
    layer::Node,
    queue::Foresight,
    rater::{Batch, Child, Rater},
    state::State,
    undersides::Undersides,
};

/// A node that can play some piece.
#[derive(Clone, Copy)]
pub(super) struct Parent {
    index: u32,
    piece: Piece,
    /// Its own state, but with the piece that it would not play as the reserve.
    state: State,
}

/// Lists each of the `nodes` at `indices` once for each piece that it can play: `next`, and its reserve.
pub(super) fn list_parents(
    nodes: &[Node],
    indices: impl Iterator<Item = usize> + Clone,
    next: Option<Piece>,
    parents: &mut Vec<Parent>,
) {
    parents.clear();
    // The next piece comes first. Every node has it, so it fills the lanes and soon raises the cut.
    let reserves = Piece::ALL.into_iter().filter(|&piece| Some(piece) != next);
    for piece in next.into_iter().chain(reserves) {
        for index in indices.clone() {
            let state = nodes[index].state;
            let reserve = if next == Some(piece) {
                state.reserve
            } else if state.reserve == piece {
                next.unwrap_or(piece)
            } else {
                continue;
            };
            parents.push(Parent { index: index as u32, piece, state: State { reserve, ..state } });
        }
    }
}

/// Its list is kept from one step to the next, so that a move allocates nothing.
pub(super) struct Placer {
    pub(super) rater: Box<Rater>,
    generator: Generator,
    /// A move that lies wholly in this row or above is not searched.
    ceiling: i8,
    /// Whether it passes over the placements that [bury many cells](Undersides::buries_many).
    pub(super) skips_burying: bool,
    undersides: Undersides,
    /// How many placements it has rated in all, with those that it passed over.
    pub(super) rated: u64,
    fields: Vec<Field>,
}

impl Placer {
    pub(super) fn new(rater: Rater, generator: Generator) -> Self {
        Self {
            // Without lock out, the limit is that the rater holds only the lowest 32 rows.
            ceiling: if rater.rules.rules.has_lock_out() { Field::VISIBLE as i8 } else { 25 },
            rater: Box::new(rater),
            generator,
            skips_burying: false,
            undersides: Undersides::new(),
            rated: 0,
            fields: Vec::new(),
        }
    }

    /// See [`Generator::after_clear`].
    pub(super) fn set_after_clear(&mut self, is_after_clear: bool) {
        self.generator = self.generator.after_clear(is_after_clear);
    }

    /// Hands `take` every placement on `parents`, which are of `nodes`. `foresight` is of the pieces
    /// after them.
    pub(super) fn rate_all(
        &mut self,
        nodes: &[Node],
        parents: &[Parent],
        foresight: &Foresight,
        take: &mut dyn FnMut(Batch<'_>),
    ) {
        // The closure needs all of `self`, so the fields are lent out meanwhile.
        let mut fields = std::mem::take(&mut self.fields);
        let generator = self.generator;
        for parents in parents.chunk_by(|one, other| one.piece == other.piece) {
            fields.clear();
            fields.extend(parents.iter().map(|parent| nodes[parent.index as usize].field));
            generator.each(
                &fields,
                parents[0].piece,
                #[inline(always)]
                |number, next| {
                    let Parent { index, state, .. } = parents[number];
                    if lies_above(next.location, self.ceiling) {
                        return;
                    }
                    if self.skips_burying
                        && self.undersides.buries_many(&fields[number], next.location)
                    {
                        self.rated += 1;
                        return;
                    }
                    self.rater.add(&fields[number], Child::new(state, index, next));
                    if self.rater.is_full() {
                        self.rate_waiting(foresight, take);
                    }
                },
            );
        }
        self.rate_waiting(foresight, take);
        self.fields = fields;
    }

    #[inline(never)]
    fn rate_waiting(&mut self, foresight: &Foresight, take: &mut dyn FnMut(Batch<'_>)) {
        let batch = self.rater.rate(foresight);
        self.rated += batch.children.len() as u64;
        take(batch);
    }
}

/// Whether a piece lies wholly in row `ceiling` or above. Its centre alone nearly always says no.
#[inline(always)]
fn lies_above(location: Location, ceiling: i8) -> bool {
    location.y >= ceiling && location.bottom() >= ceiling
}
