//! Agents as people name them, and the game that several are to play.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tetris_agents::{Brain, Builtin};
use tetris_arena::{Description, FileKind};
use tetris_files::Envelope;
use tetris_settings::{Given, NamedFiles, Settings};

use super::Run;
use crate::{Recipe, Result, Setup, TrainError, recipe::Copies};

const ENVELOPE: Envelope = Envelope::new("entrant", *b"ENTR", 1);

/// A brain and, if it came from a run, the game that it was trained on.
///
/// ```
/// use tetris_train::Entrant;
///
/// let entrants = [Entrant::find("lame")?, Entrant::find("valuenet-10")?];
/// let setup = Entrant::setup(&entrants, [("pieces", "bag")])?;
/// assert_eq!(setup.to_string(), "10x10, bag pieces");
/// # Ok::<(), tetris_train::TrainError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Entrant {
    brain: Brain,
    game: Option<GameOfRun>,
}

/// Part of an entrant's bytes, and so frozen.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct GameOfRun {
    folder: String,
    /// Each option with its value.
    options: Vec<(String, String)>,
    copies: Copies,
}

impl GameOfRun {
    fn new(folder: &Path, recipe: &Recipe) -> Self {
        let option =
            |(path, value): (String, String)| Some((path.strip_prefix("game.")?.into(), value));
        let options = recipe.settings().into_iter().filter_map(option).collect();
        Self { folder: folder.to_string_lossy().into(), options, copies: recipe.copies().clone() }
    }

    /// The value of an option, with the file that it names.
    fn value(&self, name: &str) -> Option<(&str, Option<&Vec<u8>>)> {
        let (_, value) = self.options.iter().find(|(known, _)| known == name)?;
        Some((value, value.rsplit(':').next().and_then(|file| self.copies.get(file))))
    }
}

impl From<Brain> for Entrant {
    fn from(brain: Brain) -> Self {
        Self { brain, game: None }
    }
}

impl Entrant {
    /// As [`Brain::find`]. A run folder also brings its game.
    ///
    /// # Errors
    /// As [`Brain::find`], or if the folder's recipe cannot be read.
    pub fn find(name: &str) -> Result<Self> {
        let brain = FileKind::find_brain(name)?;
        let folder = Path::new(name);
        if Builtin::named(name).is_some() || !folder.join(Recipe::IN_RUN).is_file() {
            return Ok(brain.into());
        }
        // The checkpoint may be large, so it is read only if a file that the recipe names is gone.
        let recipe = Recipe::load(folder)
            .or_else(|error| Run::open(folder).map(|run| run.progress.recipe).map_err(|_| error))?;
        Ok(Self { brain, game: Some(GameOfRun::new(folder, &recipe)) })
    }

    /// The brain that a run has kept, if it has one.
    pub fn kept_by(run: &Run) -> Option<Self> {
        let game = Some(GameOfRun::new(run.folder(), run.recipe()));
        run.kept().map(|(brain, _)| Self { brain: brain.clone(), game })
    }

    /// Its brain.
    pub fn brain(&self) -> &Brain {
        &self.brain
    }

    /// The game for `entrants`. Each of [`Setup::options`] comes from `options`, or else from their
    /// runs. A game or a size that is still open is that of the first brain which was made for one.
    ///
    /// # Errors
    /// If an option is unknown or out of range, or two runs differ in one that is not given.
    pub fn setup<K: AsRef<str>, V: AsRef<str>>(
        entrants: &[Self],
        options: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Setup> {
        let mut given = Given::default();
        options.into_iter().for_each(|(name, value)| given.set(name.as_ref(), value.as_ref()));
        let mut files = NamedFiles::default();
        let mut games: Vec<&GameOfRun> =
            entrants.iter().filter_map(|entrant| entrant.game.as_ref()).collect();
        let asked = given.get("variant").map(|name| tetris_text::normalised(&name));
        // A run of another game has no say in this one.
        games.retain(|game| {
            asked
                .as_deref()
                .is_none_or(|asked| game.value("variant").is_none_or(|(own, _)| own == asked))
        });
        if let Some((first, others)) = games.split_first() {
            for (name, value) in &first.options {
                if given.get(name).is_some() {
                    continue;
                }
                if let Some(other) =
                    others.iter().find(|other| other.value(name) != first.value(name))
                {
                    let folders = [first, other].map(|game| PathBuf::from(&game.folder));
                    return Err(TrainError::GamesDiffer { option: name.clone(), folders });
                }
                if let Some((_, Some(_))) = first.value(name) {
                    files = NamedFiles::copied_from(Path::new(""), first.copies.clone());
                }
                given.set(name, value);
            }
        }
        let usual = Description::usual();
        let mut made_for = entrants.iter().map(|entrant| Description::of_brain(&entrant.brain));
        if given.get("variant").is_none()
            && let Some(game) = made_for.find(|&game| game != usual)
        {
            given.set("variant", game.name);
        }
        let game = given.get("variant").map_or(Some(usual), |name| Description::named(&name));
        let has_sizes = |game: &Description| game.options().iter().any(|own| own.name() == "size");
        if given.get("size").is_none()
            && game.is_some_and(has_sizes)
            && let Some(size) = entrants.iter().find_map(|entrant| entrant.brain.size())
        {
            given.set("size", &size.to_string());
        }
        Ok(Setup::parse(given, files)?.0)
    }

    /// All of it, to hand to another process.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&(self.brain.to_bytes(), &self.game))
    }

    /// Reads what [`Entrant::to_bytes`] gives.
    ///
    /// # Errors
    /// If the bytes are damaged, of another kind or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let (brain, game): (Vec<u8>, _) = ENVELOPE.open(bytes)?;
        Ok(Self { brain: Brain::from_bytes(&brain)?, game })
    }
}
