//! The recipes that ship inside the library. To add one, put it in `recipes/` and list it here.

use tetris_files::{normalised, parse_table, suggest};
use toml::Table;

use crate::{Recipe, TrainError, error::Result};

macro_rules! recipes {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../recipes/", $name, ".toml")))),*]
    };
}

pub(super) const ALL: &[(&str, &str)] = recipes!["genetic", "cem", "cma"];

pub(super) fn table(name: &str) -> Result<Table> {
    let unknown =
        || TrainError::UnknownRecipe { name: name.into(), hint: suggest(name, Recipe::names()) };
    let (_, text) = ALL.iter().find(|(known, _)| *known == normalised(name)).ok_or_else(unknown)?;
    Ok(parse_table(text)?)
}
