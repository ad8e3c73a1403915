//! A beam that notes each of its moves in a tree, so that its positions can be labelled.

use arrayvec::ArrayVec;
use tetris_core::Stream;
use tetris_guideline::{Field, Piece};
use tetris_lessons::{Course, Lessons, NodeId, Sheet, Tree};

use crate::search::{
    features::LANES,
    layer::{Candidate, Node, Transpositions},
    network::{NetRater, ROWS_PER_OUTPUT, Worth},
    placer::{Parent, Placer, list_parents},
    queue::Foresight,
    rater::{RatedChild, is_doomed},
    shortlist::{Rank, keep_best},
    state::State,
};

/// How many of each position's children the network rates. The planner picks them.
const CHILDREN: usize = 8;
/// One place in so many of the beam goes to a child that is drawn at random. A kind of position that the
/// network has come to underrate would otherwise never be labelled again.
const PLACES_PER_DRAWN: usize = 8;
/// The rows that are taken from each move's reward. It is about the mean, which keeps values near zero.
const USUAL_REWARD: f32 = 0.75;
/// After so many moves, nearly all lines of the beam agree on what was played.
const SETTLED_AFTER: usize = 12;

/// What is remembered of the best line to a node.
#[derive(Clone, Copy)]
struct Line {
    id: NodeId,
    attack: u32,
    /// The rows that its latest moves have sent, with the last move's first.
    sent: [u8; SETTLED_AFTER],
}

pub(super) struct Beam<'a> {
    /// The positions of the last layer, from the best down.
    pub(super) nodes: Vec<Node>,
    lines: Vec<Line>,
    depth: usize,
    placer: Placer,
    network: Box<NetRater>,
    worth: Worth,
    course: &'a Course<'a>,
    stream: Stream,
    tree: Tree,
    /// The positions that are to become lessons, and the same as the tree knows them.
    sheet: Sheet,
    picked: Vec<NodeId>,
    parents: Vec<Parent>,
    candidates: Vec<Candidate>,
}

impl<'a> Beam<'a> {
    /// Starts on an empty field, with a piece in `reserve`.
    pub(super) fn new(
        placer: Placer,
        network: Box<NetRater>,
        course: &'a Course<'a>,
        reserve: Piece,
    ) -> Self {
        let state = State { reserve, chain: 0, combo: 0, pending: 0, risen: 0, garbage_rows: 0 };
        let mut tree = Tree::new(network.settings.discount);
        Self {
            nodes: vec![Node::new(Field::EMPTY, state)],
            lines: vec![Line { id: tree.add_position(0.0), attack: 0, sent: [0; _] }],
            depth: 0,
            placer,
            worth: Worth::plain(&network),
            network,
            course,
            stream: Stream::new(course.seed, "lesson picks", 0),
            tree,
            sheet: Sheet::default(),
            picked: Vec::new(),
            parents: Vec::new(),
            candidates: Vec::new(),
        }
    }

    /// Plays `piece` or the reserve in each position. False if every move loses.
    pub(super) fn advance(&mut self, piece: Piece, foresight: &Foresight) -> bool {
        self.pick_candidates(piece, foresight);
        self.network.rate_candidates(&mut self.candidates, &self.nodes, foresight);
        if self.candidates.is_empty() {
            return false;
        }
        self.depth += 1;
        let is_last = self.depth == self.course.moves;
        let chosen = if is_last { Vec::new() } else { self.choose() };
        self.move_on(&chosen, foresight);
        !is_last
    }

    /// Lists the children of each position that the planner likes best, unless they are doomed.
    fn pick_candidates(&mut self, piece: Piece, foresight: &Foresight) {
        let score = |rated: &RatedChild| rated.reward + rated.rating;
        let mut lists = vec![ArrayVec::<RatedChild, CHILDREN>::new(); self.nodes.len()];
        list_parents(&self.nodes, 0..self.nodes.len(), Some(piece), &mut self.parents);
        self.placer.rate_all(&self.nodes, &self.parents, foresight.t_wait, &mut |batch| {
            for rated in batch.rated().filter(|rated| !is_doomed(rated.rating)) {
                let list = &mut lists[rated.child.parent as usize];
                if list.is_full() {
                    if score(&rated) <= score(&list[CHILDREN - 1]) {
                        continue;
                    }
                    list.pop();
                }
                let place = list.iter().filter(|other| score(other) >= score(&rated)).count();
                list.insert(place, rated);
            }
        });
        self.candidates.clear();
        for (list, parent) in lists.iter().zip(&self.nodes) {
            self.candidates.extend(list.iter().map(|rated| Candidate::new(rated, parent)));
        }
    }

    fn reward_of(&self, candidate: &Candidate) -> f32 {
        let parent = &self.nodes[candidate.arrival.parent as usize];
        let reward = candidate.arrival.full_reward(parent, &self.worth);
        reward - USUAL_REWARD * self.network.score_per_row
    }

    fn earned_by(&self, candidate: &Candidate) -> f32 {
        self.nodes[candidate.arrival.parent as usize].earned + self.reward_of(candidate)
    }

    /// The indices of the candidates that enter the beam, of which some are the same position. The
    /// best come first, and those that were drawn come last.
    fn choose(&mut self) -> Vec<usize> {
        let rank = |(index, candidate): (usize, &Candidate)| {
            Rank::new(self.earned_by(candidate) + candidate.node.rating, index)
        };
        let mut ranks: Vec<Rank> = self.candidates.iter().enumerate().map(rank).collect();
        let drawn = self.course.width / PLACES_PER_DRAWN;
        // About one child in five is reached twice.
        keep_best(&mut ranks, (self.course.width - drawn) * 5 / 4);
        ranks.sort_unstable();
        let count = self.candidates.len() as u32;
        let drawn = (0..drawn).map(|_| self.stream.below(count) as usize);
        ranks.into_iter().map(Rank::index).chain(drawn).collect()
    }

    /// Makes the `chosen` candidates the new layer, and the others leaves of the tree.
    fn move_on(&mut self, chosen: &[usize], foresight: &Foresight) {
        let mut nodes = Vec::new();
        let mut lines: Vec<Line> = Vec::new();
        let mut places = Transpositions::default();
        let mut is_leaf = vec![true; self.candidates.len()];
        for &index in chosen {
            let candidate = &self.candidates[index];
            let mut line = self.lines[candidate.arrival.parent as usize];
            let parent_id = line.id;
            let hash = candidate.node.position_hash();
            let place = *places.entry(hash).or_insert(nodes.len() as u32) as usize;
            if place == nodes.len() {
                line.id = self.tree.add_position(candidate.node.rating);
                line.attack += u32::from(candidate.attack);
                line.sent.rotate_right(1);
                line.sent[0] = candidate.arrival.sent;
                lines.push(line);
                nodes.push(Node { earned: self.earned_by(candidate), ..candidate.node });
            }
            self.tree.add_move(parent_id, lines[place].id, self.reward_of(candidate));
            is_leaf[index] = false;
        }
        for (candidate, _) in self.candidates.iter().zip(is_leaf).filter(|&(_, is_leaf)| is_leaf) {
            let parent_id = self.lines[candidate.arrival.parent as usize].id;
            self.tree.add_leaf(parent_id, self.reward_of(candidate), candidate.node.rating);
        }
        if !nodes.is_empty() {
            self.nodes = nodes;
            self.lines = lines;
            self.note_lessons(foresight);
        }
    }

    fn note_lessons(&mut self, foresight: &Foresight) {
        // The best of the beam decide the moves, and have the deepest lines below them.
        let Course { width, share, .. } = *self.course;
        let chance = |rank: usize| if rank < width.div_ceil(8) { 1.0 } else { share };
        let is_picked = |&rank: &usize| self.stream.unit() < chance(rank);
        let picked: Vec<usize> = (0..self.nodes.len()).filter(is_picked).collect();
        for batch in picked.chunks(LANES) {
            let table =
                self.network.inputs.of(batch.iter().map(|&rank| &self.nodes[rank]), foresight);
            for (lane, &rank) in batch.iter().enumerate() {
                self.picked.push(self.lines[rank].id);
                self.sheet.add_position(table.on(lane));
            }
        }
    }

    /// The rows that the best line sent with the move that has just become settled, if one has.
    pub(super) fn settled_attack(&self) -> Option<u8> {
        (self.depth >= SETTLED_AFTER).then(|| self.lines[0].sent[SETTLED_AFTER - 1])
    }

    pub(super) fn into_lessons(mut self) -> Lessons {
        let NetRater { settings, score_per_row, .. } = *self.network;
        let labels = self.tree.labels(self.course.trust, -settings.loss * score_per_row);
        for id in self.picked {
            self.sheet.add_target(labels[id.index()] / (score_per_row * ROWS_PER_OUTPUT));
        }
        let attack_per_piece = f64::from(self.lines[0].attack) / self.depth.max(1) as f64;
        Lessons { sheets: vec![self.sheet], score: attack_per_piece, expanded: self.tree.size() }
    }
}
