//! The flags for bots that play by the clock, outside programs among them.

use std::{cell::RefCell, path::PathBuf, time::Duration};

use anyhow::{Result, bail};
use clap::Args;
use tetris_agents::Kernel;
use tetris_arena::{Ability, Brain, Setup};
use tetris_bots::BotMaker;
use tetris_sim::Monitor;
use tetris_train::Entrant;
use tetris_versus::{Budget, Contender};

use super::GameFlags;
use crate::{interrupt, output::milliseconds};

/// A bot's time for a move, unless it is given another.
pub(crate) const THINK: Duration = Duration::from_millis(20);

pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let duration = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    if duration.as_secs() < 3600 { Ok(duration) } else { Err("it must be under an hour".into()) }
}

#[derive(Args)]
pub(crate) struct LogFlag {
    /// Each time that a program is started, write all that it reads (<), writes (>) and prints to
    /// stderr (!) to a file in this folder
    #[arg(long, value_name = "DIR")]
    log: Option<PathBuf>,
}

impl LogFlag {
    /// Refuses the flag if none of the agents called `names` is a program.
    pub(crate) fn check(&self, names: &[String]) -> Result<()> {
        if self.log.is_some() && !names.iter().any(|name| is_outside(name)) {
            bail!("--log is only for programs, which are named as in \"tbp:./my-bot\"");
        }
        Ok(())
    }

    /// `contender`, which is the one at `place` among `names`, with its logs. If there are several
    /// programs, each has a folder of its own.
    pub(crate) fn applied_to(
        &self,
        contender: Contender,
        place: usize,
        names: &[String],
    ) -> Contender {
        let programs = names.iter().filter(|name| is_outside(name)).count();
        match &self.log {
            None => contender,
            Some(folder) if programs == 1 => contender.with_logs(folder),
            Some(folder) => contender.with_logs(&folder.join(format!("agent-{}", place + 1))),
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct BotFlags {
    /// The time for a move, in a game that has --nodes and in place of that; games then do not repeat
    /// [default: 20ms for tbp:COMMAND]
    #[arg(long, value_name = "DURATION", value_parser = duration, conflicts_with = "nodes")]
    think: Option<Duration>,
    /// A bot that plays by the clock forfeits if it overruns its time by more than this on any move
    #[arg(long, value_name = "DURATION", value_parser = duration, conflicts_with = "nodes")]
    time_margin: Option<Duration>,
    #[command(flatten)]
    log: LogFlag,
    /// The contenders that play by the clock, which know how long their moves took.
    #[arg(skip)]
    timed: RefCell<Vec<Contender>>,
}

fn is_outside(name: &str) -> bool {
    name.starts_with("tbp:")
}

impl BotFlags {
    /// The brains of the agents called `names`, and their game: see [`Entrant::setup`].
    pub(crate) fn find(
        &self,
        names: &[String],
        game: &GameFlags,
        kernel: Kernel,
    ) -> Result<(Vec<Brain>, Setup)> {
        let has_program = names.iter().any(|name| is_outside(name));
        if self.time_margin.is_some() && self.think.is_none() && !has_program {
            bail!("--time-margin is only for games by the clock; give --think too");
        }
        // Ctrl-C must end the games in good order, so that their programs are told to quit.
        let monitor = if has_program { interrupt::monitor()? } else { Monitor::default() };
        self.log.check(names)?;
        let entrant = |(place, name): (usize, &String)| -> Result<Entrant> {
            if !is_outside(name) {
                return Ok(Entrant::find(name)?);
            }
            let program = self.log.applied_to(Contender::find(name, kernel)?, place, names);
            Ok(self.timed(program, &monitor)?.into())
        };
        let entrants = names.iter().enumerate().map(entrant).collect::<Result<Vec<_>>>()?;
        let setup = game.setup(&entrants)?.with_kernel(kernel).with_monitor(monitor.clone());
        if self.think.is_some() && !setup.description().can(Ability::TimedBots) {
            bail!("--think is only for {}", super::games_with(Ability::TimedBots));
        }
        let brain = |(name, entrant): (&String, &Entrant)| -> Result<Brain> {
            if self.think.is_none() || is_outside(name) {
                return Ok(entrant.brain().clone());
            }
            self.timed(Contender::agent(name, BotMaker::of(entrant.brain(), kernel)?), &monitor)
        };
        Ok((names.iter().zip(&entrants).map(brain).collect::<Result<_>>()?, setup))
    }

    /// The brain that is `contender`, held to the time for a move.
    fn timed(&self, contender: Contender, monitor: &Monitor) -> Result<Brain> {
        let mut contender = contender.with_monitor(monitor.clone());
        if let Some(margin) = self.time_margin {
            contender = contender.with_time_margin(margin);
        }
        let maker = contender.maker(Budget::Time(self.think.unwrap_or(THINK)))?;
        self.timed.borrow_mut().push(contender);
        Ok(maker.into())
    }

    /// As [`BotFlags::find`], for one agent.
    pub(crate) fn find_one(
        &self,
        name: &str,
        game: &GameFlags,
        kernel: Kernel,
    ) -> Result<(Brain, Setup)> {
        let (mut brains, setup) = self.find(&[name.into()], game, kernel)?;
        Ok((brains.remove(0), setup))
    }

    /// What to say of the results of the agents called `names`, if any played by the clock.
    pub(crate) fn note(&self, names: &[String]) -> Option<String> {
        let is_timed = self.think.is_some() || names.iter().any(|name| is_outside(name));
        if !is_timed {
            return None;
        }
        let think = self.think.unwrap_or(THINK);
        let mut note = format!("A move had {think:?}. Timed games do not repeat exactly.");
        for contender in self.timed.borrow().iter() {
            if let Some(time) = contender.time_per_move().filter(|&time| time > think + think / 2) {
                let (name, time) = (contender.name(), milliseconds(time));
                note += &format!(
                    "\nWarning: {name} took {time} per move; --time-margin makes a late move forfeit."
                );
            }
        }
        for report in self.skipped_reports() {
            note += &format!("\n{report}");
        }
        Some(note)
    }

    /// A report on each program whose illegal suggestions were passed over.
    pub(crate) fn skipped_reports(&self) -> Vec<String> {
        let timed = self.timed.borrow();
        timed.iter().filter_map(|program| program.skipped().report(program.name())).collect()
    }
}
