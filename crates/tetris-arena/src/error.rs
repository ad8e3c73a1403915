//! Why a game cannot be set up or played, or a run trained.

use std::path::PathBuf;

use tetris_agents::BrainError;
use tetris_files::{EnvelopeError, FileError};
use tetris_settings::SettingError;
use tetris_sim::{PiecesError, SimError, TetrisSim};
use tetris_text::grouped;

use crate::{GameError, Mend};

/// Why a game cannot be set up or played, or a run trained. A run's last checkpoint is always left
/// whole.
///
/// `tetris-train` offers this type as `TrainError`, and programs rely on the two being one, so it has
/// training's variants too. What a game refuses is mostly a [`GameError`], which has none of those.
///
/// No message names a flag or a keyword: a front end adds the [mend](LabError::mend) in its own words.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum LabError {
    // Setting up and playing a game.
    #[error("unknown objective {name:?}; {hint}")]
    UnknownObjective { name: String, hint: String },
    #[error("{}: {cause}", path.display())]
    In { path: PathBuf, cause: Box<LabError> },
    #[error(transparent)]
    Game(#[from] GameError),
    #[error(transparent)]
    Brain(#[from] BrainError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Pieces(#[from] PiecesError),
    #[error(transparent)]
    Position(#[from] tetris_core::PositionError),
    #[error(transparent)]
    Setting(#[from] SettingError),
    #[error(transparent)]
    Sim(#[from] SimError),
    #[error(
        "{0:?} needs a whole percentage from 0 to 100, as in adversary:25 or adversary:25:lame"
    )]
    AdversaryPercent(String),
    #[error("{0} cannot judge pieces: it rates no placements")]
    NoJudge(String),
    #[error("the file is empty; draw an empty board as a row of dots")]
    EmptyPosition,
    #[error("it is a drawing, and only a fumen has pages")]
    NoPages,
    #[error("a game of HATETRIS starts from the empty well, or from a replay")]
    NoPositions,
    #[error("{0}")]
    Interrupted(String),
    #[error("this game has no duels")]
    NoDuels,
    #[error("this game has no {0} to rank by")]
    NoSuchResult(&'static str),
    #[error("the {game} game is played on {size}, and this position does not fit")]
    OtherBoard { game: &'static str, size: tetris_core::Size },

    // Recordings.
    #[error("line {line}: {cause}")]
    Recording { line: usize, cause: String },
    #[error(transparent)]
    Trace(#[from] tetris_sim::TraceError),
    #[error(transparent)]
    Replay(#[from] tetris_hatetris::ReplayError),
    #[error(transparent)]
    Tetrio(tetris_tetrio::ReplayError),
    #[error("the trace has no moves")]
    NoMoves,
    #[error("the trace has shrunk")]
    Shrunk,
    #[error("there is no game {0}")]
    NoSuchGame(u64),
    #[error("a fumen holds only boards 10 wide, up to 23 high")]
    NoFumen,
    #[error("a replay holds one game")]
    OneGame,

    // Training. The arena itself gives none of these.
    #[error("unknown recipe {name:?}, and no such file; {hint}")]
    UnknownRecipe { name: String, hint: String },
    #[error("the recipe is empty; begin with base = \"genetic\"")]
    EmptyRecipe,
    #[error(
        "this recipe has format version {found}, and this program reads up to {known}; upgrade it"
    )]
    NewerRecipe { found: u64, known: u64 },
    #[error(
        "{table}.games must be from 1 to {}, not {}, since {brains} brains share a limit of {}",
        grouped(TetrisSim::MOST_GAMES / *brains as u64),
        grouped(*games),
        grouped(TetrisSim::MOST_GAMES)
    )]
    TooManyGames { table: &'static str, games: u64, brains: usize },
    #[error("learner.kind: this learner teaches only {0}; evolve the others")]
    CannotTeach(&'static str),
    #[error("{cause}, so {table} must play its games out")]
    CannotMeasure { table: &'static str, cause: SimError },
    #[error("validation by wins needs an agent to play against; name one in validation.opponent")]
    NoOpponent,
    #[error("{what} is only for the {game} game")]
    OnlyIn { what: String, game: &'static str },
    #[error("{} already holds a run", .0.display())]
    Occupied(PathBuf),
    #[error("{} is not a run folder: it has no recipe.toml", .0.display())]
    NoRun(PathBuf),
    #[error("another process is training in {}", .0.display())]
    Locked(PathBuf),
    #[error("{} is missing, though the run has results; restore it, or train again from its recipe.toml", .0.display())]
    NoCheckpoint(PathBuf),
    #[error(transparent)]
    Checkpoint(#[from] EnvelopeError),
    #[error("a resumed run keeps its settings, but {0}")]
    Conflict(String),
    #[error(
        "{} and {} were trained with different values of {option}",
        folders[0].display(),
        folders[1].display()
    )]
    GamesDiffer { option: String, folders: [PathBuf; 2] },
    #[error("training has diverged, so lower its rate or step size: {0}")]
    Diverged(BrainError),
    #[cfg(feature = "training")]
    #[error(transparent)]
    Optimizer(#[from] tetris_evo::EvoError),
    #[error("the games could not be played elsewhere: {0}")]
    Workforce(String),
    #[error("{} holds no experiment: it has no experiment.toml", .0.display())]
    NoExperiment(PathBuf),
    #[error("variant {name:?}: {cause}")]
    InVariant { name: String, cause: Box<LabError> },
    #[deprecated(note = "each cause has a variant of its own")]
    #[error("{0}")]
    Invalid(String),
}

impl LabError {
    /// What would make the request work, for a front end to put in its own words.
    pub fn mend(&self) -> Option<Mend> {
        Mend::of(self)
    }

    /// The same error, as found in a file.
    #[must_use]
    pub fn in_file(self, path: impl Into<PathBuf>) -> Self {
        Self::In { path: path.into(), cause: Box::new(self) }
    }
}

pub(crate) type Result<T> = std::result::Result<T, LabError>;
