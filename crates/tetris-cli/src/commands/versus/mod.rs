//! `tetris versus`.

mod check;
mod fairness;
mod rules;
mod summary;
mod tune;

use std::{ffi::OsString, path::PathBuf, time::Duration};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use tetris_agents::Kernel;
use tetris_arena::{Ability, Brain, Description};
use tetris_guideline::RuleSet;
use tetris_versus::{Budget, Contender, Sprt, Tournament, VersusError};

use crate::{
    flags::{LogFlag, MachineFlags, THINK, count, duration},
    interrupt,
    output::say,
    progress::spinner,
};
pub(super) use check::CheckBot;
pub(super) use rules::{Rules, RulesFlag, find_rules};
use summary::Summary;
pub(super) use tune::Tune;

#[derive(Args)]
pub(crate) struct Versus {
    /// An agent, or tbp:COMMAND for a program that speaks the Tetris Bot Protocol
    #[arg(value_name = "AGENT", num_args = 2..=64, required = true)]
    agents: Vec<String>,
    /// Games for each two agents; an even number, since each is played from both sides
    /// [default: 100, or up to 10,000 with --sprt]
    #[arg(long, value_name = "N", value_parser = games)]
    games: Option<u64>,
    /// The time for a move [default: 20ms]
    #[arg(long, value_name = "DURATION", value_parser = duration)]
    think: Option<Duration>,
    /// The placements that our agents may rate for a move; the match then repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "think", value_parser = count(1, Budget::MOST_NODES))]
    nodes: Option<u64>,
    /// A bot forfeits if it overruns --think by more than this on any move [default: nobody loses on time]
    #[arg(long, value_name = "DURATION", conflicts_with = "nodes", value_parser = duration)]
    time_margin: Option<Duration>,
    /// How long a program may take to answer before it forfeits
    #[arg(long, value_name = "DURATION", default_value = "10s", value_parser = duration)]
    patience: Duration,
    /// Stop once it is known whether the first agent's lead is the lower Elo or the higher [default: 0,50].
    /// These are logistic Elo, not the normalised Elo that fastchess takes by default
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, require_equals = true, default_missing_value = "0,50", value_parser = sprt)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    rules: RulesFlag,
    /// The pieces per second that are placed on the duel's simulated clock: one pace for all, or one for
    /// each agent [default: as the rules say, which is 2.5]
    #[arg(long, value_name = "PACE[,PACE...]", value_delimiter = ',', value_parser = pace)]
    pps: Vec<f64>,
    /// Decides the pieces and the garbage holes
    #[arg(long, value_name = "N", default_value = "0", value_parser = count(0, u64::MAX))]
    seed: u64,
    /// Write each game to this file as it ends
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Go on with the trace; give the same agents and flags as before
    #[arg(long, requires = "trace")]
    resume: bool,
    #[command(flatten)]
    log: LogFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineFlags,
}

fn games(text: &str) -> Result<u64, String> {
    let games = count(2, 100_000_000)(text)?;
    if games.is_multiple_of(2) {
        Ok(games)
    } else {
        Err("games are played in pairs, so it must be even".into())
    }
}

fn pace(text: &str) -> Result<f64, String> {
    let pace = text.trim().parse().ok().filter(|&pace| RuleSet::default().with_pps(pace).is_ok());
    pace.ok_or_else(|| "a pace is a number from 0.05 to 1000, such as 2.5".into())
}

fn sprt(text: &str) -> Result<Sprt, String> {
    let elo = |text: &str| text.trim().parse().ok();
    let sprt = text.split_once(',').and_then(|(low, high)| Sprt::new(elo(low)?, elo(high)?));
    sprt.ok_or_else(|| "give a lower and a higher Elo from -1000 to 1000, such as 0,50".into())
}

/// As [`Contender::find`], but an agent of another game is called that.
pub(super) fn find_contender(name: &str, kernel: Kernel) -> Result<Contender> {
    Contender::find(name, kernel).map_err(|error| {
        let own_game = Brain::find(name).map(|brain| Description::of_brain(&brain));
        match own_game {
            // Agents of the usual game play all the others too.
            Ok(game) if game != Description::usual() && !game.can(Ability::Duels) => {
                anyhow!("{name} plays {}, which has no duels", game.phrase)
            }
            _ => error.into(),
        }
    })
}

/// Turns `--sprt 0,50` into `--sprt=0,50`. The bounds are optional and an agent may follow the flag,
/// so only their look can tell the two apart.
pub(crate) fn join_sprt_bounds(words: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_number = |text: &str| text.trim().parse::<f64>().is_ok();
    let is_bounds = |word: &str| word.split(',').count() == 2 && word.split(',').all(is_number);
    let mut joined: Vec<OsString> = Vec::new();
    for word in words {
        match joined.last_mut() {
            Some(flag) if flag == "--sprt" && word.to_str().is_some_and(is_bounds) => {
                flag.push("=");
                flag.push(word);
            }
            _ => joined.push(word),
        }
    }
    joined
}

impl Versus {
    fn contender(&self, place: usize, kernel: Kernel) -> Result<Contender> {
        let contender = find_contender(&self.agents[place], kernel)?.with_patience(self.patience);
        let contender = self.log.applied_to(contender, place, &self.agents);
        Ok(match self.time_margin {
            Some(margin) => contender.with_time_margin(margin),
            None => contender,
        })
    }

    pub(crate) fn run(self) -> Result<()> {
        let kernel = self.machine.engage()?;
        self.log.check(&self.agents)?;
        let contenders = (0..self.agents.len()).map(|place| self.contender(place, kernel));
        let mut contenders = contenders.collect::<Result<Vec<_>>>()?;
        let mut rules = self.rules.read()?;
        match self.pps[..] {
            [] => {}
            [pps] => rules = rules.with_pps(pps)?,
            ref each if each.len() == contenders.len() => {
                contenders =
                    contenders.into_iter().zip(each).map(|(one, &pps)| one.with_pps(pps)).collect();
            }
            _ => bail!(
                "--pps has {} paces for {} agents; give one, or one for each",
                self.pps.len(),
                contenders.len()
            ),
        }
        let budget = self.nodes.map_or(Budget::Time(self.think.unwrap_or(THINK)), Budget::Nodes);
        let games = self.games.unwrap_or(if self.sprt.is_some() { 10_000 } else { 100 });
        let monitor = interrupt::monitor()?;
        let stopped = match self.trace {
            Some(_) => "stopped; the same command with --resume goes on",
            None => "stopped",
        };
        interrupt::exit_soon_after(&monitor, stopped)?;
        let mut tournament = Tournament::new(contenders.clone(), budget)
            .with_pairs(games / 2)
            .with_seed(self.seed)
            .with_rules(rules.clone())
            .with_monitor(monitor.clone());
        if let Some(sprt) = self.sprt {
            tournament = tournament.with_sprt(sprt);
        }
        if let Some(path) = &self.trace {
            tournament = tournament.with_trace(path, self.resume);
        }
        let progress = spinner(&monitor, "playing");
        let pairings = match tournament.run() {
            Err(VersusError::Stopped) => bail!(stopped),
            Err(VersusError::Occupied(path)) => {
                bail!("{} is there already; add --resume, or name another file", path.display())
            }
            pairings => pairings?,
        };
        drop(progress);
        let summary = Summary {
            contenders: &contenders,
            pairings: &pairings,
            rules: &rules,
            budget,
            seed: self.seed,
            sprt: self.sprt,
        };
        if self.json {
            say!("{}", summary.json());
        } else {
            say!("{}", summary.text());
        }
        Ok(())
    }
}
