//! One game of NES Tetris, stepped slowly enough to be seen.

use tetris_agents::{Brain, Reasons};
use tetris_core::Size;
use tetris_nes::{Buttons, Game, Phase, Progress};
use tetris_sim::End;

use super::{
    Nes, Opening,
    player::{Agent, Driver},
};
use crate::{Cells, Control, FallingPiece, Frame, Session, Stack, error::Result};

/// The rows above the field that a turned piece can reach into.
pub(super) const SKY: usize = 2;

pub(super) fn counters(score: u64, progress: Progress, pieces: u64) -> Vec<(&'static str, u64)> {
    let Progress { level, lines } = progress;
    vec![("score", score), ("lines", lines.into()), ("level", level.into()), ("pieces", pieces)]
}

pub(super) struct NesSession {
    arena: Nes,
    agent: Agent,
    game: Game,
    driver: Driver,
    by_hand: bool,
    held: Buttons,
    /// The game and the driver as the present piece appeared. The driver's buttons are timed from there,
    /// so that is where it takes over from a person.
    at_spawn: (Game, Driver),
    is_moved_by_hand: bool,
    /// Why the brain means to play as it does.
    reasons: Reasons,
}

impl NesSession {
    pub(super) fn new(arena: Nes, brain: &Brain, opening: Opening, by_hand: bool) -> Result<Self> {
        let Opening { game, driver, .. } = opening;
        let mut session = Self {
            agent: Agent::new(brain, &arena)?,
            at_spawn: (game.clone(), driver.clone()),
            held: Buttons::NONE,
            is_moved_by_hand: false,
            reasons: Reasons::Untold,
            arena,
            game,
            driver,
            by_hand,
        };
        session.meet_piece();
        Ok(session)
    }

    /// Has the brain decide on the piece that has just appeared.
    fn meet_piece(&mut self) {
        self.driver.pilot.decide(&self.game, self.agent.player());
        self.reasons = match self.driver.pilot.intent() {
            Some((placement, _)) => self.agent.reasons(&self.game.situation(), placement),
            None => Reasons::NoSafeMove,
        };
        self.at_spawn = (self.game.clone(), self.driver.clone());
        self.is_moved_by_hand = false;
    }

    fn step(&mut self, buttons: Buttons) {
        let was_awaited = self.game.phase() == Phase::Spawning;
        self.game.step(buttons);
        if was_awaited && self.game.phase() == Phase::Falling {
            self.meet_piece();
        }
    }

    /// Plays one frame for the brain. If that has no move, the piece falls where it is.
    fn step_by_brain(&mut self) {
        if self.is_moved_by_hand && self.game.phase() == Phase::Falling {
            (self.game, self.driver) = self.at_spawn.clone();
            self.is_moved_by_hand = false;
        }
        let buttons = self.driver.buttons(&self.game, self.agent.player());
        self.step(buttons.unwrap_or_default());
    }

    /// Lets the brain play until `is_done` holds for a falling piece, or the game ends.
    fn play_until(&mut self, is_done: impl Fn(&Game) -> bool) {
        while self.end().is_none() {
            self.step_by_brain();
            if self.game.phase() == Phase::Falling && is_done(&self.game) {
                break;
            }
        }
    }
}

impl Session for NesSession {
    fn frame(&self) -> Frame {
        let game = &self.game;
        let active = game.active();
        let is_shown =
            matches!(game.phase(), Phase::Falling | Phase::Locking) && self.end().is_none();
        let falling = FallingPiece {
            piece: active.piece(),
            cells: active.cells(),
            ghost: game.landing().cells(),
        };
        Frame {
            sky: SKY,
            falling: is_shown.then_some(falling),
            queue: vec![game.next_piece()],
            counters: counters(game.score(), game.progress(), game.pieces()),
            end: self.end(),
            ..Frame::new(Stack::from_fn(Size::default(), |x, y| game.cell(x, y)))
        }
    }

    fn pieces(&self) -> u64 {
        self.game.pieces()
    }

    fn end(&self) -> Option<End> {
        let is_between_pieces = self.game.phase() == Phase::Spawning;
        match self.game.phase() {
            Phase::Lost => Some(End::Lost),
            Phase::Capped => Some(End::Capped),
            _ if is_between_pieces && Some(self.pieces()) == self.arena.setup.max_pieces => {
                Some(End::Capped)
            }
            _ => (!self.by_hand && self.driver.pilot.has_given_up()).then_some(End::Lost),
        }
    }

    fn aim(&self) -> Option<Cells> {
        let (placement, _) =
            self.driver.pilot.intent().filter(|_| self.game.phase() == Phase::Falling)?;
        Some(placement.cells())
    }

    fn reasons(&self) -> Option<Reasons> {
        self.end().is_none().then(|| self.reasons.clone())
    }

    fn keys(&self) -> String {
        self.driver.pilot.intent().map(|(_, inputs)| inputs.to_string()).unwrap_or_default()
    }

    fn tick(&mut self) {
        let before = (self.game.pieces(), self.game.active());
        self.play_until(|game| (game.pieces(), game.active()) != before);
    }

    fn finish_move(&mut self) {
        let before = self.game.pieces();
        self.play_until(|game| game.pieces() > before);
    }

    fn press(&mut self, control: Control) {
        // The console knows only held buttons, so a press is one frame down and one frame up.
        for held in [&[control][..], &[]] {
            self.set_held(held);
            self.pass(0.0, 0.0, false);
        }
    }

    fn set_held(&mut self, held: &[Control]) {
        let button = |control: &Control| match control {
            Control::Left => Buttons::LEFT,
            Control::Right => Buttons::RIGHT,
            Control::SoftDrop => Buttons::DOWN,
            Control::Turn => Buttons::A,
            Control::TurnBack => Buttons::B,
            _ => Buttons::NONE,
        };
        self.held = held.iter().map(button).fold(Buttons::NONE, |all, one| all | one);
    }

    fn pass(&mut self, _: f64, _: f64, autopilot: bool) {
        if self.end().is_some() {
            return;
        }
        if autopilot {
            self.step_by_brain();
        } else {
            self.is_moved_by_hand = true;
            self.step(self.held);
        }
    }

    fn set_brain(&mut self, brain: &Brain) -> Result<()> {
        self.agent = Agent::new(brain, &self.arena)?;
        if self.game.phase() == Phase::Falling && self.end().is_none() {
            self.game = self.at_spawn.0.clone();
            self.driver.pilot = tetris_nes::Pilot::new(self.arena.options.hands());
            self.meet_piece();
        }
        Ok(())
    }
}
