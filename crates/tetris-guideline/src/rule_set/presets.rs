//! The built-in rule files. No site has any code of its own: each is only a file of settings.

use tetris_settings::{Given, Problem, SettingError};
use tetris_text::{normalised, suggest};

const FILES: [(&str, &str); 6] = [
    ("usual", include_str!("../../rules/usual.toml")),
    ("tetrio", include_str!("../../rules/tetrio.toml")),
    ("tetrio-s1", include_str!("../../rules/tetrio-s1.toml")),
    ("jstris", include_str!("../../rules/jstris.toml")),
    ("ppt", include_str!("../../rules/ppt.toml")),
    ("botris", include_str!("../../rules/botris.toml")),
];

pub(super) fn names() -> impl Iterator<Item = &'static str> {
    FILES.into_iter().map(|(name, _)| name)
}

pub(super) fn text(name: &str) -> Option<&'static str> {
    let name = normalised(name);
    FILES.into_iter().find(|(known, _)| *known == name).map(|(_, text)| text)
}

/// `given` over the settings of the built-in file that its `base` names, if it names one.
pub(super) fn with_base(mut given: Given) -> Result<Given, SettingError> {
    let Some(name) = given.remove("base").map(|name| name.joined()) else { return Ok(given) };
    let Some(text) = text(&name) else {
        let hint = suggest(&name, names());
        return Err(Problem::invalid(format!("unknown rule set {name:?}; {hint}")).at("base"));
    };
    Ok(with_base(Given::from_toml(text)?)?.under(given, &[]))
}
