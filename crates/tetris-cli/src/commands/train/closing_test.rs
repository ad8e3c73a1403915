//! Scoring a run's kept brain on games that it has never seen.

use std::time::Duration;

use anyhow::Result;
use tetris_agents::{Brain, Kernel};
use tetris_arena::{Ability, Results};
use tetris_sim::{Monitor, Scoring, Splitting};
use tetris_train::{Run, Setup, TrainError, WinRate};

use super::deadline;
use crate::progress::spinner;

/// Under `--time`, each try at the test gets a tenth of it, and at least this.
const LEAST_TIME: Duration = Duration::from_secs(4);

/// How much of the test is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effort {
    Full,
    Least,
}

impl Effort {
    fn scoring(self, setup: &Setup) -> Scoring {
        let usual = Scoring::default();
        match self {
            Self::Full => usual,
            Self::Least if setup.description().can(Ability::Simulator) => {
                usual.with_budget(Splitting::LEAST_BUDGET)
            }
            // Where agents search, the smallest budget is more than the usual test.
            Self::Least => usual.with_games(2),
        }
    }

    fn duels(self) -> u64 {
        match self {
            Self::Full => 40,
            Self::Least => 4,
        }
    }
}

pub(super) struct NamedScore {
    pub(super) name: String,
    pub(super) results: Results,
}

#[derive(Default)]
pub(super) struct ClosingTest {
    /// Of the kept brain, of `lame`, and of each stage's brain on its own pieces. There are none if no
    /// brain was kept, or if not even the least effort fitted the time.
    pub(super) scores: Vec<NamedScore>,
    /// For a run that trains or validates by duels.
    pub(super) wins: Option<WinRate>,
    /// Whether the time was too short for the full test.
    pub(super) is_cut_short: bool,
}

impl ClosingTest {
    /// `time` is that of the whole command.
    pub(super) fn of(run: &Run, kernel: Kernel, time: Option<Duration>) -> Result<Self> {
        let Some((kept, _)) = run.kept() else { return Ok(Self::default()) };
        let limit = time.map(|time| (time / 10).max(LEAST_TIME));
        for effort in [Effort::Full, Effort::Least] {
            let monitor = Monitor::default();
            let _progress = spinner(&monitor, "scoring the kept brain on fresh games");
            let tune = |setup: Setup| setup.with_kernel(kernel).with_monitor(monitor.clone());
            let (test, was_stopped) =
                deadline::within(limit, &monitor, || Self::play(run, kept, effort, tune));
            if test.is_ok() || !was_stopped {
                return Ok(test?);
            }
        }
        Ok(Self { is_cut_short: true, ..Self::default() })
    }

    fn play(
        run: &Run,
        kept: &Brain,
        effort: Effort,
        tune: impl Fn(Setup) -> Setup,
    ) -> Result<Self, TrainError> {
        let score = |name: String, brain: &Brain, setup: &Setup| {
            let mut all =
                run.test_each(std::slice::from_ref(brain), setup, effort.scoring(setup))?;
            Ok::<_, TrainError>(NamedScore { name, results: all.remove(0) })
        };
        let own = tune(run.recipe().setup().clone());
        let mut scores = vec![
            score("kept brain".into(), kept, &own)?,
            score("lame".into(), &Brain::find("lame")?, &own)?,
        ];
        for (setup, file) in run.stages() {
            let file_name = file.file_name().unwrap_or_default().display();
            let name = format!("{file_name} on {}", setup.pieces());
            scores.push(score(name, &Brain::load(&file)?, &tune(setup))?);
        }
        let wins = WinRate::test(run.recipe(), kept, &own, effort.duels())?;
        Ok(Self { scores, wins, is_cut_short: effort != Effort::Full })
    }
}
