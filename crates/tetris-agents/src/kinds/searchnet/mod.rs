//! Networks that rate the positions of a search. They are kept here, as every brain is, but their inputs
//! are worked out by the crate that searches their game.

mod duelnet;
mod nesnet;
mod networks;
mod wellnet;

pub use duelnet::{DuelNet, DuelSettings};
pub use nesnet::{NesNet, NesSettings};
pub use networks::Networks;
pub use wellnet::{WellNet, WellSettings};
