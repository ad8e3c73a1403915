//! `tetris check-bot`.

use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};
use tetris_agents::Kernel;
use tetris_text::counted;
use tetris_versus::{Check, check_conformance};

use super::{RulesFlag, find_contender};
use crate::{
    flags::{LogFlag, duration},
    interrupt,
    output::{row, say, table},
};

#[derive(Args)]
pub(crate) struct CheckBot {
    /// A program that speaks the Tetris Bot Protocol
    #[arg(value_name = "tbp:COMMAND")]
    bot: String,
    /// The time for a move
    #[arg(long, value_name = "DURATION", default_value = "5ms", value_parser = duration)]
    think: Duration,
    /// How long the program may take to answer
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = duration)]
    patience: Duration,
    #[command(flatten)]
    rules: RulesFlag,
    #[command(flatten)]
    log: LogFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl CheckBot {
    pub(crate) fn run(self) -> Result<()> {
        let bot = find_contender(&self.bot, Kernel::fastest())?;
        let bot = bot.with_patience(self.patience).with_monitor(interrupt::monitor()?);
        let bot = self.log.applied_to(bot, 0, std::slice::from_ref(&self.bot));
        let checks = check_conformance(&bot, &self.rules.read()?, self.think)?;
        let failed = checks.iter().filter(|check| check.failure.is_some()).count();
        if self.json {
            let checks: Value = checks.iter().map(check_json).collect();
            say!("{}", json!({"passed": failed == 0, "checks": checks}));
        } else {
            print(&checks)?;
        }
        if failed > 0 {
            bail!("{} failed {}", self.bot, counted(failed as u64, "check"));
        }
        Ok(())
    }
}

fn check_json(check: &Check) -> Value {
    json!({"name": check.name, "about": check.about, "failure": check.failure})
}

fn print(checks: &[Check]) -> Result<()> {
    let mut rows = Vec::new();
    for check in checks {
        let verdict = if check.failure.is_some() { "FAILED" } else { "passed" };
        rows.push(row![verdict, check.name, check.about]);
    }
    say!("{}", table("lll", &rows));
    let failures: Vec<_> =
        checks.iter().filter_map(|check| Some((check.name, check.failure.as_ref()?))).collect();
    let Some(((name, first), others)) = failures.split_first() else { return Ok(()) };
    say!("\n{name}: {first}");
    // One bug often fails every check, so only the first failure comes with its drawing.
    for (name, failure) in others {
        say!("\n{name}: {}", failure.lines().next().unwrap_or_default());
    }
    if !others.is_empty() {
        say!("\nOne bug can fail many checks, so mend the first failure and check again.");
    }
    Ok(())
}
