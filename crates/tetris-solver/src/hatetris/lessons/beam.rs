//! A beam that remembers every well that it kept, and every move between them.
//!
//! It counts no visits. A line that could loop is then taken to last, which is as good as true.

use rustc_hash::FxHashMap;
use tetris_core::Stream;
use tetris_hatetris::{Enemy, Well};
use tetris_lessons::{NodeId, Tree};

use crate::{Position, hatetris::Worker};

/// One place in so many of the shortlist goes to a child that is drawn at random. A kind of well that the
/// rough network has come to underrate would otherwise never be labelled again.
const PLACES_PER_DRAWN: usize = 16;
/// The wells that are expanded together, so that their children stay in the cache.
const CHUNK: usize = 256;

/// A well that was rated in full.
#[derive(Clone, Copy)]
pub(super) struct Rated {
    pub(super) well: Well,
    pub(super) score: f32,
    /// The network's part of that.
    pub(super) correction: f32,
}

#[derive(Clone, Copy)]
struct Child {
    parent: NodeId,
    well: Well,
    rough_score: f32,
}

pub(super) struct Beam {
    worker: Worker,
    listed_per_kept: usize,
    pub(super) tree: Tree,
    /// The kept wells after 0, 1, 2 and more moves.
    pub(super) layers: Vec<Vec<(NodeId, Rated)>>,
    children: Vec<Child>,
    shortlist: Vec<Rated>,
}

impl Beam {
    pub(super) fn new(worker: Worker, start: Well, listed_per_kept: usize) -> Self {
        let mut tree = Tree::new(1.0);
        let root = (tree.add_position(0.0), Rated { well: start, score: 0.0, correction: 0.0 });
        let layers = vec![vec![root]];
        Self { worker, listed_per_kept, tree, layers, children: Vec::new(), shortlist: Vec::new() }
    }

    pub(super) fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    /// The wells that the last move rated in full.
    pub(super) fn shortlist(&self) -> &[Rated] {
        &self.shortlist
    }

    /// The most cells that any line has cleared, less those that it started with.
    pub(super) fn most_cleared(&self) -> i64 {
        let mut most = i64::MIN;
        for (moves, layer) in (0..).zip(&self.layers) {
            for (_, rated) in layer {
                most = most.max(4 * moves - i64::from(rated.well.cells()));
            }
        }
        most
    }

    /// Goes one move deeper, with at most `width` wells. False if no well has a move.
    pub(super) fn advance(&mut self, width: usize, stream: &mut Stream) -> bool {
        self.find_children();
        if self.children.is_empty() {
            return false;
        }
        // About one good child in four is reached twice.
        self.keep_roughly_best(self.listed_per_kept * width * 4 / 3, stream);
        let places = self.rate_distinct();

        let mut kept: Vec<usize> = (0..self.shortlist.len()).collect();
        let score = |&place: &usize| self.shortlist[place].score;
        kept.sort_unstable_by(|one, other| {
            score(other).total_cmp(&score(one)).then(one.cmp(other))
        });
        let mut ids = vec![None; kept.len()];
        let mut layer = Vec::new();
        for &place in kept.iter().take(width) {
            let id = self.tree.add_position(self.shortlist[place].score);
            ids[place] = Some(id);
            layer.push((id, self.shortlist[place]));
        }
        for (child, place) in self.children.iter().zip(places) {
            if let Some(id) = ids[place] {
                self.tree.add_move(child.parent, id, 0.0);
            }
        }
        self.layers.push(layer);
        true
    }

    fn find_children(&mut self) {
        self.children.clear();
        for parents in self.layers[self.layers.len() - 1].chunks(CHUNK) {
            let wells: Vec<Well> = parents.iter().map(|(_, rated)| rated.well).collect();
            self.worker.find_children(&wells, Enemy::Mild, &|_, _| 0);
            let Worker { children, parents: places, scores, .. } = &self.worker;
            for ((&well, &place), &rough_score) in children.iter().zip(places).zip(scores) {
                self.children.push(Child { parent: parents[place].0, well, rough_score });
            }
        }
    }

    /// Drops all but about `count` children. They stay in their order, so that no sort can change a run.
    fn keep_roughly_best(&mut self, count: usize, stream: &mut Stream) {
        if self.children.len() <= count {
            return;
        }
        let mut scores: Vec<f32> = self.children.iter().map(|child| child.rough_score).collect();
        let (_, &mut cut, _) =
            scores.select_nth_unstable_by(count - 1, |one, other| other.total_cmp(one));
        for _ in 0..count / PLACES_PER_DRAWN {
            self.children[stream.below(scores.len() as u32) as usize].rough_score = cut;
        }
        self.children.retain(|child| child.rough_score >= cut);
    }

    /// Makes the shortlist of the children's distinct wells. Returns each child's place in it.
    fn rate_distinct(&mut self) -> Vec<usize> {
        let mut wells = Vec::new();
        let mut known =
            FxHashMap::with_capacity_and_hasher(self.children.len(), Default::default());
        let mut places = Vec::with_capacity(self.children.len());
        for child in &self.children {
            let place = *known.entry(child.well.key()).or_insert(wells.len());
            if place == wells.len() {
                wells.push(child.well);
            }
            places.push(place);
        }
        let mut scores = vec![0.0; wells.len()];
        let rater = &mut self.worker.rater;
        rater.score(&wells, &mut scores);
        self.shortlist.clear();
        for ((well, score), &correction) in wells.into_iter().zip(scores).zip(&rater.corrections) {
            self.shortlist.push(Rated { well, score, correction });
        }
        places
    }
}
