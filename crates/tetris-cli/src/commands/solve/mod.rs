//! `tetris solve`.

mod folder;
mod games;
mod rounds;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::{Result, bail};
use clap::Args;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::json;
use tetris_agents::Brain;
use tetris_arena::Setup;
use tetris_solver::{Hatetris, Puzzle};
use tetris_text::{counted, grouped, rounded, rounded_with};

use crate::{
    flags::{GameFlags, MachineFlags, count},
    interrupt,
    output::{merged, say},
    shell,
};
use folder::{Folder, Task};
pub(super) use games::Solution;
use games::{Dropped, Solvable};

/// Without a width, there is no other end.
const TIME: Duration = Duration::from_secs(60);

#[derive(Args)]
pub(crate) struct Solve {
    /// What rates the positions [default: well-weights; in the research game, dt-20]
    #[arg(value_name = "AGENT", conflicts_with = "resume")]
    agent: Option<String>,
    /// The folder for best.txt and the checkpoint [default: a fresh one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the search in this folder
    #[arg(long, value_name = "DIR", conflicts_with = "out")]
    resume: Option<PathBuf>,
    /// The positions kept at each step [default: 1,000, and then twice as many each time that the beam dies]
    #[arg(long, value_name = "N", value_parser = count(1, u32::MAX.into()))]
    width: Option<u64>,
    /// Stop after this long, such as 90s, 10m or 2h [default: 1m, unless --width is given]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The bytes that the search may use; the beam narrows rather than pass them [default: 4G]
    #[arg(long, value_name = "BYTES", value_parser = memory)]
    memory: Option<u64>,
    /// End a line after this many pieces [default: 100,000]
    #[arg(long, value_name = "N", value_parser = count(1, 1_000_000))]
    max_pieces: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

fn memory(text: &str) -> Result<u64, String> {
    let lower = text.to_lowercase();
    count(1, u64::MAX)(lower.strip_suffix('b').unwrap_or(&lower))
}

impl Solve {
    pub(crate) fn run(self) -> Result<()> {
        let kernel = self.machine.engage()?;
        let task = match &self.resume {
            Some(path) => self.same(Task::read(path)?)?,
            None => self.task()?,
        };
        let brain = Brain::from_bytes(&task.brain)?;
        let setup = Setup::from_options(task.options.clone())?;
        match setup.game() {
            "hatetris" => self.solve(&task, &Hatetris::new(&brain, setup.enemy(), kernel)?, &setup),
            _ => self.solve(&task, &Dropped::new(&brain, &setup, task.max_pieces, kernel)?, &setup),
        }
    }

    fn task(&self) -> Result<Task> {
        let usual = if self.game.named() == "hatetris" { "well-weights" } else { "dt-20" };
        let entrant =
            tetris_train::Entrant::from(Brain::find(self.agent.as_deref().unwrap_or(usual))?);
        let setup = self.game.setup(std::slice::from_ref(&entrant))?;
        let used = if setup.is_research() {
            &["variant", "size", "top-out", "pieces"][..]
        } else {
            &["variant", "enemy"]
        };
        if let Some((name, _)) = self
            .game
            .changes()
            .iter()
            .find(|(key, _)| !used.contains(&key.trim_start_matches("game.")))
        {
            bail!(
                "--{} does not apply to a search, which has no chances and sees every piece",
                name.trim_start_matches("game.")
            );
        }
        Ok(Task {
            options: games::options(&setup)?,
            brain: entrant.brain().to_bytes(),
            width: self.width,
            memory: self.memory.unwrap_or(4_000_000_000),
            max_pieces: self.max_pieces.unwrap_or(100_000),
        })
    }

    /// `task`, unless a flag says otherwise than it.
    fn same(&self, task: Task) -> Result<Task> {
        let counts = [
            ("width", self.width, task.width),
            ("memory", self.memory, Some(task.memory)),
            ("max-pieces", self.max_pieces, Some(task.max_pieces)),
        ];
        let count = counts
            .iter()
            .find(|(_, given, own)| given.is_some() && given != own)
            .map(|(name, ..)| name.to_string());
        let options = self
            .game
            .changes()
            .into_iter()
            .map(|(key, value)| (key.replace("game.", ""), tetris_text::normalised(&value)));
        let is_own = |(name, value): &(String, String)| {
            task.options.iter().any(|own| own.0 == *name && own.1.eq_ignore_ascii_case(value))
        };
        match count.or(options
            .into_iter()
            .find(|option| !is_own(option))
            .map(|(name, _)| name.replace("variant", "game")))
        {
            Some(name) => bail!("a resumed search keeps its settings, but --{name} differs"),
            None => Ok(task),
        }
    }

    fn solve<S: Solvable>(&self, task: &Task, game: &S, setup: &Setup) -> Result<()>
    where
        <S::Puzzle as Puzzle>::Position: Serialize + DeserializeOwned,
    {
        rounds::check_memory::<S>(task)?;
        let folder = match &self.resume {
            Some(path) => Folder::reopen(path)?,
            None => Folder::create(self.out.as_deref(), task)?,
        };
        let monitor = interrupt::monitor()?;
        let started = Instant::now();
        let time = self.time.or(task.width.is_none().then_some(TIME));
        let is_stopped =
            || monitor.is_stopped() || time.is_some_and(|time| started.elapsed() >= time);
        let outcome = rounds::search(task, game, &folder, &is_stopped)?;
        let seconds = started.elapsed().as_secs_f64();
        let best = &outcome.best;
        if self.json {
            let search = json!({
                "folder": folder.path().to_string_lossy(),
                "finished": outcome.is_finished,
                "width": outcome.width,
                "expanded": outcome.expanded,
                "seconds": seconds,
            });
            say!("{}", merged([best.json(), search]));
            return Ok(());
        }
        let found = format!("{} in {}", counted(best.lines, "line"), counted(best.pieces, "piece"));
        say!("{setup}: {found}, from a beam of {}.", grouped(outcome.width));
        let rate = rounded((outcome.expanded as f64 / seconds.max(1e-6)).round());
        say!(
            "{} expanded in {seconds:.1} s, {rate} a second.",
            rounded_with(outcome.expanded as f64, "position")
        );
        let file = shell::argument(&folder.path().join(folder::BEST));
        say!("The moves are in {file}.");
        let program = shell::program();
        let mut next =
            Vec::from_iter(best.replay.as_ref().map(|_| format!("replay {}{file}", game.flags())));
        next.extend(
            (!outcome.is_finished)
                .then(|| format!("solve --resume {} --time 10m", shell::argument(folder.path()))),
        );
        if !next.is_empty() {
            say!("\nTry next:");
        }
        for arguments in next {
            say!("  {program} {arguments}");
        }
        Ok(())
    }
}
