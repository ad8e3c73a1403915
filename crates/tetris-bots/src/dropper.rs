//! The research game's agents, in the guideline game.

use std::sync::Arc;

use tetris_agents::{Brain, BrainError, Evaluator, Kernel, Reasons, Search};
use tetris_core::{Board, Falling, Gravity, Keyboard, Piece, Placement, Player, Size, View};
use tetris_guideline::{Field, Location, Move, RuleSet, Situation, Spin};

use crate::{Bot, Forfeit, Plan};

/// About what one more preview costs a search, in placements rated.
const NODES_A_PREVIEW: u64 = 550;

/// A brain of the research game as a [`Bot`]. One that rates placements also uses hold and the previews.
#[derive(Clone)]
pub(crate) struct Dropper {
    player: Player,
    search: Option<Search<Arc<dyn Evaluator>>>,
    rules: RuleSet,
    kernel: Kernel,
    previews: usize,
    brain: Brain,
    /// Its last drop, and the board that it was for.
    last: Option<(Board, Drop)>,
}

/// A placement that a straight drop makes, and that keys can reach.
#[derive(Clone, Copy)]
struct Drop {
    placement: Placement,
    next: Move,
}

impl Dropper {
    pub(crate) fn new(brain: &Brain, kernel: Kernel) -> Result<Self, BrainError> {
        Ok(Self {
            player: brain.player(Size::default(), kernel)?,
            search: brain.evaluator(kernel).map(Search::new),
            rules: RuleSet::default(),
            kernel,
            previews: View::MOST_PREVIEWS,
            brain: brain.clone(),
            last: None,
        })
    }

    fn drops(&self, field: &Field, board: &Board, piece: Piece) -> Vec<Drop> {
        let legal = self.rules.generator(self.kernel).moves(field, piece);
        let drop = |placement: Placement| {
            let y = board.drop_height(placement)?;
            let cells = placement
                .shape()
                .cells()
                .map(|(dx, dy)| ((placement.x() + dx) as i8, (y + dy) as i8));
            let next = Move { location: Location::of_cells(piece, cells)?, spin: Spin::None };
            legal.contains(&next).then_some(Drop { placement, next })
        };
        piece.placements(Field::WIDTH).filter_map(drop).collect()
    }

    /// The best drop of `piece`, with a score that can be held against the other piece's.
    fn best(
        &self,
        situation: &Situation,
        board: &Board,
        piece: Piece,
        previews: &[Piece],
    ) -> Option<(f32, Drop)> {
        let drops = self.drops(&situation.field, board, piece);
        let allowed: Vec<Placement> = drops.iter().map(|drop| drop.placement).collect();
        // A bot is told no seed, so its chances come from what it sees.
        let dice = (0..Field::WIDTH)
            .fold(piece.index() as u64, |dice, x| dice.rotate_left(21) ^ board.column(x));
        let view = View::new(board, piece).with_previews(previews).with_dice(dice);
        let (score, placement) = match (&self.search, &self.player) {
            (Some(search), _) => {
                search.best_among(&view, &allowed).map(|best| (best.score(), best.placement()))?
            }
            (None, Player::Agent(agent)) => (0.0, agent.choose_among(&view, &allowed)?),
            (None, Player::Controller(controller)) => {
                let falling = Falling::new(board, piece, Gravity::default());
                (0.0, Keyboard::play(&**controller, &view, falling, None).placement())
            }
        };
        drops.iter().find(|drop| drop.placement == placement).map(|drop| (score, *drop))
    }

    fn choose(&mut self, situation: &Situation) -> Option<Move> {
        let board = situation.field.to_board(Field::VISIBLE)?;
        let later = situation.queue.get(1..)?;
        // An empty hold takes the next piece too. Both choices look equally far.
        let taken = usize::from(situation.hold.is_none());
        let depth = later.len().saturating_sub(taken).min(self.previews);
        let pieces = situation.playable().take(1 + usize::from(self.search.is_some()));
        let rated = pieces.zip([0, taken]).filter_map(|(piece, skipped)| {
            self.best(situation, &board, piece, &later[skipped..][..depth])
        });
        let best = rated.reduce(|best, next| if next.0 > best.0 { next } else { best });
        // Where no drop is safe, a tuck or a turn may still be.
        let lowest =
            || self.rules.moves(situation).into_iter().min_by_key(|next| next.location.top());
        self.last = best.map(|(_, drop)| (board, drop));
        best.map(|(_, drop)| drop.next).or_else(lowest)
    }
}

impl Bot for Dropper {
    fn suggest(&mut self, situation: &Situation) -> Result<Move, Forfeit> {
        Ok(self.choose(situation).ok_or("it has no move")?)
    }

    fn set_rules(&mut self, rules: &RuleSet) {
        self.rules = rules.clone();
    }

    fn plan(&mut self) -> Option<Plan> {
        let (board, drop) = self.last?;
        let view = View::new(&board, drop.next.location.piece);
        let landing = board.after(drop.placement).map(|(_, landing)| landing);
        let Ok(Reasons::Terms(terms)) = self.brain.reasons(&view, landing, None) else {
            return None;
        };
        Some(Plan::new(Vec::new(), terms))
    }

    /// Searches only as many previews as that pays for, twice: with hold and without.
    fn set_nodes(&mut self, nodes: u64) {
        self.previews = (nodes / (2 * NODES_A_PREVIEW)).min(View::MOST_PREVIEWS as u64) as usize;
    }
}
