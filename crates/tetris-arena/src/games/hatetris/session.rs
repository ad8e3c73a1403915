//! One game of HATETRIS, key by key.

use std::cell::{OnceCell, RefCell};

use tetris_agents::{Brain, Reasons};
use tetris_core::{Board, Size};
use tetris_hatetris::{Game, Key, Replay, Well};
use tetris_sim::End;
use tetris_text::counted;

use super::{Hatetris, player::Player};
use crate::{Cells, Control, FallingPiece, Frame, Session, Stack, error::Result};

/// The rows above the well that a piece appears in.
const SKY: usize = 4;
/// The autopilot's keys in the time that a piece of another game sinks a row.
const KEYS_PER_ROW: f64 = 12.0;

pub(super) struct HatetrisSession {
    arena: Hatetris,
    player: RefCell<Player>,
    game: Game,
    stack: Stack,
    /// How many moves the game had had when each piece appeared.
    starts: Vec<usize>,
    /// The keys that the brain has still to press for this piece, found when they are first needed.
    intent: OnceCell<Vec<Key>>,
    due: f64,
}

impl HatetrisSession {
    pub(super) fn new(arena: Hatetris, player: Player, opening: &Replay) -> Self {
        let game = Game::new(arena.options.enemy);
        let mut session = Self {
            arena,
            player: player.into(),
            game,
            stack: empty(),
            starts: vec![0],
            intent: OnceCell::new(),
            due: 0.0,
        };
        session.apply_all(opening.keys());
        session
    }

    fn intent(&self) -> &[Key] {
        self.intent.get_or_init(|| {
            if self.end().is_some() {
                Vec::new()
            } else {
                self.player.borrow_mut().keys(&self.game, &self.arena)
            }
        })
    }

    /// Returns whether the piece is done with.
    fn apply(&mut self, key: Key) -> bool {
        if self.end().is_some() {
            return true;
        }
        let piece = self.game.piece();
        let cells = self.cells();
        let locks = self.game.press(key);
        if locks {
            // The lock that ends the game clears nothing.
            if self.game.is_over() {
                self.stack.fill(piece, cells)
            } else {
                self.stack.add(piece, cells)
            }
            self.starts.push(self.game.moves());
        }
        locks
    }

    fn apply_all(&mut self, keys: &[Key]) {
        for &key in keys {
            self.apply(key);
        }
    }

    /// Presses `keys`, and then down, until the piece is done with.
    fn finish_with(&mut self, keys: &[Key]) {
        for &key in keys.iter().chain(std::iter::repeat(&Key::Down)) {
            let is_done = self.apply(key);
            if is_done {
                return;
            }
        }
    }

    /// The cells of the piece in play.
    fn cells(&self) -> Cells {
        let (_, cells) = self.game.follow(&[]);
        cells
    }

    /// Goes back to where this piece appeared or, from there, to the one before.
    fn undo(&mut self) {
        let start =
            self.starts.iter().copied().rfind(|&start| start < self.game.moves()).unwrap_or(0);
        let earlier =
            std::mem::replace(&mut self.game, Game::new(self.arena.options.enemy)).replay();
        self.stack = empty();
        self.starts.truncate(1);
        self.apply_all(&earlier.keys()[..start]);
    }
}

fn key_of(control: Control) -> Option<Key> {
    match control {
        Control::Left => Some(Key::Left),
        Control::Right => Some(Key::Right),
        Control::SoftDrop => Some(Key::Down),
        Control::Turn => Some(Key::Turn),
        _ => None,
    }
}

fn empty() -> Stack {
    Stack::new(&Board::new(Size::new(Well::WIDTH, Well::HEIGHT).expect("it is in range")))
}

impl Session for HatetrisSession {
    fn frame(&self) -> Frame {
        let falling = FallingPiece {
            piece: self.game.piece(),
            cells: self.cells(),
            ghost: self.game.ghost(),
        };
        Frame {
            sky: SKY,
            falling: self.end().is_none().then_some(falling),
            counters: vec![("lines", self.game.lines()), ("pieces", self.game.pieces())],
            end: self.end(),
            ..Frame::new(self.stack)
        }
    }

    fn pieces(&self) -> u64 {
        self.game.pieces()
    }

    fn end(&self) -> Option<End> {
        if self.game.is_over() {
            Some(End::Lost)
        } else {
            (self.pieces() >= self.arena.cap()).then_some(End::Capped)
        }
    }

    fn aim(&self) -> Option<Cells> {
        let (locks, cells) = self.game.follow(self.intent());
        locks.map(|_| cells)
    }

    fn reasons(&self) -> Option<Reasons> {
        if self.end().is_some() {
            return None;
        }
        if self.aim().is_none() {
            return Some(Reasons::NoSafeMove);
        }
        let Player::Searcher { line, .. } = &*self.player.borrow() else {
            return Some(Reasons::Untold);
        };
        // The line begins with the empty well. The cells that are not in its last were cleared.
        let pieces = line.len() as u64 - 1;
        let lines = (4 * pieces - u64::from(line.last()?.cells())) / Well::WIDTH as u64;
        let outlook = format!("{} after {}", counted(lines, "line"), counted(pieces, "piece"));
        Some(Reasons::Line(vec![outlook], Vec::new()))
    }

    fn keys(&self) -> String {
        self.intent().iter().map(|key| key.letter()).collect()
    }

    fn replay(&self) -> Option<String> {
        Some(self.game.replay().base2048())
    }

    fn tick(&mut self) {
        let mut keys = self.intent().to_vec();
        let key = if keys.is_empty() { Key::Down } else { keys.remove(0) };
        let is_done = self.apply(key);
        self.intent = if is_done { OnceCell::new() } else { keys.into() };
    }

    fn finish_move(&mut self) {
        let keys = self.intent().to_vec();
        self.intent.take();
        self.finish_with(&keys);
    }

    fn press(&mut self, control: Control) {
        self.intent.take();
        if let Some(key) = key_of(control) {
            self.apply(key);
        } else if control == Control::HardDrop {
            self.finish_with(&[]);
        } else if control == Control::Undo {
            self.undo();
        }
    }

    fn nudge(&mut self, control: Control) -> bool {
        let Some(key) = key_of(control).filter(|_| self.end().is_none()) else { return false };
        // A key that locks the piece leaves it where it is, as a blocked one does.
        let (_, after) = self.game.follow(&[key]);
        let moves = after != self.cells();
        if moves {
            self.press(control);
        }
        moves
    }

    /// There is no gravity, so time moves only the autopilot.
    fn pass(&mut self, seconds: f64, rows_a_second: f64, autopilot: bool) {
        if !autopilot {
            return;
        }
        self.due += seconds * rows_a_second * KEYS_PER_ROW;
        while self.due >= 1.0 {
            self.due -= 1.0;
            self.tick();
        }
    }

    fn set_brain(&mut self, brain: &Brain) -> Result<()> {
        self.player = Player::new(brain, &self.arena)?.into();
        self.intent.take();
        Ok(())
    }
}
