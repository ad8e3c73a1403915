//! One step of the beam: from the best positions of a layer to the best of their children.

use tetris_guideline::{Field, Generator, Piece};

use super::{
    layer::{Edge, Layer, Node},
    rater::{Child, Rater},
    state::State,
};

/// About the moves of two pieces.
pub(super) const CHILDREN: u64 = 48;

/// What is to be played on a layer.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    /// The piece beside the reserve, if it is known.
    pub(super) piece: Option<Piece>,
    /// How far off a T is afterwards.
    pub(super) t_wait: f32,
    /// How many positions are expanded, and how many children are kept.
    pub(super) width: usize,
    pub(super) kept: usize,
    pub(super) is_first: bool,
}

#[derive(Clone, Copy)]
struct Rated {
    child: Child,
    reward: f32,
    rating: f32,
}

/// Sorts as scores do from high to low, and then by `place`. No two are equal, so how a sort goes
/// about it cannot change a game.
fn key(score: f32, place: usize) -> u64 {
    let bits = score.to_bits();
    let falling = if bits >> 31 == 0 { !bits ^ 1 << 31 } else { bits };
    u64::from(falling) << 32 | place as u64
}

/// Leaves the `count` least of `keys`, and returns the place of the greatest if any were dropped.
fn keep_least(keys: &mut Vec<u64>, count: usize) -> Option<u32> {
    let last = (keys.len() > count).then(|| *keys.select_nth_unstable(count - 1).1 as u32);
    keys.truncate(count);
    last
}

pub(super) struct Expander {
    pub(super) rater: Box<Rater>,
    generator: Generator,
    /// Placements rated so far.
    pub(super) nodes: u64,
    /// Children that were among the best when they came, each with its score. `best` has the keys of
    /// those that still are, and none at or below `cut` can join them.
    rated: Vec<(f32, Rated)>,
    best: Vec<u64>,
    cut: f32,
    beam: Vec<u64>,
    fields: Vec<Field>,
    parents: Vec<(u32, State)>,
}

impl Expander {
    pub(super) fn new(rater: Rater, generator: Generator) -> Self {
        Self {
            rater: Box::new(rater),
            generator,
            nodes: 0,
            rated: Vec::new(),
            best: Vec::new(),
            cut: 0.0,
            beam: Vec::new(),
            fields: Vec::new(),
            parents: Vec::new(),
        }
    }

    /// Adds to `to` the best children of the best nodes of `from` that were not expanded before.
    pub(super) fn expand(&mut self, from: &mut Layer, to: &mut Layer, turn: Turn) {
        let open = from.nodes.iter().enumerate().filter(|(_, node)| !node.is_expanded);
        self.beam.clear();
        self.beam.extend(open.map(|(place, node)| key(from.score(node), place)));
        keep_least(&mut self.beam, turn.width);
        self.beam.sort_unstable();
        self.beam.iter().for_each(|&key| from.nodes[key as u32 as usize].is_expanded = true);

        self.rated.clear();
        self.best.clear();
        self.cut = f32::NEG_INFINITY;
        // The next piece comes first, since all have it, which fills the lanes and soon raises the cut.
        let others = Piece::ALL.into_iter().filter(|&piece| Some(piece) != turn.piece);
        for piece in turn.piece.into_iter().chain(others) {
            self.place(piece, from, to.weight, turn);
        }
        self.sift(from, to.weight, turn);

        keep_least(&mut self.best, turn.kept);
        self.best.sort_unstable();
        for &key in &self.best {
            let (_, Rated { child, reward, rating }) = self.rated[key as u32 as usize];
            let parent = &from.nodes[child.parent as usize];
            let mut node = Node { rating, ..Node::root(parent.field, child.state) };
            node.field.lock(child.next.location);
            to.add(
                node,
                parent,
                Edge { parent: child.parent, child: 0, next: child.next, reward },
                turn.is_first,
            );
        }
    }

    /// Tries `piece` on each node of the beam that can play it.
    fn place(&mut self, piece: Piece, from: &Layer, weight: f32, turn: Turn) {
        let mut fields = std::mem::take(&mut self.fields);
        fields.clear();
        self.parents.clear();
        for &key in &self.beam {
            let Node { field, state, .. } = &from.nodes[key as u32 as usize];
            let reserve = match turn.piece {
                Some(next) if next == piece => state.reserve,
                other if state.reserve == piece => other.unwrap_or(piece),
                _ => continue,
            };
            fields.push(*field);
            self.parents.push((key as u32, State { reserve, ..*state }));
        }
        self.generator.clone().each(
            &fields,
            piece,
            #[inline(always)]
            |number, next| {
                let (parent, state) = self.parents[number];
                let is_high = next.location.y >= Field::VISIBLE as i8;
                let locks_out = is_high && next.location.bottom() >= Field::VISIBLE as i8;
                if !locks_out && self.rater.add(&fields[number], Child { state, parent, next }) {
                    self.sift(from, weight, turn);
                }
            },
        );
        self.fields = fields;
    }

    /// Rates the waiting children, and keeps those that make the cut.
    #[inline(never)]
    fn sift(&mut self, from: &Layer, weight: f32, turn: Turn) {
        self.rater.rate(turn.t_wait);
        let count = std::mem::take(&mut self.rater.count);
        self.nodes += count as u64;
        let [rewards, ratings] = &self.rater.scores;
        for ((&child, &reward), &rating) in
            self.rater.children[..count].iter().zip(rewards).zip(ratings)
        {
            let score = from.nodes[child.parent as usize].earned + weight * (reward + rating);
            if score > self.cut {
                self.best.push(key(score, self.rated.len()));
                self.rated.push((score, Rated { child, reward, rating }));
            }
        }
        if self.best.len() >= 2 * turn.kept
            && let Some(last) = keep_least(&mut self.best, turn.kept)
        {
            self.cut = self.rated[last as usize].0;
        }
    }
}
