//! One research game, stepped slowly enough to be seen.

use std::{cell::OnceCell, collections::VecDeque};

use tetris_agents::{Brain, Candidate, Reasons};
use tetris_core::{Falling, Key, Keyboard, Landing, Player, View};
use tetris_sim::{End, Game};

use super::analysis::reasons_for;
use crate::{
    Alternative, Cells, Control, FallingPiece, Frame, Session, Setup, Stack, error::Result,
};

/// The rows above the board that a falling piece appears in.
const SKY: usize = 4;
/// Each key takes a tick. Quick keys may borrow so many from the time to come.
const MOST_TICKS_AHEAD: f64 = 4.0;

pub(super) struct ResearchSession {
    setup: Setup,
    brain: Brain,
    player: Player,
    game: Game,
    stack: Stack,
    /// The piece in play, if the player presses keys.
    falling: Option<Falling>,
    /// Worked out when it is first asked for, which at full speed is never.
    intent: OnceCell<Intent>,
    /// Ticks that are due; below zero after a key has taken its tick early.
    due: f64,
}

/// The move that the brain is about to make.
#[derive(Default)]
struct Intent {
    /// `None` if it loses.
    landing: Option<Landing>,
    cells: Option<Cells>,
    /// The keys still to be pressed.
    keys: VecDeque<Key>,
}

fn key_of(control: Control) -> Option<Key> {
    match control {
        Control::Left => Some(Key::Left),
        Control::Right => Some(Key::Right),
        Control::SoftDrop => Some(Key::Down),
        Control::HardDrop => Some(Key::Drop),
        Control::Turn => Some(Key::Rotate),
        _ => None,
    }
}

impl ResearchSession {
    pub(super) fn new(setup: Setup, brain: &Brain, game: Game) -> Result<Self> {
        let mut session = Self {
            player: setup.player(brain)?,
            brain: brain.clone(),
            stack: Stack::new(game.board()),
            falling: None,
            intent: OnceCell::new(),
            due: 0.0,
            setup,
            game,
        };
        session.next_piece(None);
        Ok(session)
    }

    fn presses_keys(&self) -> bool {
        matches!(self.player, Player::Controller(_))
    }

    /// What the brain sees, which may be fewer previews than a person does.
    fn view(&self) -> Option<View<'_>> {
        let view = self.game.view()?;
        let shown = self.setup.preview().min(view.previews().len());
        Some(view.with_previews(&view.previews()[..shown]))
    }

    fn intent(&self) -> &Intent {
        self.intent.get_or_init(|| self.decide().unwrap_or_default())
    }

    fn decide(&self) -> Option<Intent> {
        let view = self.view()?;
        let mut board = *view.board();
        Some(match &self.player {
            Player::Agent(agent) => {
                let landing = board.play(agent.choose(&view)?).ok();
                Intent { landing, cells: landing.map(Landing::cells), keys: VecDeque::new() }
            }
            Player::Controller(controller) => {
                let mut keys = Vec::new();
                let end = Keyboard::play(&**controller, &view, self.falling?, Some(&mut keys));
                let landing = end.land(&mut board).ok();
                Intent { landing, cells: Some(end.cells()), keys: keys.into() }
            }
        })
    }

    /// One tick of the falling piece.
    fn apply(&mut self, key: Key) {
        let Some(falling) = &mut self.falling else { return };
        falling.press(self.game.board(), key);
        if falling.is_locked() {
            let landing = self.game.land(*falling);
            self.next_piece(landing);
        }
    }

    fn next_piece(&mut self, landed: Option<Landing>) {
        if let Some(landing) = landed {
            self.stack.add(landing.placement().shape().piece(), landing.cells());
        }
        self.falling = self.game.falling().filter(|_| self.presses_keys());
        self.intent.take();
    }
}

impl Session for ResearchSession {
    fn frame(&self) -> Frame {
        let shown = |falling: Falling| {
            let mut dropped = falling;
            dropped.press(self.game.board(), Key::Drop);
            let piece = falling.placement().shape().piece();
            FallingPiece { piece, cells: falling.cells(), ghost: dropped.cells() }
        };
        Frame {
            sky: if self.presses_keys() { SKY } else { 0 },
            falling: self.falling.map(shown),
            queue: self.game.view().map_or(Vec::new(), |view| view.previews().into()),
            counters: vec![
                ("score", self.game.clears().score()),
                ("lines", self.game.lines()),
                ("pieces", self.game.pieces()),
            ],
            end: self.end(),
            ..Frame::new(self.stack)
        }
    }

    fn pieces(&self) -> u64 {
        self.game.pieces()
    }

    fn end(&self) -> Option<End> {
        self.game.result().map(|result| result.end())
    }

    fn aim(&self) -> Option<Cells> {
        self.intent().cells
    }

    fn reasons(&self) -> Option<Reasons> {
        self.brain.reasons(&self.view()?, self.intent().landing, self.falling).ok()
    }

    fn alternatives(&self) -> Vec<Alternative> {
        let Some(view) = self.view() else { return Vec::new() };
        let Ok(explanation) = self.brain.explain(&view, None) else { return Vec::new() };
        let for_chosen = self.reasons().unwrap_or(Reasons::Untold);
        let gravity = self.setup.gravity().unwrap_or_default();
        let alternative = |candidate: &Candidate| Alternative {
            cells: candidate.landing().cells(),
            score: candidate.score(),
            is_chosen: self.intent().landing == Some(candidate.landing()),
            reasons: reasons_for(candidate, &self.brain, &view, gravity, &for_chosen),
        };
        let mut all: Vec<_> = explanation.candidates().iter().map(alternative).collect();
        all.sort_by(|one, other| other.score.total_cmp(&one.score));
        all
    }

    fn tick(&mut self) {
        if self.falling.is_some() {
            self.intent();
            let key = self.intent.get_mut().and_then(|intent| intent.keys.pop_front());
            self.apply(key.unwrap_or(Key::Wait));
        } else {
            let landing = self.game.step(&self.player);
            self.next_piece(landing);
        }
    }

    fn finish_move(&mut self) {
        let pieces = self.pieces();
        while self.pieces() == pieces && self.end().is_none() {
            self.tick();
        }
    }

    fn press(&mut self, control: Control) {
        let Some(key) = key_of(control) else { return };
        self.intent.take();
        self.apply(key);
        self.due = (self.due - 1.0).max(-MOST_TICKS_AHEAD);
    }

    fn nudge(&mut self, control: Control) -> bool {
        let (Some(before), Some(key)) = (self.falling, key_of(control)) else { return false };
        let mut after = before;
        after.press(self.game.board(), key);
        // Gravity may act in the same tick, so a sideways key has worked only if the column differs.
        let has_moved = match key {
            Key::Down => after.y() != before.y(),
            _ => after.placement() != before.placement(),
        };
        let is_safe = has_moved && !after.is_locked();
        if is_safe {
            self.press(control);
        }
        is_safe
    }

    fn pass(&mut self, seconds: f64, rows_a_second: f64, autopilot: bool) {
        self.due +=
            seconds * rows_a_second * self.setup.gravity().unwrap_or_default().ticks() as f64;
        while self.due >= 1.0 {
            self.due -= 1.0;
            if autopilot {
                self.tick();
            } else {
                self.intent.take();
                self.apply(Key::Wait);
            }
        }
    }

    fn set_brain(&mut self, brain: &Brain) -> Result<()> {
        self.player = self.setup.player(brain)?;
        self.brain = brain.clone();
        self.falling = self.falling.or(self.game.falling()).filter(|_| self.presses_keys());
        self.intent.take();
        Ok(())
    }

    fn set_pieces(&mut self, setup: &Setup) {
        self.game.set_pieces(setup.pieces());
    }
}
