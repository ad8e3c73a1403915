//! The `.brain` format. These types are frozen: a change needs a new version beside them, though a
//! new kind of brain may be appended.

use serde::{Deserialize, Serialize};
use tetris_features::{Feature, Weights};
use tetris_files::Envelope;

use super::{Brain, BrainError};

const ENVELOPE: Envelope = Envelope::new("brain", *b"BRAN", 1);

#[derive(Serialize, Deserialize)]
enum BrainV1 {
    Random,
    /// Features go by name, so that adding one moves no other.
    Linear(Vec<(String, f32)>),
}

impl Brain {
    /// The contents of a `.brain` file. Equal brains give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        ENVELOPE.seal(&match self {
            Self::Random => BrainV1::Random,
            Self::Linear(weights) => BrainV1::Linear(
                weights.iter().map(|(feature, w)| (feature.to_string(), w)).collect(),
            ),
        })
    }

    /// Reads the contents of a `.brain` file.
    ///
    /// # Errors
    /// If they are damaged, of another kind or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BrainError> {
        let brain = match ENVELOPE.open(bytes)? {
            BrainV1::Random => Ok(Self::Random),
            BrainV1::Linear(named) => weights(named).map(Self::Linear),
        };
        Ok(brain.map_err(|how| ENVELOPE.damaged(how))?)
    }
}

fn weights(named: Vec<(String, f32)>) -> Result<Weights, String> {
    let known = |(name, weight): (String, f32)| match Feature::named(&name) {
        Some(feature) => Ok((feature, weight)),
        None => Err(format!("it uses an unknown feature, {name:?}")),
    };
    let weights = named.into_iter().map(known).collect::<Result<Vec<_>, _>>()?;
    Weights::new(weights).map_err(|error| error.to_string())
}
