//! A network that rates positions of the guideline game.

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

/// A network that rates positions of the guideline game, with the [`Planner`] that picks those which are
/// worth rating. `tetris-bots` plays by it.
///
/// ```
/// use tetris_agents::Brain;
///
/// let brain = Brain::find("champion")?;
/// assert!(matches!(brain, Brain::DuelNet(_)) && brain.game() == Some("guideline"));
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct DuelNet {
    pub(crate) networks: Networks,
    pub(crate) planner: Planner,
    pub(crate) settings: DuelSettings,
}

settings! {
    /// What a [`DuelNet`]'s values mean, and how its search uses them. Values are in rows of attack.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub struct DuelSettings {
        /// How many positions the network rates for each that the search keeps. The planner picks them.
        pub shortlist: u64 = Count::new(3, 1..=64),
        /// What an attack or a loss counts for, for each move that it lies ahead.
        pub discount: f32 = Number::new(0.97, 0.5..=0.999).single(),
        /// What losing costs, in rows of attack.
        pub loss: f32 = Number::new(60.0, 0.0..=200.0).single(),
        /// What a row of attack is worth if it only cancels waiting garbage.
        pub cancel_worth: f32 = Number::new(0.5, 0.0..=10.0).single(),
        /// What a row that is sent to an opponent is worth, however the opponent stands.
        pub sent_worth: f32 = Number::new(1.0, 0.0..=10.0).single(),
        /// The share of what the opponent's position loses by those rows that is added to their worth.
        pub aggression: f32 = Number::new(0.0, 0.0..=10.0).single(),
    }
}

impl DuelSettings {
    /// The inputs of the network.
    pub const INPUTS: usize = 11_650;

    fn to_toml(self) -> String {
        let Self { shortlist, discount, loss, cancel_worth, sent_worth, aggression } = self;
        format!(
            "shortlist = {shortlist}\ndiscount = {discount:?}\nloss = {loss:?}\n\
             cancel-worth = {cancel_worth:?}\nsent-worth = {sent_worth:?}\naggression = {aggression:?}\n"
        )
    }
}

settings! {
    struct Layout {
        /// The units of each hidden layer. More rate better, but slower.
        hidden: Vec<usize> = layers::integer_hidden("96,16"),
        settings: DuelSettings = Inline::default(),
    }
}

settings! {
    pub(crate) struct Shape {
        /// The planner that picks the positions which the network rates.
        planner: Option<Brain> = AgentName("planner"),
        layout: Layout = Inline::default(),
    }
}

impl DuelNet {
    fn new(layout: &Layout, planner: Planner) -> Result<Self, BrainError> {
        let networks = Networks::blank(&[(DuelSettings::INPUTS, &layout.hidden)])?;
        Ok(Self { networks, planner, settings: layout.settings })
    }
}

impl Mind for DuelNet {
    fn game(&self) -> Option<&'static str> {
        Some("guideline")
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

impl Kind for DuelNet {
    const NAME: &str = "duelnet";
    type Shape = Shape;
    /// The settings are kept as TOML, which lets a later release add one.
    type Stored = (String, <Planner as Kind>::Stored, StoredNetworks);

    fn blank(shape: &Shape, _: Size) -> Result<Self, BrainError> {
        match &shape.planner {
            Some(Brain::Planner(planner)) => Self::new(&shape.layout, planner.clone()),
            _ => Err(BrainError::CannotSearch("a planner, such as duelist, as brain.planner")),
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
            settings: DuelSettings::parse(Given::from_toml(&settings)?, NamedFiles::default())?.0,
            planner: Planner::from_stored(planner)?,
            networks: Networks::from_stored(networks, &[DuelSettings::INPUTS])?,
        })
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let layout = Layout::read(reader)?;
        Self::new(&layout, Planner::read_toml(reader)?)?.with_parameters(&parameters::read(reader)?)
    }
}
