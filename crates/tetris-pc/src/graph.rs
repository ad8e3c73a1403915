//! The positions that searches have met, and the moves between them.
//!
//! A position is its gaps and the pieces that are left, without their order. So all queues with the
//! same pieces share one graph, and after the first few a search only follows links that are known.

use std::ops::Range;

use rustc_hash::FxHashMap;
use tetris_guideline::{Generator, Kernel, Move, Piece, RuleSet, Spin};

use crate::{
    gaps::Gaps,
    shapes::{Shape, location_of},
    supply::Supply,
    tiling::Tiler,
};

/// The index of a position.
pub(crate) type Id = u32;

pub(crate) struct Position {
    pub(crate) gaps: Gaps,
    supply: Supply,
    /// For each piece, where its edges are, once they have been listed.
    edges: [Option<Range<u32>>; 7],
    /// The number of the last search that came here.
    pub(crate) visited_by: u64,
}

/// One place where a piece can rest.
#[derive(Clone, Copy)]
struct Edge {
    cells: u64,
    awkwardness: u32,
    target: Target,
}

#[derive(Clone, Copy)]
enum Target {
    Unexamined,
    /// The piece cannot get there, or what it leaves cannot be covered.
    Hopeless,
    Position(Id),
}

pub(crate) struct Graph {
    generator: Generator,
    pub(crate) positions: Vec<Position>,
    ids: FxHashMap<(Gaps, Supply), Id>,
    edges: Vec<Edge>,
    tiler: Tiler,
}

impl Graph {
    pub(crate) fn new(rules: &RuleSet) -> Self {
        Self::with_generator(rules.generator(Kernel::fastest()))
    }

    fn with_generator(generator: Generator) -> Self {
        let (positions, edges) = (Vec::new(), Vec::new());
        Self { generator, positions, ids: FxHashMap::default(), edges, tiler: Tiler::default() }
    }

    pub(crate) fn clear(&mut self) {
        *self = Self::with_generator(self.generator);
    }

    /// How many things it remembers.
    pub(crate) fn size(&self) -> usize {
        self.positions.len() + self.edges.len() + self.tiler.len()
    }

    /// `None` if the pieces cannot cover the gaps.
    pub(crate) fn position(&mut self, gaps: Gaps, supply: Supply) -> Option<Id> {
        self.tiler.can_cover(gaps, supply).then(|| self.add(gaps, supply))
    }

    fn add(&mut self, gaps: Gaps, supply: Supply) -> Id {
        *self.ids.entry((gaps, supply)).or_insert_with(|| {
            self.positions.push(Position {
                gaps,
                supply,
                edges: Default::default(),
                visited_by: 0,
            });
            self.positions.len() as Id - 1
        })
    }

    /// The edges of `piece` from a position, the most promising first.
    pub(crate) fn edges(&mut self, from: Id, piece: Piece) -> Range<u32> {
        let position = &mut self.positions[from as usize];
        let gaps = position.gaps;
        let list = || {
            let first = self.edges.len();
            for cells in Shape::all_of(piece).iter().flat_map(|shape| shape.resting_in(gaps)) {
                let after = gaps.after(cells);
                if !after.has_uneven_part() {
                    let awkwardness = after.awkwardness();
                    self.edges.push(Edge { cells, awkwardness, target: Target::Unexamined });
                }
            }
            self.edges[first..].sort_by_key(|edge| edge.awkwardness);
            first as u32..self.edges.len() as u32
        };
        position.edges[piece.index()].get_or_insert_with(list).clone()
    }

    /// Where one of the [edges](Graph::edges) of `piece` leads, unless it is hopeless.
    #[inline]
    pub(crate) fn follow(&mut self, from: Id, piece: Piece, edge: u32) -> Option<Id> {
        match self.edges[edge as usize].target {
            Target::Hopeless => None,
            Target::Position(id) => Some(id),
            Target::Unexamined => {
                let target = self.examine(from, piece, edge);
                self.edges[edge as usize].target =
                    target.map_or(Target::Hopeless, Target::Position);
                target
            }
        }
    }

    fn examine(&mut self, from: Id, piece: Piece, edge: u32) -> Option<Id> {
        let Position { gaps, supply, .. } = self.positions[from as usize];
        let cells = self.edges[edge as usize].cells;
        let (after, left) = (gaps.after(cells), supply.without(piece));
        let is_possible = self.tiler.can_cover(after, left)
            && (gaps.are_open(cells) || self.move_of(from, piece, edge).is_some());
        is_possible.then(|| self.add(after, left))
    }

    /// The move that an edge stands for; `None` if no keys lead there.
    pub(crate) fn move_of(&self, from: Id, piece: Piece, edge: u32) -> Option<Move> {
        let (gaps, cells) = (self.positions[from as usize].gaps, self.edges[edge as usize].cells);
        let location = location_of(piece, cells);
        // Only the few pieces that cannot fall straight into place need the move generator.
        if gaps.are_open(cells) {
            return Some(Move { location, spin: Spin::None });
        }
        let moves = self.generator.moves(&gaps.to_field(), piece);
        moves.into_iter().filter(|next| next.location == location).max()
    }
}
