//! Integer value networks as a kind of brain.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::{Size, Stream};
use tetris_features::Kernel;
use tetris_nn::IntegerNetwork;
use tetris_settings::{List, Number, Reader, Scalar, Settings, Values, settings};

use super::{IntegerValueNet, ValueRater, inputs, rater::Reach, search::Searching};
use crate::{
    BrainError, Reasons, Search,
    kind::{Intent, Kind, Mind, Play},
    layers,
    parameters::{self, MadeFor},
};

/// The largest size of a setting that is a score or a risk.
const LARGEST: f64 = 1000.0;

settings! {
    pub(crate) struct Shape {
        /// The units of each hidden layer. More play longer, but slower.
        hidden: Vec<usize> = layers::integer_hidden("64,16"),
        /// The network rates the placements whose rough linear score lies within this of the best. A
        /// new hole costs about 15.
        reach: f32 = Number::new(4.0, 0.0..=LARGEST).single(),
        /// What is added to `reach` for each row's worth of cells on the board, up to eight rows.
        reach_per_row: f32 = Number::new(3.0, 0.0..=LARGEST).single(),
        /// It searches one piece further for each of these that the logarithm of the risk exceeds.
        search: Vec<f32> = List::new("", Values::text("up to 4 numbers such as -12,-8", &[]), |text| {
            Number::new(0.0, -LARGEST..=LARGEST).single().parse(text)
        }),
        /// A search compares the placements that score within this of the best.
        margin: f32 = Number::new(0.5, 0.0..=LARGEST).single(),
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    size: (usize, usize),
    reach: Reach,
    searching: Searching,
    hidden: Vec<usize>,
    parameters: Vec<i16>,
}

impl IntegerValueNet {
    fn new(
        size: Size,
        hidden: &[usize],
        reach: Reach,
        searching: Searching,
    ) -> Result<Self, BrainError> {
        if searching.risks.len() > Searching::DEEPEST {
            return Err(BrainError::TooDeep {
                most: Searching::DEEPEST,
                found: searching.risks.len(),
            });
        }
        let numbers =
            [&[reach.least, reach.per_row, searching.margin], &searching.risks[..]].concat();
        parameters::check(&numbers, numbers.len(), LARGEST as f32)?;
        if let Some(&found) = numbers[..3].iter().find(|&&number| number < 0.0) {
            return Err(BrainError::Negative(found));
        }
        let network = layers::integer_network(inputs::count_for(size), hidden)?;
        Ok(Self { rater: ValueRater::new(size, reach, network, Kernel::fastest()), searching })
    }

    fn with_network(&self, network: IntegerNetwork) -> Self {
        Self { rater: self.rater.with_network(network), searching: self.searching.clone() }
    }
}

impl Mind for IntegerValueNet {
    fn size(&self) -> Option<Size> {
        Some(self.rater.size)
    }

    fn parameters(&self) -> Vec<f32> {
        self.rater.network().parameters().collect()
    }

    fn first_parameters(&self, seed: u64) -> Vec<f32> {
        // Starting hopeful: news of a loss raises a value at once, while safety lowers it only by the
        // discount at each sweep.
        let risk = -1.5 * self.rater.size.height() as f32;
        let mut stream = Stream::new(seed, "first weights", 0);
        self.rater.network().randomised(risk, || stream.unit()).parameters().collect()
    }

    fn play(&self, kernel: Kernel) -> Play {
        Play::Rating(Arc::new(self.clone().on(kernel)))
    }

    fn reasons(&self, intent: &Intent<'_>) -> Reasons {
        Search::new(self.clone()).ranking(&intent.view)
    }

    fn to_toml(&self) -> String {
        let Reach { least, per_row } = self.rater.reach;
        let Searching { risks, margin } = &self.searching;
        let settings = format!(
            "size = \"{}\"\nhidden = {:?}\nreach = {least:?}\nreach-per-row = {per_row:?}\n\
             search = {risks:?}\nmargin = {margin:?}\n",
            self.rater.size,
            self.rater.network().hidden(),
        );
        parameters::to_toml(Self::NAME, &settings, &self.parameters())
    }
}

impl Kind for IntegerValueNet {
    const NAME: &str = "valuenet-integer";
    type Shape = Shape;
    type Stored = Stored;

    fn blank(shape: &Shape, size: Size) -> Result<Self, BrainError> {
        let reach = Reach { least: shape.reach, per_row: shape.reach_per_row };
        let searching = Searching { risks: shape.search.clone(), margin: shape.margin };
        Self::new(size, &shape.hidden, reach, searching)
    }

    fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        let network = self.rater.network();
        parameters::check(parameters, network.count(), parameters::LARGEST_INTEGER_WEIGHT)?;
        Ok(self.with_network(network.with_parameters(parameters.iter().copied())))
    }

    fn starting_from(&self, start: &Self) -> Result<Self, BrainError> {
        start.check(self.rater.size)?;
        if start.rater.network().hidden() != self.rater.network().hidden() {
            return Err(BrainError::OtherShape);
        }
        Ok(self.with_network(start.rater.network().clone()))
    }

    fn to_stored(&self) -> Stored {
        let network = self.rater.network();
        Stored {
            size: (self.rater.size.width(), self.rater.size.height()),
            reach: self.rater.reach,
            searching: self.searching.clone(),
            hidden: network.hidden(),
            parameters: network.whole_parameters().collect(),
        }
    }

    fn from_stored(stored: Stored) -> Result<Self, BrainError> {
        let Stored { size: (width, height), reach, searching, hidden, parameters } = stored;
        let blank = Self::new(Size::new(width, height)?, &hidden, reach, searching)?;
        let network = blank.rater.network();
        if parameters.len() != network.count() {
            return Err(BrainError::Count { expected: network.count(), found: parameters.len() });
        }
        Ok(blank.with_network(network.with_whole_parameters(parameters)))
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let size = MadeFor::read(reader)?.size;
        Self::blank(&Shape::read(reader)?, size)?.with_parameters(&parameters::read(reader)?)
    }
}
