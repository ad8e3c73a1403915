//! Released names of what is in [`unstable`].

use crate::unstable;

/// See [`unstable::Design`].
#[deprecated(note = "it serves our own recipes, and is in `unstable`")]
pub type Design = unstable::Design;

/// See [`unstable::NamedBrain`].
#[deprecated(note = "it serves our own settings; use `Brain::find`")]
pub type NamedBrain = unstable::NamedBrain;

/// See [`unstable::AgentName`].
#[deprecated(note = "it serves our own settings; use `Brain::find`")]
pub type AgentName = unstable::AgentName;

/// Makes an [`unstable::AgentName`], which the alias of that type cannot.
#[deprecated(note = "it serves our own settings; use `Brain::find`")]
#[expect(non_snake_case, reason = "it stands for the constructor of a tuple struct")]
pub const fn AgentName(default: &'static str) -> unstable::AgentName {
    unstable::AgentName(default)
}
