//! What only the other Tetris crates need: brains as the values of settings. It may change in any
//! release.

pub use crate::brain::{AgentName, Design, NamedBrain};
