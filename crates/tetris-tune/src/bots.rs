//! The bot with given values, and its opponents.

use std::path::{Path, PathBuf};

use tetris_agents::Kernel;
use tetris_bots::BotMaker;
use tetris_files::Request;
use tetris_guideline::{Game, RuleSet};
use tetris_referee::{Seating, Turn, ask};
use tetris_sim::Monitor;
use tetris_versus::{Budget, Contender, VersusError};

use crate::{
    Commands, TuneError, error::Result, folder::NamedContents, plan::Plan, template::Template,
};

pub(crate) struct Bots {
    pub(crate) template: Template,
    pub(crate) rules: RuleSet,
    pub(crate) budget: Budget,
    pub(crate) monitor: Monitor,
    /// The opponents from the file and from the commands. One that is missing is the bot at its start.
    opponents: Vec<Option<Contender>>,
    /// Where config files go, and their ending.
    folder: PathBuf,
    extension: String,
}

impl Bots {
    pub(crate) fn new(
        plan: &Plan,
        named: &NamedContents,
        commands: &Commands,
        folder: &Path,
    ) -> Result<Self> {
        let kernel = Kernel::fastest();
        let mut opponents = Vec::new();
        for (name, brain) in plan.fields.opponents.iter().zip(named.opponents()?) {
            opponents
                .push(brain.map(|brain| Contender::of_brain(name, &brain, kernel)).transpose()?);
        }
        for name in &commands.opponents {
            opponents.push(Some(Contender::find(name, kernel)?));
        }
        let own_extension =
            Path::new(&plan.fields.template).extension().map(|ending| ending.to_string_lossy());
        let usual_extension = if named.template.is_some() { "txt" } else { "json" };
        Ok(Self {
            template: Template::new(&commands.bot, named.template.clone(), &plan.parameters)?,
            rules: named.rules()?,
            budget: Budget::Time(plan.think()),
            monitor: commands.monitor.clone(),
            opponents,
            folder: folder.into(),
            extension: own_extension.map_or(usual_extension.into(), Into::into),
        })
    }

    /// The config file of the bot called `name`.
    pub(crate) fn config_path(&self, name: &str) -> PathBuf {
        self.folder.join(format!("{name}.{}", self.extension))
    }

    pub(crate) fn write_config(&self, name: &str, values: &[f64]) -> Result<()> {
        Ok(tetris_files::write(&self.config_path(name), self.template.config(values).as_bytes())?)
    }

    /// The bot with `values`. It replaces the config file of any earlier one of the same `name`.
    pub(crate) fn contender(&self, name: &str, values: &[f64]) -> Result<Contender> {
        if self.template.has_config() {
            self.write_config(name, values)?;
        }
        let words = self.template.words(values, &self.config_path(name));
        Ok(Contender::program(name, words)?.with_monitor(self.monitor.clone()))
    }

    pub(crate) fn maker(&self, name: &str, values: &[f64]) -> Result<BotMaker> {
        Ok(self.contender(name, values)?.maker(self.budget)?)
    }

    pub(crate) fn opponents(&self, start: &[f64]) -> Result<Vec<BotMaker>> {
        let maker = |opponent: &Option<Contender>| match opponent {
            Some(other) => {
                Ok(other.clone().with_monitor(self.monitor.clone()).maker(self.budget)?)
            }
            None => self.maker("start", start),
        };
        self.opponents.iter().map(maker).collect()
    }

    /// Has the bot make one move with its `start` values, so that a wrong command fails at once. Then
    /// adds the programs to `request`, but for any file that the move changed, which is a log.
    pub(crate) fn try_and_record(
        &self,
        start: &[f64],
        commands: &Commands,
        request: &mut Request,
    ) -> Result<()> {
        let bot = self.contender("start", start)?;
        let before = bot.contents();
        let game = Game::new(self.rules.clone(), 0, 0);
        let turn =
            ask(&mut *bot.maker(self.budget)?.start(&self.rules), Seating::new(&game, None), true);
        if let Turn::Forfeit(reason) = turn.map_err(VersusError::from)? {
            return Err(TuneError::CannotPlay { values: self.template.listed(start), reason });
        }
        let mut files = bot.contents();
        files.retain(|name, print| {
            before.get(name) == Some(print) && *name != self.config_path("start")
        });
        files.extend(self.opponents.iter().flatten().flat_map(Contender::contents));
        for (name, fingerprint) in files {
            request.add_contents(&name, fingerprint);
        }
        request.add("the bot's command", format!("{:?}", commands.bot.trim_start_matches("tbp:")));
        request.add("the list of other opponents", format!("{:?}", commands.opponents));
        Ok(())
    }
}
