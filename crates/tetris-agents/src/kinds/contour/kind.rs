//! The contour table as a kind of brain.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::{Board, Landing, Size};
use tetris_features::Kernel;
use tetris_settings::{Count, Number, Reader, Settings, settings};

use super::Contour;
use crate::{
    BrainError, Reasons, StateSpan,
    kind::{Intent, Kind, Mind, Play},
    parameters,
};

settings! {
    pub(crate) struct Shape {
        /// States that lie more rows than this above the lowest column are a last resort.
        cull: u64 = Count::new(6, 0..=Size::MAX.height() as u64),
        /// What each row of landing height costs.
        height_penalty: f32 = Number::new(1.0, 0.0..=Contour::LARGEST_PENALTY.into()).single(),
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    cull: u8,
    height_penalty: f32,
    values: Vec<f32>,
}

impl Contour {
    /// Its [states](Contour::states) of `board` with the columns that they span, and with which of
    /// them hold `landing`.
    pub fn spans(&self, board: &Board, landing: Option<Landing>) -> Vec<StateSpan> {
        let mut spans = Vec::new();
        for (x, state, culled) in self.states(board) {
            let columns = x..x + state.columns();
            let holds_piece = landing
                .is_some_and(|landing| landing.cells().iter().all(|(x, _)| columns.contains(x)));
            spans.push(StateSpan { name: state.to_string(), columns, culled, holds_piece });
        }
        spans
    }
}

impl Mind for Contour {
    fn size(&self) -> Option<Size> {
        None
    }

    fn parameters(&self) -> Vec<f32> {
        self.values.to_vec()
    }

    fn play(&self, _: Kernel) -> Play {
        Play::Rating(Arc::new(self.clone()))
    }

    fn reasons(&self, intent: &Intent<'_>) -> Reasons {
        match intent.landing {
            Some(landing) => Reasons::States(self.spans(intent.view.board(), Some(landing))),
            None => Reasons::NoSafeMove,
        }
    }

    fn to_toml(&self) -> String {
        let settings =
            format!("cull = {}\nheight-penalty = {:?}\n", self.cull, self.height_penalty);
        parameters::to_toml(Self::NAME, &settings, &self.values)
    }
}

impl Kind for Contour {
    const NAME: &str = "contour";
    type Shape = Shape;
    type Stored = Stored;

    fn blank(shape: &Shape, _: Size) -> Result<Self, BrainError> {
        Self::new(vec![0.0; Self::VALUES], shape.cull as u8, shape.height_penalty)
    }

    fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        Self::new(parameters.into(), self.cull, self.height_penalty)
    }

    fn starting_from(&self, start: &Self) -> Result<Self, BrainError> {
        self.with_parameters(&start.values)
    }

    fn to_stored(&self) -> Stored {
        Stored { cull: self.cull, height_penalty: self.height_penalty, values: self.parameters() }
    }

    fn from_stored(stored: Stored) -> Result<Self, BrainError> {
        Self::new(stored.values, stored.cull, stored.height_penalty)
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let blank = Self::blank(&Shape::read(reader)?, Size::default())?;
        blank.with_parameters(&parameters::read(reader)?)
    }
}
