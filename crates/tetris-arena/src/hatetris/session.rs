//! One game of HATETRIS, key by key.

use std::cell::{OnceCell, RefCell};

use tetris_agents::{Brain, Reasons};
use tetris_core::{Board, Size};
use tetris_hatetris::{Game, Key, Replay, Well};
use tetris_sim::End;
use tetris_text::counted;

use super::{games::Hatetris, player::Player};
use crate::{Cells, Control, FallingPiece, Frame, Session, Stack, error::Result};

/// The autopilot's keys in the time that a piece of another game sinks a row.
const KEYS_A_ROW: f64 = 12.0;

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
        opening.keys().iter().for_each(|&key| _ = session.apply(key));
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
        let (_, cells) = self.game.follow(&[]);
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

    /// Goes back to where this piece appeared or, from there, to the one before.
    fn undo(&mut self) {
        let start =
            self.starts.iter().copied().rfind(|&start| start < self.game.moves()).unwrap_or(0);
        let earlier =
            std::mem::replace(&mut self.game, Game::new(self.arena.options.enemy)).replay();
        self.stack = empty();
        self.starts.truncate(1);
        earlier.keys()[..start].iter().for_each(|&key| _ = self.apply(key));
    }
}

fn empty() -> Stack {
    Stack::new(&Board::new(Size::new(Well::WIDTH, Well::HEIGHT).expect("it is in range")))
}

impl Session for HatetrisSession {
    fn frame(&self) -> Frame {
        let falling = FallingPiece {
            piece: self.game.piece(),
            cells: self.game.follow(&[]).1,
            ghost: self.game.ghost(),
        };
        Frame {
            sky: 4,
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
        self.end().is_none().then(|| match (self.aim(), &*self.player.borrow()) {
            (None, _) => Reasons::NoSafeMove,
            (_, Player::Searcher { line, .. }) => {
                let pieces = line.len() as u64 - 1;
                let lines = (4 * pieces - u64::from(line[line.len() - 1].cells())) / 10;
                Reasons::Line(
                    vec![format!("{} after {}", counted(lines, "line"), counted(pieces, "piece"))],
                    Vec::new(),
                )
            }
            _ => Reasons::Untold,
        })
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
        self.intent = if self.apply(key) { OnceCell::new() } else { keys.into() };
    }

    fn finish_move(&mut self) {
        let keys = self.intent().to_vec();
        self.intent.take();
        keys.into_iter().chain(std::iter::repeat(Key::Down)).find(|&key| self.apply(key));
    }

    fn press(&mut self, control: Control) {
        self.intent.take();
        match control {
            Control::Left => _ = self.apply(Key::Left),
            Control::Right => _ = self.apply(Key::Right),
            Control::SoftDrop => _ = self.apply(Key::Down),
            Control::Turn => _ = self.apply(Key::Turn),
            Control::HardDrop => while !self.apply(Key::Down) {},
            Control::Undo => self.undo(),
            Control::TurnBack | Control::Hold => {}
        }
    }

    /// There is no gravity, so time moves only the autopilot.
    fn pass(&mut self, seconds: f64, rows_a_second: f64, autopilot: bool) {
        self.due += if autopilot { seconds * rows_a_second * KEYS_A_ROW } else { 0.0 };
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
