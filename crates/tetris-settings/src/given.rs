//! Settings as they were typed, before anything is known of their meaning.

use std::collections::BTreeMap;

use tetris_text::normalised;
use toml::de::{DeTable, DeValue};

use crate::{Problem, SettingError, SettingErrorKind, syntax};

/// One value as it was typed. Numbers stay text, so that a file and a flag are read by one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Typed {
    /// A single value, or a list with commas.
    Text(String),
    /// A TOML array.
    List(Vec<String>),
}

impl Typed {
    /// The value of a flag: as it stands, unless it is a TOML array.
    pub fn from_flag(text: &str) -> Self {
        let array = text.starts_with('[').then(|| Given::from_toml(&format!("list = {text}")));
        let array = array.and_then(|given| given.ok()?.remove("list"));
        array.unwrap_or_else(|| Self::Text(text.into()))
    }

    /// Its text, a list being joined by commas.
    pub fn joined(&self) -> String {
        match self {
            Self::Text(text) => text.clone(),
            Self::List(items) => items.join(","),
        }
    }
}

/// Values by their paths, such as `optimizer.population`, in the standard spelling.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Given(pub(crate) BTreeMap<String, Typed>);

impl Given {
    /// Reads TOML. Text that is not valid as it stands gets a second try with the quotes, minus
    /// signs and spaces of a word processor replaced.
    ///
    /// # Errors
    /// Names the line of a syntax error, or two keys that are spellings of one.
    pub fn from_toml(text: &str) -> Result<Self, SettingError> {
        Ok(Self::with_named_tables(text, None)?.0)
    }

    /// As [`Given::from_toml`], but the tables within `group` come apart from the rest: in their
    /// order, each with its name as it was typed.
    ///
    /// # Errors
    /// As [`Given::from_toml`].
    pub fn with_named_tables(
        text: &str,
        group: Option<&str>,
    ) -> Result<(Self, Vec<(String, Self)>), SettingError> {
        Self::from_valid(text, group).or_else(|error| match syntax::retyped(text) {
            retyped if retyped != text => Self::from_valid(&retyped, group),
            _ => Err(error),
        })
    }

    fn from_valid(
        text: &str,
        group: Option<&str>,
    ) -> Result<(Self, Vec<(String, Self)>), SettingError> {
        let text = syntax::folded(text)?;
        let table = DeTable::parse(&text).map_err(|error| syntax::explained(&text, &error))?;
        let (grouped, rest): (DeTable<'_>, DeTable<'_>) = table
            .into_inner()
            .into_iter()
            .partition(|(key, _)| Some(normalised(key.get_ref()).as_str()) == group);
        let of = |table: &DeTable<'_>| {
            let mut given = Self::default();
            given.add("", table).map(|()| given)
        };
        let group = group.unwrap_or_default();
        let misplaced =
            || Problem::invalid(format!("write a table for each, as in [{group}.NAME]")).at(group);
        let mut named = Vec::new();
        for tables in grouped.values() {
            for (name, table) in tables.get_ref().as_table().ok_or_else(misplaced)? {
                let name = name.get_ref().to_string();
                let advice = format!(
                    "write a table for each, as in [{group}.NAME]; any other setting goes above [{group}]"
                );
                let no_table = || Problem::invalid(advice).at(&format!("{group}.{name}"));
                let given = of(table.get_ref().as_table().ok_or_else(no_table)?)?;
                named.push((name, given));
            }
        }
        Ok((of(&rest)?, named))
    }

    /// Takes out all that lies in `table`, with paths that start from there.
    pub fn remove_table(&mut self, table: &str) -> Self {
        let prefix = format!("{table}.");
        let (inside, rest): (BTreeMap<_, _>, _) = std::mem::take(&mut self.0)
            .into_iter()
            .partition(|(path, _)| path.starts_with(&prefix));
        self.0 = rest;
        Self(inside.into_iter().map(|(path, typed)| (path[prefix.len()..].into(), typed)).collect())
    }

    /// Each path with its value, sorted.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Typed)> {
        self.0.iter().map(|(path, typed)| (path.as_str(), typed))
    }

    fn add(&mut self, prefix: &str, table: &DeTable<'_>) -> Result<(), SettingError> {
        for (key, value) in table {
            let path = format!("{prefix}{}", normalised(key.get_ref()));
            let typed = match value.get_ref() {
                DeValue::Table(inner) => {
                    self.add(&format!("{path}."), inner)?;
                    continue;
                }
                DeValue::Array(items) => {
                    let items = items.iter().map(|item| text_of(item.get_ref()));
                    items.collect::<Result<_, _>>().map(Typed::List)
                }
                single => text_of(single).map(Typed::Text),
            };
            if self.0.insert(path.clone(), typed.map_err(|problem| problem.at(&path))?).is_some() {
                return Err(Problem::new(SettingErrorKind::Repeated, "it is given twice").at(&path));
            }
        }
        Ok(())
    }

    /// Whether nothing is given.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text at `path`.
    pub fn get(&self, path: &str) -> Option<String> {
        self.0.get(path).map(Typed::joined)
    }

    /// Gives `path` the value of a flag; see [`Typed::from_flag`].
    pub fn set(&mut self, path: &str, text: &str) {
        self.0.insert(normalised(path), Typed::from_flag(text));
    }

    /// Takes the value at `path` out.
    pub fn remove(&mut self, path: &str) -> Option<Typed> {
        self.0.remove(path)
    }

    /// Every path, sorted.
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }
}

fn text_of(value: &DeValue<'_>) -> Result<String, Problem> {
    Ok(match value {
        DeValue::String(text) if text.contains('\u{fffd}') => {
            return Err(Problem::invalid("it is not UTF-8; save the file in that encoding"));
        }
        DeValue::String(text) => text.to_string(),
        DeValue::Integer(whole) => i128::from_str_radix(whole.as_str(), whole.radix())
            .map_or_else(|_| whole.to_string(), |whole| whole.to_string()),
        DeValue::Float(number) => number.as_str().into(),
        DeValue::Boolean(flag) => flag.to_string(),
        DeValue::Datetime(date) => date.to_string(),
        DeValue::Array(_) | DeValue::Table(_) => {
            return Err(Problem::invalid("a list cannot hold lists or tables"));
        }
    })
}
