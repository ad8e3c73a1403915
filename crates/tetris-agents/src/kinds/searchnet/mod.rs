//! Networks that rate the positions of a search. They are kept here, as every brain is, but their inputs
//! are worked out by the crate that searches their game.

mod duelnet;
mod nesnet;
mod networks;
mod wellnet;

use std::fmt::Debug;

use tetris_core::Size;
use tetris_features::Kernel;
use tetris_settings::{Given, NamedFiles, Reader, Settings, settings};

use crate::{
    Brain, BrainError, Planner, Reasons,
    kind::{Intent, Kind, Mind, Play},
    layers, parameters,
};
pub use duelnet::{DuelNet, DuelSettings};
pub use nesnet::{NesNet, NesSettings};
pub use networks::Networks;
use networks::StoredNetworks;
pub use wellnet::{WellNet, WellSettings};

/// The networks of one game's search, with the [`Planner`] that rates beside them. `S` is that game's
/// settings. Outside our crates it goes by its three aliases, such as [`DuelNet`], which are stable.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchNet<S> {
    pub(crate) networks: Networks,
    pub(crate) planner: Planner,
    pub(crate) settings: S,
}

/// What differs between the games. Each game's settings implement it.
pub(crate) trait GameSettings: Settings + Copy + Debug {
    /// The name of the brain's kind, and that of its game.
    const KIND: &str;
    const GAME: &str;
    /// The inputs of each network.
    const INPUTS_OF_EACH: &[usize];

    /// All the settings of `[brain]`, these among them.
    type Shape: Settings + Send + Sync + 'static;

    fn blank(shape: &Self::Shape) -> Result<SearchNet<Self>, BrainError>;

    /// A line for each setting.
    fn to_toml(self) -> String;
}

settings! {
    pub(crate) struct Layers {
        /// The units of each hidden layer. More rate better, but slower.
        hidden: Vec<usize> = layers::integer_hidden("64,16"),
    }
}

/// The hidden layers of any network after the first. That is a rough one, which rates every child and so
/// must be small.
const ROUGH_HIDDEN: &[usize] = &[32, 16];

/// A brain whose parameters are all zero.
fn blank<S: GameSettings>(
    layers: &Layers,
    settings: S,
    planner: Planner,
) -> Result<SearchNet<S>, BrainError> {
    let hidden = [&layers.hidden[..], ROUGH_HIDDEN];
    let shapes: Vec<_> = S::INPUTS_OF_EACH.iter().copied().zip(hidden).collect();
    Ok(SearchNet { networks: Networks::blank(&shapes)?, planner, settings })
}

/// The planner that `brain.planner` names. If that is something else, the error says what is `wanted`.
fn planner(named: Option<&Brain>, wanted: &'static str) -> Result<Planner, BrainError> {
    match named {
        Some(Brain::Planner(planner)) => Ok(planner.clone()),
        _ => Err(BrainError::CannotSearch(wanted)),
    }
}

impl<S: GameSettings> Mind for SearchNet<S> {
    fn game(&self) -> Option<&'static str> {
        Some(S::GAME)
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
        let networks = parameters::to_toml(S::KIND, &settings, &self.parameters());
        format!("{networks}\n{}", self.planner.tables())
    }
}

impl<S: GameSettings> Kind for SearchNet<S> {
    const NAME: &str = S::KIND;
    type Shape = S::Shape;
    /// The settings are kept as TOML, which lets a later release add one.
    type Stored = (String, <Planner as Kind>::Stored, StoredNetworks);

    fn blank(shape: &S::Shape, _: Size) -> Result<Self, BrainError> {
        S::blank(shape)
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
            settings: S::parse(Given::from_toml(&settings)?, NamedFiles::default())?.0,
            planner: Planner::from_stored(planner)?,
            networks: Networks::from_stored(networks, S::INPUTS_OF_EACH)?,
        })
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let blank = blank(&Layers::read(reader)?, S::read(reader)?, Planner::read_toml(reader)?)?;
        blank.with_parameters(&parameters::read(reader)?)
    }
}
