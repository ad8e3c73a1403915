//! Networks that rate the wells of HATETRIS.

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

/// The hidden layers of the rough network, which rates every child and so must be small.
const ROUGH_HIDDEN: &[usize] = &[32, 16];

/// A [`Planner`] of HATETRIS with two networks. One corrects the planner's score of a well, and a rough one
/// picks the wells that are worth that work. `tetris-solver` searches by them.
///
/// ```
/// use tetris_agents::Brain;
///
/// let brain = Brain::find("wellnet")?;
/// assert!(matches!(brain, Brain::WellNet(_)) && brain.game() == Some("hatetris"));
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct WellNet {
    /// The correction, and then the rough network.
    pub(crate) networks: Networks,
    pub(crate) planner: Planner,
    pub(crate) settings: WellSettings,
}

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
    /// The inputs of the correction, and of the rough one.
    pub const INPUTS: [usize; 2] = [16_808, 8197];

    fn to_toml(self) -> String {
        let Self { shortlist, lifetime, temperature } = self;
        format!("shortlist = {shortlist}\nlifetime = {lifetime}\ntemperature = {temperature:?}\n")
    }
}

settings! {
    struct Layout {
        /// The units of each hidden layer. More rate better, but slower.
        hidden: Vec<usize> = layers::integer_hidden("64,16"),
        settings: WellSettings = Inline::default(),
    }
}

settings! {
    pub(crate) struct Shape {
        /// The planner whose scores the network corrects.
        planner: Option<Brain> = AgentName("well-planner"),
        layout: Layout = Inline::default(),
    }
}

impl WellNet {
    fn new(layout: &Layout, planner: Planner) -> Result<Self, BrainError> {
        let [correction, rough] = WellSettings::INPUTS;
        let networks = Networks::blank(&[(correction, &layout.hidden), (rough, ROUGH_HIDDEN)])?;
        Ok(Self { networks, planner, settings: layout.settings })
    }
}

impl Mind for WellNet {
    fn game(&self) -> Option<&'static str> {
        Some("hatetris")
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
        let networks = parameters::to_toml(Self::NAME, &settings, &self.parameters());
        format!("{networks}\n{}", self.planner.tables())
    }
}

impl Kind for WellNet {
    const NAME: &str = "wellnet";
    type Shape = Shape;
    /// The settings are kept as TOML, which lets a later release add one.
    type Stored = (String, <Planner as Kind>::Stored, StoredNetworks);

    fn blank(shape: &Shape, _: Size) -> Result<Self, BrainError> {
        match &shape.planner {
            Some(Brain::Planner(planner)) => Self::new(&shape.layout, planner.clone()),
            _ => Err(BrainError::CannotSearch("a planner, such as well-weights, as brain.planner")),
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
            settings: WellSettings::parse(Given::from_toml(&settings)?, NamedFiles::default())?.0,
            planner: Planner::from_stored(planner)?,
            networks: Networks::from_stored(networks, &WellSettings::INPUTS)?,
        })
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let layout = Layout::read(reader)?;
        Self::new(&layout, Planner::read_toml(reader)?)?.with_parameters(&parameters::read(reader)?)
    }
}
