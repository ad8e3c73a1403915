//! A contender with its budget, ready to start a bot for each game.

use std::path::PathBuf;

use tetris_bots::BotMaker;
use tetris_files::FileError;
use tetris_guideline::{Bot, Forfeit, Move, RuleSet, Situation};
use tetris_referee::Interruption;

use crate::{
    VersusError,
    outsider::Outsider,
    process::{Log, Process},
    skipped::SharedSkipped,
    timing::TimeControl,
};

pub(crate) enum Entry {
    Agent(BotMaker),
    Program(Program),
}

pub(crate) struct Program {
    /// Its executable and its arguments.
    pub(crate) words: Vec<String>,
    pub(crate) control: TimeControl,
    pub(crate) skipped: SharedSkipped,
    /// The folder that gets a log of each of its games.
    pub(crate) logs: Option<PathBuf>,
}

/// A contender's bot for one game.
pub(crate) enum Started {
    Agent(Box<dyn Bot>),
    Program(Box<Outsider>),
}

impl Entry {
    /// `occasion` is the name of a program's log, such as `game-3`.
    pub(crate) fn start(&self, rules: &RuleSet, occasion: &str) -> Result<Started, VersusError> {
        Ok(match self {
            Self::Agent(maker) => Started::Agent(maker.start(rules)),
            Self::Program(program) => Started::Program(Box::new(program.start(rules, occasion)?)),
        })
    }

    /// As [`Entry::start`], for a [`BotMaker`], which cannot fail.
    pub(crate) fn start_bot(&self, rules: &RuleSet, occasion: &str) -> Box<dyn Bot> {
        match self.start(rules, occasion) {
            Ok(Started::Agent(bot)) => bot,
            Ok(Started::Program(outsider)) => outsider,
            Err(error) => Box::new(NotStarted(Interruption::System(error.to_string()))),
        }
    }
}

impl Program {
    pub(crate) fn start(&self, rules: &RuleSet, occasion: &str) -> Result<Outsider, VersusError> {
        let mut log = Log::default();
        if let Some(folder) = &self.logs {
            let path = folder.join(format!("{occasion}.log"));
            log = Log::create(&path).map_err(|cause| FileError::new("write", &path, cause))?;
        }
        let process = start_process(&self.words, log)?;
        Ok(Outsider::new(process, rules.clone(), self.control.clone(), self.skipped.clone()))
    }
}

pub(crate) fn start_process(words: &[String], log: Log) -> Result<Process, VersusError> {
    let started = Process::start(words, log);
    started.map_err(|cause| VersusError::Start { program: words[0].clone(), cause })
}

/// Stands in for a program that we could not start.
struct NotStarted(Interruption);

impl Bot for NotStarted {
    fn suggest(&mut self, _: &Situation) -> Result<Move, Forfeit> {
        Err(self.0.clone().into())
    }
}
