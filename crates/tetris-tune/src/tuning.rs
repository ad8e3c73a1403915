//! The iterations of a tuning, and its closing match.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tetris_bots::BotMaker;
use tetris_evo::Optimizer;
use tetris_sim::Monitor;
use tetris_versus::{Pairing, Tournament};

use crate::{
    TuneError,
    bots::Bots,
    error::Result,
    folder::{self, Checkpoint, Folder, NamedContents},
    judge::{Judge, Judged},
    parameter::Parameter,
    plan::{Method, Objective, Plan},
};

/// What must come from the user, and never from a file.
#[derive(Clone)]
pub struct Commands {
    pub(crate) bot: String,
    pub(crate) opponents: Vec<String>,
    pub(crate) monitor: Monitor,
}

impl Commands {
    /// `bot` is split into words as a shell would, and then each `{name}` is replaced by that
    /// parameter's value, and `{config}` by the path of a file with all of them. A command without any
    /// of those gets `--name=value` for each parameter.
    pub fn new(bot: &str) -> Self {
        Self { bot: bot.into(), opponents: Vec::new(), monitor: Monitor::default() }
    }

    /// Adds an opponent to those of the file: `tbp:COMMAND`, or one of our agents.
    #[must_use]
    pub fn with_opponent(mut self, name: &str) -> Self {
        self.opponents.push(name.into());
        self
    }

    /// Counts each move in `monitor`, which can stop the programs and the tuning.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }
}

/// One step of the optimiser, as `history.csv` has it.
// Checkpoints store these fields in this order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Iteration {
    /// From 1.
    pub number: u64,
    /// The games that its candidates played. One between two candidates counts for both.
    pub games: u64,
    /// How many of those they gave away.
    pub forfeits: u64,
    /// Their mean share of wins, or their mean attack per piece.
    pub mean_fitness: f64,
    /// The best guess at each parameter after it.
    pub values: Vec<f64>,
}

/// A parameter before and after.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TunedValue {
    /// As the file has it.
    pub name: String,
    /// Its value before.
    pub start: f64,
    /// Its value after.
    pub tuned: f64,
}

/// The result of a tuning.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// In the order of the file.
    pub values: Vec<TunedValue>,
    /// The tuned bot's command, quoted as for a shell.
    pub command: String,
    /// A file with the tuned values: the template filled in, or else a JSON object.
    pub config: PathBuf,
    /// Every iteration.
    pub history: Vec<Iteration>,
    /// Why a candidate first gave a game away, if one did.
    pub first_forfeit: Option<String>,
    /// The tuned bot against its start, on pieces that no iteration had.
    pub closing: Pairing,
    /// The trace of that match.
    pub trace: PathBuf,
}

/// A tuning in its folder, which it keeps locked. Games are played on the current `rayon` pool.
/// The [crate's page](crate) has an example.
pub struct Tuning {
    folder: Folder,
    plan: Plan,
    bots: Bots,
    optimizer: Box<dyn Optimizer>,
    checkpoint: Checkpoint,
}

fn read_plan(file: &Path, commands: &Commands) -> Result<(String, Plan)> {
    let text = tetris_files::read_text(file)?;
    let plan = Plan::parse(&text).map_err(|cause| TuneError::in_file(file, cause))?;
    if plan.fields.objective == Objective::Attack && !commands.opponents.is_empty() {
        return Err(TuneError::in_file(
            file,
            "its objective is attack in solo games, which have no opponent",
        ));
    }
    Ok((text, plan))
}

impl Tuning {
    /// Checks `file`, and that the bot can make a move.
    ///
    /// # Errors
    /// If the file or a command is at fault, or `folder` holds a tuning or cannot be written.
    pub fn start(file: &Path, folder: &Path, commands: &Commands) -> Result<Self> {
        let (text, plan) = read_plan(file, commands)?;
        let named = NamedContents::read(&plan, file)?;
        let bots = Bots::new(&plan, &named, commands, folder)?;
        let optimizer = plan.optimizer()?;
        let folder = Folder::create(folder)?;
        let mut request = plan.request();
        bots.try_and_record(&plan.start_values(), commands, &mut request)?;
        let state = optimizer.state();
        let checkpoint =
            Checkpoint { request, named, state, history: Vec::new(), first_forfeit: None };
        folder.keep_file(&text)?;
        folder.save(&plan, &checkpoint)?;
        Ok(Self { folder, plan, bots, optimizer, checkpoint })
    }

    /// Opens the tuning in `folder`, whose `tune.toml` may have been given more iterations or closing games.
    ///
    /// # Errors
    /// If it holds no tuning, another process has it, or anything else has changed, the bot included.
    pub fn resume(folder: &Path, commands: &Commands) -> Result<Self> {
        let path = folder;
        let (folder, checkpoint) = Folder::reopen(path)?;
        let (_, plan) = read_plan(&folder.file(folder::FILE), commands)?;
        let bots = Bots::new(&plan, &checkpoint.named, commands, path)?;
        let mut request = plan.request();
        bots.try_and_record(&plan.start_values(), commands, &mut request)?;
        checkpoint
            .request
            .check_same(&request)
            .map_err(|changes| TuneError::Conflict(changes.to_string()))?;
        let mut optimizer = plan.optimizer()?;
        optimizer.restore(&checkpoint.state)?;
        folder.save(&plan, &checkpoint)?;
        Ok(Self { folder, plan, bots, optimizer, checkpoint })
    }

    /// How many iterations it is to have in all.
    pub fn iterations(&self) -> u64 {
        self.plan.fields.iterations
    }

    /// Finishes the iterations, saving after each and then telling `report`, and plays the closing match.
    ///
    /// # Errors
    /// If the candidates forfeit every game of an iteration, the disk fails, or the monitor stops it.
    pub fn run(mut self, report: &mut dyn FnMut(&Iteration)) -> Result<Tuned> {
        while (self.checkpoint.history.len() as u64) < self.iterations() {
            let iteration = self.iterate()?;
            self.checkpoint.state = self.optimizer.state();
            self.checkpoint.history.push(iteration.clone());
            self.folder.save(&self.plan, &self.checkpoint)?;
            self.bots.write_config("tuned", &iteration.values)?;
            report(&iteration);
        }
        self.close()
    }

    fn best_guess(&self) -> Vec<f64> {
        self.plan.values(self.optimizer.centre().expect("both optimisers have a centre"))
    }

    fn iterate(&mut self) -> Result<Iteration> {
        let values: Vec<_> =
            self.optimizer.ask().iter().map(|genes| self.plan.values(genes)).collect();
        let maker = |(number, values): (u32, &Vec<f64>)| {
            self.bots.maker(&format!("candidate-{number}"), values)
        };
        let judged = self.judge(&(1..).zip(&values).map(maker).collect::<Result<Vec<_>>>()?)?;
        // A signal that stops us may have ended bots too, and that is no forfeit.
        if self.bots.monitor.is_stopped() {
            return Err(TuneError::Stopped);
        }
        let games = judged.iter().map(|one| one.games).sum();
        let forfeits = judged.iter().map(|one| one.forfeits.len() as u64).sum();
        if let Some((one, values)) =
            judged.iter().zip(&values).find(|(one, _)| !one.forfeits.is_empty())
        {
            let (values, reason) = (self.bots.template.listed(values), one.forfeits[0].clone());
            if forfeits == games {
                return Err(TuneError::CannotPlay { values, reason });
            }
            self.checkpoint.first_forfeit.get_or_insert(format!("with {values}, {reason}"));
        }
        let fitness: Vec<f64> = judged.iter().map(|one| one.fitness).collect();
        self.optimizer.tell(&fitness)?;
        Ok(Iteration {
            number: self.checkpoint.history.len() as u64 + 1,
            games,
            forfeits,
            mean_fitness: fitness.iter().sum::<f64>() / fitness.len() as f64,
            values: self.best_guess(),
        })
    }

    fn judge(&self, candidates: &[BotMaker]) -> Result<Vec<Judged>> {
        let fields = &self.plan.fields;
        let judge = Judge {
            rules: &self.bots.rules,
            seed: fields.seed,
            first_game: self.checkpoint.history.len() as u64 * fields.games,
            games: fields.games,
            max_pieces: fields.max_pieces,
            garbage: fields.garbage,
            monitor: &self.bots.monitor,
        };
        let each = candidates.par_iter().with_max_len(1);
        if fields.objective == Objective::Attack {
            return each.map(|candidate| judge.by_attack(candidate)).collect();
        }
        let mut opponents = self.bots.opponents(&self.plan.start_values())?;
        if opponents.is_empty() && fields.method == Method::Spsa {
            let pairs = candidates.par_chunks(2).with_max_len(1);
            let pairs = pairs.map(|pair| judge.against_each_other([&pair[0], &pair[1]]));
            return Ok(pairs.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect());
        }
        if opponents.is_empty() {
            opponents.push(self.bots.maker("tuned", &self.best_guess())?);
        }
        each.map(|candidate| judge.by_wins(candidate, &opponents)).collect()
    }

    fn close(self) -> Result<Tuned> {
        let (fields, best) = (&self.plan.fields, self.best_guess());
        self.bots.write_config("tuned", &best)?;
        let tuned = self.bots.contender("tuned", &best)?;
        let command = shlex::try_join(tuned.words().iter().map(String::as_str)).unwrap_or_default();
        let start = self.bots.contender("start", &self.plan.start_values())?;
        let rules = self.bots.rules.with_rounds(fields.max_pieces).expect("it has the same range");
        // More iterations make another bot, which gets a match and a trace of its own.
        let trace = self.folder.file(&format!("closing-{}.jsonl", self.checkpoint.history.len()));
        let closing = Tournament::new(vec![tuned, start], self.bots.budget)
            .with_rules(rules)
            .with_seed(fields.seed.wrapping_add(1))
            .with_pairs(fields.closing_games / 2)
            .with_monitor(self.bots.monitor.clone())
            .with_trace(&trace, trace.exists())
            .run()?
            .remove(0);
        let value = |(parameter, tuned): (&Parameter, f64)| TunedValue {
            name: parameter.name.clone(),
            start: parameter.start,
            tuned,
        };
        let values = self.plan.parameters.iter().zip(best).map(value).collect();
        let Checkpoint { history, first_forfeit, .. } = self.checkpoint;
        let config = self.bots.config_path("tuned");
        Ok(Tuned { values, command, config, history, first_forfeit, closing, trace })
    }
}
