//! Key networks as a kind of brain.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tetris_core::{Board, Falling, Gravity, Placement, Player, Size};
use tetris_features::Kernel;
use tetris_settings::{Choice, Flag, Reader, Settings, settings};

use super::{KeyDesign, KeyNet, Wiring};
use crate::{
    BrainError, Reasons,
    kind::{Intent, Kind, Mind, Play},
    layers,
    parameters::{self, MadeFor},
};

/// In the order of their numbers in a `.brain` file.
const WIRINGS: [(&str, Wiring); 4] = [
    ("dense", Wiring::Dense),
    ("shared", Wiring::Shared),
    ("shared-local", Wiring::SharedLocal),
    ("dense-by-shape", Wiring::DenseByShape),
];

fn number_of(wiring: Wiring) -> usize {
    match wiring {
        Wiring::Dense => 0,
        Wiring::Shared => 1,
        Wiring::SharedLocal => 2,
        Wiring::DenseByShape => 3,
    }
}

settings! {
    pub(crate) struct Shape {
        /// One network for all keys (dense), or a filter for each shape that slides along the columns
        /// (shared).
        wiring: Wiring = Choice::new(WIRINGS),
        /// The units of each hidden layer.
        hidden: Vec<usize> = layers::hidden("20,20"),
        /// Whether it also sees how deep each column's highest hole lies.
        holes: bool = Flag(false),
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    size: (usize, usize),
    wiring: usize,
    holes: bool,
    hidden: Vec<usize>,
    parameters: Vec<f32>,
}

impl Mind for KeyNet {
    fn size(&self) -> Option<Size> {
        Some(self.design.size)
    }

    fn parameters(&self) -> Vec<f32> {
        self.parameters()
    }

    fn first_parameters(&self, seed: u64) -> Vec<f32> {
        match self.design.hidden[..] {
            [] => self.parameters(),
            _ => layers::random_parameters(&self.networks, seed),
        }
    }

    fn play(&self, kernel: Kernel) -> Play {
        Play::Direct(Player::Controller(Arc::new(self.clone().on(kernel))))
    }

    /// The drop output, with the piece moved to `placement` as it appears.
    fn liking(&self, board: &Board, placement: Placement) -> f32 {
        self.outputs(board, Falling::above(board, placement, Gravity::default()))[0]
    }

    fn reasons(&self, intent: &Intent<'_>) -> Reasons {
        let board = intent.view.board();
        let appearing = || Falling::new(board, intent.view.piece(), Gravity::default());
        let falling = intent.falling.unwrap_or_else(appearing);
        let keys = Self::KEYS.into_iter().zip(self.outputs(board, falling));
        Reasons::Keys(keys.collect(), self.hidden(board, falling))
    }

    fn to_toml(&self) -> String {
        let KeyDesign { size, wiring, hidden, holes } = &self.design;
        let (wiring, _) = WIRINGS[number_of(*wiring)];
        let settings = format!(
            "size = \"{size}\"\nwiring = \"{wiring}\"\nhidden = {hidden:?}\nholes = {holes}\n"
        );
        parameters::to_toml(Self::NAME, &settings, &self.parameters())
    }
}

impl Kind for KeyNet {
    const NAME: &str = "keynet";
    type Shape = Shape;
    type Stored = Stored;

    fn blank(shape: &Shape, size: Size) -> Result<Self, BrainError> {
        Self::new(KeyDesign::new(size, shape.wiring, shape.hidden.clone()).with_holes(shape.holes))
    }

    fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        self.with_parameters(parameters)
    }

    fn starting_from(&self, start: &Self) -> Result<Self, BrainError> {
        start.check(self.design.size)?;
        if start.design == self.design { Ok(start.clone()) } else { Err(BrainError::OtherShape) }
    }

    fn to_stored(&self) -> Stored {
        let KeyDesign { size, wiring, hidden, holes } = self.design.clone();
        let size = (size.width(), size.height());
        Stored { size, wiring: number_of(wiring), holes, hidden, parameters: self.parameters() }
    }

    fn from_stored(stored: Stored) -> Result<Self, BrainError> {
        let Stored { size: (width, height), wiring, holes, hidden, parameters } = stored;
        let &(_, wiring) = WIRINGS.get(wiring).ok_or(BrainError::UnknownWiring(wiring))?;
        let blank = Self::blank(&Shape { wiring, hidden, holes }, Size::new(width, height)?)?;
        blank.with_parameters(&parameters)
    }

    fn read_toml(reader: &mut Reader) -> Result<Self, BrainError> {
        let size = MadeFor::read(reader)?.size;
        Self::blank(&Shape::read(reader)?, size)?.with_parameters(&parameters::read(reader)?)
    }
}
