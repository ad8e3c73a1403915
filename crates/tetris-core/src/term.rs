//! The parts that a player's score is the sum of.

/// One feature's part in a score.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Term {
    /// The feature.
    pub name: String,
    /// Its value for the move.
    pub value: f32,
    /// That times its weight.
    pub adds: f32,
}

impl Term {
    /// The feature `name`, which has this value and adds that much.
    pub fn new(name: &str, value: f32, adds: f32) -> Self {
        // Adding zero turns -0.0 into 0.0.
        Self { name: name.into(), value, adds: adds + 0.0 }
    }
}
