//! `tetris evolve` and `tetris learn`.

mod closing_test;
mod deadline;
mod flags;
mod live;
mod summary;

use std::{
    ops::ControlFlow,
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;
use tetris_text::{counted, rounded_with};
use tetris_train::{Recipe, Trainer};

use crate::{
    flags::MachineFlags,
    interrupt,
    output::{merged, say},
    progress::spinner,
};
use closing_test::ClosingTest;
pub(super) use flags::{RecipeFlags, command, recipe_help};
use live::{introduce, report};

/// Past `--time`, a generation gets as long again to finish, and at least this.
const LEAST_GRACE: Duration = Duration::from_secs(10);

#[derive(Args)]
pub(crate) struct Train {
    #[arg(help = recipe_help())]
    recipe: Option<String>,
    /// The folder for a new run [default: a fresh one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the run in this folder; more --generations extend it
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    resume: Option<PathBuf>,
    /// Stop at the first checkpoint after this long, such as 90s, 10m or 2h. It also bounds an
    /// overlong generation and the closing test
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// Print the summary as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    changes: RecipeFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Train {
    pub(crate) fn run(self, evolve: bool) -> Result<()> {
        let kernel = self.machine.engage()?;
        let started = Instant::now();
        let monitor = interrupt::monitor()?;
        let mut trainer = self.trainer(evolve)?.with_kernel(kernel).with_monitor(monitor.clone());
        if let Some(limit) = self.time {
            trainer = trainer.with_time_limit(limit);
        }

        let progress = spinner(&monitor, "starting");
        let mut warnings = Vec::new();
        introduce(&progress, trainer.run(), kernel);
        let latest = self.time.map(|limit| limit.saturating_add(limit.max(LEAST_GRACE)));
        let (run, abandoned) = deadline::within(latest, &monitor, || {
            trainer.train(|event| {
                report(&progress, event, &mut warnings);
                ControlFlow::Continue(())
            })
        });
        let run = run?;
        if abandoned {
            let number = run.history().len() + 1;
            warnings.push(format!("generation {number} was abandoned; it needs a longer --time"));
        }
        drop(progress);
        let seconds = started.elapsed().as_secs_f64();
        let pieces = monitor.pieces();
        // From here on nothing is left to save, so any Ctrl-C ends the program.
        monitor.stop();

        let test = ClosingTest::of(&run, kernel, self.time)?;
        warnings.extend(summary::warning(&test).map(String::from));
        if self.json {
            let state = json!({
                "folder": run.folder().to_string_lossy(),
                "generations": run.history().len(),
                "finished": run.is_finished(),
            });
            let work = json!({
                "warnings": warnings,
                "pieces_played": pieces,
                "kernel": kernel.to_string(),
                "seconds": seconds,
            });
            say!("{}", merged([state, summary::json(&run, &test), work]));
            return Ok(());
        }
        let ending = if run.is_finished() { "Finished" } else { "Stopped after" };
        let generations = counted(run.history().len() as u64, "generation");
        let pieces = rounded_with(pieces as f64, "piece");
        say!("{ending} {generations}: {pieces} in {seconds:.1} s on the {kernel} kernel.");
        for warning in warnings {
            say!("Warning: {warning}.");
        }
        summary::print(&run, &test)
    }

    fn trainer(&self, evolve: bool) -> Result<Trainer> {
        let changes = self.changes.list();
        let named = self.recipe.as_deref().map(Recipe::find).transpose()?;
        if let Some(folder) = &self.resume {
            // A recipe named beside --resume must agree with the run: a file in full, a built-in
            // one by its name, since flags will have changed the rest.
            let mut named = named.map(|recipe| recipe.settings()).unwrap_or_default();
            if Recipe::names().any(|name| Some(name) == self.recipe.as_deref()) {
                named.retain(|(key, _)| key == "name");
            }
            return Ok(Trainer::resume(folder, named.into_iter().chain(changes))?);
        }
        let recipe = match named {
            Some(recipe) => recipe,
            None if evolve => Recipe::find("genetic")?,
            None => bail!("name a recipe to learn, such as valuenet, or a run to --resume"),
        };
        if recipe.evolves() != evolve {
            bail!("{} is a recipe for `tetris {}`", recipe.name(), command(&recipe));
        }
        Ok(Trainer::start(self.changes.applied_to(&recipe)?, self.out.as_deref())?)
    }
}
