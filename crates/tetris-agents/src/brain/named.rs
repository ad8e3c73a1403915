//! Brains that a setting names.

use tetris_settings::{Field, Label, NamedFiles, Problem, Reader, Setting, SettingError, Values};

use crate::{Brain, BrainError, Builtin};

/// A brain, and the name by which settings find it again.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedBrain {
    /// A built-in name, or that of a file.
    pub name: String,
    /// The brain.
    pub brain: Brain,
}

impl NamedBrain {
    /// As [`Brain::find`], among `files`. If they keep copies, that of a file is `ROLE.brain`.
    ///
    /// # Errors
    /// As [`Brain::find`].
    pub fn find(name: &str, role: &str, files: &mut NamedFiles) -> Result<Self, BrainError> {
        if let Some(builtin) = Builtin::named(name) {
            return Ok(Self { name: builtin.name().into(), brain: builtin.read()? });
        }
        let brain = match files.earlier(name) {
            Some(bytes) => Brain::from_bytes(bytes)?,
            None => Brain::find(&files.path(name).to_string_lossy())?,
        };
        let copy = format!("{role}.brain");
        let name = if files.keep(&copy, || brain.to_bytes()) { copy } else { name.into() };
        Ok(Self { name, brain })
    }
}

/// A setting that names an agent, or `none`; here with its default.
#[derive(Clone, Copy, Debug)]
pub struct AgentName(pub &'static str);

impl AgentName {
    fn setting(self, label: Label) -> Setting {
        label.setting(self.0, Values::text("an agent", &[]))
    }
}

impl Field for AgentName {
    type Value = Option<Brain>;

    fn table(self, label: Label) -> Vec<Setting> {
        vec![self.setting(label)]
    }

    fn read(self, label: Label, reader: &mut Reader) -> Result<Self::Value, SettingError> {
        reader.take(self.setting(label), |typed, files| match typed.joined().as_str() {
            "" | "none" => Ok((None, "none".into())),
            name => {
                let found =
                    NamedBrain::find(name, &label.name(), files).map_err(Problem::invalid)?;
                Ok((Some(found.brain), found.name.into()))
            }
        })
    }
}
