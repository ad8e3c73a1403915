//! `tetris play`, `watch`, `lab` and `report`.

use std::{
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::Result;
use clap::{Args, error::ErrorKind};
use tetris_arena::{Ability, Brain, Description, LabError, Purpose, Setup};
use tetris_sim::Monitor;
use tetris_text::counted;
use tetris_train::{Recipe, Run};

use super::train::{RecipeFlags, command, recipe_help};
use crate::{
    flags::{BotFlags, GameFlags, MachineFlags, ScoringFlags, count, default_by_game, games_with},
    output::say,
    progress::spinner,
    shell,
};

/// Notes go to stderr, where they can still be read once the screen has closed.
fn check_flags(game: &GameFlags, setup: &Setup, brains: &[Brain]) -> Result<()> {
    for note in game.check_used(setup, brains, Purpose::Play)? {
        eprintln!("{note}");
    }
    Ok(())
}

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help("Decides the pieces [default: a new one each time]")))]
pub(crate) struct Play {
    #[arg(help = format!(
        "The agent that gives hints and can take the controls {}",
        default_by_game(|game| Some(game.helper))
    ))]
    agent: Option<String>,
    #[arg(long, value_name = "AGENT", help = format!(
        "A bot to duel with, in {} {}",
        games_with(Ability::Duels),
        default_by_game(|game| game.rival)
    ))]
    against: Option<Option<String>>,
    #[arg(long, value_name = "N", conflicts_with = "against", value_parser = count(1, 1000), help = ladder_help())]
    rung: Option<u64>,
    /// Give it the controls from the start
    #[arg(long)]
    auto: bool,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

fn ladder_help() -> String {
    let ladder = Description::first_with(Ability::Duels).map_or(&[][..], |game| game.ladder);
    let [lowest, .., highest] = ladder else { return "Duel with an opponent of the ladder".into() };
    format!("Duel with an opponent of the ladder: from {lowest}, to {highest}")
}

impl Play {
    pub(crate) fn run(mut self) -> Result<()> {
        if (self.against.is_some() || self.rung.is_some())
            && self.game.chosen().is_none()
            && let Some(game) = Description::first_with(Ability::Duels)
        {
            self.game.choose(game);
        }
        let game = self.game.chosen().unwrap_or(Description::usual());
        let mut names = vec![self.agent.unwrap_or(game.helper.into())];
        if let Some(named) = self.against {
            let usual = game.rival.ok_or(LabError::NoDuels)?;
            names.push(named.unwrap_or(usual.into()));
        }
        let (brains, setup) = self.bots.find(&names, &self.game, self.machine.engage()?)?;
        check_flags(&self.game, &setup, &brains)?;
        // A person wants new pieces each time. The screen shows the seed, so a game can be
        // repeated.
        let by_the_clock = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros();
        let seed = self.game.seed.unwrap_or(by_the_clock.into());
        let mut play = tetris_view::Play::new(setup, &names[0], &brains[0], seed)?;
        if let Some((name, rival)) = names.get(1).zip(brains.get(1)) {
            play = play.against(name, rival)?;
        }
        if let Some(number) = self.rung {
            play = play.on_rung(number as usize - 1)?;
        }
        Ok(play.with_autopilot(self.auto).show()?)
    }
}

#[derive(Args)]
pub(crate) struct Watch {
    #[arg(help = crate::flags::agent_help(), value_name = "AGENT", required = true)]
    agents: Vec<String>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    bots: BotFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Watch {
    pub(crate) fn run(self) -> Result<()> {
        // Clap's own refusal would not state the limit.
        if self.agents.len() > 16 {
            clap::Error::raw(ErrorKind::TooManyValues, "the limit is 16 agents at once\n").exit();
        }
        let (brains, setup) = self.bots.find(&self.agents, &self.game, self.machine.engage()?)?;
        check_flags(&self.game, &setup, &brains)?;
        let named = self.agents.into_iter().zip(brains).collect();
        Ok(tetris_view::Watch::new(setup, named, self.game.seed())?.show()?)
    }
}

#[derive(Args)]
pub(crate) struct Lab {
    #[arg(help = format!("A run folder to go on with. {}", recipe_help()), default_value = "genetic")]
    recipe: String,
    /// The folder for the first new run [default: a fresh one under runs/]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    changes: RecipeFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Lab {
    pub(crate) fn run(self) -> Result<()> {
        let recipe = self.changes.applied_to(&Recipe::find(&self.recipe)?)?;
        let mut lab = tetris_view::Lab::new(recipe, self.out, self.machine.engage()?);
        if Path::new(&self.recipe).is_dir() && !Recipe::names().any(|name| name == self.recipe) {
            lab = lab.with_run(Run::open(Path::new(&self.recipe))?);
        }
        if let Some(run) = lab.show()? {
            let folder = shell::argument(run.folder());
            let generations = counted(run.history().len() as u64, "generation");
            say!(
                "{folder} holds {generations}. `{} {} --resume {folder}` goes on.",
                shell::program(),
                command(run.recipe())
            );
        }
        Ok(())
    }
}

#[derive(Args)]
pub(crate) struct Report {
    /// Run folders
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Where to write it [default: report.html in the first folder]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    scoring: ScoringFlags,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Report {
    pub(crate) fn run(self) -> Result<()> {
        let runs =
            self.folders.iter().map(|folder| Run::open(folder)).collect::<Result<Vec<_>, _>>()?;
        let kernel = self.machine.engage()?;
        let monitor = Monitor::default();
        let progress = spinner(&monitor, "scoring the brains and the baselines");
        let path = self.out.unwrap_or_else(|| self.folders[0].join("report.html"));
        let report = tetris_view::Report::default().with_scoring(self.scoring.scoring()?);
        report.write(&path, &runs, |setup| {
            let setup = setup.with_max_pieces(self.scoring.max_pieces);
            setup.with_kernel(kernel).with_monitor(monitor.clone())
        })?;
        drop(progress);
        say!("{}", path.display());
        Ok(())
    }
}
