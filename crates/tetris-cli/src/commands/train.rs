//! `tetris evolve` and `tetris learn`.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, atomic::AtomicBool, atomic::Ordering},
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use clap::Args;
use indicatif::{HumanDuration, ProgressBar};
use serde_json::json;
use signal_hook::{consts::TERM_SIGNALS, flag};
use tetris_agents::{Brain, Kernel};
use tetris_files::rounded;
use tetris_sim::{Monitor, Score, TetrisSim};
use tetris_train::{Event, Recipe, Run, Trainer};

use crate::{
    flags::{GameFlags, MachineFlags, count, given},
    output::{quoted, row, say, score_json, table},
    progress::spinner,
};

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
    /// Stop at the first checkpoint after this long, such as 90s, 10m or 2h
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

pub(super) fn recipe_help() -> String {
    format!("A TOML file, or one of: {}", Recipe::names().collect::<Vec<_>>().join(", "))
}

/// Flags that override the recipe.
#[derive(Args)]
#[command(next_help_heading = "Recipe")]
pub(crate) struct RecipeFlags {
    /// Generations in all, or `forever`
    #[arg(long, value_name = "N", value_parser = generations)]
    generations: Option<String>,
    /// Brains in each generation
    #[arg(long, value_name = "N", value_parser = count(2, 100_000))]
    population: Option<u64>,
    /// Games that each brain plays in each generation
    #[arg(long, value_name = "N", value_parser = count(1, TetrisSim::MOST_GAMES))]
    games: Option<u64>,
    /// Cap each training game at this many pieces
    #[arg(long, value_name = "N", value_parser = count(1, u64::MAX))]
    max_pieces: Option<u64>,
    /// Start from this agent's brain, rather than from nothing
    #[arg(long, value_name = "AGENT")]
    start: Option<String>,
    /// Change any setting of recipe.toml, such as optimizer.elites=2; may be repeated
    #[arg(long, value_name = "KEY=VALUE", value_parser = key_and_value)]
    set: Vec<(String, String)>,
    #[command(flatten)]
    game: GameFlags,
}

fn generations(text: &str) -> Result<String, String> {
    if text == "forever" {
        Ok(text.into())
    } else {
        count(1, u32::MAX.into())(text).map(|n| n.to_string())
    }
}

fn key_and_value(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.split_once('=').ok_or("write KEY=VALUE, such as optimizer.elites=2")?;
    Ok((key.into(), value.trim().into()))
}

impl RecipeFlags {
    /// `recipe` with these flags, or an error that names a flag which has no meaning for it.
    pub(crate) fn applied_to(&self, recipe: &Recipe) -> Result<Recipe> {
        let settings = recipe.with(self.set.clone()).unwrap_or_else(|_| recipe.clone()).settings();
        let instead = if recipe.evolves() { "fitness.budget" } else { "learner.boards" };
        for (key, _) in self.list().iter().filter(|change| !self.set.contains(change)) {
            if !settings.iter().any(|(known, _)| known == key) {
                let flag = key.rsplit('.').next().unwrap_or(key);
                bail!(
                    "--{flag} does not apply to {}; its effort is set by --set {instead}=N",
                    recipe.name()
                );
            }
        }
        Ok(recipe.with(self.list())?)
    }

    fn list(&self) -> Vec<(String, String)> {
        let text = |count: Option<u64>| count.map(|count| count.to_string());
        let own = given([
            ("generations", self.generations.clone()),
            ("optimizer.population", text(self.population)),
            ("fitness.games", text(self.games)),
            ("fitness.max-pieces", text(self.max_pieces)),
            ("start", self.start.clone()),
        ]);
        [own, self.game.changes(), self.set.clone()].concat()
    }
}

impl Train {
    pub(crate) fn run(self, evolve: bool) -> Result<()> {
        let (kernel, started) = (self.machine.engage()?, Instant::now());
        // A first Ctrl-C asks for a clean stop; a second one ends the program.
        let interrupted = Arc::new(AtomicBool::new(false));
        for &signal in TERM_SIGNALS {
            flag::register_conditional_default(signal, interrupted.clone())?;
            flag::register(signal, interrupted.clone())?;
        }
        let monitor = Monitor::stopped_by(interrupted.clone());
        let mut trainer = self.trainer(evolve)?.with_kernel(kernel).with_monitor(monitor.clone());
        if let Some(limit) = self.time {
            trainer = trainer.with_time_limit(limit);
        }

        let (progress, mut warnings) = (spinner(&monitor, "starting"), Vec::new());
        introduce(&progress, trainer.run(), kernel);
        let run = trainer.train(|event| {
            report(&progress, event, &mut warnings);
            ControlFlow::Continue(())
        })?;
        drop(progress);
        let (seconds, pieces) = (started.elapsed().as_secs_f64(), monitor.pieces());
        // From here on nothing is left to save, so any Ctrl-C ends the program.
        interrupted.store(true, Ordering::Relaxed);

        let scores = test(&run, kernel)?;
        if self.json {
            say!(
                "{}",
                json!({
                    "folder": run.folder().to_string_lossy(),
                    "generations": run.history().len(),
                    "finished": run.is_finished(),
                    "kept_generation": run.kept().map(|(_, generation)| generation.number()),
                    "score": scores.first().map(score_json),
                    "lame": scores.get(1).map(score_json),
                    "warnings": warnings,
                    "pieces_played": pieces,
                    "kernel": kernel.to_string(),
                    "seconds": seconds,
                })
            );
            return Ok(());
        }
        let ending = if run.is_finished() { "Finished" } else { "Stopped after" };
        let (generations, pieces) = (run.history().len(), rounded(pieces as f64));
        say!(
            "{ending} {generations} generations: {pieces} pieces in {seconds:.1} s on the {kernel} kernel."
        );
        for warning in warnings {
            say!("Warning: {warning}.");
        }
        summarise(&run, &scores)
    }

    fn trainer(&self, evolve: bool) -> Result<Trainer> {
        let (changes, named) =
            (self.changes.list(), self.recipe.as_deref().map(Recipe::find).transpose()?);
        if let Some(folder) = &self.resume {
            // A recipe named beside --resume must agree with the run: a file in full, a built-in one by
            // its name, since flags will have changed the rest.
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

pub(super) fn command(recipe: &Recipe) -> &'static str {
    if recipe.evolves() { "evolve" } else { "learn" }
}

fn introduce(progress: &ProgressBar, run: &Run, kernel: Kernel) {
    let (recipe, threads) = (run.recipe(), rayon::current_num_threads());
    progress.println(format!(
        "{} on {}: {threads} threads, {kernel} kernel, saving to {}\n\
         Best and mean are in {}, validation in {}; * marks a new kept brain. Ctrl-C stops.\n\n\
         {:>10}{:>14}{:>14}{:>14}",
        recipe.name(),
        recipe.setup(),
        run.folder().display(),
        recipe.fitness_unit(),
        recipe.validation_unit(),
        "generation",
        "best",
        "mean",
        "validation",
    ));
}

fn report(progress: &ProgressBar, event: Event<'_>, warnings: &mut Vec<String>) {
    match event {
        Event::Generation { generation, run, remaining, .. } => {
            let (number, best, mean) =
                (generation.number(), rounded(generation.best()), rounded(generation.mean()));
            let validation = generation.validation().map(rounded).unwrap_or_default();
            let kept = if generation.is_kept() { " *" } else { "" };
            progress.println(format!("{number:>10}{best:>14}{mean:>14}{validation:>14}{kept}"));
            let of = run.recipe().generations().map(|all| format!(" of {all}")).unwrap_or_default();
            let left = remaining.map(|left| format!(", about {} left", HumanDuration(left)));
            progress.set_message(format!("{number}{of}{}", left.unwrap_or_default()));
        }
        Event::Saturated { advice, .. } => {
            progress.println(format!("Warning: {advice}."));
            warnings.push(advice.into());
        }
        _ => {}
    }
}

/// The scores of the kept brain and of `lame` on fresh games; none if no brain was kept.
fn test(run: &Run, kernel: Kernel) -> Result<Vec<Score>> {
    let Some((kept, _)) = run.kept() else { return Ok(Vec::new()) };
    let monitor = Monitor::default();
    let _progress = spinner(&monitor, "scoring the kept brain on fresh games");
    let setup = run.recipe().setup().clone().with_kernel(kernel).with_monitor(monitor);
    Ok(vec![run.test(kept, &setup)?, run.test(&Brain::find("lame")?, &setup)?])
}

fn summarise(run: &Run, scores: &[Score]) -> Result<()> {
    let (recipe, folder) = (run.recipe(), quoted(&run.folder().to_string_lossy()));
    let mut next = Vec::new();
    if let Some((_, generation)) = run.kept() {
        let (number, file) = (generation.number(), run.folder().join(Brain::IN_RUN));
        say!(
            "Kept {}, from generation {number}; fitness.svg beside it charts the run.",
            file.display()
        );
        let tried =
            run.history().iter().rposition(|each| each.is_kept() || each.validation().is_some());
        if let Some(untried @ 1..) = tried.map(|last| run.history().len() - 1 - last) {
            say!("Generations since the last validation: {untried}. They are saved for --resume.");
        }
        say!("\nOn fresh games ({}), with 95% intervals:", recipe.setup());
        let mut rows = vec![row!["", "pieces", "lines"]];
        let names = ["  kept brain", "  lame"].iter().zip(scores);
        rows.extend(
            names.map(|(name, score)| row![name, score.pieces(), score.lines(), score.method()]),
        );
        say!("{}", table("llll", &rows));
        next.push(format!("eval {folder}{}", GameFlags::repeating(recipe, run.folder())));
    }
    let more = if run.is_finished() {
        format!(" --generations {}", 2 * run.history().len())
    } else {
        String::new()
    };
    next.push(format!("{} --resume {folder}{more}", command(recipe)));
    // Under `cargo xtask` the binary is not on the PATH.
    let program = std::env::var("TETRIS_COMMAND").unwrap_or_else(|_| "tetris".into());
    say!("\nTry next:");
    for arguments in next {
        say!("  {program} {arguments}");
    }
    Ok(())
}
