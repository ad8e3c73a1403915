//! The recipes that ship inside the library. To add one, put it in `recipes/` and list it here.

use tetris_files::{normalised, parse_table, suggest};
use toml::Table;

use crate::{Recipe, TrainError, error::Result};

macro_rules! recipes {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../recipes/", $name, ".toml")))),*]
    };
}

pub(super) const ALL: &[(&str, &str)] = recipes![
    "genetic",
    "cem",
    "cma",
    "keynet-dense",
    "keynet-curriculum",
    "keynet-evolved",
    "contour-evolved",
    "contour",
    "keynet",
    "valuenet",
    "valuenet-10"
];

pub(super) fn table(name: &str) -> Result<Table> {
    let unknown =
        || TrainError::UnknownRecipe { name: name.into(), hint: suggest(name, Recipe::names()) };
    let (_, text) = ALL.iter().find(|(known, _)| *known == normalised(name)).ok_or_else(unknown)?;
    based(parse_table(text)?)
}

/// `table` laid over the built-in recipe that its `base` names, if it names one.
pub(super) fn based(mut top: Table) -> Result<Table> {
    Ok(match top.remove("base") {
        Some(base) => {
            super::edit::overlaid(table(base.as_str().unwrap_or(&base.to_string()))?, top)
        }
        None => top,
    })
}
