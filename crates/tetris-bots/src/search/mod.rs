//! A beam search over the queue and hold, rated by a planner's weights, by a network, or by both.
//!
//! The search keeps one [`Layer`] of positions for each piece in view. To choose a move it goes
//! through the layers in turn, and expands the best positions of each that it has not expanded
//! before. The part of the tree below the chosen move is kept, so earlier work widens the beam.
//!
//! | File | Job |
//! |---|---|
//! | `layer`, `state` | what is stored of a position |
//! | `queue` | the pieces to come |
//! | `expand`, `placer`, `undersides`, `shortlist` | one step from a layer to the next |
//! | `judge` | the brain, as the search needs it |
//! | `rater`, `locks` | playing and rating many moves at once |
//! | `features` | what a planner weighs |
//! | `network` | what a network sees, how its opinion is weighed, and what attacks are worth |
//! | `lessons` | the search that the network learns from |
//! | `guesses` | searching on past the pieces in view |
//! | `plan`, `breakdown` | explaining the chosen line, and naming its rivals |
//! | `meter` | the features by themselves, for learners elsewhere |

mod breakdown;
mod expand;
pub(crate) mod features;
mod guesses;
mod judge;
mod layer;
mod lessons;
mod locks;
mod meter;
mod network;
mod placer;
mod plan;
mod queue;
mod rater;
mod shortlist;
mod state;
mod undersides;

use tetris_agents::BrainError;
use tetris_guideline::{Appraisal, Context, Move, Piece, RuleSet, Situation};

use crate::{Bot, Forfeit, Plan};
use expand::{Expander, Expansion};
use guesses::Guesses;
pub(crate) use judge::Judge;
use layer::{Layer, Node, Renumbering};
pub use lessons::lessons;
pub use meter::FeatureMeter;
use network::Worth;
use queue::Queue;
use state::State;

/// How many placements are rated for a move, unless the caller sets another budget.
const DEFAULT_NODES: u64 = 20_000;
/// The largest budget. Memory grows with the nodes, so a very long time to think is not all used.
const MOST_NODES: u64 = 100_000_000;
/// No layer has enough work for more threads.
const MOST_THREADS: usize = 64;
/// The share of the budget that is spent beyond the pieces in view.
const GUESSED_SHARE: f32 = 0.45;
/// About how many placements one position has, with the next piece and the reserve together.
const CHILDREN_PER_POSITION: u64 = 48;
/// How many children are kept for each that will be expanded, since some turn out to be the same.
const KEPT_PER_EXPANDED: f32 = 1.5;

pub(crate) struct Searcher {
    judge: Judge,
    threads: usize,
    expander: Expander,
    /// How many placements it rates for a move.
    budget: u64,
    /// The positions after 0, 1, 2 and more moves. Layer 0 has only the position to move in.
    layers: Vec<Layer>,
    queue: Queue,
    guesses: Guesses,
    /// The node of layer 1 that it chose last.
    chosen: Option<u32>,
    renumbering: Renumbering,
}

/// What a search comes to.
struct Choice {
    next: Move,
    /// The score of the move's best line, as a mean over the guesses if there were any. It is minus
    /// infinity if no line lasts through the pieces in view.
    outlook: f32,
}

impl Searcher {
    pub(crate) fn new(judge: &Judge, rules: &RuleSet, threads: usize) -> Result<Self, BrainError> {
        Ok(Self {
            judge: judge.clone(),
            threads,
            expander: Expander::new(judge, rules, threads)?,
            budget: DEFAULT_NODES,
            layers: vec![Layer::default()],
            queue: Queue::default(),
            guesses: Guesses::default(),
            chosen: None,
            renumbering: Renumbering::default(),
        })
    }

    /// The best move, or the `only` one that it may consider; `None` if every move locks out.
    fn choose(
        &mut self,
        situation: &Situation,
        context: &Context,
        only: Option<Move>,
    ) -> Option<Choice> {
        self.chosen = None;
        self.expander.set_clock(context);
        let rules = &self.expander.rater().rules;
        let (state, upcoming) = State::with_upcoming_pieces(situation, context, rules)?;
        let root = Node::new(situation.field, state);
        let foreseen = self.find_in_last_search(&root, upcoming);
        self.queue.set(upcoming, situation.bag.as_deref());
        self.weigh_attacks(context, state.reserve);
        self.start_at(root, foreseen);

        let guessed_budget = (self.budget as f32 * GUESSED_SHARE) as u64;
        let guessed_layers = self.queue.guess_count() * Guesses::DEPTH;
        let guessed_width = (guessed_budget / CHILDREN_PER_POSITION) as usize / guessed_layers;
        let depth = self.search_known_pieces(self.budget - guessed_budget, guessed_width, only);
        if depth == 0 {
            return None;
        }

        let deepest = &self.layers[depth];
        let best = deepest.best(|_| true)?;
        let mut chosen = best.first_move;
        let mut outlook = deepest.score(best);
        if depth < self.queue.known().len() {
            outlook = f32::NEG_INFINITY;
        } else if guessed_width > 0 && depth == self.queue.known().len() {
            chosen =
                self.guesses.vote(&mut self.expander, &self.queue, deepest, guessed_width, chosen);
            outlook = self.guesses.mean_score(chosen);
        }
        self.chosen = Some(chosen);
        let first_layer = &self.layers[1];
        let next = first_layer.best_edge_to(&first_layer.nodes[chosen as usize]).next;
        Some(Choice { next, outlook })
    }

    /// Has the network, if there is one, say what sent rows are worth against the opponent.
    fn weigh_attacks(&mut self, context: &Context, reserve: Piece) {
        let rules = self.expander.rater().rules.clone();
        let Some(network) = &mut self.expander.rater().network else { return };
        self.expander.worth = match &context.opponent {
            Some(opponent) => {
                Worth::against(opponent, network, reserve, &self.queue.foresight(0), &rules)
            }
            None => Worth::plain(network),
        };
    }

    /// Makes `root` the position to move in. If the last search has `foreseen` it in layer 1, all that
    /// it found below moves up by one layer.
    fn start_at(&mut self, root: Node, foreseen: Option<usize>) {
        // The root starts as not expanded, since the last search may have cut some of its children.
        self.layers[0].clear();
        self.layers[0].nodes.push(root);

        let mut first_empty = 1;
        if let Some(index) = foreseen {
            self.renumbering.start_at(index, self.layers[1].nodes.len());
            first_empty = self.layers.len() - 1;
        }
        for depth in 1..first_empty {
            let [parents, layer, old] = self
                .layers
                .get_disjoint_mut([depth - 1, depth, depth + 1])
                .expect("the last layer is not refilled");
            layer.refill_from(
                old,
                parents,
                &mut self.renumbering,
                &self.expander.worth,
                depth == 1,
            );
        }
        for layer in &mut self.layers[first_empty..] {
            layer.clear();
        }
    }

    /// Where `root` is in layer 1, if it is there and the queue has gone on as expected.
    fn find_in_last_search(&self, root: &Node, upcoming: &[Piece]) -> Option<usize> {
        let expected = self.queue.known().get(1..)?;
        if !upcoming.starts_with(expected) {
            return None;
        }
        self.layers.get(1)?.nodes.iter().position(|node| node.is_same_position(root))
    }

    /// Searches the pieces in view by rating about `budget` placements. The last layer gets enough
    /// positions for a beam of `guessed_width`. Returns the deepest layer that has a position.
    fn search_known_pieces(
        &mut self,
        budget: u64,
        guessed_width: usize,
        only: Option<Move>,
    ) -> usize {
        // With no piece in view, the reserve can still be played.
        let depths = self.queue.known().len().max(1);
        let rated_at_end = self.expander.rated() + budget;
        self.layers.resize_with(depths + 1, Layer::default);
        for depth in 0..depths {
            // What is left of the budget is shared evenly among the layers that are left.
            let budget_left = rated_at_end.saturating_sub(self.expander.rated());
            let positions_left = (budget_left / CHILDREN_PER_POSITION) as usize;
            let width = (positions_left / (depths - depth)).max(1);
            let next_width = match depths - depth - 1 {
                0 => guessed_width.max(width),
                later_layers => (positions_left / later_layers).max(1),
            };
            let is_first_move = depth == 0;
            let expansion = Expansion {
                piece: self.queue.known().get(depth).copied(),
                foresight: self.queue.foresight(depth + 1),
                width,
                kept: match is_first_move {
                    true => Expansion::KEEP_ALL,
                    false => (KEPT_PER_EXPANDED * next_width as f32) as usize + 2,
                },
                is_first_move,
            };
            let [from, to] =
                self.layers.get_disjoint_mut([depth, depth + 1]).expect("both layers were made");
            to.weight = if is_first_move { 1.0 } else { from.weight * self.expander.discount };
            self.expander.expand(from, to, expansion);
            if let Some(next) = only.filter(|_| is_first_move) {
                to.keep_only(next, &from.nodes[0], &self.expander.worth);
            }
            if to.nodes.is_empty() {
                return depth;
            }
        }
        depths
    }
}

impl Bot for Searcher {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
        self.suggest_with(situation, &Context::of(situation))
    }

    fn suggest_with(&mut self, situation: &Situation, context: &Context) -> Result<Move, Forfeit> {
        if let Some(choice) = self.choose(situation, context, None) {
            return Ok(choice.next);
        }
        // A move that locks out is still a move.
        Ok(self.expander.rater().rules.rules.moves(situation).pop().ok_or("it has no move")?)
    }

    fn set_rules(&mut self, rules: &RuleSet) {
        let fresh = Self::new(&self.judge, rules, self.threads).expect("the brain was checked");
        *self = Self { budget: self.budget, ..fresh };
    }

    fn set_threads(&mut self, threads: usize) {
        self.threads = threads.min(MOST_THREADS);
        let rules = self.expander.rater().rules.rules.clone();
        self.set_rules(&rules);
    }

    fn set_nodes(&mut self, nodes: u64) {
        self.budget = nodes.min(MOST_NODES);
    }

    fn nodes(&self) -> u64 {
        self.expander.rated()
    }

    fn plan(&mut self) -> Option<Plan> {
        plan::explain(&self.layers, self.chosen?, &self.queue, &self.judge, &mut self.expander)
    }

    fn runners_up(&mut self) -> Vec<Move> {
        self.chosen.map(|chosen| plan::runners_up(&self.layers, chosen)).unwrap_or_default()
    }

    fn appraise(
        &mut self,
        situation: &Situation,
        context: &Context,
        next: Move,
    ) -> Option<Appraisal> {
        // Each move gets a tree of its own, before and after, so that none gains from another's.
        self.layers.truncate(1);
        let only = Move { location: next.location.canonical(), ..next };
        let choice = self.choose(situation, context, Some(only));
        let plan = self.plan().unwrap_or_default();
        self.layers.truncate(1);
        self.chosen = None;

        let outlook = choice.map(|choice| choice.outlook).filter(|&score| !rater::is_doomed(score));
        let per_row = self.judge.score_per_row();
        Some(Appraisal::new(outlook.map_or(f32::NEG_INFINITY, |score| score / per_row), plan))
    }
}
