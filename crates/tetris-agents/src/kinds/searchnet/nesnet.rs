//! A network that rates positions of NES Tetris.

use tetris_settings::{Count, Inline, Number, settings};

use super::{GameSettings, Layers, SearchNet, planner};
use crate::{Brain, BrainError, brain::AgentName};

/// A network that rates positions of NES Tetris, with the [`Planner`](crate::Planner) whose ratings it corrects.
/// `tetris-nes-bots` plays by it.
///
/// ```
/// use tetris_agents::Brain;
///
/// let brain = Brain::find("nes-player")?;
/// assert!(matches!(brain, Brain::NesNet(_)) && brain.game() == Some("nes"));
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
pub type NesNet = SearchNet<NesSettings>;

settings! {
    /// What a [`NesNet`]'s values mean, and how its search uses them.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct NesSettings {
        /// How many placements of a piece the network rates. The planner picks them.
        pub shortlist: u64 = Count::new(12, 1..=64),
        /// The tetrises that a point of the planner's score stands for. The network corrects that guess.
        pub guidance: f32 = Number::new(0.05, 0.0..=10.0).single(),
        /// What a gain or a loss against the forecast counts for, for each piece that it lies ahead.
        pub discount: f32 = Number::new(0.99, 0.5..=1.0).single(),
    }
}

impl NesSettings {
    /// The inputs of the network.
    pub const INPUTS: usize = 14_157;
}

settings! {
    pub(crate) struct Shape {
        /// The planner that picks the positions which the network rates.
        planner: Option<Brain> = AgentName("nes-planner"),
        layers: Layers = Inline::default(),
        settings: NesSettings = Inline::default(),
    }
}

impl GameSettings for NesSettings {
    const KIND: &str = "nesnet";
    const GAME: &str = "nes";
    const INPUTS_OF_EACH: &[usize] = &[Self::INPUTS];

    type Shape = Shape;

    fn blank(shape: &Shape) -> Result<NesNet, BrainError> {
        let wanted = "a planner, such as nes-linear, as brain.planner";
        super::blank(&shape.layers, shape.settings, planner(shape.planner.as_ref(), wanted)?)
    }

    fn to_toml(self) -> String {
        let Self { shortlist, guidance, discount } = self;
        format!("shortlist = {shortlist}\nguidance = {guidance:?}\ndiscount = {discount:?}\n")
    }
}
