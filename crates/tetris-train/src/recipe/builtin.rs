//! The recipes that ship inside the library. To add one, put it in `recipes/` and list it here.
//!
//! A file that names a `base` must repeat its run for good. So when a recipe is improved, its old
//! text stays as `NAME@1`, and that is what a plain `base = "NAME"` goes on meaning.

use tetris_settings::{Given, Settings};
use tetris_text::{normalised, suggest};

use super::fields::Fields;
use crate::{Result, TrainError};

macro_rules! recipes {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../recipes/", $name, ".toml")))),*]
    };
}

const ALL: &[(&str, &str)] = recipes![
    "genetic",
    "cem",
    "cma",
    "linear-10",
    "scorer",
    "versus",
    "duelist-tetrio",
    "champion-wells",
    "champion",
    "champion-tetrio",
    "hatetris",
    "wellnet",
    "nes-linear",
    "nes-player",
    "keynet-dense",
    "keynet-curriculum",
    "keynet-dense-large",
    "keynet-evolved",
    "contour-evolved",
    "contour",
    "contour-large",
    "keynet",
    "valuenet",
    "valuenet-10",
    "valuenet-large",
    "valuenet-10-large",
    "valuenet-fast",
    "valuenet-10-best"
];

const EARLIER: &[(&str, &str)] = recipes!["genetic@1", "keynet-dense@1", "keynet-curriculum@1"];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    ALL.iter().map(|(name, _)| *name)
}

fn text(name: &str) -> Option<&'static str> {
    let name = normalised(name);
    let latest = |(known, _): &&(&str, &str)| {
        let earlier =
            EARLIER.iter().filter(|(old, _)| old.split('@').next() == Some(known)).count();
        name == *known || name == format!("{known}@{}", earlier + 1)
    };
    let found = ALL.iter().find(latest).or(EARLIER.iter().find(|(known, _)| *known == name));
    found.map(|(_, text)| *text)
}

/// The comment that it starts with.
pub(super) fn about(name: &str) -> Option<String> {
    let lines = text(name)?.lines().map_while(|line| line.strip_prefix("# "));
    Some(lines.collect::<Vec<_>>().join(" "))
}

pub(super) fn exists(name: &str) -> bool {
    text(name).is_some()
}

pub(super) fn named(name: &str) -> Result<Given> {
    let unknown = || TrainError::UnknownRecipe { name: name.into(), hint: suggest(name, names()) };
    based(Given::from_toml(text(name).ok_or_else(unknown)?)?)
}

/// Every edition of the recipe called `name`.
pub(super) fn editions(name: &str) -> impl Iterator<Item = Given> {
    (1..).map_while(move |edition| named(&format!("{name}@{edition}")).ok())
}

/// `top` laid over the built-in recipe that its `base` names, if it names one.
pub(super) fn based(mut top: Given) -> Result<Given> {
    let Some(base) = top.remove("base").map(|base| base.joined()) else { return Ok(top) };
    let first = format!("{}@1", base.trim());
    Ok(named(if exists(&first) { &first } else { &base })?.under(top, &Fields::table()))
}
