//! The integer networks of one brain, as one list of parameters.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::Stream;
use tetris_features::Kernel;
use tetris_nn::IntegerNetwork;

use crate::{BrainError, layers, parameters};

/// One network or more, which copies of a brain share.
#[derive(Clone, Debug, PartialEq)]
pub struct Networks(Arc<[IntegerNetwork]>);

/// The hidden layers and the parameters of each network.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredNetworks(Vec<(Vec<usize>, Vec<i16>)>);

impl Networks {
    /// Networks of zeros, each with so many inputs and such hidden layers.
    pub(super) fn blank(shapes: &[(usize, &[usize])]) -> Result<Self, BrainError> {
        let blanks = shapes.iter().map(|&(inputs, hidden)| layers::integer_network(inputs, hidden));
        let networks = Self(blanks.collect::<Result<_, _>>()?);
        match networks.count() {
            count if count > BrainError::MOST_PARAMETERS => Err(BrainError::TooLarge(count)),
            _ => Ok(networks),
        }
    }

    /// The networks, in the order that their brain describes.
    pub fn all(&self) -> &[IntegerNetwork] {
        &self.0
    }

    /// A copy that runs on `kernel`.
    #[must_use]
    pub fn on(&self, kernel: Kernel) -> Self {
        Self(self.0.iter().map(|network| network.clone().on(kernel)).collect())
    }

    fn count(&self) -> usize {
        self.0.iter().map(IntegerNetwork::count).sum()
    }

    pub(super) fn parameters(&self) -> Vec<f32> {
        self.0.iter().flat_map(IntegerNetwork::parameters).collect()
    }

    /// Random parameters to start training from, with which every output is near zero.
    pub(super) fn first_parameters(&self, seed: u64) -> Vec<f32> {
        let mut stream = Stream::new(seed, "first weights", 0);
        let random = self.0.iter().map(|network| network.randomised(0.0, || stream.unit()));
        Self(random.collect()).parameters()
    }

    pub(super) fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        parameters::check(parameters, self.count(), parameters::LARGEST_INTEGER_WEIGHT)?;
        let mut rest = parameters.iter().copied();
        Ok(Self(self.0.iter().map(|network| network.with_parameters(&mut rest)).collect()))
    }

    /// `start`, if its networks have the same shapes as these.
    pub(super) fn starting_from(&self, start: &Self) -> Result<Self, BrainError> {
        let shapes = |networks: &Self| networks.0.iter().map(IntegerNetwork::hidden).collect();
        let [own, others]: [Vec<_>; 2] = [self, start].map(shapes);
        if own == others { Ok(start.clone()) } else { Err(BrainError::OtherShape) }
    }

    pub(super) fn to_stored(&self) -> StoredNetworks {
        let stored =
            |network: &IntegerNetwork| (network.hidden(), network.whole_parameters().collect());
        StoredNetworks(self.0.iter().map(stored).collect())
    }

    /// `inputs` has the number of inputs of each network that there must be.
    pub(super) fn from_stored(
        stored: StoredNetworks,
        inputs: &[usize],
    ) -> Result<Self, BrainError> {
        if stored.0.len() != inputs.len() {
            return Err(BrainError::Networks { expected: inputs.len(), found: stored.0.len() });
        }
        let shapes = inputs.iter().zip(&stored.0);
        let shapes: Vec<_> = shapes.map(|(&inputs, (hidden, _))| (inputs, &hidden[..])).collect();
        let blank = Self::blank(&shapes)?;
        let fill = |(blank, (_, parameters)): (&IntegerNetwork, (_, Vec<i16>))| {
            if parameters.len() != blank.count() {
                return Err(BrainError::Count { expected: blank.count(), found: parameters.len() });
            }
            Ok(blank.with_whole_parameters(parameters))
        };
        Ok(Self(blank.0.iter().zip(stored.0).map(fill).collect::<Result<_, _>>()?))
    }
}
