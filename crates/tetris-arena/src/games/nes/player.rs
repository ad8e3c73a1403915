//! Any brain as a player of NES Tetris, and the buttons that it presses.

use tetris_agents::{Brain, BrainError, Reasons};
use tetris_nes::{Buttons, Game, Pilot, Placement, Player, Situation};
use tetris_nes_bots::{Dropper, Searcher};

use super::{GAME, Nes};
use crate::error::Result;

/// Whether `brain` is of a kind that searches this game.
pub(super) fn searches(brain: &Brain) -> bool {
    matches!(brain, Brain::Planner(_) | Brain::NesNet(_))
}

pub(super) enum Agent {
    Searcher(Box<Searcher>),
    Dropper(Dropper),
}

impl Agent {
    pub(super) fn new(brain: &Brain, arena: &Nes) -> Result<Self> {
        Self::of_brain(brain, arena).map_err(|cause| GAME.refusal(brain, cause))
    }

    fn of_brain(brain: &Brain, arena: &Nes) -> std::result::Result<Self, BrainError> {
        let kernel = arena.setup.kernel();
        if !searches(brain) {
            return Ok(Self::Dropper(Dropper::new(brain, kernel)?));
        }
        let searcher = Searcher::new(brain, arena.options.hands(), kernel)?;
        Ok(Self::Searcher(Box::new(searcher.with_depth(arena.options.depth as usize))))
    }

    pub(super) fn player(&mut self) -> &mut dyn Player {
        match self {
            Self::Searcher(searcher) => &mut **searcher,
            Self::Dropper(dropper) => dropper,
        }
    }

    pub(super) fn reasons(&mut self, situation: &Situation, placement: Placement) -> Reasons {
        match self {
            Self::Searcher(searcher) => Reasons::Terms(searcher.terms(situation, placement)),
            Self::Dropper(_) => Reasons::Untold,
        }
    }
}

/// A [`Pilot`] that does not sit through the whole wait of a game's first piece.
#[derive(Clone)]
pub(super) struct Driver {
    pub(super) pilot: Pilot,
    /// The frames between the first piece's last tap and the Down that ends its wait. With the console's
    /// pieces, this and the waits in the menus are all that makes one game differ from another.
    hesitation: usize,
    frames: usize,
}

impl Driver {
    pub(super) fn new(pilot: Pilot, hesitation: usize) -> Self {
        Self { pilot, hesitation, frames: 0 }
    }

    /// As [`Pilot::buttons`].
    pub(super) fn buttons(&mut self, game: &Game, player: &mut dyn Player) -> Option<Buttons> {
        let buttons = self.pilot.buttons(game, player)?;
        self.frames += 1;
        let tapping = self.pilot.intent().map_or(0, |(_, inputs)| inputs.frames().len());
        let is_done_waiting = game.is_waiting() && self.frames > tapping + self.hesitation;
        Some(if is_done_waiting { Buttons::DOWN } else { buttons })
    }
}
