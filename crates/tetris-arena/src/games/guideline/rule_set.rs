//! The setting that names the guideline game's rules.

use tetris_guideline::RuleSet;
use tetris_settings::{Field, Label, NamedFiles, Problem, Reader, Setting, SettingError, Values};
use tetris_text::suggest;

use crate::FileKind;

pub(crate) struct RuleSetName;

const USUAL: &str = "usual";

/// The built-in rule sets, for a screen to offer.
const NAMES: &[&str] = &[USUAL, "tetrio", "tetrio-s1", "jstris", "ppt", "botris"];

fn setting(label: Label) -> Setting {
    label.setting(
        USUAL,
        Values::text("a name such as tetrio, a file, or TOML such as attack.combo=[0]", NAMES),
    )
}

/// The rules that `name` stands for: built-in ones, those of a file, or itself as TOML.
fn find(name: &str, files: &NamedFiles) -> Result<RuleSet, Problem> {
    if name == USUAL {
        return Ok(RuleSet::default());
    }
    let path = files.path(name);
    if name.contains('=') && !path.exists() {
        return RuleSet::from_toml(name).map_err(Problem::invalid);
    }
    // A file wins over a built-in name, since it may have had that name first.
    let is_named_as_a_file = name.contains(['/', '\\']) || name.ends_with(".toml");
    if !path.is_file() && !is_named_as_a_file {
        let unknown = || {
            let hint = suggest(name, RuleSet::names());
            Problem::invalid(format!("unknown rule set {name:?}, and no such file; {hint}"))
        };
        return RuleSet::named(name).ok_or_else(unknown);
    }
    let read = || {
        let text = tetris_files::read_text(&path).map_err(Problem::invalid)?;
        if text.trim().is_empty() {
            return Err(Problem::invalid(format!("{}: the file is empty", path.display())));
        }
        RuleSet::from_toml(&text)
            .map_err(|cause| Problem::invalid(format!("{}: {cause}", path.display())))
    };
    read().map_err(|problem| {
        FileKind::mistake(&path, &[FileKind::Rules]).map_or(problem, Problem::invalid)
    })
}

impl Field for RuleSetName {
    type Value = RuleSet;

    fn table(self, label: Label) -> Vec<Setting> {
        vec![setting(label)]
    }

    /// A recipe keeps the rules' whole text, and so depends on no file.
    fn read(self, label: Label, reader: &mut Reader) -> Result<RuleSet, SettingError> {
        reader.take(setting(label), |typed, files| {
            let rules = find(&typed.joined(), files)?;
            let standard =
                if rules == RuleSet::default() { USUAL.into() } else { rules.to_string() };
            Ok((rules, standard.into()))
        })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_built_in_rule_set_is_offered() {
        assert!(super::RuleSet::names().eq(super::NAMES.iter().copied()));
    }
}
