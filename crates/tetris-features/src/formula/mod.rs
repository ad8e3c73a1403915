//! Features that people write themselves.

mod code;
mod compile;
mod error;
mod program;
mod rows;
mod run;
mod tokens;

use std::sync::Arc;

use tetris_core::Size;

pub(crate) use code::Code;
pub(crate) use compile::compile;
pub use error::{FormulaError, FormulaErrorKind};
pub(crate) use program::{Input, Program, Step};
pub(crate) use rows::{BLOCK, Memory, Rows};
pub(crate) use run::finite;

/// A feature with a name of one's own, worked out from the built-in ones and from lists with an
/// entry for each column. `docs/formulas.md` has the language.
///
/// ```
/// use tetris_core::{Board, Piece, Placement};
/// use tetris_features::Formula;
///
/// let roughness = Formula::new("roughness", "sum(abs(diff(heights)))")?;
/// let (after, landing) = Board::default().after(Placement::new(Piece::T.shape(), 0)).unwrap();
/// assert_eq!(roughness.value(&after, landing), 3.0);
/// assert_eq!(Formula::new("slip", "2 * hols").unwrap_err().column(), 5);
/// # Ok::<(), tetris_features::FormulaError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    name: Arc<str>,
    text: Arc<str>,
    is_of_move: bool,
}

impl Formula {
    /// The most characters of a formula.
    pub const LONGEST: usize = compile::LONGEST;

    /// Reads `text`.
    ///
    /// # Errors
    /// If it is no formula on a board of any width.
    pub fn new(name: &str, text: &str) -> Result<Self, FormulaError> {
        let program_for = |width| {
            let mut program = Program::default();
            compile(text, width, &mut program).map(|_| program)
        };
        let mut widths = Size::MIN.width()..=Size::MAX.width();
        let program = program_for(Size::default().width())
            .or_else(|error| widths.find_map(|width| program_for(width).ok()).ok_or(error))?;
        let is_of_move = program
            .inputs()
            .all(|input| matches!(input, Input::Named(feature) if feature.is_of_move()));
        Ok(Self { name: name.into(), text: text.into(), is_of_move })
    }

    /// The formulas that need no definition: `rbf-0` to `rbf-4`, the radial basis functions of the
    /// mean height by Scherrer, Ghavamzadeh, Gabillon, Lesner and Geist.
    pub fn standard(name: &str) -> Option<Self> {
        let centre = name.strip_prefix("rbf-").filter(|i| ["0", "1", "2", "3", "4"].contains(i))?;
        let distance = format!("mean-height - {centre} * board-height / 4");
        Self::new(name, &format!("exp(-({distance})^2 / (2 * (board-height / 5)^2))")).ok()
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it uses only features [of the move](crate::Feature::is_of_move), and so is one.
    pub fn is_of_move(&self) -> bool {
        self.is_of_move
    }

    /// Whether it has a value on boards of this width. On others it counts as 0.
    ///
    /// # Errors
    /// Points at the index or the lists that do not fit.
    pub fn check(&self, width: usize) -> Result<(), FormulaError> {
        compile(&self.text, width, &mut Program::default()).map(drop)
    }
}
