//! One HTML file about some runs and players, which needs no network.

mod game;
mod review;

use std::{io, path::Path};

use tetris_agents::Brain;
use tetris_arena::Objective;
use tetris_files::FileError;
use tetris_sim::Scoring;
use tetris_text::{counted, grouped, in_html};
use tetris_train::{Run, Setup, TrainError, fitness_chart, unstable::html_page, weights_chart};

use crate::error::Result;
pub use review::write_review;

/// The agents that a brain is shown beside.
const BASELINES: [&str; 3] = ["lame", "dellacherie", "dt-20"];
const TITLE: &str = "Tetris report: ";

/// Refuses a file that holds anything but an earlier report.
fn check_is_replaceable(path: &Path) -> Result<()> {
    let title = format!("<title>{TITLE}");
    let is_report = || tetris_files::read_text(path).is_ok_and(|text| text.contains(&title));
    if path.metadata().is_ok_and(|file| file.len() > 0) && !is_report() {
        let cause = io::Error::other("it exists and is not a report; choose another name");
        return Err(TrainError::from(FileError::new("write", path, cause)).into());
    }
    Ok(())
}

/// How a report is made, and the players that it has besides those of runs.
#[derive(Clone, Default)]
pub struct Report {
    scoring: Scoring,
    players: Vec<(String, Brain, Setup)>,
}

impl Report {
    /// Scores the brains and the baselines like this.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Self {
        Self { scoring, ..self }
    }

    /// Adds a section on any brain in `setup`, such as one of your [own](tetris_agents::Own).
    #[must_use]
    pub fn with_player(mut self, name: &str, brain: Brain, setup: Setup) -> Self {
        self.players.push((name.into(), brain, setup));
        self
    }

    /// Writes a [`report`] to `path`. Only an earlier report is overwritten.
    ///
    /// # Errors
    /// If the file holds anything else or cannot be written, or as [`report`].
    pub fn write(&self, path: &Path, runs: &[Run], tune: impl Fn(Setup) -> Setup) -> Result<()> {
        check_is_replaceable(path)?;
        let html = self.html(runs, tune)?;
        Ok(tetris_files::write(path, html.as_bytes()).map_err(TrainError::from)?)
    }

    fn html(&self, runs: &[Run], tune: impl Fn(Setup) -> Setup) -> Result<String> {
        let mut body = String::from("<h1>Tetris report</h1>");
        if !runs.is_empty() {
            body +=
                &format!("<figure>{}</figure>\n", fitness_chart(&runs.iter().collect::<Vec<_>>()));
        }
        for run in runs {
            body += &self.run_section(run, &tune(run.recipe().setup().clone()))?;
        }
        for (name, brain, setup) in &self.players {
            let setup = tune(setup.clone());
            let name = in_html(name);
            body += &format!(
                "<section><h2>{name}</h2><p>On {}.</p>{}{}</section>\n",
                in_html(&setup.to_string()),
                self.scores(format!("<b>{name}</b>"), brain, &setup, 0)?,
                game::scrubber(&setup, brain)?,
            );
        }
        body += &format!("<script>{}</script>", include_str!("scrubber.js"));
        let folders = runs.iter().map(|run| run.folder().display().to_string());
        let names: Vec<String> =
            folders.chain(self.players.iter().map(|player| player.0.clone())).collect();
        Ok(html_page(&format!("{TITLE}{}", names.join(", ")), &body))
    }

    fn run_section(&self, run: &Run, setup: &Setup) -> Result<String> {
        let mut section = format!(
            "<section><h2>{}</h2><p>{} on {}: {}.</p>",
            in_html(&run.folder().to_string_lossy()),
            in_html(&run.recipe().title()),
            in_html(&setup.to_string()),
            counted(run.history().len() as u64, "generation"),
        );
        if let Some((brain, kept)) = run.kept() {
            let name = format!("<b>this run</b>, generation {}", kept.number());
            section += &self.scores(name, brain, setup, run.test_seed())?;
            section +=
                "<p class=\"note\">The run neither trained nor was chosen on these games.</p>";
            section +=
                &format!("<h3>How the weights moved</h3><figure>{}</figure>", weights_chart(run));
            section += &game::scrubber(setup, brain)?;
        }
        let recipe = in_html(&run.recipe().to_string());
        Ok(format!(
            "{section}<details><summary>Recipe</summary><pre>{recipe}</pre></details></section>\n"
        ))
    }

    /// A table of `brain` beside the baselines. `name` is HTML.
    fn scores(&self, name: String, brain: &Brain, setup: &Setup, seed: u64) -> Result<String> {
        let mut names = vec![name];
        let mut brains = vec![brain.clone()];
        for name in BASELINES {
            names.push(name.into());
            brains.push(Brain::find(name)?);
        }
        let arena = setup.arena();
        let all = arena.assess(&brains, seed, self.scoring)?;
        let objective = arena.objective();
        let lengths = [Objective::Lines, Objective::Pieces];
        let other = Some(objective).filter(|objective| !lengths.contains(objective));
        let shown: Vec<Objective> = other.into_iter().chain(lengths).collect();
        let row = |i: usize| {
            let means = shown.iter().map(|each| format!("<td>{}", each.of(&all[i])));
            let counts =
                all[i].counts().iter().map(|&(_, count)| format!("<td>{}", grouped(count)));
            format!(
                "<tr><td>{}{}<td>{}",
                names[i],
                means.chain(counts).collect::<String>(),
                all[i].score().method()
            )
        };
        let heads = shown.iter().map(|each| format!("<th>{}", each.unit()));
        let heads = heads.chain(all[0].counts().iter().map(|(name, _)| format!("<th>{name}s")));
        Ok(format!(
            "<h3>Score</h3><table><tr><th>agent{}<th>measured by{}</table>\
             <p class=\"note\">Means with 95% intervals.</p>",
            heads.collect::<String>(),
            objective.ranking(&all).into_iter().map(row).collect::<String>()
        ))
    }
}

/// The HTML of a report on `runs`. Scoring their brains and the baselines takes some seconds;
/// `tune` may set the kernel and the monitor for that.
///
/// # Errors
/// If the monitor stops it.
pub fn report(runs: &[Run], tune: impl Fn(Setup) -> Setup) -> Result<String> {
    Report::default().html(runs, tune)
}
