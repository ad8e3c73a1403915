//! Who plays, and what they may see.

use std::sync::Arc;

use crate::{Board, Controller, Landing, Piece, Placement};

/// All that a player knows when it moves. The generator of the pieces is not part of it.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    board: &'a Board,
    previews: &'a [Piece],
    dice: u64,
    piece: Piece,
}

impl<'a> View<'a> {
    /// The most pieces that can be shown ahead.
    pub const MOST_PREVIEWS: usize = 7;

    /// `piece` is to be placed on `board`, and nothing is known of what follows.
    #[inline]
    pub const fn new(board: &'a Board, piece: Piece) -> Self {
        Self { board, previews: &[], dice: 0, piece }
    }

    /// The same view, with the pieces that follow.
    #[inline]
    #[must_use]
    pub const fn with_previews(self, previews: &'a [Piece]) -> Self {
        Self { previews, ..self }
    }

    /// The same view, with another number for [`View::dice`].
    #[inline]
    #[must_use]
    pub const fn with_dice(self, dice: u64) -> Self {
        Self { dice, ..self }
    }

    /// The board as it stands.
    #[inline]
    pub const fn board(&self) -> &'a Board {
        self.board
    }

    /// The piece to place.
    #[inline]
    pub const fn piece(&self) -> Piece {
        self.piece
    }

    /// The pieces known to follow, soonest first.
    #[inline]
    pub const fn previews(&self) -> &'a [Piece] {
        self.previews
    }

    /// A seed that is new at every move and unrelated to the pieces. An agent that draws its
    /// chances from it stays a pure function of the view, and so its games can be repeated.
    #[inline]
    pub const fn dice(&self) -> u64 {
        self.dice
    }

    /// Every placement of the piece, losing or not, in tie-break order.
    pub fn placements(&self) -> impl Iterator<Item = Placement> + Clone + use<> {
        self.piece.placements(self.board.width())
    }

    /// The result of each placement that does not lose, in tie-break order.
    pub fn outcomes(&self) -> impl Iterator<Item = (Board, Landing)> + Clone + use<'a> {
        let board = self.board;
        self.placements().filter_map(move |placement| board.after(placement))
    }
}

/// A player of the placement game. Its choice must depend on the view alone.
pub trait Agent: Send + Sync {
    /// Where to drop the view's piece. `None` gives the game up, and is for when every placement
    /// loses.
    fn choose(&self, view: &View<'_>) -> Option<Placement>;

    /// Decides for many independent games: `choices[i]` is what `choose` gives for `views[i]`.
    /// The simulator calls this one, so that an agent can fill its vector lanes from several games.
    fn choose_many(&self, views: &[View<'_>], choices: &mut [Option<Placement>]) {
        for (view, choice) in views.iter().zip(choices) {
            *choice = self.choose(view);
        }
    }

    /// As [`Agent::choose`], when only the `allowed` placements can be reached. By default that is
    /// its usual choice if allowed, and otherwise the one that lands lowest without losing.
    fn choose_among(&self, view: &View<'_>, allowed: &[Placement]) -> Option<Placement> {
        let landings = allowed.iter().filter_map(|&placement| Some(view.board.after(placement)?.1));
        let lowest = || landings.min_by_key(|landing| landing.y()).map(Landing::placement);
        self.choose(view).filter(|choice| allowed.contains(choice)).or_else(lowest)
    }

    /// Roughly what a move costs with this many previews, where a linear agent without any costs
    /// 1. Default budgets are divided by it, so that they take seconds without consulting a clock.
    fn effort(&self, previews: usize) -> u32 {
        let _ = previews;
        10
    }
}

/// Anyone who can play a game, cheap to clone. Every [`Agent`] converts into one.
#[derive(Clone)]
pub enum Player {
    /// Picks placements.
    Agent(Arc<dyn Agent>),
    /// Presses keys, in the falling game.
    Controller(Arc<dyn Controller>),
}

impl Player {
    /// See [`Agent::effort`].
    pub fn effort(&self, previews: usize) -> u32 {
        match self {
            Self::Agent(agent) => agent.effort(previews),
            Self::Controller(controller) => controller.effort(previews),
        }
    }
}

impl<A: Agent + 'static> From<A> for Player {
    fn from(agent: A) -> Self {
        Self::Agent(Arc::new(agent))
    }
}
