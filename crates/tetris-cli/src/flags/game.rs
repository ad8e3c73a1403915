//! The flags that describe a game. Each of [`Setup::options`] is one.

use anyhow::Result;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use tetris_arena::{Setting, Setup, Values};
use tetris_train::Entrant;

use super::count;

#[derive(Args)]
#[command(next_help_heading = "Game")]
pub(crate) struct GameFlags {
    #[command(flatten)]
    options: Options,
    /// Decides every chance; the same seed gives the same result [default: 0]
    #[arg(long, value_name = "N", value_parser = count(0, u64::MAX))]
    pub(crate) seed: Option<u64>,
}

impl GameFlags {
    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }

    /// The game that `--game` names, or else the research game.
    pub(crate) fn named(&self) -> String {
        let named = self.options.0.iter().find(|(name, _)| name == "variant");
        named.map_or("research".into(), |(_, game)| tetris_text::normalised(game))
    }

    /// The game for `entrants`: see [`Entrant::setup`].
    pub(crate) fn setup(&self, entrants: &[Entrant]) -> Result<Setup> {
        Ok(Entrant::setup(entrants, self.options.0.clone())?)
    }

    /// The flags that were given, as changes to a recipe.
    pub(crate) fn changes(&self) -> Vec<(String, String)> {
        let options =
            self.options.0.iter().map(|(name, text)| (format!("game.{name}"), text.clone()));
        options.chain(self.seed.map(|seed| ("seed".into(), seed.to_string()))).collect()
    }
}

/// The options that were given, each with its name.
struct Options(Vec<(String, String)>);

/// Each option's name, with its settings: one for each game that has it.
fn options() -> Vec<(String, Vec<Setting>)> {
    let mut options: Vec<(String, Vec<Setting>)> = Vec::new();
    for setting in Setup::options() {
        match options.iter_mut().find(|(name, _)| name == setting.name()) {
            Some((_, settings)) => settings.push(setting),
            None => options.push((setting.name().into(), vec![setting])),
        }
    }
    options
}

fn help(option: &Setting) -> String {
    let games = option.condition().filter(|(_, games)| *games != ["research"]);
    let games =
        games.map_or(String::new(), |(_, games)| format!("With --game {}: ", games.join(" or ")));
    format!("{games}{} [{}; default: {}]", option.help(), option.values(), option.default())
}

fn flag((name, options): (String, Vec<Setting>)) -> Arg {
    // A recipe cannot call it `game`, which is its table there.
    let long = if name == "variant" { "game".into() } else { name.clone() };
    let flag =
        Arg::new(&name).long(&long).help(options.iter().map(help).collect::<Vec<_>>().join(". "));
    let counts = |option: &Setting| {
        if let Values::Count(range) = option.values() { Some(range.clone()) } else { None }
    };
    match options.iter().filter_map(counts).max_by_key(|range| *range.end()) {
        Some(range) => {
            let within = count(*range.start(), *range.end());
            flag.value_name("N").value_parser(move |text: &str| within(text).map(|n| n.to_string()))
        }
        None => flag
            .value_name(long.to_uppercase())
            .value_parser(move |text: &str| options[0].check(text).map(|()| text.to_owned())),
    }
}

impl Args for Options {
    fn augment_args(command: Command) -> Command {
        command.args(options().into_iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for Options {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |name: &str| matches.get_one::<String>(name);
        let game = given("variant").map_or("research".into(), |game| tetris_text::normalised(game));
        let mut found = Vec::new();
        for (name, settings) in options() {
            let Some(text) = given(&name) else { continue };
            // A flag that several games share has let through what suits any of them.
            let own = settings.iter().find(|own| {
                own.condition().is_some_and(|(_, games)| games.contains(&game.as_str()))
            });
            if let Some(Values::Count(range)) = own.map(Setting::values)
                && let Err(problem) = count(*range.start(), *range.end())(text)
            {
                let message = format!(
                    "invalid value '{text}' for '--{name}' in the {game} game: {problem}\n"
                );
                return Err(clap::Error::raw(clap::error::ErrorKind::ValueValidation, message));
            }
            found.push((name, text.clone()));
        }
        Ok(Self(found))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
