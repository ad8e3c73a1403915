//! `tetris solve`.

use std::{
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

use anyhow::{Error, Result, anyhow};
use clap::Args;
use serde_json::{Value, json};
use tetris_search::{Limits, Outcome, Search, SearchError, Status, Task};
use tetris_text::{counted, grouped, rounded, rounded_with};

use crate::{
    flags::{GameFlags, MachineFlags, bytes, count},
    interrupt,
    output::say,
    progress::spinner,
    shell,
};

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
    #[arg(long, value_name = "N", value_parser = count(1, Task::MOST_WIDTH))]
    width: Option<u64>,
    /// Also start beams from good positions of the best game, before each doubling; --width is then only the first width
    #[arg(long)]
    restarts: bool,
    /// Stop after this long, such as 90s, 10m or 2h [default: 1m, unless --width is given without --restarts]
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    time: Option<Duration>,
    /// The memory that the search may use, such as 500M or 4GiB; the beam narrows to stay within it [default: 4G]
    #[arg(long, value_name = "BYTES", value_parser = bytes)]
    memory: Option<u64>,
    /// End a line after this many pieces [default: 100,000]
    #[arg(long, value_name = "N", value_parser = count(1, Task::MOST_PIECES))]
    max_pieces: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Solve {
    pub(crate) fn run(self) -> Result<()> {
        let kernel = self.machine.engage()?;
        let monitor = interrupt::monitor()?;
        let mut search = self.open().map_err(with_mend)?;
        let task = search.task().clone();
        let folder = search.folder().to_owned();
        if let Some(time) = self.time.or(task.usual_time()) {
            search = search.with_time_limit(time);
        }
        let progress = spinner(&monitor, "searching");
        let show = |Status { lines, width, depth, restarts, .. }| {
            let (lines, width) = (counted(lines, "line"), grouped(width));
            let restart =
                if restarts > 0 { format!("restart {restarts}, ") } else { String::new() };
            progress.set_message(format!("best {lines}; width {width}, {restart}piece {depth}"));
        };
        let started = Instant::now();
        let outcome =
            search.with_kernel(kernel).with_monitor(monitor).run(show).map_err(with_mend)?;
        let seconds = started.elapsed().as_secs_f64();
        drop(progress);
        if self.json {
            say!("{}", outcome_json(&outcome, &folder, seconds));
            Ok(())
        } else {
            report(&task, &outcome, &folder, seconds)
        }
    }

    fn open(&self) -> Result<Search, SearchError> {
        let in_game = |(key, value): (String, String)| (key.replacen("game.", "", 1), value);
        let options: Vec<_> = self.game.changes().into_iter().map(in_game).collect();
        let limits =
            Limits::new(self.width, self.memory, self.max_pieces).with_restarts(self.restarts);
        match &self.resume {
            Some(folder) => Search::resume_with(folder, &options, limits),
            None => {
                let task = Task::from_options(self.agent.as_deref(), &options)?;
                Search::start(task.with_limits(limits), self.out.as_deref())
            }
        }
    }
}

/// Adds the flag that mends the error, where one does.
fn with_mend(error: SearchError) -> Error {
    match error {
        SearchError::HasChance => {
            anyhow!("{error}; give --game hatetris, or --pieces fixed:LETTERS or file:PATH")
        }
        SearchError::UnusedOption(_) => anyhow!("--{error}"),
        SearchError::TooWide { .. } => anyhow!("{error}; raise --memory"),
        SearchError::Occupied(_) => {
            anyhow!("{error}; go on with it by --resume, or choose another folder")
        }
        SearchError::Game(error) => error.into(),
        SearchError::Brain(error) => error.into(),
        error => error.into(),
    }
}

fn outcome_json(outcome: &Outcome, folder: &Path, seconds: f64) -> Value {
    json!({
        "lines": outcome.best.lines,
        "pieces": outcome.best.pieces,
        "moves": outcome.best.moves,
        "replay": outcome.best.replay,
        "folder": folder.to_string_lossy(),
        "finished": outcome.is_finished,
        "width": outcome.width,
        "restarts": outcome.restarts,
        "expanded": outcome.expanded,
        "seconds": seconds,
    })
}

fn report(task: &Task, outcome: &Outcome, folder: &Path, seconds: f64) -> Result<()> {
    let Outcome { best, width, expanded, .. } = outcome;
    let found = format!("{} in {}", counted(best.lines, "line"), counted(best.pieces, "piece"));
    let restarts = match outcome.restarts {
        0 => String::new(),
        count => format!(" and {}", counted(count, "restart")),
    };
    say!("{}: {found}, from a beam of {}{restarts}.", task.setup()?, grouped(*width));
    let rate = rounded((*expanded as f64 / seconds.max(1e-6)).round());
    let positions = rounded_with(*expanded as f64, "position");
    say!("{positions} expanded in {seconds:.1} s, {rate} a second.");
    let file = shell::argument(&outcome.best_file);
    say!("The moves are in {file}.");

    let mut next = Vec::new();
    if best.replay.is_some() {
        let flag = |(name, value): (String, String)| {
            format!("--{} {value} ", name.replace("variant", "game"))
        };
        let flags: String = task.replay_options().into_iter().map(flag).collect();
        next.push(format!("replay {flags}{file}"));
    }
    if !outcome.is_finished {
        next.push(format!("solve --resume {} --time 10m", shell::argument(folder)));
    }
    if !next.is_empty() {
        say!("\nTry next:");
    }
    for arguments in next {
        say!("  {} {arguments}", shell::program());
    }
    Ok(())
}
