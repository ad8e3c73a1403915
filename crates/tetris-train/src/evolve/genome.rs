//! From a list of numbers to a brain, and back.

use tetris_agents::{Brain, Feature, Size, Weights};
use tetris_files::{Section, SettingError, normalised, suggest};

use crate::{TrainError, error::Result};

#[derive(Clone, Debug)]
pub(super) enum Genome {
    /// One weight for each feature.
    Linear(Vec<Feature>),
}

impl Genome {
    pub(super) fn read(table: &mut Section) -> std::result::Result<Self, SettingError> {
        table.choice("kind", &["linear"])?;
        let features =
            table.list("features", "holes,wells,max-height,mean-height,bumpiness", |name| {
                let unknown = || {
                    format!(
                        "unknown feature {name:?}; {}",
                        suggest(name, Feature::all(Size::default()))
                    )
                };
                let feature = Feature::named(&normalised(name)).ok_or_else(unknown)?;
                Ok((feature, feature.to_string().into()))
            })?;
        if features.is_empty() {
            return Err(table.error("features", "name at least one"));
        }
        let zeros = features.iter().map(|&feature| (feature, 0.0));
        Weights::new(zeros).map_err(|error| table.error("features", error))?;
        Ok(Self::Linear(features))
    }

    /// The genes of `from`, or else those of a brain that knows nothing.
    pub(super) fn first_genes(&self, from: Option<&Brain>) -> Result<Vec<f64>> {
        let unfit = |why: String| Err(TrainError::Invalid(format!("start: that brain {why}")));
        match (self, from) {
            (Self::Linear(features), None) => Ok(vec![0.0; features.len()]),
            (Self::Linear(features), Some(Brain::Linear(weights))) => {
                if let Some((extra, _)) = weights.iter().find(|(f, _)| !features.contains(f)) {
                    return unfit(format!("uses {extra}, which is not in brain.features"));
                }
                let weight = |&wanted| weights.iter().find(|&(feature, _)| feature == wanted);
                Ok(features.iter().map(|f| weight(f).map_or(0.0, |(_, w)| w.into())).collect())
            }
            _ => unfit("is not of the kind that this recipe trains".into()),
        }
    }

    pub(super) fn brain(&self, genes: &[f64]) -> Result<Brain> {
        let genes = genes.iter().map(|&gene| gene as f32);
        match self {
            Self::Linear(features) => {
                Weights::new(features.iter().copied().zip(genes)).map(Brain::Linear).map_err(
                    |error| TrainError::Invalid(format!("the optimiser has diverged: {error}")),
                )
            }
        }
    }
}
