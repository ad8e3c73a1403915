//! Networks that rate the positions of a search. They are kept here, as every brain is, but their inputs
//! are worked out by the crate that searches their game.

mod base;
mod duelnet;
mod nesnet;
mod networks;
mod wellnet;

use std::fmt::Debug;

use tetris_core::Size;
use tetris_features::Kernel;
use tetris_settings::{Given, NamedFiles, Reader, Settings, settings};

use crate::{
    BrainError, Reasons,
    kind::{Intent, Kind, Mind, Play},
    layers, parameters,
};
use base::Base;
pub use duelnet::{DuelNet, DuelSettings};
pub use nesnet::{NesNet, NesSettings};
pub use networks::Networks;
use networks::StoredNetworks;
pub use wellnet::{WellNet, WellSettings};

/// The networks of one game's search. `S` is that game's settings, and `B` is the
/// [`Planner`](crate::Planner) whose ratings they correct, or `()` if they rate alone.
#[derive(Clone, Debug, PartialEq)]
pub struct SearchNet<S, B> {
    pub(crate) networks: Networks,
    pub(crate) base: B,
    pub(crate) settings: S,
}

/// What differs between the games. Each game's settings implement it.
pub(crate) trait GameSettings: Settings + Copy + Debug {
    /// The name of the brain's kind, and that of its game.
    const KIND: &str;
    const GAME: &str;
    /// The inputs of each network.
    const INPUTS_OF_EACH: &[usize];

    type Base: Base;
    /// All the settings of `[brain]`, these among them.
    type Shape: Settings + Send + Sync + 'static;

    fn blank(shape: &Self::Shape) -> Result<SearchNet<Self, Self::Base>, BrainError>;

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
    base: S::Base,
) -> Result<SearchNet<S, S::Base>, BrainError> {
    let hidden = [&layers.hidden[..], ROUGH_HIDDEN];
    let shapes: Vec<_> = S::INPUTS_OF_EACH.iter().copied().zip(hidden).collect();
    Ok(SearchNet { networks: Networks::blank(&shapes)?, base, settings })
}

impl<S: GameSettings> Mind for SearchNet<S, S::Base> {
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
        parameters::to_toml(S::KIND, &settings, &self.parameters()) + &self.base.toml_tables()
    }
}

impl<S: GameSettings> Kind for SearchNet<S, S::Base> {
    const NAME: &str = S::KIND;
    type Shape = S::Shape;
    /// The settings are kept as TOML, which lets a later release add one.
    type Stored = (String, <S::Base as Base>::Stored, StoredNetworks);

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
        (self.settings.to_toml(), self.base.store(), self.networks.to_stored())
    }

    fn from_stored((settings, base, networks): Self::Stored) -> Result<Self, BrainError> {
        Ok(Self {
            settings: S::parse(Given::from_toml(&settings)?, NamedFiles::default())?.0,
            base: Base::restore(base)?,
            networks: Networks::from_stored(networks, S::INPUTS_OF_EACH)?,
        })
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let blank = blank(&Layers::read(reader)?, S::read(reader)?, Base::read_tables(reader)?)?;
        blank.with_parameters(&parameters::read(reader)?)
    }
}
