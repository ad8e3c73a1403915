//! A player that searches: for an aim without the next piece, and for an adjustment with it.

use tetris_agents::{Brain, BrainError, Kernel, OwnFeature, Term};
use tetris_nes::{Aim, Hands, Moves, Piece, Placement, Player, Situation};

use crate::{
    child::Child,
    forecast::Stage,
    tree::{Tree, mean_over_pieces},
};

/// How many placements of the piece in play are searched.
const WIDTH: usize = 6;

/// What a search makes of one placement.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Appraisal {
    /// Where the piece would lie.
    pub placement: Placement,
    /// For a network, the points that it expects from this move on. For a planner, its score.
    pub worth: f32,
    /// Whether the game is lost within the pieces that were searched, whichever those are.
    pub is_fatal: bool,
}

/// A planner or a network as a [`Player`]. The [crate's page](crate) has an example.
///
/// It knows the odds of each piece after the last, and nothing else of the randomiser.
pub struct Searcher {
    tree: Tree,
    depth: usize,
}

impl Searcher {
    /// The features that a planner of this game can weigh, besides those of any board.
    pub const PLANNER_FEATURES: &[OwnFeature] = crate::planner::FEATURES;
    /// The limit on [`Searcher::with_depth`].
    pub const DEEPEST: usize = 3;

    /// Plays by `brain`, for these `hands`. `kernel` changes the speed and nothing else.
    ///
    /// # Errors
    /// Unless the brain is a planner or a NES network, and this game has the features that it weighs.
    pub fn new(brain: &Brain, hands: Hands, kernel: Kernel) -> Result<Self, BrainError> {
        Ok(Self { tree: Tree::new(brain, hands, kernel)?, depth: 1 })
    }

    /// Searches so many pieces past those that it knows, in place of one. Each takes about ten times as long.
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: depth.min(Self::DEEPEST), ..self }
    }

    /// Whether an [appraisal](Appraisal::worth) is in points.
    pub fn counts_points(&self) -> bool {
        self.tree.network.is_some()
    }

    /// The most promising of `placements` and also the `wanted` one, from the best down.
    pub fn appraise(
        &mut self,
        situation: &Situation,
        next: Option<Piece>,
        placements: &[Placement],
        wanted: Option<Placement>,
    ) -> Vec<Appraisal> {
        let children = self.tree.roots(situation, placements.iter().copied(), wanted);
        let mut appraisals = Vec::new();
        for (rank, child) in children.iter().enumerate() {
            if rank < WIDTH || Some(child.placement) == wanted {
                let worth = self.search(child, next);
                let is_fatal = worth <= child.reward + self.tree.loss()
                    && !situation.rules.is_capped(child.node.progress);
                appraisals.push(Appraisal { placement: child.placement, worth, is_fatal });
            }
        }
        appraisals.sort_by(|one, other| other.worth.total_cmp(&one.worth));
        appraisals
    }

    /// What the worth of `placement` is the sum of, before any search. It is empty for one above the field.
    /// A network's terms add points, and their values are those points in tetrises.
    pub fn terms(&mut self, situation: &Situation, placement: Placement) -> Vec<Term> {
        let [child] = self.tree.roots(situation, [placement].into_iter(), None)[..] else {
            return Vec::new();
        };
        if !self.counts_points() {
            return self.tree.planner.terms(child, &self.tree.forecast);
        }
        let &Stage { points: forecast, tetris, .. } = self.tree.forecast.at(child.node.progress);
        let terms = [
            ("points", child.reward),
            ("forecast", forecast),
            ("position", child.rating - forecast),
        ];
        terms
            .into_iter()
            .map(|(name, points)| Term::new(name, points / tetris, points.round()))
            .collect()
    }

    fn search(&mut self, child: &Child, next: Option<Piece>) -> f32 {
        match (next, self.depth) {
            (Some(next), depth) => self.tree.worth_before(child, [next], depth)[0],
            (None, 0) => child.worth(),
            (None, depth) => mean_over_pieces(
                child.node.last,
                self.tree.worth_before(child, Piece::ALL, depth - 1),
            ),
        }
    }
}

impl Player for Searcher {
    /// Takes the aim that leaves the best placement open for each piece that may come next, on average.
    fn aim(&mut self, situation: &Situation, moves: &Moves) -> Option<Aim> {
        let all = moves.all();
        let mut children =
            self.tree.roots(situation, all.iter().map(|&(placement, _)| placement), None);
        children.truncate(self.tree.contenders(&children, WIDTH));
        let straight_for = |child: &Child| all.iter().find(|(known, _)| *known == child.placement);
        let favourite = straight_for(children.first()?)?.1;
        if self.depth == 0 || children.len() == 1 {
            return Some(favourite);
        }

        let search = |child| self.tree.worth_before(child, Piece::ALL, self.depth - 1);
        let worths: Vec<[f32; 7]> = children.iter().map(search).collect();
        let mean_worth = |aim: Aim| {
            let open = moves.open_to(aim);
            let open =
                children.iter().zip(&worths).filter(|(child, _)| open.contains(&child.placement));
            let best = open.fold([f32::MIN; 7], |best, (_, own)| {
                std::array::from_fn(|next| best[next].max(own[next]))
            });
            mean_over_pieces(situation.piece, best)
        };
        // Of equally good aims, it takes the one that a person would: straight for the likely placement.
        let mut best = (favourite, mean_worth(favourite));
        for aim in moves.aims() {
            let worth = mean_worth(aim);
            if worth > best.1 {
                best = (aim, worth);
            }
        }
        Some(best.0)
    }

    fn adjust(
        &mut self,
        situation: &Situation,
        next: Piece,
        placements: &[Placement],
    ) -> Placement {
        let mut children = self.tree.roots(situation, placements.iter().copied(), None);
        children.truncate(self.tree.contenders(&children, WIDTH));
        if let [only] = children[..] {
            return only.placement;
        }
        let mut best = (placements[0], f32::NEG_INFINITY);
        for child in &children {
            let worth = self.search(child, Some(next));
            if worth > best.1 {
                best = (child.placement, worth);
            }
        }
        best.0
    }
}
