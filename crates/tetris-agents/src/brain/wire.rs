//! The `.brain` format. These types are frozen: a change needs a new version beside them, though a
//! new kind of brain may be appended.

use std::error::Error;

use serde::{Deserialize, Serialize};
use tetris_core::Size;
use tetris_features::{Feature, Weights};
use tetris_files::Envelope;

use super::{Brain, BrainError};
use crate::{Contour, KeyDesign, KeyNet, ValueNet, Wiring};

const ENVELOPE: Envelope = Envelope::new("brain", *b"BRAN", 1);
const WIRINGS: [Wiring; 3] = [Wiring::Dense, Wiring::Shared, Wiring::SharedLocal];

#[derive(Serialize, Deserialize)]
enum BrainV1 {
    Random,
    /// Features go by name, so that adding one moves no other.
    Linear(Vec<(String, f32)>),
    Contour {
        cull: u8,
        height_penalty: f32,
        values: Vec<f32>,
    },
    KeyNet {
        size: (usize, usize),
        wiring: usize,
        holes: bool,
        hidden: Vec<usize>,
        parameters: Vec<f32>,
    },
    ValueNet {
        size: (usize, usize),
        shortlist: usize,
        hidden: Vec<usize>,
        parameters: Vec<f32>,
    },
}

impl Brain {
    /// The contents of a `.brain` file. Equal brains give equal bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        let pair = |size: Size| (size.width(), size.height());
        ENVELOPE.seal(&match self {
            Self::Random => BrainV1::Random,
            Self::Linear(weights) => BrainV1::Linear(
                weights.iter().map(|(feature, w)| (feature.to_string(), w)).collect(),
            ),
            Self::Contour(table) => BrainV1::Contour {
                cull: table.cull(),
                height_penalty: table.height_penalty(),
                values: table.values().into(),
            },
            Self::KeyNet(net) => BrainV1::KeyNet {
                size: pair(net.design().size()),
                wiring: WIRINGS
                    .iter()
                    .take_while(|&&wiring| wiring != net.design().wiring())
                    .count(),
                holes: net.design().sees_holes(),
                hidden: net.design().hidden().into(),
                parameters: net.parameters(),
            },
            Self::ValueNet(net) => BrainV1::ValueNet {
                size: pair(net.size()),
                shortlist: net.shortlist(),
                hidden: net.hidden().into(),
                parameters: net.network().parameters().collect(),
            },
        })
    }

    /// Reads the contents of a `.brain` file.
    ///
    /// # Errors
    /// If they are damaged, of another kind or of a newer version.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, BrainError> {
        Ok(checked(ENVELOPE.open(bytes)?).map_err(|how| ENVELOPE.damaged(how))?)
    }
}

fn checked(wire: BrainV1) -> Result<Brain, Box<dyn Error>> {
    Ok(match wire {
        BrainV1::Random => Brain::Random,
        BrainV1::Linear(named) => {
            let known = |(name, weight): (String, f32)| match Feature::named(&name) {
                Some(feature) => Ok((feature, weight)),
                None => Err(format!("it uses an unknown feature, {name:?}")),
            };
            Brain::Linear(Weights::new(
                named.into_iter().map(known).collect::<Result<Vec<_>, _>>()?,
            )?)
        }
        BrainV1::Contour { cull, height_penalty, values } => {
            Brain::Contour(Contour::new(values, cull, height_penalty)?)
        }
        BrainV1::KeyNet { size, wiring, holes, hidden, parameters } => {
            let wiring = *WIRINGS.get(wiring).ok_or("its wiring is unknown")?;
            let design =
                KeyDesign::new(Size::new(size.0, size.1)?, wiring, hidden).with_holes(holes);
            Brain::KeyNet(KeyNet::new(design)?.with_parameters(&parameters)?)
        }
        BrainV1::ValueNet { size, shortlist, hidden, parameters } => Brain::ValueNet(
            ValueNet::new(Size::new(size.0, size.1)?, hidden)?
                .with_shortlist(shortlist)
                .with_parameters(&parameters)?,
        ),
    })
}
