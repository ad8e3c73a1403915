//! `tetris reproduce`.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use tetris_sim::{Monitor, Splitting};
use tetris_text::rounded;
use tetris_train::Published;

use crate::{
    flags::{MachineFlags, count},
    output::{merged, row, say, score_json, table},
    progress::spinner,
};

#[derive(Args)]
pub(crate) struct Reproduce {
    /// Pieces to spend on each figure
    #[arg(long, value_name = "PIECES", default_value = "200M", value_parser = count(Splitting::LEAST_BUDGET, Splitting::MOST_BUDGET))]
    budget: u64,
    /// Decides every chance; the same seed gives the same result
    #[arg(long, value_name = "N", default_value = "0", value_parser = count(0, u64::MAX))]
    seed: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Reproduce {
    pub(crate) fn run(self) -> Result<()> {
        let kernel = self.machine.engage()?;
        let monitor = Monitor::default();
        let mut rows =
            vec![row!["agent", "board", "published", "ours", "difference", "measured by"]];
        let mut entries = Vec::new();
        for published in Published::ALL {
            let agent = published.agent();
            let size = published.size();
            let lines = published.lines();
            let _progress = spinner(&monitor, format!("{agent} on {size}"));
            let score = published.measure(self.seed, self.budget, |setup| {
                setup.with_kernel(kernel).with_monitor(monitor.clone())
            })?;
            let difference = format!("{:+.1}%", 100.0 * (score.lines().mean() / lines - 1.0));
            rows.push(row![agent, size, rounded(lines), score.lines(), difference, score.method()]);
            let figure = json!({"agent": agent, "size": size.to_string(), "published": lines});
            entries.push(merged([figure, score_json(&score.clone().into())]));
        }
        if self.json {
            say!("{}", json!({"figures": Value::from(entries)}));
        } else {
            say!("Mean lines with 95% intervals, seed {}.", self.seed);
            say!(
                "Published: Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist, JMLR 2015, section 6.2."
            );
            say!("Its BDU player (4,200 and 36 million lines) is left out.\n");
            say!("{}", table("llrlrl", &rows));
        }
        Ok(())
    }
}
