//! How values reach the bot: as arguments, or in a config file.

use std::path::Path;

use serde_json::{Map, Number, Value};

use crate::{
    TuneError,
    error::Result,
    parameter::{Parameter, is_name},
};

/// What stands in a command for the path of the config file.
const CONFIG: &str = "config";

pub(crate) struct Template {
    /// The command is split before any value is put in, so a value always stays within its word.
    words: Vec<String>,
    /// The text that config files are made from. Without one, they are JSON objects.
    config: Option<String>,
    names: Vec<String>,
}

/// The names that stand in braces in `text`. Other braces, such as JSON's, are plain text.
fn placeholders(text: &str) -> impl Iterator<Item = &str> {
    let closed = text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
    closed.map(|(name, _)| name).filter(|name| is_name(name))
}

impl Template {
    /// A command without any placeholder gets `--name={name}` for each parameter.
    pub(crate) fn new(
        command: &str,
        config: Option<String>,
        parameters: &[Parameter],
    ) -> Result<Self> {
        let wrong = |message: String| Err(TuneError::Command(message));
        let split = shlex::split(command.strip_prefix("tbp:").unwrap_or(command));
        let Some(mut words) = split.filter(|words| !words.is_empty()) else {
            return wrong(format!(
                "{command:?} is no command; write it as in a shell, such as \"tbp:./bot --fast\""
            ));
        };
        let names: Vec<String> =
            parameters.iter().map(|parameter| parameter.name.clone()).collect();
        if config.is_none() && words.iter().all(|word| placeholders(word).next().is_none()) {
            words.extend(names.iter().map(|name| format!("--{name}={{{name}}}")));
        }
        let template = Self { words, config, names };
        template.fault().map_or(Ok(template), wrong)
    }

    fn fault(&self) -> Option<String> {
        let in_command = self.words.iter().flat_map(|word| placeholders(word));
        let used: Vec<&str> =
            in_command.chain(self.config.iter().flat_map(|text| placeholders(text))).collect();
        let is_known = |name: &str| name == CONFIG || self.names.iter().any(|known| known == name);
        if let Some(unknown) = used.iter().find(|name| !is_known(name)) {
            return Some(format!(
                "{{{unknown}}} is no parameter; {}",
                tetris_text::suggest(unknown, &self.names)
            ));
        }
        if self.config.is_some() && !self.has_config() {
            return Some("there is a template, but the command has no {config} for the file that is made of it".into());
        }
        let gets_all = self.has_config() && self.config.is_none();
        let unused = self.names.iter().find(|name| !gets_all && !used.contains(&name.as_str()))?;
        Some(format!(
            "the bot would never get {unused}; put {{{unused}}} into its command or its template"
        ))
    }

    pub(crate) fn has_config(&self) -> bool {
        self.words.iter().any(|word| placeholders(word).any(|name| name == CONFIG))
    }

    fn filled(&self, text: &str, values: &[f64]) -> String {
        let mut text = text.to_owned();
        for (name, value) in self.names.iter().zip(values) {
            text = text.replace(&format!("{{{name}}}"), &value.to_string());
        }
        text
    }

    /// The program and its arguments, given the path of the config file that has the same values.
    pub(crate) fn words(&self, values: &[f64], config: &Path) -> Vec<String> {
        let path = config.to_string_lossy();
        let filled =
            |word: &String| self.filled(word, values).replace(&format!("{{{CONFIG}}}"), &path);
        self.words.iter().map(filled).collect()
    }

    pub(crate) fn config(&self, values: &[f64]) -> String {
        if let Some(template) = &self.config {
            return self.filled(template, values);
        }
        // A whole value has no decimal point, so that a bot can read it as an integer.
        let number =
            |value: &f64| value.to_string().parse::<Number>().map_or(Value::Null, Value::Number);
        let object: Map<_, _> = self.names.iter().cloned().zip(values.iter().map(number)).collect();
        format!("{:#}\n", Value::Object(object))
    }

    /// `a = 1, b = 2`.
    pub(crate) fn listed(&self, values: &[f64]) -> String {
        let pairs = self.names.iter().zip(values).map(|(name, value)| format!("{name} = {value}"));
        tetris_text::shortened(&pairs.collect::<Vec<_>>().join(", "), 300)
    }
}
