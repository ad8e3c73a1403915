//! The `[brain]` table: the shape of what is trained, and its first parameters.

use tetris_agents::{Brain, Size, Weights};
use tetris_core::Stream;
use tetris_files::{Section, SettingError};

use crate::{TrainError, error::Result};

/// A brain whose parameters are all zero.
#[derive(Clone, Debug)]
pub(crate) struct Design(Brain);

impl Design {
    pub(crate) fn read(table: &mut Section, size: Size) -> std::result::Result<Self, SettingError> {
        let kind = table.choice("kind", &["linear", "contour", "keynet", "valuenet"])?;
        Brain::blank(kind, size, table).map(Self)
    }

    pub(crate) fn blank(&self) -> &Brain {
        &self.0
    }

    /// A brain of this design with the parameters of `from`, or else one that knows nothing.
    pub(crate) fn first_brain(&self, from: Option<&Brain>, seed: u64) -> Result<Brain> {
        let unfit = |why: &str| Err(TrainError::Invalid(format!("start: that brain {why}")));
        let parameters = match (&self.0, from) {
            (_, None) => self.first_parameters(seed),
            (Brain::Linear(wanted), Some(Brain::Linear(given))) => {
                let weight =
                    |of: &Weights, wanted| of.iter().find(|&(feature, _)| feature == wanted);
                if let Some((extra, _)) =
                    given.iter().find(|&(feature, _)| weight(wanted, feature).is_none())
                {
                    return unfit(&format!("uses {extra}, which is not in brain.features"));
                }
                wanted
                    .iter()
                    .map(|(feature, _)| weight(given, feature).map_or(0.0, |(_, w)| w))
                    .collect()
            }
            (Brain::Contour(_), Some(from @ Brain::Contour(_))) => from.parameters(),
            (Brain::ValueNet(blank), Some(from @ Brain::ValueNet(net)))
                if blank.hidden() == net.hidden() =>
            {
                from.check(blank.size())?;
                from.parameters()
            }
            (blank, Some(from)) => {
                blank.size().map_or(Ok(()), |size| from.check(size))?;
                if !blank.with_parameters(&from.parameters()).is_ok_and(|same| same == *from) {
                    return unfit(
                        "has another kind or shape than [brain] asks for; `tetris show` prints its settings",
                    );
                }
                from.parameters()
            }
        };
        Ok(self.0.with_parameters(&parameters)?)
    }

    /// Zeros, except that hidden units need random weights to differ from each other.
    fn first_parameters(&self, seed: u64) -> Vec<f32> {
        /// About how many inputs of a network are not zero at once.
        const ACTIVE: usize = 30;
        let networks = match &self.0 {
            Brain::KeyNet(net) if !net.design().hidden().is_empty() => net.networks(),
            Brain::ValueNet(net) => std::slice::from_ref(net.network()),
            blank => return blank.parameters(),
        };
        let mut stream = Stream::new(seed, "first weights", 0);
        let random = networks.iter().map(|network| network.randomised(ACTIVE, || stream.unit()));
        let mut parameters: Vec<f32> =
            random.flat_map(|network| network.parameters().collect::<Vec<_>>()).collect();
        if let (Brain::ValueNet(net), Some(output_bias)) = (&self.0, parameters.last_mut()) {
            // Starting hopeful: news of a loss raises a value at once, while safety lowers it only
            // by the discount at each sweep.
            *output_bias = -1.5 * net.size().height() as f32;
        }
        parameters
    }
}
