//! One of the players that are watched.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use ratatui::layout::Rect;
use tetris_agents::{Brain, Builtin};

pub(super) struct Contestant {
    pub(super) name: String,
    /// Where its board was last drawn.
    pub(super) spot: Rect,
    /// The best brain of a run, and when it was last seen to change.
    follows: Option<(PathBuf, Option<SystemTime>)>,
    /// The brains that it has taken up from there.
    pub(super) updates: u64,
}

impl Contestant {
    pub(super) fn new(name: String) -> Self {
        let is_run = Builtin::named(&name).is_none() && Path::new(&name).is_dir();
        let follows = is_run.then(|| (Path::new(&name).join(Brain::IN_RUN), None));
        Self { name, spot: Rect::ZERO, follows, updates: 0 }
    }

    /// Its run's best brain, if that has been written since this was last asked.
    pub(super) fn rewritten(&mut self) -> Option<Brain> {
        let (path, seen) = self.follows.as_mut()?;
        let changed = path.metadata().and_then(|file| file.modified()).ok();
        (std::mem::replace(seen, changed) != changed).then(|| Brain::load(path).ok())?
    }

    pub(super) fn title(&self) -> String {
        match self.follows {
            Some(_) => format!("{}, followed: {} new", self.name, self.updates),
            None => self.name.clone(),
        }
    }
}
