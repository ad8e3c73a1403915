//! Networks that press keys, after František Špaček's.
//!
//! They see the piece, its orientation and position, and the column heights. Nothing here drops a
//! piece in thought or looks at its skirt. `docs/networks.md` lists the inputs.

mod by_shape;
mod dense;
mod design;
mod filters;
mod kind;
mod shared;
mod ticks;

use std::{ops::Range, sync::Arc};

use arrayvec::ArrayVec;
use tetris_core::{Board, Controller, Falling, Key, Keyboard, Piece, Shape, View};
use tetris_features::Kernel;
use tetris_nn::{Input, Lane, Network, Scratch};

pub use design::{KeyDesign, Wiring};
pub use shared::ColumnInputs;

use crate::{BrainError, layers, parameters, scratch::with_scratch};

/// A network that plays the falling game, one key a tick.
///
/// ```
/// use tetris_agents::{Board, KeyDesign, KeyNet, Piece, Size, Wiring};
/// use tetris_core::{Falling, Gravity};
///
/// let net = KeyNet::new(KeyDesign::new(Size::default(), Wiring::Dense, vec![20, 20]))?;
/// let board = Board::default();
/// let falling = Falling::new(&board, Piece::T, Gravity::default());
/// assert_eq!(net.outputs(&board, falling), [0.0; 4]);
/// # Ok::<(), tetris_agents::BrainError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct KeyNet {
    design: KeyDesign,
    networks: Arc<[Network]>,
    kernel: Kernel,
}

impl KeyNet {
    /// The keys of the four outputs. The largest output is pressed; among equals, the first.
    pub const KEYS: [Key; 4] = [Key::Drop, Key::Left, Key::Right, Key::Rotate];

    /// A network whose weights are all zero.
    ///
    /// # Errors
    /// If its layers are out of range.
    pub fn new(design: KeyDesign) -> Result<Self, BrainError> {
        let (inputs, outputs, copies) = match design.wiring {
            Wiring::Dense => (dense::inputs(&design), Self::KEYS.len(), 1),
            Wiring::DenseByShape => {
                (Shape::ALL.len() * by_shape::inputs(&design), Self::KEYS.len(), 1)
            }
            Wiring::Shared | Wiring::SharedLocal => (shared::inputs(&design), 1, Shape::ALL.len()),
        };
        let network = Network::new(&[&[inputs], &design.hidden[..], &[outputs]].concat())?;
        if copies * network.count() > BrainError::MOST_PARAMETERS {
            return Err(BrainError::TooLarge(copies * network.count()));
        }
        Ok(Self { design, networks: vec![network; copies].into(), kernel: Kernel::fastest() })
    }

    /// Its shape.
    pub fn design(&self) -> &KeyDesign {
        &self.design
    }

    /// The one dense network, or the filter for each of [`Shape::ALL`].
    pub fn networks(&self) -> &[Network] {
        &self.networks
    }

    /// The parameters of each network in turn.
    pub fn parameters(&self) -> Vec<f32> {
        self.networks.iter().flat_map(Network::parameters).collect()
    }

    /// Which of its [parameters](KeyNet::parameters) matter only while `piece` falls.
    pub fn parameters_of(&self, piece: Piece) -> Range<usize> {
        let each = match self.design.wiring {
            Wiring::Dense => 0,
            Wiring::DenseByShape => {
                by_shape::inputs(&self.design)
                    * self.design.hidden.first().unwrap_or(&Self::KEYS.len())
            }
            Wiring::Shared | Wiring::SharedLocal => self.networks[0].count(),
        };
        let first = piece.shape().index();
        first * each..(first + piece.shapes().len()) * each
    }

    /// The same design with other parameters.
    ///
    /// # Errors
    /// If their number is wrong, or one is out of range.
    pub fn with_parameters(&self, parameters: &[f32]) -> Result<Self, BrainError> {
        let each = self.networks[0].count();
        parameters::check(parameters, each * self.networks.len(), parameters::LARGEST_WEIGHT)?;
        let networks = parameters
            .chunks(each)
            .map(|part| self.networks[0].with_parameters(part.iter().copied()));
        Ok(Self { networks: networks.collect(), ..self.clone() })
    }

    /// Runs on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn on(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The output for each of [`KeyNet::KEYS`]. Minus infinity if a key leads nowhere.
    ///
    /// # Panics
    /// If the board is not of the design's size, here and when it steers.
    pub fn outputs(&self, board: &Board, falling: Falling) -> [f32; 4] {
        let mut outputs = [0.0; 4];
        let purpose = Purpose::Read(&mut outputs);
        with_scratch(|scratch| self.think(&[(board, falling)], scratch, purpose));
        outputs
    }

    /// The values of each hidden layer; of a shared wiring, those of the filter where the piece is.
    fn hidden(&self, board: &Board, falling: Falling) -> Vec<Vec<f32>> {
        let design = &self.design;
        let at = falling.placement();
        let shared = matches!(design.wiring, Wiring::Shared | Wiring::SharedLocal);
        let network = &self.networks[if shared { at.shape().index() } else { 0 }];
        let scratch = &mut Scratch::new();
        match design.wiring {
            Wiring::Dense | Wiring::DenseByShape => {
                self.think(&[(board, falling)], scratch, Purpose::Read(&mut [0.0; 4]));
            }
            _ if at.x() + at.shape().width() > board.width() => {}
            _ => {
                let ones = ColumnInputs::new(design, board).at(at);
                network.forward(Input::ones(&ones), scratch, &mut [0.0]);
            }
        }
        network.hidden(scratch)
    }

    /// The most games that it steers at once.
    fn games(&self) -> usize {
        match self.design.wiring {
            Wiring::Dense | Wiring::DenseByShape => ticks::GAMES,
            Wiring::Shared | Wiring::SharedLocal => filters::GAMES,
        }
    }

    /// Runs the network in up to [`KeyNet::games`] games. It takes no closure, because each copy of
    /// it takes many seconds to compile.
    fn think(&self, starts: &[(&Board, Falling)], scratch: &mut Scratch, purpose: Purpose<'_, '_>) {
        let design = &self.design;
        let network = &self.networks[0];
        assert!(
            starts.iter().all(|(board, _)| board.rules().size() == design.size),
            "the network was made for another board"
        );
        match design.wiring {
            Wiring::Dense => self.kernel.accelerate(
                #[inline(always)]
                || ticks::think::<dense::Heights<'_>>(design, network, starts, scratch, purpose),
            ),
            Wiring::DenseByShape => self.kernel.accelerate(
                #[inline(always)]
                || ticks::think::<by_shape::OneHots<'_>>(design, network, starts, scratch, purpose),
            ),
            Wiring::Shared | Wiring::SharedLocal => self.kernel.accelerate(
                #[inline(always)]
                || filters::think(design, &self.networks, starts, scratch, purpose),
            ),
        }
    }
}

/// What becomes of a network's outputs.
enum Purpose<'a, 'b> {
    /// They press keys in each game, until its piece locks.
    Steer(&'a mut [Keyboard<'b>]),
    /// Those of the first tick are kept.
    Read(&'a mut [f32; 4]),
}

impl Purpose<'_, '_> {
    /// Takes the outputs of one tick. Returns the game's piece, if another tick follows.
    #[inline(always)]
    fn tick(&mut self, game: usize, outputs: [f32; 4]) -> Option<Falling> {
        match self {
            Self::Steer(keyboards) => {
                let larger =
                    |best: usize, key| if outputs[key] > outputs[best] { key } else { best };
                keyboards[game].press(KeyNet::KEYS[(1..4).fold(0, larger)]);
                Some(keyboards[game].falling()).filter(|falling| !falling.is_locked())
            }
            Self::Read(kept) => {
                **kept = outputs;
                None
            }
        }
    }
}

impl Controller for KeyNet {
    fn steer(&self, view: &View<'_>, keyboard: &mut Keyboard<'_>) {
        self.steer_many(&[*view], std::slice::from_mut(keyboard));
    }

    fn steer_many(&self, views: &[View<'_>], keyboards: &mut [Keyboard<'_>]) {
        for (views, keyboards) in views.chunks(self.games()).zip(keyboards.chunks_mut(self.games()))
        {
            let starts =
                views.iter().zip(&*keyboards).map(|(view, keys)| (view.board(), keys.falling()));
            let starts: ArrayVec<_, { filters::GAMES }> = starts.collect();
            with_scratch(|scratch| self.think(&starts, scratch, Purpose::Steer(keyboards)));
        }
    }

    fn effort(&self, _: usize) -> u32 {
        let hidden = &self.design.hidden;
        let lanes = hidden.first().map_or(1, |units| units.div_ceil(Lane::UNITS));
        let least = if self.design.wiring == Wiring::Dense { 30 } else { 6 };
        // Each wiring makes some twenty passes for each piece.
        least.max(2 * lanes + layers::work_between(hidden) / 5) as u32
    }
}
