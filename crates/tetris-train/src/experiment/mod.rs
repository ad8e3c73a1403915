//! Variants of a recipe, each run with many seeds and compared.

mod curves;
mod file;
mod findings;
mod tables;
mod verdict;

use std::{
    ops::ControlFlow,
    path::{Path, PathBuf},
    sync::Arc,
};

use tetris_agents::Kernel;
use tetris_files::Envelope;
use tetris_settings::{Given, Problem};
use tetris_sim::{Monitor, Score, SimError};

use crate::{Event, Progress, Recipe, Result, Run, TrainError, Trainer, Training, Workforce};
use file::{Header, Variant};
pub use findings::{Findings, Trial, Trials};
pub use verdict::Verdict;

/// The copy of the file in an experiment's folder.
const FILE: &str = "experiment.toml";
/// Where a run's folder keeps its test score, which may have taken long.
const SCORE: &str = "score";
const ENVELOPE: Envelope = Envelope::new("score", *b"SCOR", 1);

/// An experiment in its folder. Work runs on the current `rayon` pool.
///
/// ```
/// # use std::ops::ControlFlow;
/// use tetris_train::Experiment;
///
/// # let temporary = tempfile::tempdir()?;
/// # let [file, folder] = ["sizes.toml", "out"].map(|name| temporary.path().join(name));
/// let text = "seeds = 2\ntest.games = 9\n[recipe]\nsize = '6x6'\ngenerations = 2\n[grid]\npopulation = [4, 9]";
/// std::fs::write(&file, text)?;
/// let findings = Experiment::start(&file, &folder)?.run(|_, _| ControlFlow::Continue(()))?;
/// assert_eq!(findings.variants[1].name, "population=9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Experiment {
    folder: PathBuf,
    text: String,
    header: Header,
    variants: Vec<Variant>,
    kernel: Kernel,
    monitor: Monitor,
    workforce: Option<Arc<dyn Workforce>>,
}

impl Experiment {
    fn read(file: &Path, folder: &Path) -> Result<Self> {
        let text = tetris_files::read_text(file)?;
        let (header, variants) = file::parse(&text).map_err(|error| error.in_file(file))?;
        let folder = folder.into();
        Ok(Self {
            folder,
            text,
            header,
            variants,
            kernel: Kernel::fastest(),
            monitor: Monitor::default(),
            workforce: None,
        })
    }

    /// Checks `file`, and makes a run folder within `folder` for each variant and seed. From then
    /// on the experiment needs no other file.
    ///
    /// # Errors
    /// If the file or a variant is at fault, or the folder holds an experiment or cannot be written.
    pub fn start(file: &Path, folder: &Path) -> Result<Self> {
        let experiment = Self::read(file, folder)?;
        let beside = file.parent().unwrap_or(Path::new(""));
        let recipes = experiment.variants.iter().map(|variant| {
            let named = |cause| TrainError::InVariant {
                name: variant.name.clone(),
                cause: Box::new(cause),
            };
            recipe(variant, beside).map_err(|cause| named(cause).in_file(file))
        });
        let recipes = recipes.collect::<Result<Vec<_>>>()?;
        let mut own = [FILE, Recipe::IN_RUN].into_iter().chain(tables::FILES);
        if own.any(|name| folder.join(name).exists()) {
            return Err(TrainError::Occupied(folder.into()));
        }
        for (number, recipe) in recipes.iter().enumerate() {
            for seed in experiment.header.seeds() {
                let recipe = recipe.with([("seed", seed.to_string())])?;
                let run = experiment.run_folder(number, seed);
                // A start that was killed has left some of them.
                match Recipe::load(&run) {
                    Ok(earlier) if earlier.settings() == recipe.settings() => {}
                    _ => drop(Trainer::start(recipe, Some(&run))?),
                }
            }
        }
        tetris_files::write(&folder.join(FILE), experiment.text.as_bytes())?;
        Ok(experiment)
    }

    /// Opens the experiment in `folder`, to go on with it.
    ///
    /// # Errors
    /// If it holds none.
    pub fn resume(folder: &Path) -> Result<Self> {
        let file = folder.join(FILE);
        if file.exists() {
            Self::read(&file, folder)
        } else {
            Err(TrainError::NoExperiment(folder.into()))
        }
    }

    /// As [`Trainer::with_kernel`].
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// As [`Trainer::with_monitor`].
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// As [`Trainer::with_workforce`].
    #[must_use]
    pub fn with_workforce(self, workforce: Arc<dyn Workforce>) -> Self {
        Self { workforce: Some(workforce), ..self }
    }

    /// Finishes and tests every run, and writes the tables, the chart and the report. `report` gets
    /// each event with its variant's name.
    ///
    /// # Errors
    /// As [`Trainer::train`]; [`SimError::Stopped`] if `report` or the monitor says stop.
    pub fn run(
        self,
        mut report: impl FnMut(&str, Event<'_>) -> ControlFlow<()>,
    ) -> Result<Findings> {
        let mut variants = Vec::new();
        for (number, Variant { name, .. }) in self.variants.iter().enumerate() {
            let mut trials = Trials { name: name.clone(), curve_unit: "", runs: Vec::new() };
            for seed in self.header.seeds() {
                let run =
                    self.train(&self.run_folder(number, seed), |event| report(name, event))?;
                trials.curve_unit = run.recipe().validation_unit();
                trials.runs.push(self.trial(&run)?);
            }
            variants.push(trials);
        }
        let findings = Findings {
            name: self.header.name.clone(),
            objective: self.header.test.objective,
            variants,
        };
        for (name, contents) in tables::FILES.into_iter().zip(findings.files(&self.text)) {
            tetris_files::write(&self.folder.join(name), contents.as_bytes())?;
        }
        Ok(findings)
    }

    fn run_folder(&self, variant: usize, seed: u64) -> PathBuf {
        let name = self.variants[variant].name.chars().take(40);
        let name: String = name.map(|c| if c.is_ascii_alphanumeric() { c } else { '-' }).collect();
        self.folder.join(format!("{}-{name}", variant + 1)).join(format!("seed-{seed}"))
    }

    fn train(
        &self,
        folder: &Path,
        report: impl FnMut(Event<'_>) -> ControlFlow<()>,
    ) -> Result<Run> {
        let trainer = Trainer::resume::<&str, &str>(folder, [])?;
        let trainer = trainer.with_kernel(self.kernel).with_monitor(self.monitor.clone());
        let run =
            self.workforce.iter().cloned().fold(trainer, Trainer::with_workforce).train(report)?;
        if run.is_finished() { Ok(run) } else { Err(SimError::Stopped.into()) }
    }

    fn trial(&self, run: &Run) -> Result<Trial> {
        let mut pieces = 0;
        let mut curve = Vec::new();
        for generation in run.history() {
            pieces += generation.pieces();
            let record = curve.last().map(|&(_, record): &(f64, f64)| record);
            let record = generation.validation().into_iter().chain(record).reduce(f64::max);
            curve.extend(record.map(|record| (pieces as f64, record)));
        }
        let (score, is_bound, is_estimate) = self.score(run)?;
        Ok(Trial { seed: run.recipe().seed(), score, is_bound, is_estimate, pieces, curve })
    }

    /// The mean, whether it is a bound, and whether it is an estimate.
    fn score(&self, run: &Run) -> Result<(f64, bool, bool)> {
        let test = &self.header.test;
        let file = run.folder().join(SCORE);
        // A run may have been extended, or the test changed, since it was scored.
        let asked = format!(
            "{} {} {:?} {}",
            run.history().len(),
            test.objective,
            test.scoring(),
            test.max_pieces
        );
        let stored = tetris_files::read(&file)
            .ok()
            .and_then(|bytes| ENVELOPE.open::<(String, _)>(&bytes).ok());
        if let Some((_, score)) = stored.filter(|(answered, _)| *answered == asked) {
            return Ok(score);
        }
        let (brain, _) = run.kept().expect("the first generation is always kept");
        let setup = run
            .recipe()
            .setup()
            .clone()
            .with_kernel(self.kernel)
            .with_monitor(self.monitor.clone());
        let setup = setup.with_max_pieces(Some(test.max_pieces).filter(|&cap| cap > 0));
        test.objective.check(setup.arena().result_names())?;
        let tested = run.test_each(std::slice::from_ref(brain), &setup, test.scoring())?.remove(0);
        let mean = test.objective.of(&tested);
        // Under a cap that was asked for, the capped mean is what is being compared.
        let is_bound = mean.high().is_none() && test.max_pieces == 0 && test.games != 1;
        let score = (mean.mean(), is_bound, matches!(tested.score(), Score::Split(_)) && !is_bound);
        tetris_files::write(&file, &ENVELOPE.seal(&(asked, score)))?;
        Ok(score)
    }
}

/// A variant's recipe, known to be one that can be run to its end.
fn recipe(variant: &Variant, folder: &Path) -> Result<Recipe> {
    let recipe = Recipe::layered(&variant.layers.iter().collect::<Vec<&Given>>(), folder)?;
    if recipe.generations().is_none() {
        return Err(Problem::invalid("an experiment's runs must end").at("generations").into());
    }
    Training::new(&Progress::new(recipe.clone())).map(|_| recipe)
}
