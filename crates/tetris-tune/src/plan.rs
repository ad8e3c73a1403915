//! What a tuning's file says.

use std::time::Duration;

use tetris_evo::{Cma, EvoError, Optimizer, Spsa};
use tetris_files::Request;
use tetris_settings::{
    Choice, Count, Given, List, NamedFiles, Number, Parsed, Problem, SettingError, Settings,
    Values, settings,
};

use crate::parameter::Parameter;

const MOST_PARAMETERS: usize = 1000;
/// The settings that may be changed before a resume, since no finished iteration depends on them.
const MAY_CHANGE: [&str; 2] = ["iterations", "closing-games"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    Spsa,
    Cma,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Objective {
    Wins,
    Attack,
}

fn text(default: &str, about: &'static str) -> Parsed<String> {
    Parsed::new(default, Values::text(about, &[]))
}

settings! {
    pub(crate) struct Fields {
        /// The version of the file's format.
        _version: u64 = Count::new(1, 1..=1),
        /// The optimiser.
        pub(crate) method: Method = Choice::new([("spsa", Method::Spsa), ("cma", Method::Cma)]),
        /// Whether candidates are judged by duels, or by their attack in solo games.
        pub(crate) objective: Objective = Choice::new([("wins", Objective::Wins), ("attack", Objective::Attack)]),
        /// Agents of ours to duel with, or `start` for the bot as it was.
        pub(crate) opponents: Vec<String> = List::new("", Values::text("names or files", &[]), |name| Ok((name.into(), name.into()))),
        /// How often the optimiser steps.
        pub(crate) iterations: u64 = Count::new(100, 1..=1_000_000),
        /// The candidates of each iteration.
        population: u64 = Count::new(8, 2..=1000),
        /// The games that each plays against each opponent.
        pub(crate) games: u64 = Count::new(2, 1..=10_000),
        /// The games of the closing match.
        pub(crate) closing_games: u64 = Count::new(100, 2..=1_000_000),
        /// The time for a move.
        think: humantime::Duration = Parsed::new("20ms", Values::text("a time such as 5ms", &[])),
        /// The pieces of one side at which a game is cut short.
        pub(crate) max_pieces: u64 = Count::new(300, 1..=1_000_000),
        /// The mean rows of random garbage per piece, in solo games.
        pub(crate) garbage: f64 = Number::new(0.0, 0.0..=4.0),
        /// A rule set's name, file or text.
        pub(crate) rules: String = text("usual", "a name such as tetrio, or a file"),
        /// A file in which `{name}` is replaced by each value, to make the bot's config file.
        pub(crate) template: String = text("", "a file"),
        /// The size of SPSA's first steps, in the parameters' own steps.
        rate: f64 = Number::new(1.0, 1e-6..=10.0),
        /// Decides the pieces and the optimiser's trials.
        pub(crate) seed: u64 = Count::new(0, 0..=u64::MAX),
    }
}

pub(crate) struct Plan {
    pub(crate) fields: Fields,
    pub(crate) parameters: Vec<Parameter>,
    /// Every setting, the defaults included.
    complete: Given,
}

impl Plan {
    pub(crate) fn parse(text: &str) -> Result<Self, SettingError> {
        let (given, named) = Given::with_named_tables(text, Some("parameters"))?;
        if let Some(key) = ["command", "bot"].into_iter().find(|key| given.get(key).is_some()) {
            return Err(Problem::invalid(
                "a command is never read from a file; give it beside the file",
            )
            .at(key));
        }
        let has_rate = given.get("rate").is_some();
        let (fields, complete) = Fields::parse(given, NamedFiles::default())?;
        if !(1..=MOST_PARAMETERS).contains(&named.len()) {
            let advice =
                "there must be 1 to 1,000, each as in holes = { start = -2, min = -10, max = 0 }";
            return Err(Problem::invalid(advice).at("parameters"));
        }
        let parameters = named.into_iter().map(|(name, given)| Parameter::read(&name, given));
        let parameters = parameters.collect::<Result<_, _>>()?;
        let plan = Self { fields, parameters, complete: Given::from_toml(&complete.to_string())? };
        match plan.fault(has_rate) {
            Some((key, message)) => Err(Problem::invalid(message).at(key)),
            None => Ok(plan),
        }
    }

    /// The first setting that cannot stand with the others, and why.
    fn fault(&self, has_rate: bool) -> Option<(&'static str, &'static str)> {
        let Fields { method, objective, opponents, closing_games, garbage, .. } = &self.fields;
        let has_command = opponents.iter().any(|name| name.starts_with("tbp:"));
        let faults = [
            (
                has_command,
                "opponents",
                "a command is never read from a file; give it beside the file",
            ),
            (
                *objective == Objective::Attack && !opponents.is_empty(),
                "opponents",
                "attack is measured in solo games",
            ),
            (
                *objective == Objective::Wins && *garbage > 0.0,
                "garbage",
                "it is only for the solo games of objective = \"attack\"",
            ),
            (*method == Method::Cma && has_rate, "rate", "it is only for method = \"spsa\""),
            (
                closing_games % 2 == 1,
                "closing-games",
                "games are played in pairs, so it must be even",
            ),
            (self.think().as_secs() >= 3600, "think", "it must be under an hour"),
        ];
        faults.into_iter().find(|fault| fault.0).map(|(_, key, message)| (key, message))
    }

    pub(crate) fn think(&self) -> Duration {
        self.fields.think.into()
    }

    pub(crate) fn optimizer(&self) -> Result<Box<dyn Optimizer>, EvoError> {
        let Fields { method, population, rate, seed, .. } = self.fields;
        let start = vec![0.0; self.parameters.len()];
        Ok(match method {
            Method::Spsa => {
                Box::new(Spsa::new(start, 1.0, population as usize, seed)?.with_rate(rate)?)
            }
            Method::Cma => Box::new(Cma::new(start, 1.0, population as usize, seed)?),
        })
    }

    pub(crate) fn values(&self, genes: &[f64]) -> Vec<f64> {
        self.parameters.iter().zip(genes).map(|(parameter, &gene)| parameter.value(gene)).collect()
    }

    pub(crate) fn start_values(&self) -> Vec<f64> {
        self.parameters.iter().map(|parameter| parameter.start).collect()
    }

    /// All that a resume must leave as it is.
    pub(crate) fn request(&self) -> Request {
        let mut request = Request::default();
        for (key, value) in self.complete.iter().filter(|(key, _)| !MAY_CHANGE.contains(key)) {
            request.add(key, value.joined());
        }
        for (number, parameter) in (1..).zip(&self.parameters) {
            request.add(&format!("parameter {number}"), &parameter.name);
            request.add(&format!("parameters.{}", parameter.name), parameter.definition());
        }
        request
    }
}
