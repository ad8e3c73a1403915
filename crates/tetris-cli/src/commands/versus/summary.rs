//! What `tetris versus` prints.

use std::time::Duration;

use serde_json::{Value, json};
use tetris_guideline::RuleSet;
use tetris_text::{counted, grouped, rounded};
use tetris_versus::{Budget, Contender, Hypothesis, Pairing, Sprt, elo, ratings};

use super::fairness;
use crate::output::{forfeit_lines, merged, milliseconds, row, table};

pub(super) struct Summary<'a> {
    pub(super) contenders: &'a [Contender],
    pub(super) pairings: &'a [Pairing],
    pub(super) rules: &'a RuleSet,
    pub(super) budget: Budget,
    pub(super) seed: u64,
    pub(super) sprt: Option<Sprt>,
}

fn forfeits(pairing: &Pairing) -> [usize; 2] {
    [0, 1].map(|who| pairing.forfeits().iter().filter(|(whose, _)| *whose == who).count())
}

/// Two lines on how the first of `pairing`, who is called `name`, has done.
pub(super) fn verdict(pairing: &Pairing, name: &str) -> String {
    let rate = pairing.win_rate();
    let [mean, low, high] = [rate.mean, rate.low, rate.high].map(|rate| 100.0 * rate);
    let lead = match [rate.mean, rate.low, rate.high].map(elo) {
        [_, low, f64::INFINITY] => format!("at least {low:+.0} Elo"),
        [_, f64::NEG_INFINITY, high] => format!("at most {high:+.0} Elo"),
        [mean, low, high] => format!("{mean:+.0} Elo ({low:+.0} to {high:+.0})"),
    };
    format!(
        "{}, {}, with 95% intervals:\n{name} scores {mean:.1}% ({low:.1} to {high:.1}), which is {lead}.",
        counted(pairing.games(), "game"),
        counted(pairing.draws(), "draw")
    )
}

impl Summary<'_> {
    fn names(&self, pairing: &Pairing) -> [&str; 2] {
        pairing.players().map(|player| self.contenders[player].name())
    }

    /// Each name with its rating, from the highest.
    fn standings(&self) -> Vec<(&str, f64)> {
        let names = self.contenders.iter().map(Contender::name);
        let mut standings: Vec<_> =
            names.zip(ratings(self.pairings, self.contenders.len())).collect();
        standings.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        standings
    }

    fn repeats(&self) -> bool {
        matches!(self.budget, Budget::Nodes(_))
    }

    /// A match by nodes is fair whatever time its sides take.
    fn warnings(&self, pairing: &Pairing) -> Vec<String> {
        match self.budget {
            Budget::Time(think) => fairness::warnings(pairing, self.names(pairing), think),
            _ => Vec::new(),
        }
    }

    pub(super) fn json(&self) -> Value {
        let pairing_json = |pairing: &Pairing| {
            let rate = pairing.win_rate();
            let seconds = |time: Option<Duration>| time.map(|time| time.as_secs_f64());
            let reason = |(who, why): &(usize, String)| json!({"agent": self.names(pairing)[*who], "reason": why});
            json!({
                "agents": self.names(pairing),
                "games": pairing.games(),
                "wins": pairing.wins(),
                "draws": pairing.draws(),
                "forfeits": forfeits(pairing),
                "forfeit_reasons": pairing.forfeits().iter().map(reason).collect::<Value>(),
                "win_rate": {"mean": rate.mean, "low": rate.low, "high": rate.high},
                "elo": {"mean": elo(rate.mean), "low": elo(rate.low), "high": elo(rate.high)},
                "rounds": pairing.rounds(),
                "attack_per_piece": pairing.measures().map(|measures| measures.attack_per_piece),
                "apm": pairing.measures().map(|measures| measures.apm),
                "pps": pairing.measures().map(|measures| measures.pps),
                "vs": pairing.measures().map(|measures| measures.vs),
                "seconds_per_move": pairing.time_per_move().map(seconds),
                "cpu_seconds_per_move": pairing.cpu_per_move().map(seconds),
                "nodes_per_move": pairing.nodes_per_move(),
                "nodes_per_cpu_second": pairing.nodes_per_cpu_second(),
                "warnings": self.warnings(pairing),
                "sprt": pairing.verdict().map(|verdict| if verdict == Hypothesis::Higher { "higher" } else { "lower" }),
            })
        };
        let results = match self.pairings {
            [only] => pairing_json(only),
            all => json!({
                "games": all.iter().map(Pairing::games).sum::<u64>(),
                "pairings": all.iter().map(pairing_json).collect::<Value>(),
                "ranking": self.standings().iter().map(|(name, elo)| json!({"agent": name, "elo": elo})).collect::<Value>(),
            }),
        };
        let skipped: Vec<u64> =
            self.contenders.iter().map(|one| one.skipped().suggestions).collect();
        let common =
            json!({"skipped_suggestions": skipped, "seed": self.seed, "repeats": self.repeats()});
        merged([results, common])
    }

    pub(super) fn text(&self) -> String {
        let repeats = if self.repeats() { "" } else { " Timed games do not repeat exactly." };
        // The pace is in the table, and does not make the rules another site's.
        let at_usual_pace = self.rules.with_pps(RuleSet::default().pps()).ok();
        let rules = match at_usual_pace.as_ref().and_then(RuleSet::name) {
            Some("usual") => String::new(),
            Some(name) => format!(", {name} rules"),
            None => ", changed rules".into(),
        };
        let mut parts = vec![format!(
            "The guideline game{rules}, {} a move, seed {}.{repeats}",
            self.budget, self.seed
        )];
        parts.extend(self.pairings.iter().map(|pairing| self.pairing_text(pairing)));
        if self.pairings.len() > 1 {
            let mut rows = vec![row!["", "agent", "Elo"]];
            rows.extend(
                (1..)
                    .zip(self.standings())
                    .map(|(place, (name, elo))| row![place, name, format!("{elo:+.0}")]),
            );
            parts.push(table("rlr", &rows));
        }
        parts.extend(self.contenders.iter().filter_map(|one| one.skipped().report(one.name())));
        parts.join("\n\n")
    }

    fn pairing_text(&self, pairing: &Pairing) -> String {
        let names = self.names(pairing);
        let mut rows = vec![row![
            "agent",
            "wins",
            "forfeits",
            "APP",
            "APM",
            "PPS",
            "VS",
            "time/move",
            "CPU/move",
            "nodes/move"
        ]];
        let or_unknown = |figure: Option<String>| figure.unwrap_or("?".into());
        for (who, name) in names.iter().enumerate() {
            let measures = pairing.measures()[who];
            rows.push(row![
                name,
                grouped(pairing.wins()[who]),
                forfeits(pairing)[who],
                format!("{:.2}", measures.attack_per_piece),
                format!("{:.0}", measures.apm),
                format!("{:.1}", measures.pps),
                format!("{:.0}", measures.vs),
                or_unknown(pairing.time_per_move()[who].map(milliseconds)),
                or_unknown(pairing.cpu_per_move()[who].map(milliseconds)),
                or_unknown(pairing.nodes_per_move()[who].map(|nodes| rounded(nodes.round()))),
            ]);
        }
        let mut lines = vec![table("lrrrrrrrrr", &rows), verdict(pairing, names[0])];
        lines.extend(self.sprt.map(Sprt::elos).map(|[low, high]| match pairing.verdict() {
            Some(Hypothesis::Higher) => {
                format!("The sequential test takes its lead to be {high} Elo rather than {low} (logistic Elo).")
            }
            Some(Hypothesis::Lower) => {
                format!("The sequential test takes its lead to be {low} Elo rather than {high} (logistic Elo).")
            }
            None => "The sequential test has no answer yet; more --games may give one.".into(),
        }));
        for (who, name) in names.iter().enumerate() {
            let own = pairing.forfeits().iter().filter(|(whose, _)| *whose == who);
            lines.extend(forfeit_lines(name, &own.map(|(_, why)| why.clone()).collect::<Vec<_>>()));
        }
        lines.extend(self.warnings(pairing).iter().map(|warning| format!("Warning: {warning}")));
        lines.join("\n")
    }
}
