//! Finding a recipe by its name or its file.

use std::path::Path;

use tetris_arena::FileKind;
use tetris_settings::NamedFiles;

use super::{Copies, Recipe, builtin};
use crate::Result;

impl Recipe {
    /// The file that a run folder keeps its recipe in.
    pub const IN_RUN: &str = "recipe.toml";

    /// A built-in recipe, or else a TOML file or a run folder's recipe.
    ///
    /// # Errors
    /// If there is none, suggesting the nearest name; or if a setting is unknown or out of range.
    pub fn find(name: &str) -> Result<Self> {
        match builtin::named(name) {
            Ok(given) => Self::read(given, NamedFiles::copied_from(Path::new(""), Copies::new())),
            Err(_) if Path::new(name).exists() || name.contains(['.', '/', '\\']) => {
                Self::load(Path::new(name))
            }
            Err(unknown) => Err(unknown),
        }
    }

    /// Reads a TOML file or a run folder's recipe. Brains that it names are looked for beside it.
    ///
    /// # Errors
    /// If it cannot be read, or a setting is unknown or out of range.
    pub fn load(path: &Path) -> Result<Self> {
        let loaded = Self::load_with(path, Copies::new());
        loaded.map_err(|error| FileKind::mistake(path, &[FileKind::Recipe]).unwrap_or(error))
    }

    /// As [`Recipe::load`], looking among `copies` first.
    pub(crate) fn load_with(path: &Path, copies: Copies) -> Result<Self> {
        let path = if path.is_dir() { path.join(Self::IN_RUN) } else { path.into() };
        let text = tetris_files::read_text(&path)?;
        let folder = path.parent().unwrap_or(Path::new(""));
        Self::parse(&text, folder, copies).map_err(|error| error.in_file(&path))
    }
}
