//! A beam that notes each move of one game in a tree, so that its positions can be labelled.

use tetris_agents::unstable::DuelSettings;
use tetris_core::Stream;
use tetris_guideline::{Field, Piece};
use tetris_lessons::{Course, NodeId, Sheet, Tree};

use crate::search::{
    features::LANES,
    layer::{Candidate, Node, Transpositions},
    network::ROWS_PER_OUTPUT,
    placer::{Placer, list_parents},
    queue::Foresight,
    rater::{RatedChild, is_doomed},
    shortlist::Shortlist,
    state::State,
};

/// One place in so many of the beam goes to a child that is chosen with some chance. A kind of position
/// that the network has come to underrate would otherwise never be labelled again.
const PLACES_PER_DRAWN: usize = 8;
/// Chance adds up to so many rows of attack to the score of such a child.
const DRAWN_NOISE: f32 = 4.0;
/// After so many moves, nearly all lines of the beam agree on what was played.
const SETTLED_AFTER: usize = 8;
/// All the labels of a layer rise or fall together with the luck of its next pieces and garbage. Only this
/// share of their common surprise is taught, so that it does not drown the differences, which choose moves.
const TAUGHT_OF_COMMON_SURPRISE: f32 = 0.4;

/// What the games of one search share.
pub(super) struct Classroom<'a> {
    pub(super) placer: Placer,
    pub(super) settings: DuelSettings,
    pub(super) course: &'a Course<'a>,
    pub(super) stream: Stream,
    pub(super) sheet: Sheet,
}

/// How a game went.
pub(super) struct Played {
    /// The moves that were tried, the last one too if it lost.
    pub(super) moves: usize,
    /// That of the best line.
    pub(super) attack: u32,
    pub(super) expanded: u64,
}

/// What is remembered of the best line to a node.
#[derive(Clone, Copy)]
struct Line {
    id: NodeId,
    attack: u32,
    /// The rows that its latest moves have sent, with the last move's first.
    sent: [u8; SETTLED_AFTER],
}

/// The child with the highest score of those that it is offered.
#[derive(Clone, Copy, Default)]
struct Best(Option<(f32, RatedChild)>);

impl Best {
    fn offer(&mut self, score: f32, rated: RatedChild) {
        if self.0.is_none_or(|(best, _)| score > best) {
            self.0 = Some((score, rated));
        }
    }

    fn child(self) -> Option<RatedChild> {
        self.0.map(|(_, rated)| rated)
    }
}

/// What one move of the beam has found.
struct Children {
    /// Those that enter the beam, from the best down. Some are the same position.
    chosen: Vec<RatedChild>,
    best_of_each_parent: Vec<RatedChild>,
}

pub(super) struct Beam<'a, 'b> {
    room: &'a mut Classroom<'b>,
    /// The positions of the last layer, from the best down.
    pub(super) nodes: Vec<Node>,
    lines: Vec<Line>,
    depth: usize,
    most_moves: usize,
    tree: Tree,
    /// For each layer, the positions that are on the sheet, with their ratings.
    picked: Vec<Vec<(NodeId, f32)>>,
}

/// A move's whole reward. In training, each row that it sends is worth one.
fn reward_of(rated: &RatedChild) -> f32 {
    rated.reward + f32::from(rated.child.sent())
}

impl<'a, 'b> Beam<'a, 'b> {
    /// Starts on `field`, with a piece in `reserve`.
    pub(super) fn new(
        room: &'a mut Classroom<'b>,
        field: Field,
        reserve: Piece,
        most_moves: usize,
    ) -> Self {
        let state = State { reserve, chain: 0, combo: 0, pending: 0, risen: 0, garbage_rows: 0 };
        let mut tree = Tree::new(room.settings.discount);
        Self {
            room,
            nodes: vec![Node::new(field, state)],
            lines: vec![Line { id: tree.add_position(0.0), attack: 0, sent: [0; _] }],
            depth: 0,
            most_moves,
            tree,
            picked: Vec::new(),
        }
    }

    /// Plays `piece` or the reserve in each position. False if the game is over.
    pub(super) fn advance(&mut self, piece: Piece, foresight: &Foresight) -> bool {
        let mut children = self.find_children(piece, foresight);
        self.depth += 1;
        if self.depth == self.most_moves {
            children.chosen.clear();
        }
        // A label must count a position's best move, even if that leaves the beam.
        for best in &children.best_of_each_parent {
            if !children.chosen.iter().any(|other| other.child.is_same_move(&best.child)) {
                let parent = self.lines[best.child.parent as usize].id;
                self.tree.add_leaf(parent, reward_of(best), best.rating);
            }
        }
        if children.chosen.is_empty() {
            return false;
        }
        self.move_on(&children.chosen);
        self.note_lessons(foresight);
        true
    }

    /// Rates every move that is not doomed.
    fn find_children(&mut self, piece: Piece, foresight: &Foresight) -> Children {
        let Classroom { placer, settings, course, stream, .. } = self.room;
        let drawn_places = course.width / PLACES_PER_DRAWN;
        let mut shortlist = Shortlist::new();
        // About one child in five is reached twice.
        shortlist.restart((course.width - drawn_places) * 5 / 4);
        let mut bests = vec![Best::default(); self.nodes.len()];
        let mut drawn = vec![Best::default(); drawn_places];

        let mut parents = Vec::new();
        list_parents(&self.nodes, 0..self.nodes.len(), Some(piece), &mut parents);
        placer.rate_all(&self.nodes, &parents, foresight, &mut |batch| {
            for rated in batch.rated().filter(|rated| !is_doomed(rated.rating)) {
                let parent = rated.child.parent as usize;
                let score = reward_of(&rated) + settings.discount * rated.rating;
                bests[parent].offer(score, rated);
                shortlist.offer(self.nodes[parent].earned + score, || rated);
                if let Some(drawn) = drawn.get_mut(parent) {
                    drawn.offer(score + DRAWN_NOISE * stream.unit() as f32, rated);
                }
            }
            shortlist.raise_cut();
        });
        let drawn = drawn.into_iter().filter_map(Best::child);
        Children {
            chosen: shortlist.finish().copied().chain(drawn).collect(),
            best_of_each_parent: bests.into_iter().filter_map(Best::child).collect(),
        }
    }

    /// Makes the positions of the `chosen` children the new layer.
    fn move_on(&mut self, chosen: &[RatedChild]) {
        let mut nodes = Vec::new();
        let mut lines: Vec<Line> = Vec::new();
        let mut places = Transpositions::default();
        for rated in chosen {
            let parent = &self.nodes[rated.child.parent as usize];
            let mut line = self.lines[rated.child.parent as usize];
            let parent_id = line.id;
            let node = Candidate::new(rated, parent).node;
            let place = *places.entry(node.position_hash()).or_insert(nodes.len() as u32) as usize;
            if place == nodes.len() {
                line.id = self.tree.add_position(rated.rating);
                line.attack += u32::from(rated.child.attack);
                line.sent.rotate_right(1);
                line.sent[0] = rated.child.sent();
                lines.push(line);
                nodes.push(Node { earned: parent.earned + reward_of(rated), ..node });
            }
            self.tree.add_move(parent_id, lines[place].id, reward_of(rated));
        }
        self.nodes = nodes;
        self.lines = lines;
    }

    /// Puts positions of the last layer on the sheet. Their labels follow when the game is over.
    fn note_lessons(&mut self, foresight: &Foresight) {
        let Classroom { placer, course, stream, sheet, .. } = self.room;
        let inputs = &mut placer.rater.network.as_mut().expect("lessons are for a network").inputs;
        // The best of the beam decide the moves, and have the deepest lines below them.
        let chance = |rank: usize| if rank < course.width.div_ceil(8) { 1.0 } else { course.share };
        let ranks = (0..self.nodes.len()).filter(|&rank| stream.unit() < chance(rank));
        let (nodes, picked): (Vec<Node>, _) = ranks
            .map(|rank| (self.nodes[rank], (self.lines[rank].id, self.nodes[rank].rating)))
            .unzip();
        self.picked.push(picked);
        for batch in nodes.chunks(LANES) {
            let table = inputs.of_nodes(batch, foresight);
            for lane in 0..batch.len() {
                sheet.add_position(table.on(lane));
            }
        }
    }

    /// The rows that the best line sent with the move that has just become settled, if one has.
    pub(super) fn settled_attack(&self) -> Option<u8> {
        (self.depth >= SETTLED_AFTER).then(|| self.lines[0].sent[SETTLED_AFTER - 1])
    }

    /// Labels the positions that it has put on the sheet.
    pub(super) fn finish(self) -> Played {
        let Classroom { settings, course, sheet, .. } = self.room;
        let labels = self.tree.labels(course.trust, -settings.loss);
        for layer in &self.picked {
            let surprises = layer.iter().map(|&(id, rating)| labels[id.index()] - rating);
            let common_surprise = surprises.sum::<f32>() / layer.len() as f32;
            for &(id, _) in layer {
                let label =
                    labels[id.index()] - (1.0 - TAUGHT_OF_COMMON_SURPRISE) * common_surprise;
                sheet.add_target(label / ROWS_PER_OUTPUT);
            }
        }
        Played { moves: self.depth, attack: self.lines[0].attack, expanded: self.tree.size() }
    }
}
