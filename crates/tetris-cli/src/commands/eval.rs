//! `tetris eval`.

use std::{path::PathBuf, time::Instant};

use anyhow::Result;
use clap::Args;
use serde_json::json;

use tetris_arena::{Ability, Objective, Purpose, Results};
use tetris_sim::{Games, Score, Trace};
use tetris_text::{counted, grouped, rounded, rounded_with};

use crate::{
    flags::{BotFlags, GameFlags, MachineFlags, PositionFlags, ScoringFlags, default_objective},
    output::{forfeit_lines, merged, notes_json, row, say, score_json, table, warning},
    progress::spinner,
};

#[derive(Args)]
pub(crate) struct Eval {
    #[arg(help = crate::flags::agent_help())]
    agent: String,
    /// Write every move to this file; one game unless --games says more. A game that has no cap gets one,
    /// of up to a million pieces, unless by --max-pieces
    #[arg(long, value_name = "FILE", conflicts_with_all = ["budget", "spacing", "method"])]
    trace: Option<PathBuf>,
    #[command(flatten)]
    position: PositionFlags,
    #[arg(long, value_name = crate::flags::OBJECTIVES, help = format!("What to show first; any rate shows them all {}", default_objective()))]
    objective: Option<Objective>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scoring: ScoringFlags,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Eval {
    pub(crate) fn run(self) -> Result<()> {
        let (brain, setup) = self.bots.find_one(&self.agent, &self.game, self.machine.engage()?)?;
        let (setup, position) =
            self.position.applied_to(setup.with_max_pieces(self.scoring.max_pieces))?;
        let arena = setup.arena();
        let objective = self.objective.unwrap_or(arena.objective());
        objective.check(arena.result_names())?;
        let mut notes =
            self.game.check_used(&setup, std::slice::from_ref(&brain), Purpose::Score)?;
        notes.extend(position.unused_pieces());
        let monitor = setup.monitor();
        let seed = self.game.seed();

        let started = Instant::now();
        let progress = spinner(monitor, "scoring");
        let results = match &self.trace {
            Some(path) => arena.trace(
                &brain,
                seed,
                self.scoring.games.unwrap_or(1),
                &mut Trace::create(path)?,
            )?,
            None => arena.assess(&[brain], seed, self.scoring.scoring()?)?.remove(0),
        };
        let score = results.score();
        let seconds = started.elapsed().as_secs_f64();
        drop(progress);

        if self.json {
            let size = setup.start().rules().size().to_string();
            let kernel = setup.kernel().to_string();
            let facts = json!({"agent": self.agent, "size": size, "seed": seed, "kernel": kernel, "seconds": seconds});
            say!("{}", merged([facts, position.json(), score_json(&results), notes_json(&notes)]));
            return Ok(());
        }
        say!("{}{} on {setup}, seed {seed}: {}\n", position.note(), self.agent, score.method());
        say!("{}\n", table("ll", &figures(&results, objective)));
        if let Score::Played(games) = score
            && games.results().len() >= 20
            && (setup.description().can(Ability::Simulator) || !score.never_lost())
        {
            say!("{}\n", histogram(games));
        }
        say!(
            "Means with 95% intervals. {} in {seconds:.2} s, {} a second on the {} kernel.",
            rounded_with(monitor.pieces() as f64, "piece"),
            rounded((monitor.pieces() as f64 / seconds).round()),
            setup.kernel(),
        );
        if let Some(warning) = warning(score) {
            say!("Warning: {warning}.");
        }
        let mut remarks = forfeit_lines(&self.agent, results.forfeits());
        remarks.extend(self.bots.note(std::slice::from_ref(&self.agent)));
        remarks.extend(notes);
        for remark in remarks {
            say!("{remark}");
        }
        Ok(())
    }
}

/// Whether someone who asks for `first` wants to see `other` too.
fn goes_with(other: Objective, first: Objective) -> bool {
    match first {
        // The points of a game come mostly from its tetrises.
        Objective::Points => !other.is_rate() || other == Objective::TetrisRate,
        _ => first.is_rate() || !other.is_rate(),
    }
}

fn figures(results: &Results, first: Objective) -> Vec<Vec<String>> {
    let score = results.score();
    let shown = |&objective: &Objective| {
        objective != first && results.get(objective.name()).is_some() && goes_with(objective, first)
    };
    let objectives = [first].into_iter().chain(Objective::ALL.iter().copied().filter(shown));
    let mut rows: Vec<_> =
        objectives.map(|each| row![format!("  {}", each.unit()), each.of(results)]).collect();
    let counts =
        score.rates().clears.counts().into_iter().zip(["single", "double", "triple", "tetris"]);
    rows.push(row![
        "  clears",
        counts.map(|(count, kind)| counted(count, kind)).collect::<Vec<_>>().join(", ")
    ]);
    if !results.counts().is_empty() {
        let counts: Vec<_> =
            results.counts().iter().map(|&(name, count)| counted(count, name)).collect();
        rows.push(row!["  of which", counts.join(", ")]);
    }
    match score {
        Score::Played(games) => {
            let bound = if games.capped() > 0 { "at least " } else { "" };
            let points = results.median_points().map(|points| rounded_with(points, "point") + ", ");
            let lines = rounded_with(games.median_lines(), "line");
            rows.push(row!["  median", format!("{bound}{}{lines}", points.unwrap_or_default())]);
            rows.extend(levels_row(results, games.results().len()));
            if games.capped() > 0 && !score.never_lost() {
                let estimate = format!(
                    "{} lines, if the risk of losing does not grow with age",
                    games.uncapped_lines()
                );
                rows.push(row!["  uncapped", estimate]);
            }
        }
        Score::Split(estimate) => {
            let losses = counted(estimate.independent_losses().round() as u64, "independent loss");
            let levels = counted(estimate.levels() as u64, "level");
            rows.push(row!["  evidence", format!("{losses}, reached through {levels}")]);
        }
    }
    rows
}

/// How many of the `games` reached the first higher level, and each level at which the speed may change.
fn levels_row(results: &Results, games: usize) -> Option<Vec<String>> {
    let (first, later) = results.levels_reached().split_first()?;
    let shown = [first].into_iter().chain(later.iter().filter(|(level, _)| level % 10 == 9));
    let share = |(level, count): &(u64, u64)| {
        format!("{level} in {:.0}%", 100.0 * *count as f64 / games as f64)
    };
    Some(row!["  levels reached", shown.map(share).collect::<Vec<_>>().join(", ")])
}

fn histogram(games: &Games) -> String {
    let (width, counts) = games.histogram(10);
    let most = counts.iter().copied().max().unwrap_or(1);
    let bars = (0..).zip(counts).map(|(bin, count)| {
        let bar = "#".repeat((count * 40).div_ceil(most) as usize);
        row![
            format!("  {}", grouped(bin * width)),
            "to",
            grouped((bin + 1) * width - 1),
            grouped(count),
            bar
        ]
    });
    table("rlrrl", &[row!["lines", "", "", "games"]].into_iter().chain(bars).collect::<Vec<_>>())
}
