//! Laying one table of settings over another.

use tetris_files::normalised;
use toml::{Table, Value};

/// Settings that decide which others their table has.
const SELECTORS: [&str; 2] = ["kind", "measure"];
/// Measures that have the same settings.
const PLAYED: [&str; 3] = ["pieces", "lines", "shaped"];

/// `base` with the settings of `top`. A table whose kind changes starts afresh, except for the
/// settings that both kinds share.
pub(super) fn overlaid(mut base: Table, top: Table) -> Table {
    for selector in SELECTORS {
        let name = |table: &Table| table.get(selector).and_then(Value::as_str).map(normalised);
        if let (Some(old), Some(new)) = (name(&base), name(&top))
            && old != new
        {
            let played = PLAYED.contains(&old.as_str()) && PLAYED.contains(&new.as_str());
            base.retain(|key, _| {
                ["population", "candidates", "every", "length", "length-penalty"].contains(&key)
                    || (played && ["games", "max-pieces"].contains(&key))
            });
        }
    }
    for (key, value) in top {
        match (base.get_mut(&key), value) {
            (Some(Value::Table(under)), Value::Table(over)) => {
                *under = overlaid(std::mem::take(under), over)
            }
            (_, value) => drop(base.insert(key, value)),
        }
    }
    base
}

pub(super) fn is_selector(path: &str) -> bool {
    path.rsplit('.').next().is_some_and(|key| SELECTORS.contains(&key))
}

/// The path that `key` means in `table`.
pub(super) fn full_key(table: &Table, key: &str) -> String {
    let key = normalised(key);
    let mut paths = flattened(table).into_iter().map(|(path, _)| path);
    paths.find(|path| path.rsplit('.').next() == Some(&key)).unwrap_or(key)
}

/// Every kind of setting can be read from text, so all but `[lists]` are stored as they were typed.
pub(super) fn set(table: &mut Table, path: &str, value: &str) {
    let Some((name, rest)) = path.split_once('.') else {
        let list = value.parse().ok().filter(Value::is_array);
        table.insert(path.into(), list.unwrap_or_else(|| value.into()));
        return;
    };
    let mut inner = table.get(name).and_then(Value::as_table).cloned().unwrap_or_default();
    set(&mut inner, rest, value);
    table.insert(name.into(), inner.into());
}

pub(super) fn flattened(table: &Table) -> Vec<(String, String)> {
    fn text(value: &Value) -> String {
        match value {
            Value::String(text) => text.clone(),
            Value::Array(items) => items.iter().map(text).collect::<Vec<_>>().join(","),
            other => other.to_string(),
        }
    }
    let settings = table.iter().flat_map(|(key, value)| match value {
        Value::Table(inner) => {
            flattened(inner).into_iter().map(|(k, v)| (format!("{key}.{k}"), v)).collect()
        }
        _ => vec![(key.clone(), text(value))],
    });
    settings.collect()
}
