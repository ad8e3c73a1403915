//! `tetris tune`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Map, Value, json};
use tetris_text::counted;
use tetris_tune::{Commands, TuneError, Tuned, Tuning};

use super::summary::verdict;
use crate::{
    flags::MachineFlags,
    interrupt,
    output::{forfeit_lines, row, say, table},
    progress::spinner,
    shell,
};

#[derive(Args)]
pub(crate) struct Tune {
    /// A TOML file with each parameter's start and range, and how candidates are judged
    #[arg(required_unless_present = "resume", requires = "out")]
    file: Option<PathBuf>,
    /// Your bot. {name} stands for a parameter's value, and {config} for a file with all of them.
    /// Without either, it gets --name=value for each
    #[arg(long, value_name = "tbp:COMMAND")]
    bot: String,
    /// An opponent besides those in the file: tbp:COMMAND, or one of our agents
    #[arg(long, value_name = "AGENT")]
    opponent: Vec<String>,
    /// The folder for its checkpoint, history and result
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the tuning in this folder; give the same --bot and --opponent as before
    #[arg(long, value_name = "DIR", conflicts_with_all = ["file", "out"])]
    resume: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Tune {
    pub(crate) fn run(self) -> Result<()> {
        self.machine.engage()?;
        let monitor = interrupt::monitor()?;
        let mut commands = Commands::new(&self.bot).with_monitor(monitor.clone());
        for opponent in &self.opponent {
            commands = commands.with_opponent(opponent);
        }
        let folder = self.out.or(self.resume).unwrap_or_default();
        let tuning = match &self.file {
            Some(file) => Tuning::start(file, &folder, &commands)?,
            None => Tuning::resume(&folder, &commands)?,
        };
        let iterations = tuning.iterations();
        let progress = spinner(&monitor, "playing");
        let tuned = tuning.run(&mut |done| {
            progress.set_message(match done.number {
                number if number < iterations => {
                    format!("iteration {} of {iterations}", number + 1)
                }
                _ => "the closing match".into(),
            });
        });
        drop(progress);
        match tuned {
            Err(TuneError::Stopped) => {
                bail!(
                    "stopped; to go on, give --resume {} in place of the file and --out",
                    shell::argument(&folder)
                )
            }
            Ok(tuned) if self.json => say!("{}", json(&tuned)),
            tuned => say!("{}", text(&tuned?)),
        }
        Ok(())
    }
}

fn forfeits(tuned: &Tuned) -> u64 {
    tuned.history.iter().map(|iteration| iteration.forfeits).sum()
}

fn text(tuned: &Tuned) -> String {
    let mut rows = vec![row!["parameter", "start", "tuned"]];
    rows.extend(tuned.values.iter().map(|value| row![value.name, value.start, value.tuned]));
    let mut lines = vec![
        format!("Finished {}.\n", counted(tuned.history.len() as u64, "iteration")),
        table("lrr", &rows),
        String::new(),
    ];
    if let Some(reason) = &tuned.first_forfeit {
        lines.push(format!(
            "Candidates forfeited {}. The first: {reason}\n",
            counted(forfeits(tuned), "game")
        ));
    }
    lines.push("Against its start, on fresh pieces:".into());
    lines.push(verdict(&tuned.closing, "the tuned bot"));
    for (side, name) in ["The tuned bot", "Its start"].into_iter().enumerate() {
        let own = tuned.closing.forfeits().iter().filter(|(whose, _)| *whose == side);
        lines.extend(forfeit_lines(name, &own.map(|(_, why)| why.clone()).collect::<Vec<_>>()));
    }
    lines.push(format!("\nIts command is: {}", tuned.command));
    lines.push(format!(
        "{} has its values, and {} the match.",
        tuned.config.display(),
        tuned.trace.display()
    ));
    let file = tuned.config.with_file_name("tune.toml");
    lines.push(format!(
        "To tune further, raise iterations in {}, and --resume its folder.",
        file.display()
    ));
    lines.join("\n")
}

fn json(tuned: &Tuned) -> Value {
    let values: Map<_, _> =
        tuned.values.iter().map(|value| (value.name.clone(), value.tuned.into())).collect();
    let (closing, rate) = (&tuned.closing, tuned.closing.win_rate());
    json!({
        "iterations": tuned.history.len(),
        "values": values,
        "command": tuned.command,
        "config": tuned.config.to_string_lossy(),
        "forfeits": forfeits(tuned),
        "games": closing.games(),
        "wins": closing.wins(),
        "draws": closing.draws(),
        "win_rate": {"mean": rate.mean, "low": rate.low, "high": rate.high},
    })
}
