//! The network, and the accumulator that follows a game.

use tetris_cpu::Kernel;

use super::{
    Change, IntegerShapeError, cpu,
    pass::{Passes, Units},
    shape::{BLOCK, GROUP, SCALE, Shape, rounded},
    vector::Block,
};

/// A network with inputs that are on or off, one or two hidden layers with ReLU, and one output.
///
/// Its parameters are 16-bit multiples of 1/512, from -64 to 64. It gives the same bits on every
/// [`Kernel`]. A [`Fitter`](crate::Fitter) trains it.
///
/// ```
/// use tetris_nn::{Change, IntegerNetwork};
///
/// // Input 0 adds 1 to each of 32 units, and input 1 adds 2. The output is the units' mean.
/// let parameters = [[1.0; 32], [2.0; 32], [0.0; 32], [1.0 / 32.0; 32]];
/// let network = IntegerNetwork::new(2, &[32])?.with_parameters(parameters.concat());
///
/// let mut position = network.accumulator();
/// network.update(&mut position, Change::on(&[0]));
/// assert_eq!(network.output(&position), 1.0);
///
/// // Two moves are tried, and the position stays as it is.
/// let mut outputs = [0.0; 2];
/// let moves = [Change::on(&[1]), Change::on(&[1]).and_off(&[0])];
/// network.outputs(&position, &moves, &mut outputs);
/// assert_eq!(outputs, [3.0, 2.0]);
/// # Ok::<(), tetris_nn::IntegerShapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct IntegerNetwork {
    pub(super) shape: Shape,
    /// For each input, its weights to the first layer.
    pub(super) rows: Vec<Block>,
    pub(super) biases: Vec<Block>,
    /// The parameters after the first layer's, in the order of [`IntegerNetwork::parameters`].
    pub(super) later: Vec<i16>,
    /// Those of them that the first layer feeds, again, in the order that a pass reads them in.
    pub(super) next: Vec<Block>,
    pub(super) kernel: Kernel,
}

/// The first layer's sums for the inputs that are on. A move changes few inputs, so updating the sums
/// is cheaper than adding them up anew.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Accumulator(Vec<Block>);

impl PartialEq for IntegerNetwork {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.whole_parameters().eq(other.whole_parameters())
    }
}

impl IntegerNetwork {
    /// All zeros, with so many `inputs` and with `hidden` units in each hidden layer.
    ///
    /// # Errors
    /// If a layer's size is out of range.
    pub fn new(inputs: usize, hidden: &[usize]) -> Result<Self, IntegerShapeError> {
        Ok(Self::filled(Shape::new(inputs, hidden)?, Kernel::fastest(), &mut std::iter::empty()))
    }

    fn filled(shape: Shape, kernel: Kernel, parameters: &mut dyn Iterator<Item = i16>) -> Self {
        let mut next = || parameters.next().unwrap_or(0);
        let mut blocks = |units: usize| -> Vec<Block> {
            (0..units / BLOCK).map(|_| Block(std::array::from_fn(|_| next()))).collect()
        };
        let rows = blocks(shape.inputs * shape.first);
        let biases = blocks(shape.first);
        let later = (0..shape.later_count()).map(|_| next()).collect();
        let mut network = Self { shape, rows, biases, later, next: Vec::new(), kernel };
        network.arrange_next();
        network
    }

    /// Makes `next` agree with `later`.
    pub(super) fn arrange_next(&mut self) {
        let Shape { first, second, .. } = self.shape;
        self.next.clear();
        if second == 0 {
            return self.next.extend(self.later.as_chunks().0.iter().copied().map(Block));
        }
        for group in self.later[..self.shape.second_count()].chunks(GROUP * (first + 1)) {
            let start = self.next.len();
            self.next.resize(start + first / 2 + 1, Block::ZERO);
            for (unit, parameters) in group.chunks(first + 1).enumerate() {
                for (block, pair) in
                    self.next[start..].iter_mut().zip(parameters.as_chunks::<2>().0)
                {
                    block.0.as_chunks_mut().0[unit] = *pair;
                }
                self.next[start + first / 2].0[unit] = parameters[first];
            }
        }
    }

    /// Runs on `kernel`, which changes the speed and nothing else.
    #[must_use]
    pub fn on(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The number of inputs.
    pub fn inputs(&self) -> usize {
        self.shape.inputs
    }

    /// The units of each hidden layer.
    pub fn hidden(&self) -> Vec<usize> {
        [self.shape.first, self.shape.second].into_iter().filter(|&units| units > 0).collect()
    }

    /// The number of weights and biases.
    pub fn count(&self) -> usize {
        self.shape.first_count() + self.shape.later_count()
    }

    /// For each input its weights to the first layer, and then that layer's biases. After those, for
    /// each unit of the second layer and last for the output, its weights and then its bias.
    pub fn parameters(&self) -> impl Iterator<Item = f32> {
        self.whole_parameters().map(|whole| f32::from(whole) / SCALE)
    }

    /// The [parameters](IntegerNetwork::parameters) times 512, which is how they are kept.
    pub fn whole_parameters(&self) -> impl Iterator<Item = i16> {
        let first_layer = self.rows.iter().chain(&self.biases).flat_map(|block| block.0);
        first_layer.chain(self.later.iter().copied())
    }

    /// The same shape with the first [`IntegerNetwork::count`] of `parameters`, each rounded to the
    /// nearest that it can have. If they run out, the rest are zero.
    #[must_use]
    pub fn with_parameters(&self, parameters: impl IntoIterator<Item = f32>) -> Self {
        self.with_whole_parameters(parameters.into_iter().map(rounded))
    }

    /// As [`IntegerNetwork::with_parameters`], for [whole ones](IntegerNetwork::whole_parameters).
    #[must_use]
    pub fn with_whole_parameters(&self, parameters: impl IntoIterator<Item = i16>) -> Self {
        Self::filled(self.shape, self.kernel, &mut parameters.into_iter())
    }

    /// The same shape with random weights to start training from, and with `output` as the output's
    /// bias. `unit` gives uniform numbers in `[0, 1)`.
    #[must_use]
    pub fn randomised(&self, output: f32, mut unit: impl FnMut() -> f64) -> Self {
        // An input that training seldom meets keeps its first weights, so these must say little.
        const FIRST_REACH: f64 = 0.03;
        let Shape { first, second, .. } = self.shape;
        let reach_after = |units: usize| (3.0 / units as f64).sqrt();
        let reaches = [
            (FIRST_REACH, self.shape.first_count()),
            (reach_after(first), self.shape.second_count()),
            match second {
                0 => (reach_after(first), first),
                _ => (reach_after(second), second),
            },
        ];
        let reaches =
            reaches.into_iter().flat_map(|(reach, count)| std::iter::repeat_n(reach, count));
        let weights = reaches.map(|reach| (reach * (2.0 * unit() - 1.0)) as f32);
        self.with_parameters(weights.chain([output]))
    }

    /// The sums with every input off.
    pub fn accumulator(&self) -> Accumulator {
        Accumulator(self.biases.clone())
    }

    /// Makes `change` to `accumulator`.
    ///
    /// # Panics
    /// If the network lacks an input, or the accumulator is of another shape. So do the methods below.
    pub fn update(&self, accumulator: &mut Accumulator, change: Change<'_>) {
        let mut units = Units::ZERO;
        self.pass(&accumulator.0, &[change], &mut units, &mut []);
        accumulator.0.copy_from_slice(&units.first[..self.biases.len()]);
    }

    /// The output for the inputs that are on in `accumulator`.
    pub fn output(&self, accumulator: &Accumulator) -> f32 {
        let mut output = [0.0];
        self.outputs(accumulator, &[Change::default()], &mut output);
        output[0]
    }

    /// For each of `changes`, the output if it alone were made to `start`.
    ///
    /// # Panics
    /// Also if `outputs` is shorter than `changes`.
    pub fn outputs(&self, start: &Accumulator, changes: &[Change<'_>], outputs: &mut [f32]) {
        let mut units = Units::ZERO;
        self.pass(&start.0, changes, &mut units, &mut outputs[..changes.len()]);
    }

    pub(super) fn pass(
        &self,
        start: &[Block],
        changes: &[Change<'_>],
        units: &mut Units,
        outputs: &mut [f32],
    ) {
        cpu::run(self.kernel, Passes { network: self, start, changes, units, outputs });
    }
}
