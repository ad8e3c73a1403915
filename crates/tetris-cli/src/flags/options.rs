//! The games' options as flags, and help texts that are made of the games' descriptions.

use std::marker::PhantomData;

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};
use tetris_arena::{Ability, Description, Setting, Setup, Values};

use super::count;

/// The flag of the option called `name`.
pub(crate) fn flag_of(name: &str) -> &str {
    // A recipe cannot call it `game`, which is its table there.
    if name == "variant" { "game" } else { name }
}

/// The games that have `ability`, as in "the research game or the guideline game".
pub(crate) fn games_with(ability: Ability) -> String {
    let able = Description::all().iter().filter(|game| game.can(ability));
    able.map(|game| game.phrase).collect::<Vec<_>>().join(" or ")
}

/// A default that each game has its own of, as in "[default: lines; in HATETRIS, pieces]".
pub(crate) fn default_by_game(default: impl Fn(&Description) -> Option<&'static str>) -> String {
    let mut parts: Vec<String> = Vec::new();
    for game in Description::all() {
        match (default(game), parts.first()) {
            (Some(value), None) => parts.push(value.into()),
            (Some(value), Some(first)) if value != first => {
                parts.push(format!("in {}, {value}", game.phrase));
            }
            _ => {}
        }
    }
    format!("[default: {}]", parts.join("; "))
}

/// The default of `--objective`.
pub(crate) fn default_objective() -> String {
    default_by_game(|game| Some(Setup::of(game).arena().objective().name()))
}

/// Which of the options a command takes.
pub(crate) trait Selection {
    fn takes(name: &str) -> bool;

    fn help(option: &Setting) -> String {
        let usual = [Description::usual().name];
        let games = match option.condition() {
            Some((_, games)) if games != usual => format!("With --game {}: ", games.join(" or ")),
            _ => String::new(),
        };
        format!("{games}{} [{}; default: {}]", option.help(), option.values(), option.default())
    }
}

pub(crate) struct EveryOption;

impl Selection for EveryOption {
    fn takes(_: &str) -> bool {
        true
    }
}

/// The options that were given, each with its name.
pub(crate) struct OptionFlags<S> {
    given: Vec<(String, String)>,
    selection: PhantomData<S>,
}

impl<S> OptionFlags<S> {
    pub(crate) fn given(&self) -> Vec<(&str, &str)> {
        self.given.iter().map(|(name, text)| (name.as_str(), text.as_str())).collect()
    }

    pub(super) fn get(&self, name: &str) -> Option<&str> {
        self.given.iter().find(|(known, _)| known == name).map(|(_, text)| text.as_str())
    }

    pub(super) fn set(&mut self, name: &str, text: &str) {
        self.given.retain(|(known, _)| known != name);
        self.given.push((name.into(), text.into()));
    }
}

/// One flag. Several games may each have an option of its name.
struct Flag {
    name: String,
    options: Vec<Setting>,
}

impl Flag {
    fn all<S: Selection>() -> Vec<Self> {
        let mut flags: Vec<Self> = Vec::new();
        for option in Setup::options().into_iter().filter(|option| S::takes(option.name())) {
            match flags.iter_mut().find(|flag| flag.name == option.name()) {
                Some(flag) => flag.options.push(option),
                None => flags.push(Self { name: option.name().into(), options: vec![option] }),
            }
        }
        flags
    }

    /// It takes whatever suits one of the games, since the agent may be what chooses among them.
    fn argument<S: Selection>(self) -> Arg {
        let Self { name, options } = self;
        let help = options.iter().map(S::help).collect::<Vec<_>>().join(". ");
        let argument = Arg::new(&name).long(flag_of(&name).to_owned()).help(help);
        let mut ranges = Vec::new();
        for option in &options {
            if let Values::Count(range) = option.values() {
                ranges.push(range.clone());
            }
        }
        let least = ranges.iter().map(|range| *range.start()).min();
        let most = ranges.iter().map(|range| *range.end()).max();
        if let (Some(least), Some(most)) = (least, most) {
            let parse = move |text: &str| count(least, most)(text).map(|count| count.to_string());
            return argument.value_name("N").value_parser(parse);
        }
        let parse = move |text: &str| {
            let suits_another = options[1..].iter().any(|option| option.check(text).is_ok());
            if !suits_another {
                options[0].check(text).map_err(|problem| problem.to_string())?;
            }
            Ok::<_, String>(text.to_owned())
        };
        argument.value_name(flag_of(&name).to_uppercase()).value_parser(parse)
    }
}

impl<S: Selection> Args for OptionFlags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(Flag::all::<S>().into_iter().map(Flag::argument::<S>))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Selection> FromArgMatches for OptionFlags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given = Vec::new();
        for Flag { name, .. } in Flag::all::<S>() {
            if let Some(text) = matches.get_one::<String>(&name) {
                given.push((name, text.clone()));
            }
        }
        Ok(Self { given, selection: PhantomData })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
