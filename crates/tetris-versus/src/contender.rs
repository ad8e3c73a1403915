//! Who plays, and with what.

use std::{fmt, time::Duration};

use tetris_agents::{Brain, Kernel};
use tetris_bots::BotMaker;

use crate::{VersusError, outsider::Outsider, process::Process, timed::Timed};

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
}

#[derive(Clone)]
enum Kind {
    Agent(BotMaker),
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
            let words = shlex::split(command).filter(|words| !words.is_empty());
            let kind = Kind::Program(words.ok_or_else(|| VersusError::NoCommand(name.into()))?);
            return Ok(Self { name: name.into(), kind, patience: PATIENCE });
        }
        let bot = Brain::find(name).and_then(|brain| BotMaker::of(&brain, kernel));
        Ok(Self::agent(
            name,
            bot.map_err(|cause| VersusError::Agent { name: name.into(), cause: cause.into() })?,
        ))
    }

    /// The bots of `maker`, under `name`.
    pub fn agent(name: &str, maker: BotMaker) -> Self {
        Self { name: name.into(), kind: Kind::Agent(maker), patience: PATIENCE }
    }

    /// A program that takes longer than this to answer forfeits. The default is ten seconds.
    #[must_use]
    pub fn with_patience(self, patience: Duration) -> Self {
        Self { patience, ..self }
    }

    /// Its bots, held to `budget`. A program is started anew for each, so none can harm the next.
    ///
    /// # Errors
    /// If it is a program that cannot be started, or that is given nodes.
    pub fn maker(&self, budget: Budget) -> Result<BotMaker, VersusError> {
        let patience = self.patience;
        match (self.kind.clone(), budget) {
            (Kind::Agent(maker), Budget::Nodes(nodes)) => Ok(maker.with_nodes(nodes)),
            (Kind::Agent(maker), Budget::Time(think)) => {
                Ok(BotMaker::new(move |rules| Box::new(Timed::new(maker.start(rules), think))))
            }
            (Kind::Program(_), Budget::Nodes(_)) => Err(VersusError::NoNodes(self.name.clone())),
            (Kind::Program(words), Budget::Time(think)) => {
                // A slip in the command is the user's, and no game's loss.
                Process::start(&words)
                    .map_err(|cause| VersusError::Start { program: words[0].clone(), cause })?;
                Ok(BotMaker::new(move |_| Outsider::start(&words, think, patience)))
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
}
