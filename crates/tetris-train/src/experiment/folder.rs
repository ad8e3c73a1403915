//! The folder of an experiment: a copy of its file, a record of its variants, and a run folder for
//! each variant and seed.

use std::{
    fs,
    ops::Range,
    path::{Path, PathBuf},
};

use tetris_files::{Envelope, JobError, JobFolder, JobKind, Request, if_there};

use super::{file::Variant, tables};
use crate::{Recipe, Result, TrainError, Trainer, run::job_error};

/// The copy of the experiment's file. People may edit it, to raise `seeds` or to change the test.
pub(super) const FILE: &str = "experiment.toml";
/// The variants as they were when the experiment started, which must not change.
const VARIANTS_FILE: &str = "variants";
const VARIANTS: Envelope = Envelope::new("list of variants", *b"VARS", 1);
const EXPERIMENT: JobKind = JobKind { name: "experiment", request: FILE, results: &tables::FILES };

pub(super) struct Folder(JobFolder);

impl Folder {
    /// Starts a run with `seed` for each variant, from its recipe. It holds an experiment once [`FILE`] is written.
    pub(super) fn create(
        path: &Path,
        variants: &[Variant],
        recipes: &[Recipe],
        seed: u64,
    ) -> Result<Self> {
        if path.join(Recipe::IN_RUN).exists() {
            return Err(TrainError::Occupied(path.into()));
        }
        let folder = Self(JobFolder::create(EXPERIMENT, path).map_err(job_error)?);
        for (number, (variant, recipe)) in variants.iter().zip(recipes).enumerate() {
            let run = folder.run(number, variant, seed);
            let recipe = recipe.with([("seed", seed.to_string())])?;
            // A start that was killed may have made this run already.
            let is_same = |earlier: Recipe| {
                earlier.settings() == recipe.settings() && earlier.copies() == recipe.copies()
            };
            if !Recipe::load(&run).is_ok_and(is_same) {
                Trainer::start(recipe, Some(&run))?;
            }
        }
        folder.0.write(VARIANTS_FILE, &VARIANTS.seal(&request(variants)))?;
        Ok(folder)
    }

    pub(super) fn reopen(path: &Path) -> Result<Self> {
        JobFolder::reopen(EXPERIMENT, path).map(Self).map_err(|error| match error {
            JobError::Absent { path, .. } => TrainError::NoExperiment(path),
            error => job_error(error),
        })
    }

    pub(super) fn write(&self, name: &str, contents: &[u8]) -> Result<()> {
        Ok(self.0.write(name, contents)?)
    }

    /// `None` if there is no such file.
    pub(super) fn read(&self, name: &str) -> Result<Option<Vec<u8>>> {
        Ok(if_there(tetris_files::read(&self.0.file(name)))?)
    }

    fn variant(&self, number: usize, variant: &Variant) -> PathBuf {
        let plain = |letter: char| if letter.is_ascii_alphanumeric() { letter } else { '-' };
        let name: String = variant.name.chars().take(40).map(plain).collect();
        self.0.file(&format!("{}-{name}", number + 1))
    }

    /// The run folder of the variant at place `number`, for `seed`.
    pub(super) fn run(&self, number: usize, variant: &Variant, seed: u64) -> PathBuf {
        self.variant(number, variant).join(format!("seed-{seed}"))
    }

    /// The recipe that a variant was started with. Single runs may have been extended since, so it is
    /// that of the shortest.
    pub(super) fn recipe(&self, number: usize, variant: &Variant) -> Result<Recipe> {
        let path = self.variant(number, variant);
        let mut recipes = Vec::new();
        for run in fs::read_dir(&path).into_iter().flatten().flatten() {
            if run.path().join(Recipe::IN_RUN).exists() {
                recipes.push(Recipe::load(&run.path())?);
            }
        }
        let shortest =
            recipes.into_iter().min_by_key(|recipe| recipe.generations().unwrap_or(u64::MAX));
        shortest.ok_or(TrainError::NoRun(path))
    }

    /// Starts a run of `recipe` for each of `seeds` that has none yet.
    pub(super) fn add_runs(
        &self,
        number: usize,
        variant: &Variant,
        recipe: &Recipe,
        seeds: Range<u64>,
    ) -> Result<()> {
        for seed in seeds {
            let run = self.run(number, variant, seed);
            if !run.join(Recipe::IN_RUN).exists() {
                Trainer::start(recipe.with([("seed", seed.to_string())])?, Some(&run))?;
            }
        }
        Ok(())
    }

    /// Checks that the file still has the variants that were run. The report prints the file, and
    /// would otherwise show settings that never ran.
    pub(super) fn check_same(&self, variants: &[Variant]) -> Result<()> {
        let path = self.0.file(VARIANTS_FILE);
        let changes = match if_there(tetris_files::read(&path))? {
            Some(bytes) => {
                let started: Request =
                    VARIANTS.open(&bytes).map_err(|error| TrainError::from(error).in_file(path))?;
                started.check_same(&request(variants)).err().map(|changes| changes.to_string())
            }
            None => self.changes_from_runs(variants)?,
        };
        let Some(changes) = changes else { return Ok(()) };
        let conflict = format!("{changes}. Undo that, or start the experiment in another folder");
        Err(TrainError::Conflict(conflict).in_file(self.0.file(FILE)))
    }

    /// An earlier release kept no record of the variants, so they are held against their runs' recipes.
    fn changes_from_runs(&self, variants: &[Variant]) -> Result<Option<String>> {
        for (number, variant) in variants.iter().enumerate() {
            if !self.variant(number, variant).exists() {
                return Ok(Some(format!("variant {:?} is new", variant.name)));
            }
            let started = self.recipe(number, variant)?;
            // The files that a variant names lay beside the original file, and may be out of reach.
            let Ok(wanted) = variant.recipe(self.0.path()) else { continue };
            // A run may have been extended by itself, which is no change to the file.
            let generations = wanted.generations().max(started.generations()).unwrap_or_default();
            let own = [("seed", started.seed()), ("generations", generations)];
            let wanted = wanted.with(own.map(|(key, count)| (key, count.to_string())))?;
            if let Err(changes) = settings(&started).check_same(&settings(&wanted)) {
                return Ok(Some(format!("in variant {:?}, {changes}", variant.name)));
            }
        }
        Ok(None)
    }
}

fn settings(recipe: &Recipe) -> Request {
    let mut request = Request::default();
    for (key, value) in recipe.settings() {
        request.add(&key, value);
    }
    request
}

fn request(variants: &[Variant]) -> Request {
    let mut request = Request::default();
    for (number, variant) in (1..).zip(variants) {
        request.add(&format!("variant {number}"), format!("{:?}", variant.name));
        for (key, value) in variant.settings() {
            request.add(&format!("variant {number}'s {key}"), value);
        }
    }
    request
}
