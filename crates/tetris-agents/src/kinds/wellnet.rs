//! A network that rates the wells of HATETRIS. `tetris-solver` makes its inputs.

use tetris_core::Size;
use tetris_features::Kernel;
use tetris_nn::Network;
use tetris_settings::{Reader, Settings, settings};

use super::Random;
use crate::{
    BrainError, Reasons,
    kind::{Intent, Kind, Mind, Play},
    layers,
    parameters::{self, LARGEST_WEIGHT},
};

/// A network whose output is how long a game of HATETRIS can last from a well.
#[derive(Clone, Debug, PartialEq)]
pub struct WellNet {
    hidden: Vec<usize>,
    network: Network,
}

impl WellNet {
    /// Its inputs, which `docs/hatetris.md` lists.
    pub const INPUTS: usize = 14_790;
    /// The first so many are often on. The others are patterns, most of which seldom or never are.
    pub const COMMON_INPUTS: usize = 1125;

    /// What each piece that a game will last adds to the output, times [`WellNet::DISCOUNT`] for each before it.
    pub const PIECE: f32 = 0.1;
    /// It keeps the output finite where a game can go on for ever.
    pub const DISCOUNT: f32 = 0.99;

    fn new(hidden: Vec<usize>) -> Result<Self, BrainError> {
        let count = Self::INPUTS.saturating_mul(hidden.first().copied().unwrap_or(1));
        if count > BrainError::MOST_PARAMETERS {
            return Err(BrainError::TooLarge(count));
        }
        Ok(Self { network: Network::new(&[&[Self::INPUTS], &hidden[..], &[1]].concat())?, hidden })
    }

    /// Its layers.
    pub fn network(&self) -> &Network {
        &self.network
    }
}

settings! {
    pub(crate) struct Shape {
        /// The units of each hidden layer. More rate wells better, but slower.
        hidden: Vec<usize> = layers::hidden("32,16"),
    }
}

impl Mind for WellNet {
    fn size(&self) -> Option<Size> {
        None
    }

    fn check(&self, _: Size) -> Result<(), BrainError> {
        Err(BrainError::OtherGame)
    }

    fn parameters(&self) -> Vec<f32> {
        self.network.parameters().collect()
    }

    /// A pattern that training never meets must add nothing, or a search would find its noise.
    fn first_parameters(&self, seed: u64) -> Vec<f32> {
        let mut parameters = layers::random_parameters(std::slice::from_ref(&self.network), seed);
        let units = self.hidden.first().copied().unwrap_or(1);
        parameters[Self::COMMON_INPUTS * units..Self::INPUTS * units].fill(0.0);
        parameters
    }

    /// [`Mind::check`] lets nobody get this far.
    fn play(&self, _: Kernel) -> Play {
        Play::Direct(Random.into())
    }

    fn reasons(&self, _: &Intent<'_>) -> Reasons {
        Reasons::Untold
    }

    fn to_toml(&self) -> String {
        parameters::to_toml(
            Self::NAME,
            &format!("hidden = {:?}\n", self.hidden),
            &self.parameters(),
        )
    }
}

impl Kind for WellNet {
    const NAME: &str = "wellnet";
    type Shape = Shape;
    type Stored = (Vec<usize>, Vec<f32>);

    fn blank(shape: &Shape, _: Size) -> Result<Self, BrainError> {
        Self::new(shape.hidden.clone())
    }

    fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        parameters::check(parameters, self.network.count(), LARGEST_WEIGHT)?;
        Ok(Self {
            hidden: self.hidden.clone(),
            network: self.network.with_parameters(parameters.iter().copied()),
        })
    }

    fn starting_from(&self, start: &Self) -> Result<Self, BrainError> {
        if start.hidden == self.hidden { Ok(start.clone()) } else { Err(BrainError::OtherShape) }
    }

    fn to_stored(&self) -> Self::Stored {
        (self.hidden.clone(), self.parameters())
    }

    fn from_stored((hidden, parameters): Self::Stored) -> Result<Self, BrainError> {
        Self::new(hidden)?.with_parameters(&parameters)
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        Self::new(Shape::read(reader)?.hidden)?.with_parameters(&parameters::read(reader)?)
    }
}
