//! Variants of a recipe, each run with many seeds and compared.

mod curves;
mod file;
mod findings;
mod folder;
mod guest;
mod guests;
mod tables;
mod verdict;

use std::{ops::ControlFlow, path::Path, sync::Arc};

use serde::{Deserialize, Serialize};
use tetris_agents::Kernel;
use tetris_files::Envelope;
use tetris_sim::{Monitor, SimError};

use crate::{Event, Result, Run, Setup, Trainer, Workforce};
use file::{Contents, Header, Variant};
pub use findings::{Findings, Trial, Trials};
use folder::Folder;
pub use guest::OwnMethod;
use guests::Guests;
pub use verdict::Verdict;

/// Where a run's folder keeps its test score, which may have taken long.
const SCORE: &str = "score";
const ENVELOPE: Envelope = Envelope::new("score", *b"SCOR", 1);

/// The test of one run's kept brain. It is stored, so its fields keep their order.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Tested {
    score: f64,
    is_bound: bool,
    is_estimate: bool,
}

impl Tested {
    fn trial(self, seed: u64, pieces: u64, curve: Vec<(f64, f64)>) -> Trial {
        let Self { score, is_bound, is_estimate } = self;
        Trial { seed, score, is_bound, is_estimate, pieces, curve }
    }
}

/// An experiment in its folder, which it keeps locked. Work runs on the current `rayon` pool.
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
    folder: Folder,
    text: String,
    header: Header,
    variants: Vec<Variant>,
    guests: Guests,
    kernel: Kernel,
    monitor: Monitor,
    workforce: Option<Arc<dyn Workforce>>,
}

impl Experiment {
    /// Checks `file`, and makes a run folder within `folder` for each variant and seed. From then
    /// on the experiment needs no other file.
    ///
    /// # Errors
    /// If the file or a variant is at fault, or the folder holds an experiment or cannot be written.
    pub fn start(file: &Path, folder: &Path) -> Result<Self> {
        let text = tetris_files::read_text(file)?;
        let contents = file::parse(&text).map_err(|error| error.in_file(file))?;
        let Contents { header, variants, agents } = contents;
        let beside = file.parent().unwrap_or(Path::new(""));
        let mut recipes = Vec::new();
        for variant in &variants {
            let recipe = variant
                .recipe(beside)
                .and_then(|recipe| header.test.check(&recipe).map(|()| recipe));
            recipes.push(recipe.map_err(|cause| variant.fault(cause).in_file(file))?);
        }
        let mut guests = Guests::default();
        let checked = guests
            .set_agents(&agents, beside)
            .and_then(|()| guests.check(&header, &variants, &recipes));
        checked.map_err(|error| error.in_file(file))?;
        let folder = Folder::create(folder, &variants, &recipes, header.seeds().start)?;
        guests.save(&folder)?;
        // The file's text is written last, so a folder that has it needs no other file.
        folder.write(folder::FILE, text.as_bytes())?;
        for (number, (variant, recipe)) in variants.iter().zip(&recipes).enumerate() {
            folder.add_runs(number, variant, recipe, header.seeds())?;
        }
        Ok(Self::new(folder, text, header, variants, guests))
    }

    /// Opens the experiment in `folder`, to go on with it. Its `experiment.toml` may have been given
    /// other seeds, other fixed agents or another test since, but no other variants.
    ///
    /// # Errors
    /// If it holds no experiment, another process has it, or a variant has changed.
    pub fn resume(folder: &Path) -> Result<Self> {
        let file = folder.join(folder::FILE);
        let path = folder;
        let folder = Folder::reopen(path)?;
        let text = tetris_files::read_text(&file)?;
        let contents = file::parse(&text).map_err(|error| error.in_file(&file))?;
        let Contents { header, variants, agents } = contents;
        let mut guests = Guests::load(&folder)?;
        guests.set_agents(&agents, path).map_err(|error| error.in_file(&file))?;
        folder.check_same(&variants)?;
        for (number, variant) in variants.iter().enumerate() {
            let recipe = folder.recipe(number, variant)?;
            header.test.check(&recipe).map_err(|cause| variant.fault(cause).in_file(&file))?;
            folder.add_runs(number, variant, &recipe, header.seeds())?;
        }
        Ok(Self::new(folder, text, header, variants, guests))
    }

    fn new(
        folder: Folder,
        text: String,
        header: Header,
        variants: Vec<Variant>,
        guests: Guests,
    ) -> Self {
        let (kernel, monitor) = (Kernel::fastest(), Monitor::default());
        Self { folder, text, header, variants, guests, kernel, monitor, workforce: None }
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

    /// Enters `method` beside the variants, under `name`. Its results are stored, and a later sitting
    /// needs it again only if there is more for it to do.
    #[must_use]
    pub fn with_method(mut self, name: &str, method: Arc<dyn OwnMethod>) -> Self {
        self.guests.add_method(name, method);
        self
    }

    /// Finishes and tests every run, and writes the tables, the chart and the report. `report` gets
    /// each event with its variant's name.
    ///
    /// # Errors
    /// As [`Trainer::train`]; [`SimError::Stopped`] if `report` or the monitor says stop.
    pub fn run(
        mut self,
        mut report: impl FnMut(&str, Event<'_>) -> ControlFlow<()>,
    ) -> Result<Findings> {
        let recipe_of = |(number, variant)| self.folder.recipe(number, variant);
        let recipes =
            self.variants.iter().enumerate().map(recipe_of).collect::<Result<Vec<_>>>()?;
        self.guests.check(&self.header, &self.variants, &recipes)?;
        self.guests.save(&self.folder)?;
        let mut variants = Vec::new();
        for (number, variant) in self.variants.iter().enumerate() {
            let name = &variant.name;
            let mut trials = Trials { name: name.clone(), curve_unit: "", runs: Vec::new() };
            for seed in self.header.seeds() {
                let folder = self.folder.run(number, variant, seed);
                let run = self.train(&folder, |event| report(name, event))?;
                trials.curve_unit = run.recipe().validation_unit();
                trials.runs.push(self.trial(&run)?);
            }
            variants.push(trials);
        }
        let setup = self.on_this_machine(recipes[0].setup());
        variants.extend(self.guests.run(&self.header, &recipes[0], &setup, &self.folder)?);
        let findings = Findings {
            name: self.header.name.clone(),
            objective: self.header.test.objective,
            variants,
        };
        for (name, contents) in tables::FILES.into_iter().zip(findings.files(&self.text)) {
            self.folder.write(name, contents.as_bytes())?;
        }
        Ok(findings)
    }

    fn on_this_machine(&self, setup: &Setup) -> Setup {
        setup.clone().with_kernel(self.kernel).with_monitor(self.monitor.clone())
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
        Ok(self.score(run)?.trial(run.recipe().seed(), pieces, curve))
    }

    fn score(&self, run: &Run) -> Result<Tested> {
        let test = &self.header.test;
        let file = run.folder().join(SCORE);
        // A run may have been extended, or the test changed, since it was scored.
        let asked = format!("{} {test}", run.history().len());
        let stored = tetris_files::read(&file)
            .ok()
            .and_then(|bytes| ENVELOPE.open::<(String, _)>(&bytes).ok());
        if let Some((_, score)) = stored.filter(|(answered, _)| *answered == asked) {
            return Ok(score);
        }
        let (brain, _) = run.kept().expect("the first generation is always kept");
        let score =
            test.take(brain, &self.on_this_machine(run.recipe().setup()), run.test_seed())?;
        tetris_files::write(&file, &ENVELOPE.seal(&(asked, score)))?;
        Ok(score)
    }
}
