//! Recipes: all the settings of a run, as TOML.

mod builtin;
mod fields;
mod files;
mod packed;

use std::{collections::BTreeMap, fmt, path::Path};

use tetris_agents::unstable::networks_of;
use tetris_arena::{Brain, Objective, Purpose};
use tetris_files::{Request, fingerprint};
use tetris_settings::{Complete, Given, NamedFiles, Problem, Setting, Settings};
use tetris_text::parse_count;

use crate::{Result, Setup, TrainError, learn, method::Method, reading::Reading, seeds::seed_for};
pub(crate) use fields::MethodSettings;
use fields::{Fields, VERSION};
pub(crate) use packed::Packed;

/// The contents of brain files, by their names in a run folder.
pub(crate) type Copies = BTreeMap<String, Vec<u8>>;

/// Everything that decides how a run turns out. It displays as complete TOML.
///
/// ```
/// use tetris_train::Recipe;
///
/// let recipe = Recipe::from_toml("base = 'cma'\n[game]\nsize = '8x8'")?.with([("kind", "cem")])?;
/// assert_eq!(recipe.setup().to_string(), "8x8, uniform pieces");
/// assert!(recipe.to_string().contains("[optimizer]\nkind = \"cem\"\npopulation = 48"));
/// # Ok::<(), tetris_train::TrainError>(())
/// ```
#[derive(Clone)]
pub struct Recipe {
    pub(crate) fields: Fields,
    complete: Complete,
}

impl Recipe {
    /// The name of each built-in recipe.
    pub fn names() -> impl Iterator<Item = &'static str> {
        builtin::names()
    }

    /// What the built-in recipe called `name` trains, in a sentence or two.
    pub fn about(name: &str) -> Option<String> {
        builtin::about(name)
    }

    /// Every setting that a recipe can have.
    pub fn all_settings() -> Vec<Setting> {
        Fields::table()
    }

    /// Reads TOML. `base = "NAME"` starts from a built-in recipe.
    ///
    /// # Errors
    /// If a setting is unknown or out of range.
    pub fn from_toml(text: &str) -> Result<Self> {
        Self::parse(text, Path::new(""), Copies::new())
    }

    /// The files that `text` names are looked for among `copies`, and then in `folder`.
    pub(crate) fn parse(text: &str, folder: &Path, copies: Copies) -> Result<Self> {
        let given = Given::from_toml(text)?;
        if given.is_empty() {
            return Err(TrainError::EmptyRecipe);
        }
        Self::read(builtin::based(given)?, NamedFiles::copied_from(folder, copies))
    }

    /// A recipe's `layers`, each over those before it, as a file in `folder` would give them. Their
    /// keys may be short, as for [`Recipe::with`].
    pub(crate) fn layered(layers: &[&Given], folder: &Path) -> Result<Self> {
        let mut base = Given::default();
        layers
            .iter()
            .filter_map(|layer| layer.get("base"))
            .for_each(|name| base.set("base", &name));
        let settings =
            layers.iter().flat_map(|layer| layer.iter()).filter(|(path, _)| *path != "base");
        let settings: Vec<_> = settings.map(|(path, typed)| (path, typed.joined())).collect();
        let changes: Vec<_> = settings.iter().map(|(path, text)| (*path, text.as_str())).collect();
        let given = builtin::based(base)?.changed(&changes, &Fields::table());
        Self::read(given, NamedFiles::copied_from(folder, Copies::new()))
    }

    fn read(mut given: Given, files: NamedFiles) -> Result<Self> {
        // Before all else, since a newer recipe may have settings that are unknown here.
        if let Some(Ok(found)) = given.get("version").as_deref().map(parse_count)
            && found > VERSION
        {
            return Err(TrainError::NewerRecipe { found, known: VERSION });
        }
        learn::choose_by_default(&mut given);
        let (fields, complete) = Fields::parse(given, files)?;
        let blank = fields.brain.blank(fields.game.rules().size());
        blank.map_err(|error| Problem::invalid(error).at("brain"))?;
        Ok(Self { fields, complete })
    }

    /// The same recipe with some settings changed. A key is a path such as `optimizer.population`,
    /// or just its last part, which means the first setting of that name; of choices, the first
    /// that offers the value.
    ///
    /// # Errors
    /// If a setting is unknown or out of range.
    pub fn with<K: AsRef<str>, V: AsRef<str>>(
        &self,
        changes: impl IntoIterator<Item = (K, V)>,
    ) -> Result<Self> {
        let changes: Vec<(K, V)> = changes.into_iter().collect();
        let changes: Vec<_> =
            changes.iter().map(|(key, text)| (key.as_ref(), text.as_ref())).collect();
        let given = self.complete.given().changed(&changes, &Fields::table());
        Self::read(given, NamedFiles::copied_from(Path::new(""), self.copies().clone()))
    }

    /// Each setting's path and value, as [`Recipe::with`] takes them.
    pub fn settings(&self) -> Vec<(String, String)> {
        self.described().map(|(setting, value)| (setting.path().into(), value)).collect()
    }

    /// As [`Recipe::settings`], with each setting's default, range and help.
    pub fn described(&self) -> impl Iterator<Item = (&Setting, String)> {
        self.complete.iter()
    }

    /// The value of the setting at `path`, if it has that setting.
    pub(crate) fn value(&self, path: &str) -> Option<String> {
        self.complete.get(path)
    }

    /// Checks that each option of its game which somebody has `named` means something for the brains
    /// that it trains. Other names are passed over.
    ///
    /// # Errors
    /// As [`Setup::check_options`].
    pub fn check_options(&self, named: &[&str]) -> Result<()> {
        let Fields { game, brain, .. } = &self.fields;
        game.check_options(named, &[brain.blank(game.rules().size())?], Purpose::Play)?;
        Ok(())
    }

    /// Its `name` setting.
    pub fn name(&self) -> &str {
        &self.fields.name
    }

    /// What to call its runs: its name, unless that is the name of a built-in recipe which trains
    /// another kind of brain or by another method. Then it is those, as in `linear by cem`.
    pub fn title(&self) -> String {
        let kinds = |given: Given| {
            let default = |path| {
                Fields::table()
                    .iter()
                    .find(|row| row.path() == path)
                    .map(|row| row.default().into())
            };
            let table =
                if given.get("learner.kind").is_some() { "learner.kind" } else { "optimizer.kind" };
            ["brain.kind", table]
                .map(|path| given.get(path).or_else(|| default(path)).unwrap_or_default())
        };
        let ours = kinds(self.complete.given());
        let theirs: Vec<_> = builtin::editions(self.name()).map(kinds).collect();
        if theirs.is_empty() || theirs.contains(&ours) {
            self.name().into()
        } else {
            ours.join(" by ")
        }
    }

    /// The seed of all its chances.
    pub fn seed(&self) -> u64 {
        self.fields.seed
    }

    /// When it ends; `None` if it goes on until stopped.
    pub fn generations(&self) -> Option<u64> {
        self.fields.generations
    }

    /// The game that it trains for.
    pub fn setup(&self) -> &Setup {
        &self.fields.game
    }

    /// The game of each stage of its curriculum, which come before its own.
    pub fn stages(&self) -> Vec<Setup> {
        match &self.fields.method {
            MethodSettings::Evolve(evolve) => evolve.stages(self.setup()),
            MethodSettings::Learn(_) => Vec::new(),
        }
    }

    /// Whether it evolves a population, rather than learning from play.
    pub fn evolves(&self) -> bool {
        matches!(self.fields.method, MethodSettings::Evolve(_))
    }

    /// What a generation's best and mean count.
    pub fn fitness_unit(&self) -> &'static str {
        match &self.fields.method {
            MethodSettings::Evolve(evolve) => evolve.unit(),
            MethodSettings::Learn(learn) => learn.learner.own.unit(self.setup()),
        }
    }

    /// What a validation score counts.
    pub fn validation_unit(&self) -> &'static str {
        self.fields.validation.measure.unit()
    }

    /// What its kept brain is chosen by.
    pub fn objective(&self) -> Objective {
        self.fields.validation.measure.objective()
    }

    /// The brain files that it names. With them, a run depends on no file that may change.
    pub(crate) fn copies(&self) -> &Copies {
        self.complete.copies()
    }

    /// The seed of games that a run neither trains nor validates on.
    pub fn test_seed(&self) -> u64 {
        seed_for(self.seed(), "test", 0)
    }

    /// Measures `brains` on the validation games, which are the same all through a run.
    pub(crate) fn validate(&self, setup: &Setup, brains: &[Brain]) -> Result<Vec<Reading>> {
        let seed = seed_for(self.seed(), "validation", 0);
        self.fields.validation.measure.take(setup, brains, &[], |_| seed)
    }

    /// Training at generation 0.
    pub(crate) fn method(&self) -> Result<Box<dyn Method>> {
        let Fields { game, brain, start, validation, .. } = &self.fields;
        validation.measure.check("validation", game, validation.candidates as usize)?;
        let seed = seed_for(self.seed(), "method", 0);
        let brain = brain.first_brain(game.rules().size(), start.as_ref(), seed)?;
        game.check(&brain)?;
        match &self.fields.method {
            MethodSettings::Evolve(evolve) => evolve.start(game, brain, seed),
            MethodSettings::Learn(_) if !game.is_research() && networks_of(&brain).is_none() => {
                Err(TrainError::OnlyIn {
                    what: "learning with this kind of brain".into(),
                    game: "research",
                })
            }
            MethodSettings::Learn(learn) => learn.learner.own.start(game, brain),
        }
    }

    /// Whether `wanted` gives the same run, though perhaps a longer or shorter one.
    ///
    /// # Errors
    /// [`TrainError::Conflict`] names the settings that differ.
    pub fn check_same_run(&self, wanted: &Self) -> Result<()> {
        let mut was = Request::default();
        let mut now = Request::default();
        for (key, value) in self.settings() {
            if let Some(other) = wanted.complete.get(&key).filter(|_| key != "generations") {
                was.add(&key, value);
                now.add(&key, other);
            }
        }
        let contents = |brain: &[u8]| fingerprint(brain).expect("memory can be read");
        for (name, brain) in self.copies() {
            if let Some(other) = wanted.copies().get(name) {
                was.add_contents(name, contents(brain));
                now.add_contents(name, contents(other));
            }
        }
        was.check_same(&now).map_err(|changes| TrainError::Conflict(changes.to_string()))
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.complete.fmt(f)
    }
}

impl fmt::Debug for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}
