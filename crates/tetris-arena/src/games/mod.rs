//! The games. To add one, write a module with its [`Description`] and list it here. Nothing else
//! names it: its options become flags, keywords and fields, and every screen asks the description.

pub(crate) mod guideline;
pub(crate) mod hatetris;
pub(crate) mod research;

use crate::Description;

/// The first is played unless another is chosen.
pub(crate) static ALL: &[&Description] = &[&research::GAME, &guideline::GAME, &hatetris::GAME];
