//! Networks that rate the wells of HATETRIS.

use tetris_settings::{Count, Inline, Number, settings};

use super::{GameSettings, Layers, SearchNet, planner};
use crate::{Brain, BrainError, brain::AgentName};

/// A [`Planner`](crate::Planner) of HATETRIS with two networks. One corrects the planner's score of a well, and a rough one
/// picks the wells that are worth that work. `tetris-solver` searches by them.
///
/// ```
/// use tetris_agents::Brain;
///
/// let brain = Brain::find("wellnet")?;
/// assert!(matches!(brain, Brain::WellNet(_)) && brain.game() == Some("hatetris"));
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
pub type WellNet = SearchNet<WellSettings>;

settings! {
    /// What a [`WellNet`]'s values mean, and how a search uses them.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct WellSettings {
        /// How many wells are rated in full for each that the search keeps. The rough network picks them.
        pub shortlist: u64 = Count::new(4, 1..=64),
        /// A well is taught to score higher if a line from it is still in the beam after so many moves.
        pub lifetime: u64 = Count::new(12, 1..=1000),
        /// The points of the planner's score by which the odds of that grow by a factor of e.
        pub temperature: f32 = Number::new(3.3, 0.001..=1000.0).single(),
    }
}

impl WellSettings {
    /// The inputs of the correction, and of the rough network.
    pub const INPUTS: [usize; 2] = [16_808, 8197];
}

settings! {
    pub(crate) struct Shape {
        /// The planner whose scores the network corrects.
        planner: Option<Brain> = AgentName("well-planner"),
        layers: Layers = Inline::default(),
        settings: WellSettings = Inline::default(),
    }
}

impl GameSettings for WellSettings {
    const KIND: &str = "wellnet";
    const GAME: &str = "hatetris";
    const INPUTS_OF_EACH: &[usize] = &Self::INPUTS;

    type Shape = Shape;

    fn blank(shape: &Shape) -> Result<WellNet, BrainError> {
        let wanted = "a planner, such as well-weights, as brain.planner";
        super::blank(&shape.layers, shape.settings, planner(shape.planner.as_ref(), wanted)?)
    }

    fn to_toml(self) -> String {
        let Self { shortlist, lifetime, temperature } = self;
        format!("shortlist = {shortlist}\nlifetime = {lifetime}\ntemperature = {temperature:?}\n")
    }
}
