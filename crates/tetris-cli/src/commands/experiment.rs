//! `tetris experiment`.

use std::{ops::ControlFlow, path::PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};
use tetris_sim::SimError;
use tetris_text::printable;
use tetris_train::{Event, Findings, TrainError, Trials};

use crate::{
    flags::MachineFlags,
    interrupt,
    output::{interval_json, say},
    progress::spinner,
    shell,
};

#[derive(Args)]
pub(crate) struct Experiment {
    /// A TOML file of variants, a grid of settings, or both
    #[arg(required_unless_present = "resume", requires = "out")]
    file: Option<PathBuf>,
    /// The folder for its runs, tables, chart and report
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Go on with the experiment in this folder
    #[arg(long, value_name = "DIR", conflicts_with_all = ["file", "out"])]
    resume: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Experiment {
    pub(crate) fn run(self) -> Result<()> {
        let kernel = self.machine.engage()?;
        // Signals are caught from here on, so that none can cut the making of the folder short.
        let monitor = interrupt::monitor()?;
        let folder = self.out.or(self.resume).unwrap_or_default();
        let experiment = match &self.file {
            Some(file) => tetris_train::Experiment::start(file, &folder)?,
            None => tetris_train::Experiment::resume(&folder)?,
        };
        let progress = spinner(&monitor, "starting");
        let findings =
            experiment.with_kernel(kernel).with_monitor(monitor).run(|variant, event| {
                if let Event::Generation { generation, run, .. } = event {
                    let seed = run.recipe().seed();
                    progress.set_message(format!(
                        "{}, seed {seed}, generation {}",
                        printable(variant),
                        generation.number()
                    ));
                }
                ControlFlow::Continue(())
            });
        drop(progress);
        match findings {
            Err(TrainError::Sim(SimError::Stopped)) => {
                bail!(
                    "stopped; `{} experiment --resume {}` goes on",
                    shell::program(),
                    shell::argument(&folder)
                )
            }
            Ok(findings) if self.json => say!("{}", findings_json(&findings)),
            findings => say!(
                "{}\n\n{} has the curves; the tables are beside it.",
                findings?,
                folder.join("report.html").display()
            ),
        }
        Ok(())
    }
}

fn findings_json(findings: &Findings) -> Value {
    let variant = |variant: &Trials| {
        let runs = variant.runs.iter().map(|run| {
            json!({"seed": run.seed, "score": run.score, "bound": run.is_bound, "estimated": run.is_estimate, "pieces": run.pieces})
        });
        json!({"name": variant.name, "score": interval_json(variant.mean()), "runs": runs.collect::<Value>()})
    };
    let verdicts = findings.verdicts().into_iter().map(|verdict| {
        let [higher, lower] =
            [verdict.higher, verdict.lower].map(|place| &findings.variants[place].name);
        json!({"higher": higher, "lower": lower, "p": verdict.p, "different": verdict.is_clear()})
    });
    json!({
        "name": findings.name,
        "objective": findings.objective.name(),
        "variants": findings.variants.iter().map(variant).collect::<Value>(),
        "verdicts": verdicts.collect::<Value>(),
    })
}
