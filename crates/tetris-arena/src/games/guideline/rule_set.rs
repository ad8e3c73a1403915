//! The setting that names the guideline game's rules.

use tetris_guideline::RuleSet;
use tetris_settings::{Field, Label, Problem, Reader, Setting, SettingError, Values};

pub(crate) struct RuleSetName;

const USUAL: &str = "usual";

fn setting(label: Label) -> Setting {
    label.setting(USUAL, Values::text("a file, or TOML such as attack.combo=[0]", &[]))
}

impl Field for RuleSetName {
    type Value = RuleSet;

    fn table(self, label: Label) -> Vec<Setting> {
        vec![setting(label)]
    }

    /// A recipe keeps the rules' whole text, and so depends on no file.
    fn read(self, label: Label, reader: &mut Reader) -> Result<RuleSet, SettingError> {
        reader.take(setting(label), |typed, files| {
            let name = typed.joined();
            let path = files.path(&name);
            let rules = if name == USUAL {
                RuleSet::default()
            } else if name.contains('=') && !path.exists() {
                RuleSet::from_toml(&name).map_err(Problem::invalid)?
            } else {
                let in_file =
                    |cause: String| Problem::invalid(format!("{}: {cause}", path.display()));
                let text = tetris_files::read_text(&path).map_err(Problem::invalid)?;
                if text.trim().is_empty() {
                    return Err(in_file("the file is empty".into()));
                }
                RuleSet::from_toml(&text).map_err(|cause| in_file(cause.to_string()))?
            };
            let standard =
                if rules == RuleSet::default() { USUAL.into() } else { rules.to_string() };
            Ok((rules, standard.into()))
        })
    }
}
