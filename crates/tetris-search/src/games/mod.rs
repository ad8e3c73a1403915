//! The games that can be searched, and how a game of each is written out and read back.

mod hatetris;
mod sequence;

use serde::{Serialize, de::DeserializeOwned};
use tetris_agents::Kernel;
use tetris_arena::Setup;
use tetris_solver::{Position, Puzzle};

use crate::{SearchError, Task, error::Result};

/// A whole game, which has been played through by the rules alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The rows that it clears.
    pub lines: u64,
    /// The pieces that it places.
    pub pieces: u64,
    /// Its moves. HATETRIS has a letter for each key, and the research game a word such as `T2:7` for
    /// each piece, with its orientation and its column.
    pub moves: String,
    /// The game as a HATETRIS replay or a fumen. `None` on a board that a fumen cannot hold.
    pub replay: Option<String>,
}

/// A game without chance, with all that a search needs to know of it.
pub(crate) trait Solvable {
    type Position: Position + Serialize + DeserializeOwned;

    fn puzzle(&self) -> &impl Puzzle<Position = Self::Position>;

    fn start(&self) -> Self::Position;

    /// The game that passes through the positions of `line`; `None` if no game does.
    fn solution(&self, line: &[Self::Position]) -> Option<Solution>;

    /// Plays the replay or the moves of a [`Solution`]; `None` if they are no game of this puzzle.
    fn read(&self, text: &str) -> Option<Solution>;
}

/// A task's game, as the type that searches it.
pub(crate) enum Game {
    Hatetris(tetris_solver::Hatetris),
    Sequence(sequence::FixedSequence),
}

impl Game {
    pub(crate) fn of(task: &Task, kernel: Kernel) -> Result<Self> {
        let setup = task.setup()?;
        let brain = task.brain()?;
        Ok(if setup.is_research() {
            Self::Sequence(sequence::FixedSequence::new(&brain, &setup, task.0.max_pieces, kernel)?)
        } else {
            Self::Hatetris(tetris_solver::Hatetris::new(&brain, setup.enemy(), kernel)?)
        })
    }
}

/// All the options that decide a search of this game, in a form that names no file.
pub(crate) fn options(setup: &Setup) -> Result<Vec<(String, String)>> {
    let mut options = vec![("variant", setup.game().to_owned())];
    match setup.game() {
        "hatetris" => options.push(("enemy", hatetris::enemy_name(setup.enemy()).into())),
        "research" if !setup.pieces().is_random() && setup.adversary() == 0 => options.extend([
            ("size", setup.rules().size().to_string()),
            ("top-out", setup.rules().top_out().to_string()),
            ("pieces", setup.pieces().to_string()),
        ]),
        _ => return Err(SearchError::HasChance),
    }
    Ok(options.into_iter().map(|(name, value)| (name.into(), value)).collect())
}

/// A replay of HATETRIS does not say which enemy dealt its pieces.
pub(crate) fn replay_options(options: &[(String, String)]) -> Vec<(String, String)> {
    let is_mild = options.iter().any(|(name, value)| name == "enemy" && value == "mild");
    if is_mild { options.to_vec() } else { Vec::new() }
}

pub(crate) fn default_agent(setup: &Setup) -> &'static str {
    if setup.is_research() { "dt-20" } else { "well-weights" }
}
