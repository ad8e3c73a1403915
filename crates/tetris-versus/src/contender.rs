//! Who plays, and with what.

use std::{
    collections::BTreeMap,
    fmt,
    fs::File,
    path::{Path, PathBuf},
    sync::atomic::{AtomicU64, Ordering},
    time::Duration,
};

use tetris_agents::{Brain, Kernel};
use tetris_bots::BotMaker;
use tetris_files::fingerprint;
use tetris_sim::Monitor;

use crate::{
    Skipped, VersusError,
    clock::Clock,
    entry::{Entry, Program, start_process},
    process::Log,
    skipped::SharedSkipped,
    timed::Timed,
    timing::{SharedTotal, TimeControl},
};

const PATIENCE: Duration = Duration::from_secs(10);

/// What a bot may spend on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Budget {
    /// Placements rated. Games then repeat exactly.
    Nodes(u64),
    /// Time by the clock. Games with a bot that uses it do not repeat.
    Time(Duration),
}

impl Budget {
    /// The most placements that one of our agents rates for a move, whatever its time.
    pub const MOST_NODES: u64 = 100_000_000;
}

impl fmt::Display for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nodes(nodes) => f.write_str(&tetris_text::counted(*nodes, "node")),
            Self::Time(time) => write!(f, "{time:?}"),
        }
    }
}

/// One of our agents, or a program that speaks the Tetris Bot Protocol.
#[derive(Clone)]
pub struct Contender {
    name: String,
    kind: Kind,
    patience: Duration,
    time_margin: Option<Duration>,
    pps: Option<f64>,
    monitor: Monitor,
    logs: Option<PathBuf>,
    spent: SharedTotal,
    skipped: SharedSkipped,
}

#[derive(Clone)]
enum Kind {
    /// The brain is known unless the agent came as code.
    Agent { maker: BotMaker, brain: Option<Brain> },
    /// A program and its arguments.
    Program(Vec<String>),
}

impl Contender {
    /// `tbp:COMMAND`, or else what [`Brain::find`] takes. The command is split into words as a
    /// shell would, but no shell runs it. It will be run, so take it only from the user.
    ///
    /// # Errors
    /// If there is no such agent or it cannot play this game, or if the command has no words.
    pub fn find(name: &str, kernel: Kernel) -> Result<Self, VersusError> {
        if let Some(command) = name.strip_prefix("tbp:") {
            return Self::program(name, shlex::split(command).unwrap_or_default());
        }
        let wrong = |cause| VersusError::Agent { name: name.into(), cause: Box::new(cause) };
        Self::of_brain(name, &Brain::find(name).map_err(wrong)?, kernel)
    }

    /// The agent that plays by `brain`, under `name`.
    ///
    /// # Errors
    /// If it cannot play this game.
    pub fn of_brain(name: &str, brain: &Brain, kernel: Kernel) -> Result<Self, VersusError> {
        let wrong = |cause| VersusError::Agent { name: name.into(), cause: Box::new(cause) };
        let maker = BotMaker::of(brain, kernel).map_err(wrong)?;
        Ok(Self::new(name, Kind::Agent { maker, brain: Some(brain.clone()) }))
    }

    /// The bots of `maker`, under `name`.
    pub fn agent(name: &str, maker: BotMaker) -> Self {
        Self::new(name, Kind::Agent { maker, brain: None })
    }

    /// A program, under `name`. The first of `words` is its executable, and the others are its
    /// arguments. It will be run, so take it only from the user.
    ///
    /// # Errors
    /// If there are no words.
    pub fn program(name: &str, words: Vec<String>) -> Result<Self, VersusError> {
        if words.is_empty() {
            return Err(VersusError::NoCommand(name.into()));
        }
        Ok(Self::new(name, Kind::Program(words)))
    }

    fn new(name: &str, kind: Kind) -> Self {
        Self {
            name: name.into(),
            kind,
            patience: PATIENCE,
            time_margin: None,
            pps: None,
            monitor: Monitor::default(),
            logs: None,
            spent: SharedTotal::default(),
            skipped: SharedSkipped::default(),
        }
    }

    /// A program that takes longer than this to answer forfeits. The default is ten seconds.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Under a [`Budget::Time`], it forfeits if it overruns that time by more than `margin` on any
    /// move. By default nobody loses on time.
    #[must_use]
    pub fn with_time_margin(self, margin: Duration) -> Self {
        Self { time_margin: Some(margin), ..self }
    }

    /// In a tournament it places this many pieces per second of the duel's clock, whatever the rules
    /// say. That clock is simulated, and has nothing to do with the time that it takes to think.
    #[must_use]
    pub fn with_pps(self, pps: f64) -> Self {
        Self { pps: Some(pps), ..self }
    }

    /// Gives up waiting for a program as soon as `monitor` is stopped. A tournament uses its own.
    #[must_use]
    pub fn with_monitor(self, monitor: Monitor) -> Self {
        Self { monitor, ..self }
    }

    /// Each time that a program is started, a file in `folder` gets the lines that it reads (`<`), those
    /// that it writes (`>`) and its stderr (`!`). An earlier log of the same name is replaced.
    #[must_use]
    pub fn with_logs(self, folder: &Path) -> Self {
        Self { logs: Some(folder.into()), ..self }
    }

    /// Its bots, held to `budget`. A program is started anew for each, so none can harm the next.
    ///
    /// # Errors
    /// If it is a program that cannot be found or that is given nodes, or if there are more nodes
    /// than [`Budget::MOST_NODES`].
    pub fn maker(&self, budget: Budget) -> Result<BotMaker, VersusError> {
        let entry = self.enter(budget, Clock::start().map_err(VersusError::System)?)?;
        let starts = AtomicU64::new(1);
        Ok(BotMaker::new(move |rules| {
            entry.start_bot(rules, &format!("start-{}", starts.fetch_add(1, Ordering::Relaxed)))
        }))
    }

    /// Checks that it can play within `budget`.
    pub(crate) fn enter(&self, budget: Budget, clock: Clock) -> Result<Entry, VersusError> {
        let control = |think| TimeControl {
            think,
            margin: self.time_margin,
            patience: self.patience,
            clock,
            monitor: self.monitor.clone(),
            spent: self.spent.clone(),
        };
        match (self.kind.clone(), budget) {
            (Kind::Program(_), Budget::Nodes(_)) => Err(VersusError::NoNodes(self.name.clone())),
            (_, Budget::Nodes(nodes)) if nodes > Budget::MOST_NODES => {
                Err(VersusError::TooManyNodes)
            }
            (Kind::Agent { maker, .. }, Budget::Nodes(nodes)) => {
                Ok(Entry::Agent(maker.with_nodes(nodes)))
            }
            (Kind::Agent { maker, .. }, Budget::Time(think)) => {
                let control = control(think);
                Ok(Entry::Agent(BotMaker::new(move |rules| {
                    Box::new(Timed::new(maker.start(rules), control.clone()))
                })))
            }
            (Kind::Program(words), Budget::Time(think)) => {
                // A slip in the command should be reported before any game. The system's answer to
                // a start says best what is wrong, such as a missing permission.
                if which::which(&words[0]).is_err() {
                    start_process(&words, Log::default())?;
                }
                let (skipped, logs) = (self.skipped.clone(), self.logs.clone());
                Ok(Entry::Program(Program { words, control: control(think), skipped, logs }))
            }
        }
    }

    /// As it was given.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it is another program.
    pub fn is_outside(&self) -> bool {
        matches!(self.kind, Kind::Program(_))
    }

    /// The mean time that its bots have taken for a move under a [`Budget::Time`], if any has moved.
    pub fn time_per_move(&self) -> Option<Duration> {
        self.spent.per_move()
    }

    /// The suggestions of a program that have been passed over as illegal, in all its games so far.
    pub fn skipped(&self) -> Skipped {
        self.skipped.get()
    }

    /// A program's executable and arguments. An agent has none.
    pub fn words(&self) -> &[String] {
        match &self.kind {
            Kind::Program(words) => words,
            Kind::Agent { .. } => &[],
        }
    }

    pub(crate) fn pps(&self) -> Option<f64> {
        self.pps
    }

    pub(crate) fn time_margin(&self) -> Option<Duration> {
        self.time_margin
    }

    /// The fingerprints of what it consists of, by name: an agent's brain, or a program's executable
    /// and each of its arguments that is a file.
    pub fn contents(&self) -> BTreeMap<String, String> {
        match &self.kind {
            Kind::Agent { brain, .. } => {
                let print = brain.as_ref().and_then(|brain| fingerprint(&*brain.to_bytes()).ok());
                print.map(|print| (self.name.clone(), print)).into_iter().collect()
            }
            Kind::Program(words) => {
                let mut files = vec![(&*words[0], which::which(&words[0]).unwrap_or_default())];
                for word in &words[1..] {
                    // A file may also be the value in `--weights=FILE`.
                    let value = word.split_once('=').map(|(_, value)| value);
                    let names = [word.as_str()].into_iter().chain(value);
                    files.extend(names.map(|name| (name, PathBuf::from(name))));
                }
                files.retain(|(_, path)| path.is_file());
                let read = |(name, path): (&str, PathBuf)| {
                    Some((name.into(), File::open(path).and_then(fingerprint).ok()?))
                };
                files.into_iter().filter_map(read).collect()
            }
        }
    }
}
