//! The closing summary of a run.

use std::time::Duration;

use anyhow::Result;
use tetris_agents::{Brain, Kernel};
use tetris_arena::{Objective, Results};
use tetris_sim::{Monitor, Scoring, Splitting};
use tetris_train::{Run, Setup, TrainError};

use super::{command, deadline};
use crate::{
    output::{say, table},
    progress::spinner,
    shell,
};

/// Under `--time`, each try at the test gets a tenth of it, and at least this.
const LEAST_TIME: Duration = Duration::from_secs(4);

/// The scores on fresh games of the kept brain, of `lame`, and of each stage's brain on its own
/// pieces. There are none if no brain was kept, or if not even the smallest budget fits `time`.
pub(super) fn test(
    run: &Run,
    kernel: Kernel,
    time: Option<Duration>,
) -> Result<Vec<(String, Results)>> {
    let Some((kept, _)) = run.kept() else { return Ok(Vec::new()) };
    let own = run.recipe().setup();
    let mut entries = vec![
        ("kept brain".into(), kept.clone(), own.clone()),
        ("lame".into(), Brain::find("lame")?, own.clone()),
    ];
    for (setup, file) in run.stages() {
        let name =
            format!("{} on {}", file.file_name().unwrap_or_default().display(), setup.pieces());
        entries.push((name, Brain::load(&file)?, setup));
    }
    let limit = time.map(|time| (time / 10).max(LEAST_TIME));
    for scoring in [Scoring::default(), Scoring::default().with_budget(Splitting::LEAST_BUDGET)] {
        let monitor = Monitor::default();
        let _progress = spinner(&monitor, "scoring the kept brain on fresh games");
        let score = |(name, brain, setup): &(String, Brain, Setup)| {
            let setup = setup.clone().with_kernel(kernel).with_monitor(monitor.clone());
            Ok((
                name.clone(),
                run.test_each(std::slice::from_ref(brain), &setup, scoring)?.remove(0),
            ))
        };
        let all = || entries.iter().map(score).collect::<Result<Vec<_>, TrainError>>();
        match deadline::within(limit, &monitor, all) {
            (Err(_), true) => {}
            (scores, _) => return Ok(scores?),
        }
    }
    Ok(Vec::new())
}

pub(super) fn summarise(run: &Run, scores: &[(String, Results)]) -> Result<()> {
    let recipe = run.recipe();
    let folder = shell::argument(run.folder());
    let mut next = Vec::new();
    if let Some((_, generation)) = run.kept() {
        let number = generation.number();
        let file = run.folder().join(Brain::IN_RUN);
        say!(
            "Kept {}, from generation {number}; fitness.svg beside it charts the run.",
            file.display()
        );
        let tried =
            run.history().iter().rposition(|each| each.is_kept() || each.validation().is_some());
        if let Some(untried @ 1..) = tried.map(|last| run.history().len() - 1 - last) {
            say!("Generations since the last validation: {untried}. They are saved for --resume.");
        }
        next.push(format!("eval {folder}"));
    }
    if !scores.is_empty() {
        say!("\nOn fresh games ({}), with 95% intervals:", recipe.setup());
        let rate = Some(recipe.objective()).filter(|objective| objective.is_rate());
        let shown: Vec<_> = [Objective::Pieces, Objective::Lines].into_iter().chain(rate).collect();
        let mut rows = vec![
            [""].into_iter().chain(shown.iter().map(|each| each.unit())).map(Into::into).collect(),
        ];
        for (name, score) in scores {
            let means = shown.iter().map(|each| each.of(score).to_string());
            rows.push(
                [format!("  {name}")]
                    .into_iter()
                    .chain(means)
                    .chain([score.score().method()])
                    .collect(),
            );
        }
        say!("{}", table("lllll", &rows));
    }
    let more = if run.is_finished() {
        format!(" --generations {}", 2 * run.history().len())
    } else {
        String::new()
    };
    next.push(format!("{} --resume {folder}{more}", command(recipe)));
    let program = shell::program();
    say!("\nTry next:");
    for arguments in next {
        say!("  {program} {arguments}");
    }
    Ok(())
}
