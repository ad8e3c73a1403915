//! A network that rates positions of NES Tetris.

use tetris_core::Size;
use tetris_features::Kernel;
use tetris_settings::{Count, Given, Inline, NamedFiles, Number, Reader, Settings, settings};

use super::networks::{Networks, StoredNetworks};
use crate::{
    Brain, BrainError, Planner, Reasons,
    brain::AgentName,
    kind::{Intent, Kind, Mind, Play},
    layers, parameters,
};

/// A network that rates positions of NES Tetris, with the [`Planner`] whose ratings it corrects.
/// `tetris-nes-bots` plays by it.
///
/// ```
/// use tetris_agents::Brain;
///
/// let brain = Brain::find("nes-player")?;
/// assert!(matches!(brain, Brain::NesNet(_)) && brain.game() == Some("nes"));
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct NesNet {
    pub(crate) networks: Networks,
    pub(crate) planner: Planner,
    pub(crate) settings: NesSettings,
}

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

    fn to_toml(self) -> String {
        let Self { shortlist, guidance, discount } = self;
        format!("shortlist = {shortlist}\nguidance = {guidance:?}\ndiscount = {discount:?}\n")
    }
}

settings! {
    struct Layout {
        /// The units of each hidden layer. More rate better, but slower.
        hidden: Vec<usize> = layers::integer_hidden("64,16"),
        settings: NesSettings = Inline::default(),
    }
}

settings! {
    pub(crate) struct Shape {
        /// The planner that picks the positions which the network rates.
        planner: Option<Brain> = AgentName("nes-planner"),
        layout: Layout = Inline::default(),
    }
}

impl NesNet {
    fn new(layout: &Layout, planner: Planner) -> Result<Self, BrainError> {
        let networks = Networks::blank(&[(NesSettings::INPUTS, &layout.hidden)])?;
        Ok(Self { networks, planner, settings: layout.settings })
    }
}

impl Mind for NesNet {
    fn game(&self) -> Option<&'static str> {
        Some("nes")
    }

    fn size(&self) -> Option<Size> {
        None
    }

    fn check(&self, _: Size) -> Result<(), BrainError> {
        Err(BrainError::OtherGame)
    }

    fn parameters(&self) -> Vec<f32> {
        self.networks.parameters()
    }

    fn first_parameters(&self, seed: u64) -> Vec<f32> {
        self.networks.first_parameters(seed)
    }

    fn play(&self, _: Kernel) -> Play {
        Play::Elsewhere
    }

    fn reasons(&self, _: &Intent<'_>) -> Reasons {
        Reasons::Untold
    }

    fn to_toml(&self) -> String {
        let hidden = self.networks.all()[0].hidden();
        let settings = format!("hidden = {hidden:?}\n{}", self.settings.to_toml());
        let network = parameters::to_toml(Self::NAME, &settings, &self.parameters());
        format!("{network}\n{}", self.planner.tables())
    }
}

impl Kind for NesNet {
    const NAME: &str = "nesnet";
    type Shape = Shape;
    /// The settings are kept as TOML, which lets a later release add one.
    type Stored = (String, <Planner as Kind>::Stored, StoredNetworks);

    fn blank(shape: &Shape, _: Size) -> Result<Self, BrainError> {
        match &shape.planner {
            Some(Brain::Planner(planner)) => Self::new(&shape.layout, planner.clone()),
            _ => Err(BrainError::CannotSearch("a planner, such as nes-linear, as brain.planner")),
        }
    }

    fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        Ok(Self { networks: self.networks.with_parameters(parameters)?, ..self.clone() })
    }

    fn starting_from(&self, start: &Self) -> Result<Self, BrainError> {
        Ok(Self { networks: self.networks.starting_from(&start.networks)?, ..self.clone() })
    }

    fn to_stored(&self) -> Self::Stored {
        (self.settings.to_toml(), self.planner.to_stored(), self.networks.to_stored())
    }

    fn from_stored((settings, planner, networks): Self::Stored) -> Result<Self, BrainError> {
        Ok(Self {
            settings: NesSettings::parse(Given::from_toml(&settings)?, NamedFiles::default())?.0,
            planner: Planner::from_stored(planner)?,
            networks: Networks::from_stored(networks, &[NesSettings::INPUTS])?,
        })
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let layout = Layout::read(reader)?;
        Self::new(&layout, Planner::read_toml(reader)?)?.with_parameters(&parameters::read(reader)?)
    }
}
