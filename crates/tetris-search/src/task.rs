//! What a search is asked to do.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tetris_agents::Brain;
use tetris_arena::Setup;
use tetris_files::{Request, fingerprint};

use crate::{SearchError, error::Result, games};

/// All that decides how a search goes. Time does not: a search that is stopped and resumed gives the
/// same game as one that is not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task(pub(crate) Stored);

/// This is the file `search`, so its fields keep their order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stored {
    /// The options of the game, in a form that names no file.
    options: Vec<(String, String)>,
    /// The whole file of the brain that rates positions.
    brain: Vec<u8>,
    pub(crate) width: Option<u64>,
    pub(crate) memory: u64,
    pub(crate) max_pieces: u64,
    /// It is stored after the rest, in version 2 of the file.
    #[serde(skip)]
    pub(crate) has_restarts: bool,
}

/// Changes to a task's width, memory, pieces and restarts, as a front end collects them. `None` changes nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    width: Option<u64>,
    memory: Option<u64>,
    max_pieces: Option<u64>,
    has_restarts: bool,
}

impl Limits {
    /// As for [`Task::with_width`], [`Task::with_memory`] and [`Task::with_max_pieces`].
    pub const fn new(width: Option<u64>, memory: Option<u64>, max_pieces: Option<u64>) -> Self {
        Self { width, memory, max_pieces, has_restarts: false }
    }

    /// If restarts are `wanted`, beams of each width also start from positions of the best game so far. A
    /// width that is given is then only the first, and doubles as it does when none is given.
    #[must_use]
    pub const fn with_restarts(self, wanted: bool) -> Self {
        Self { has_restarts: wanted, ..self }
    }
}

impl Task {
    /// The limit on [`Task::with_width`].
    pub const MOST_WIDTH: u64 = u32::MAX as u64;
    /// The limit on [`Task::with_max_pieces`].
    pub const MOST_PIECES: u64 = 1_000_000;

    /// A search of `setup`'s game, in which `brain` rates the positions. The beam starts 1,000 wide,
    /// and doubles each time that it dies. It may use 4 GB, and a game may have 100,000 pieces.
    ///
    /// # Errors
    /// If the game has any chance in it.
    pub fn new(setup: &Setup, brain: &Brain) -> Result<Self> {
        Ok(Self(Stored {
            options: games::options(setup)?,
            brain: brain.to_bytes(),
            width: None,
            memory: 4_000_000_000,
            max_pieces: 100_000,
            has_restarts: false,
        }))
    }

    /// As [`Task::new`], from [options](Setup::options) as people type them. Without an `agent`, the
    /// best that we have for that game rates the positions.
    ///
    /// # Errors
    /// If an option is wrong or would have no effect on a search, if the agent cannot be found, or as
    /// [`Task::new`].
    pub fn from_options(agent: Option<&str>, options: &[(String, String)]) -> Result<Self> {
        let mut options = options.to_vec();
        let brain = agent.map(Brain::find).transpose()?;
        if let Some(brain) = &brain {
            add_own_game(brain, &mut options);
        }
        let setup = Setup::from_options(options.clone())?;
        let brain = match brain {
            Some(brain) => brain,
            None => Brain::find(games::default_agent(&setup))?,
        };
        let task = Self::new(&setup, &brain)?;
        task.check_has(&options)?;
        Ok(task)
    }

    fn check_has(&self, options: &[(String, String)]) -> Result<()> {
        let is_used = |name: &str| self.0.options.iter().any(|(own, _)| own == name);
        match options.iter().find(|(name, _)| !is_used(&tetris_text::normalised(name))) {
            Some((name, _)) => Err(SearchError::UnusedOption(name.clone())),
            None => Ok(()),
        }
    }

    /// The same task with some options of its game changed.
    pub(crate) fn with_options(mut self, changes: &[(String, String)]) -> Result<Self> {
        self.check_has(changes)?;
        let mut options = self.0.options.clone();
        if let Some((_, game)) = changes.iter().find(|(name, _)| name == "variant") {
            // One game's options mean nothing in another.
            if tetris_text::normalised(game) != self.setup()?.game() {
                options.clear();
            }
        }
        self.0.options = games::options(&Setup::from_options([&options, changes].concat())?)?;
        Ok(self)
    }

    /// Searches with one beam of this many positions, and ends when that dies. With
    /// [restarts](Limits::with_restarts), this is only the width of the first beam.
    #[must_use]
    pub fn with_width(mut self, width: u64) -> Self {
        self.0.width = Some(width);
        self
    }

    /// Narrows the beam rather than use more than this many bytes.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.0.memory = bytes;
        self
    }

    /// Ends a game after this many pieces.
    #[must_use]
    pub fn with_max_pieces(mut self, pieces: u64) -> Self {
        self.0.max_pieces = pieces;
        self
    }

    /// The same task with whichever of `limits` are given.
    #[must_use]
    pub fn with_limits(mut self, limits: Limits) -> Self {
        self.0.width = limits.width.or(self.0.width);
        self.0.memory = limits.memory.unwrap_or(self.0.memory);
        self.0.max_pieces = limits.max_pieces.unwrap_or(self.0.max_pieces);
        self.0.has_restarts |= limits.has_restarts;
        self
    }

    /// How long to search if the user has not said: a minute, unless it has one beam and so soon ends.
    pub fn usual_time(&self) -> Option<Duration> {
        (!self.has_one_beam()).then_some(Duration::from_secs(60))
    }

    pub(crate) fn has_one_beam(&self) -> bool {
        self.0.width.is_some() && !self.0.has_restarts
    }

    /// The game that it searches.
    ///
    /// # Errors
    /// If it was read from a folder, and has options that this release does not know.
    pub fn setup(&self) -> Result<Setup> {
        Ok(Setup::from_options(self.0.options.clone())?)
    }

    /// The options that a reader of its best game must be given, since the game does not say them.
    pub fn replay_options(&self) -> Vec<(String, String)> {
        games::replay_options(&self.0.options)
    }

    /// Checks that a resumed search is asked for what it was started with.
    pub(crate) fn check_same(&self, wanted: &Self) -> Result<()> {
        let same = self.request().check_same(&wanted.request());
        same.map_err(|changes| SearchError::Conflict(changes.to_string()))
    }

    fn request(&self) -> Request {
        let Stored { options, brain, width, memory, max_pieces, has_restarts } = &self.0;
        let mut request = Request::default();
        for (name, value) in options {
            match name.as_str() {
                "variant" => request.add("the game", value),
                "pieces" => request.add_contents("the sequence of pieces", value),
                _ => request.add(name, value),
            }
        }
        request.add_contents("the agent", fingerprint(&brain[..]).expect("memory can be read"));
        request.add("width", width.map_or("growing".into(), |width| width.to_string()));
        request.add("memory", memory);
        request.add("max-pieces", max_pieces);
        request.add("restarts", if *has_restarts { "on" } else { "off" });
        request
    }

    pub(crate) fn brain(&self) -> Result<Brain> {
        Ok(Brain::from_bytes(&self.0.brain)?)
    }

    pub(crate) fn check_limits(&self) -> Result<()> {
        let within = |name, count: u64, most| match (1..=most).contains(&count) {
            true => Ok(()),
            false => Err(SearchError::OutOfRange { name, most }),
        };
        within("width", self.0.width.unwrap_or(1), Self::MOST_WIDTH)?;
        within("max-pieces", self.0.max_pieces, Self::MOST_PIECES)
    }
}

/// Unless `options` say otherwise, an agent searches the game and the board that it was made for.
fn add_own_game(brain: &Brain, options: &mut Vec<(String, String)>) {
    let own_size = brain.size().map(|size| ("size", size.to_string()));
    let own_game = ("variant", Setup::game_of(brain).to_owned());
    for (name, value) in [own_game].into_iter().chain(own_size) {
        if !options.iter().any(|(given, _)| given == name) {
            options.push((name.into(), value));
        }
    }
}
