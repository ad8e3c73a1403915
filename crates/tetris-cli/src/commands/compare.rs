//! `tetris compare`.

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use tetris_arena::{Objective, Purpose, Results};

use crate::{
    flags::{BotFlags, GameFlags, MachineFlags, ScoringFlags, default_objective},
    output::{
        forfeit_lines, interval_json, merged, notes_json, row, say, score_json, table, warning,
    },
    progress::spinner,
};

#[derive(Args)]
pub(crate) struct Compare {
    #[arg(help = crate::flags::agent_help(), value_name = "AGENT", num_args = 2.., required = true)]
    agents: Vec<String>,
    #[arg(long, value_name = crate::flags::OBJECTIVES, help = format!("What to rank by {}", default_objective()))]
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

impl Compare {
    pub(crate) fn run(self) -> Result<()> {
        let (brains, setup) = self.bots.find(&self.agents, &self.game, self.machine.engage()?)?;
        let setup = setup.with_max_pieces(self.scoring.max_pieces);
        let arena = setup.arena();
        let objective = self.objective.unwrap_or(arena.objective());
        objective.check(arena.result_names())?;
        let notes = self.game.check_used(&setup, &brains, Purpose::Score)?;
        let progress = spinner(setup.monitor(), "scoring");
        let all = arena.assess(&brains, self.game.seed(), self.scoring.scoring()?)?;
        drop(progress);

        let ranked =
            objective.ranking(&all).into_iter().map(|i| (self.agents[i].as_str(), &all[i]));
        let ranking = Ranking { objective, ranked: ranked.collect() };
        if self.json {
            say!("{}", merged([ranking.json(), notes_json(&notes)]));
            return Ok(());
        }
        say!("{setup}, seed {}. Means with 95% intervals.\n", self.game.seed());
        say!("{}\n", ranking.table());
        for line in ranking.verdicts().into_iter().chain(self.bots.note(&self.agents)).chain(notes)
        {
            say!("{line}");
        }
        Ok(())
    }
}

struct Ranking<'a> {
    objective: Objective,
    /// From the best down.
    ranked: Vec<(&'a str, &'a Results)>,
}

impl Ranking<'_> {
    fn next(&self, rank: usize) -> Option<&Results> {
        self.ranked.get(rank + 1).map(|&(_, results)| results)
    }

    /// Whether games are ranked by how long they last, so that one that was never lost has no measure.
    fn is_by_length(&self) -> bool {
        matches!(self.objective, Objective::Lines | Objective::Pieces)
    }

    fn json(&self) -> Value {
        let entries = self.ranked.iter().enumerate().map(|(rank, (name, results))| {
            let standing = json!({
                "agent": name,
                "ratio_to_next": self.next(rank).and_then(|next| self.objective.ratio(results, next)).map(interval_json),
                "beats_next": self.next(rank).map(|next| self.objective.beats(results, next)),
            });
            merged([standing, score_json(results)])
        });
        json!({"ranking": entries.collect::<Value>()})
    }

    fn table(&self) -> String {
        let by_length = self.is_by_length();
        let mut rows =
            vec![row!["", "agent", self.objective.unit(), "times the next", "measured by"]];
        for (rank, (name, results)) in self.ranked.iter().enumerate() {
            let score = results.score();
            let ratio = self.next(rank).and_then(|next| self.objective.ratio(results, next));
            let ratio = ratio.map_or(String::new(), |ratio| ratio.to_string());
            let place = match self.ranked.iter().position(|(_, other)| other.score().never_lost()) {
                _ if by_length && !score.is_trusted() => "?".into(),
                Some(first) if by_length && score.never_lost() => (first + 1).to_string(),
                _ => (rank + 1).to_string(),
            };
            rows.push(row![place, name, self.objective.of(results), ratio, score.method()]);
        }
        table("rllll", &rows)
    }

    fn verdicts(&self) -> Vec<String> {
        let by_length = self.is_by_length();
        let verdict = |((name, ours), (other, next)): (&(&str, &Results), &(&str, &Results))| {
            if self.objective.beats(ours, next) {
                format!("{name} is better than {other}.")
            } else if by_length && ours.score().never_lost() && next.score().never_lost() {
                format!("{name} and {other} never lost, so they cannot be told apart.")
            } else if ours == next {
                format!(
                    "{name} and {other} cannot be told apart. Their scores are identical, so they probably play the same moves."
                )
            } else {
                format!(
                    "{name} and {other} cannot be told apart; more --games or --budget may settle it."
                )
            }
        };
        let mut lines: Vec<String> =
            self.ranked.iter().zip(&self.ranked[1..]).map(verdict).collect();
        let mut scores = self.ranked.iter().map(|(_, results)| results.score());
        if by_length && scores.any(|score| score.lines() != score.uncapped_lines()) {
            lines.push("Where games were capped, ranks and ratios use lines per loss, which is an estimate.".into());
        }
        for (name, results) in &self.ranked {
            lines.extend(
                warning(results.score()).map(|warning| format!("Warning for {name}: {warning}.")),
            );
            lines.extend(forfeit_lines(name, results.forfeits()));
        }
        lines
    }
}
