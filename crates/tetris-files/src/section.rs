//! TOML settings, read one key at a time so that none can be ignored.

use std::{fmt::Display, ops::RangeInclusive, str::FromStr};

use toml::{Table, Value};

use crate::{grouped, normalised, parse_count, suggest};

/// A setting that is missing, unknown or out of range, or TOML that does not parse.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

type Result<T> = std::result::Result<T, SettingError>;

/// Parses TOML and gives every key its standard spelling.
///
/// # Errors
/// Names the line of a syntax error, or two keys that are spellings of one.
pub fn parse_table(text: &str) -> Result<Table> {
    let text =
        text.replace(['\u{a0}', '\u{202f}'], " ").replace(['“', '”'], "\"").replace('−', "-");
    let table = text.parse::<Table>().map_err(|error| {
        let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
        let number = before.matches('\n').count();
        let line: String = text.lines().nth(number).unwrap_or_default().chars().take(80).collect();
        let value = line.split_once('=').map_or("", |(_, value)| value.trim());
        let hint = if value.contains(',') && value.replacen(',', ".", 1).parse::<f64>().is_ok() {
            "write decimals with a point, and thousands without a comma"
        } else if value.starts_with(char::is_alphanumeric) && value.contains(char::is_alphabetic) {
            "put text in double quotes"
        } else {
            error.message()
        };
        SettingError(format!("line {}, `{}`: {hint}", number + 1, line.trim()))
    })?;
    respelt(table)
}

fn respelt(table: Table) -> Result<Table> {
    fn within(value: Value) -> Result<Value> {
        Ok(match value {
            Value::Table(table) => Value::Table(respelt(table)?),
            Value::Array(items) => {
                Value::Array(items.into_iter().map(within).collect::<Result<_>>()?)
            }
            other => other,
        })
    }
    let mut standard = Table::new();
    for (key, value) in table {
        if standard.insert(normalised(&key), within(value)?).is_some() {
            return Err(SettingError(format!("{} is given twice", normalised(&key))));
        }
    }
    Ok(standard)
}

/// A table being read. It records what was read, defaults included, as a complete table.
#[derive(Debug)]
pub struct Section {
    path: String,
    unread: Table,
    read: Table,
}

impl Section {
    /// The top level of a file.
    pub fn new(table: Table) -> Self {
        Self { path: String::new(), unread: table, read: Table::new() }
    }

    /// An error about one of this table's keys.
    pub fn error(&self, key: &str, problem: impl Display) -> SettingError {
        SettingError(format!("{}{key}: {problem}", self.path))
    }

    /// The keys not yet read.
    pub fn unread(&self) -> Vec<String> {
        self.unread.keys().cloned().collect()
    }

    /// Reads `key` with `convert`, which also gives the value to record.
    ///
    /// # Errors
    /// Whatever `convert` refuses.
    pub fn take<T>(
        &mut self,
        key: &str,
        default: impl Into<Value>,
        convert: impl FnOnce(Value) -> std::result::Result<(T, Value), String>,
    ) -> Result<T> {
        let value = self.unread.remove(key).unwrap_or_else(|| default.into());
        let (value, record) = convert(value).map_err(|problem| self.error(key, problem))?;
        self.read.insert(key.into(), record);
        Ok(value)
    }

    /// A whole number in any form that [`parse_count`] reads.
    ///
    /// # Errors
    /// If it is none, or outside `range`.
    pub fn count(&mut self, key: &str, default: u64, range: RangeInclusive<u64>) -> Result<u64> {
        self.take(key, default.to_string(), |value| {
            let count = parse_count(&plain(&value))?;
            if !range.contains(&count) {
                let [count, least, most] = [count, *range.start(), *range.end()].map(grouped);
                return Err(format!("{count} is out of range; the limits are {least} and {most}"));
            }
            // TOML integers stop at 2^63.
            Ok((count, i64::try_from(count).map_or_else(|_| count.to_string().into(), Value::from)))
        })
    }

    /// A number, whole or not.
    ///
    /// # Errors
    /// If it is none, or outside `range`.
    pub fn number(&mut self, key: &str, default: f64, range: RangeInclusive<f64>) -> Result<f64> {
        self.take(key, default, |value| match plain(&value).trim().parse::<f64>() {
            Ok(number) if range.contains(&number) => Ok((number, number.into())),
            Ok(number) if number.is_finite() => {
                let (least, most) = range.into_inner();
                Err(format!("{number:?} is out of range; the limits are {least:?} and {most:?}"))
            }
            Ok(_) => Err(format!("{value} is not a finite number")),
            Err(_) => Err(format!("{value} is not a number, such as 0.5 or -2")),
        })
    }

    /// `true` or `false`.
    ///
    /// # Errors
    /// If it is neither.
    pub fn flag(&mut self, key: &str, default: bool) -> Result<bool> {
        self.take(key, default, |value| match normalised(&plain(&value)).parse::<bool>() {
            Ok(flag) => Ok((flag, flag.into())),
            Err(_) => Err(format!("{value} is neither true nor false")),
        })
    }

    /// Anything that is written as text and displays the same way.
    ///
    /// # Errors
    /// If it does not parse.
    pub fn parsed<T: FromStr<Err: Display> + Display>(
        &mut self,
        key: &str,
        default: &str,
    ) -> Result<T> {
        self.take(key, default, |value| {
            let parsed = plain(&value).parse::<T>().map_err(|error| error.to_string())?;
            let record = parsed.to_string().into();
            Ok((parsed, record))
        })
    }

    /// One of `names`; the first is the default.
    ///
    /// # Errors
    /// If it is another, suggesting the nearest.
    pub fn choice(&mut self, key: &str, names: &[&'static str]) -> Result<&'static str> {
        self.take(key, names[0], |value| {
            let name = normalised(&plain(&value));
            let found = names.iter().find(|&&known| known == name);
            let unknown = || format!("{value} is unknown; {}", suggest(&name, names));
            found.map(|&name| (name, name.into())).ok_or_else(unknown)
        })
    }

    /// A list, given as an array or as text with commas. `convert` reads each item.
    ///
    /// # Errors
    /// Whatever `convert` refuses.
    pub fn list<T>(
        &mut self,
        key: &str,
        default: &str,
        convert: impl Fn(&str) -> std::result::Result<(T, Value), String>,
    ) -> Result<Vec<T>> {
        self.take(key, default, |value| {
            let items: Vec<String> = match value {
                Value::Array(items) => items.iter().map(plain).collect(),
                other => plain(&other).split_terminator(',').map(Into::into).collect(),
            };
            let items = items.iter().map(|item| convert(item.trim()));
            let (items, records) = items.collect::<std::result::Result<(Vec<_>, Vec<_>), _>>()?;
            Ok((items, records.into()))
        })
    }

    /// Reads the table under `key`, which may be absent, with `read`.
    ///
    /// # Errors
    /// Whatever `read` refuses, and any key that it leaves.
    pub fn section<T>(
        &mut self,
        key: &str,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let unread = match self.unread.remove(key) {
            Some(Value::Table(table)) => table,
            Some(_) => return Err(self.error(key, format!("this is a table; write [{key}]"))),
            None => Table::new(),
        };
        let mut section = Self { path: format!("{}{key}.", self.path), unread, read: Table::new() };
        let value = read(&mut section)?;
        self.read.insert(key.into(), section.finish()?.into());
        Ok(value)
    }

    /// All that was read.
    ///
    /// # Errors
    /// If a key was not, suggesting the nearest that was.
    pub fn finish(self) -> Result<Table> {
        let Some(key) = self.unread.keys().next() else { return Ok(self.read) };
        let home = self.read.iter().find(|(_, value)| value.get(key).is_some());
        let advice = match home {
            Some((table, _)) => format!("it belongs under [{}{table}]", self.path),
            None => suggest(key, self.read.keys()),
        };
        Err(self.error(key, format!("unknown setting; {advice}")))
    }
}

/// A value without quotes.
fn plain(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Float(number) => number.to_string(),
        other => other.to_string(),
    }
}
