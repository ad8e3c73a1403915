//! The flags for bots that play by the clock, outside programs among them.

use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use tetris_agents::Kernel;
use tetris_arena::{Brain, Setup};
use tetris_bots::BotMaker;
use tetris_train::Entrant;
use tetris_versus::{Budget, Contender};

use super::GameFlags;
use crate::interrupt;

/// A bot's time for a move, unless it is given another.
pub(crate) const THINK: Duration = Duration::from_millis(20);

pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let duration = humantime::parse_duration(text).map_err(|error| error.to_string())?;
    if duration.as_secs() < 3600 { Ok(duration) } else { Err("it must be under an hour".into()) }
}

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct BotFlags {
    /// The time for a move of the guideline game, in place of --nodes; games then do not repeat
    /// [default: 20ms for tbp:COMMAND]
    #[arg(long, value_name = "DURATION", value_parser = duration, conflicts_with = "nodes")]
    think: Option<Duration>,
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
        let budget = Budget::Time(self.think.unwrap_or(THINK));
        let entrant = |name: &String| -> Result<Entrant> {
            match is_outside(name) {
                true => Ok(Brain::from(Contender::find(name, kernel)?.maker(budget)?).into()),
                false => Ok(Entrant::find(name)?),
            }
        };
        let entrants = names.iter().map(entrant).collect::<Result<Vec<_>>>()?;
        let mut setup = game.setup(&entrants)?.with_kernel(kernel);
        if self.think.is_some() && setup.game() != "guideline" {
            bail!("--think is only for the guideline game");
        }
        if names.iter().any(|name| is_outside(name)) {
            // Ctrl-C must end the games in good order, or their programs would be left behind.
            setup = setup.with_monitor(interrupt::monitor()?);
        }
        let brain = |(name, entrant): (&String, &Entrant)| -> Result<Brain> {
            if self.think.is_none() || is_outside(name) {
                return Ok(entrant.brain().clone());
            }
            Ok(Contender::agent(name, BotMaker::of(entrant.brain(), kernel)?).maker(budget)?.into())
        };
        Ok((names.iter().zip(&entrants).map(brain).collect::<Result<_>>()?, setup))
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
        is_timed.then(|| {
            format!(
                "A move had {:?}. Timed games do not repeat exactly.",
                self.think.unwrap_or(THINK)
            )
        })
    }
}
