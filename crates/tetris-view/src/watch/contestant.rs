//! One of the players that are watched.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use ratatui::layout::Rect;
use tetris_agents::{Brain, Builtin};
use tetris_arena::{Arena, Session};
use tetris_text::{counted, grouped};

use crate::{error::Result, widgets::Well};

pub(super) struct Contestant {
    pub(super) name: String,
    pub(super) session: Box<dyn Session>,
    /// Where its board was last drawn.
    pub(super) spot: Rect,
    brain: Brain,
    /// Whether it is the second side of a duel.
    pub(super) is_rival: bool,
    /// The best brain of a run, and when it was last seen to change.
    follows: Option<(PathBuf, Option<SystemTime>)>,
    updates: u64,
}

fn start(
    arena: &dyn Arena,
    brain: &Brain,
    is_rival: bool,
    seed: u64,
    game: u64,
) -> Result<Box<dyn Session>> {
    Ok(if is_rival {
        arena.start_rival(brain, seed, game)
    } else {
        arena.start(brain, seed, game)
    }?)
}

impl Contestant {
    pub(super) fn new(
        name: String,
        brain: Brain,
        is_rival: bool,
        arena: &dyn Arena,
        seed: u64,
    ) -> Result<Self> {
        let session = start(arena, &brain, is_rival, seed, 0)?;
        let is_run = Builtin::named(&name).is_none() && Path::new(&name).is_dir();
        let follows = is_run.then(|| (Path::new(&name).join(Brain::IN_RUN), None));
        Ok(Self { name, session, spot: Rect::ZERO, brain, is_rival, follows, updates: 0 })
    }

    pub(super) fn start(&mut self, arena: &dyn Arena, seed: u64, game: u64) {
        self.session = start(arena, &self.brain, self.is_rival, seed, game)
            .expect("it could play the last game");
    }

    /// Takes up a run's new best brain, in mid-game.
    pub(super) fn follow(&mut self) {
        let Some((path, seen)) = &mut self.follows else { return };
        let changed = path.metadata().and_then(|file| file.modified()).ok();
        if std::mem::replace(seen, changed) != changed
            && let Ok(brain) = Brain::load(path)
            && brain != self.brain
            && self.session.set_brain(&brain).is_ok()
        {
            self.brain = brain;
            self.updates += 1;
        }
    }

    pub(super) fn title(&self) -> String {
        match self.follows {
            Some(_) => format!("{}, followed: {} new", self.name, self.updates),
            None => self.name.clone(),
        }
    }

    pub(super) fn lines(&self) -> String {
        let frame = self.session.frame();
        let lines = || counted(frame.counter("lines").unwrap_or(0), "line");
        frame.counter("attack").map_or_else(lines, |attack| format!("attack {}", grouped(attack)))
    }

    pub(super) fn well(&self) -> Well {
        Well::watched(&*self.session)
    }
}
