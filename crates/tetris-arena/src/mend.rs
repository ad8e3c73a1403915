//! How an error can be mended, as data. Each front end puts it in its own words: a flag, a keyword
//! or a field.

use tetris_agents::BrainError;

use crate::{Ability, Description, GameError, LabError};

/// What would make a refused request work.
///
/// An option is one of a game, such as `variant` or `size`; a setting of a recipe, such as
/// `fitness.measure`; `objective`; or `piece` or `hold` of a [`Question`](crate::Question).
///
/// ```
/// use tetris_arena::{Brain, Mend, Setup};
///
/// let error = Setup::from_options([("size", "8x8")])?.check(&Brain::find("valuenet-10")?).unwrap_err();
/// assert_eq!(error.mend(), Some(Mend::Set { option: "size".into(), value: "10x10".into() }));
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mend {
    /// Give an option this value.
    Set {
        /// Its name.
        option: String,
        /// As it is typed.
        value: String,
    },
    /// Give an option a value of one's choice, or another than it has.
    Choose {
        /// Its name.
        option: String,
    },
    /// Leave an option out.
    Remove {
        /// Its name.
        option: String,
    },
    /// Go on with the work that is in the folder already.
    Resume,
}

impl Mend {
    pub(crate) fn of(error: &LabError) -> Option<Self> {
        match error {
            LabError::In { cause, .. } | LabError::InVariant { cause, .. } => Self::of(cause),
            LabError::Game(error) => Self::of_game_error(error),
            LabError::Brain(BrainError::WrongSize { made_for, .. }) => {
                Some(Self::set("size", made_for))
            }
            LabError::Brain(BrainError::OtherGame) => Some(Self::choose("variant")),
            LabError::NoDuels => Self::game_with(Ability::Duels),
            LabError::NoSuchResult(_) => Some(Self::choose("objective")),
            LabError::OnlyIn { game, .. } => Some(Self::set("variant", game)),
            LabError::GamesDiffer { option, .. } => Some(Self::choose(option)),
            LabError::CannotMeasure { table, .. } => {
                Some(Self::set(&format!("{table}.measure"), "lines"))
            }
            LabError::Occupied(_) => Some(Self::Resume),
            _ => None,
        }
    }

    fn of_game_error(error: &GameError) -> Option<Self> {
        match error {
            GameError::OtherGame { made_for, .. } => Some(Self::set("variant", made_for.name)),
            GameError::FixedBoard { .. } => Some(Self::set("variant", Description::usual().name)),
            GameError::UnusedOption { option, .. } => Some(Self::remove(option)),
            GameError::NoPiece => Some(Self::set("piece", "T")),
            GameError::MissingPreviews(previews) => {
                Some(Self::set("piece", format!("T{}", "S".repeat(*previews))))
            }
            GameError::HiddenPieces { given, .. } => Some(Self::set("preview", given - 1)),
            GameError::NoQueue(_) => Some(Self::remove("piece")),
            GameError::NoHold(_) => Some(Self::remove("hold")),
            GameError::NoPressure(_) => Self::game_with(Ability::Duels),
            GameError::NoReviewer(_) => Some(Self::choose("by")),
            GameError::TooManyMoves { .. } => Some(Self::choose("only")),
            _ => None,
        }
    }

    fn set(option: &str, value: impl ToString) -> Self {
        Self::Set { option: option.into(), value: value.to_string() }
    }

    fn choose(option: &str) -> Self {
        Self::Choose { option: option.into() }
    }

    fn remove(option: &str) -> Self {
        Self::Remove { option: option.into() }
    }

    fn game_with(ability: Ability) -> Option<Self> {
        Description::first_with(ability).map(|game| Self::set("variant", game.name))
    }
}
