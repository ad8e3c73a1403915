//! Fitting an integer network to examples.
//!
//! The forward pass is the integer network's own, so training sees every rounding that play will.
//! Slopes go back as if there were none (the straight-through estimator of Bengio, Léonard and
//! Courville), and move exact copies of the parameters, which are then rounded anew. All floats are
//! added in one order, so every CPU trains the same network.

use tetris_cpu::Kernel;

use super::{
    Change, Examples, IntegerNetwork,
    moments::{Power, mean_square},
    pass::Units,
    shape::{BLOCK, SCALE, Shape, WIDEST_FIRST, rounded},
};

/// An [`IntegerNetwork`] in training. It lowers the Huber loss: the squared error up to an error of 1,
/// and the plain error beyond. So targets should be scaled such that an error of 1 is a large one.
///
/// ```
/// use tetris_nn::{Change, Examples, Fitter, IntegerNetwork};
///
/// // Exclusive or: the target is 1 if just one of the two inputs is on.
/// let mut examples = Examples::new(4, 2);
/// for (on, target) in [(&[][..], 0.0), (&[0], 1.0), (&[1], 1.0), (&[0, 1], 0.0)] {
///     examples.push(on, target);
/// }
/// // Any source of chance will do.
/// let mut state = 1u64;
/// let mut unit = || {
///     state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
///     (state >> 11) as f64 / (1u64 << 53) as f64
/// };
/// let mut fitter = Fitter::new(IntegerNetwork::new(2, &[32])?.randomised(0.0, &mut unit));
/// fitter.fit(&examples, 300, 0.003, &mut |count| (unit() * count as f64) as usize);
///
/// let network = fitter.network();
/// let mut outputs = [0.0; 2];
/// network.outputs(&network.accumulator(), &[Change::on(&[1]), Change::on(&[0, 1])], &mut outputs);
/// assert!(outputs[0] > 0.9 && outputs[1] < 0.1);
/// # Ok::<(), tetris_nn::IntegerShapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fitter {
    network: IntegerNetwork,
    /// In the order of [`IntegerNetwork::parameters`], as is `gradient`.
    exact: Vec<f32>,
    gradient: Vec<f32>,
    /// One for each row of the first layer, and then one for each later parameter.
    powers: Vec<Power>,
    /// A bit for each row of the first layer that has a gradient.
    touched: Vec<u64>,
    optimism: f32,
}

impl Fitter {
    /// The examples in one step.
    pub const BATCH: usize = 256;

    /// Starts from `network`.
    pub fn new(network: IntegerNetwork) -> Self {
        let rows = network.shape.inputs + 1;
        Self {
            exact: network.parameters().collect(),
            gradient: vec![0.0; network.count()],
            powers: vec![Power::default(); rows + network.shape.later_count()],
            touched: vec![0; rows.div_ceil(64)],
            optimism: 0.0,
            network,
        }
    }

    /// Weighs a target that is too high to foresee more than one that is too low, if `optimism` is above
    /// zero. The output then tends to `ln(mean(exp(optimism * target))) / optimism`, rather than to the
    /// mean. That suits a wide search, which gains from a few lucky positions and loses little by the rest.
    #[must_use]
    pub fn with_optimism(self, optimism: f32) -> Self {
        Self { optimism, ..self }
    }

    /// Goes on with `kernel`, which changes the speed and nothing else.
    pub fn run_on(&mut self, kernel: Kernel) {
        self.network.kernel = kernel;
    }

    /// The network as it is now.
    pub fn network(&self) -> &IntegerNetwork {
        &self.network
    }

    /// Makes so many `steps`, each of which moves a parameter by about `rate`. `draw(count)` must pick
    /// a random number below `count`. Returns the mean size of the errors that it met, or 0 if there
    /// is no example.
    ///
    /// # Panics
    /// If an example has an input that the network lacks.
    pub fn fit(
        &mut self,
        examples: &Examples,
        steps: usize,
        rate: f32,
        draw: &mut dyn FnMut(usize) -> usize,
    ) -> f64 {
        if examples.is_empty() || steps == 0 {
            return 0.0;
        }
        let mut errors = 0.0;
        let mut units = Units::ZERO;
        for _ in 0..steps {
            // The batch is copied out first, so that its cache misses overlap.
            let mut batch = Examples::new(Self::BATCH, examples.longest());
            for _ in 0..Self::BATCH {
                let (on, target) = examples.get(draw(examples.len()));
                batch.push(on, target);
            }
            self.network.kernel.accelerate(
                #[inline(always)]
                || {
                    for place in 0..Self::BATCH {
                        let (on, target) = batch.get(place);
                        let mut output = [0.0];
                        let network = &self.network;
                        network.pass(&network.biases, &[Change::on(on)], &mut units, &mut output);
                        let error = output[0] - target;
                        errors += f64::from(error.abs());
                        self.add_gradient(on, &units, self.slope_at(error));
                    }
                    self.step_first_layer(rate);
                    self.step_later_layers(rate);
                },
            );
        }
        errors / (steps * Self::BATCH) as f64
    }

    /// The slope of the loss by the output. It is bounded, so that no single example upsets a step.
    #[inline(always)]
    fn slope_at(&self, error: f32) -> f32 {
        const STEEPEST: f32 = 3.0;
        if self.optimism > 0.0 {
            ((1.0 - libm::expf(-self.optimism * error)) / self.optimism).max(-STEEPEST)
        } else {
            error.clamp(-1.0, 1.0)
        }
    }

    /// Adds the gradient of one pass, given the slope of its loss by the output.
    #[inline(always)]
    fn add_gradient(&mut self, on: &[u16], units: &Units, slope: f32) {
        let shape = self.network.shape;
        let Shape { inputs, first, second } = shape;
        let mut values = [0.0; WIDEST_FIRST];
        let values = &mut values[..first];
        for (values, block) in values.as_chunks_mut::<BLOCK>().0.iter_mut().zip(&units.first) {
            crate::lane::one_at_a_time();
            for (value, &whole) in values.iter_mut().zip(&block.0) {
                *value = f32::from(whole) / SCALE;
            }
        }
        let mut slopes = [0.0; WIDEST_FIRST];
        let slopes = &mut slopes[..first];
        let (rows, later) = self.gradient.split_at_mut(shape.first_count());
        let exact = &self.exact[shape.first_count()..];
        if second == 0 {
            back_through_unit(slope, exact, later, values, slopes);
        } else {
            let (later, of_output) = later.split_at_mut(shape.second_count());
            of_output[second] += slope;
            for unit in (0..second).filter(|&unit| units.second[unit] > 0) {
                of_output[unit] += slope * f32::from(units.second[unit]) / SCALE;
                let slope = slope * exact[shape.second_count() + unit];
                let start = unit * (first + 1);
                back_through_unit(slope, &exact[start..], &mut later[start..], values, slopes);
            }
        }
        for (slope, &value) in slopes.iter_mut().zip(&*values) {
            *slope = if value > 0.0 { *slope } else { 0.0 };
        }
        // The biases are the row of an input that is always on.
        for row in on.iter().map(|&input| usize::from(input)).chain([inputs]) {
            self.touched[row / 64] |= 1 << (row % 64);
            let sums = rows[row * first..][..first].as_chunks_mut::<BLOCK>().0;
            for (sums, slopes) in sums.iter_mut().zip(slopes.as_chunks::<BLOCK>().0) {
                crate::lane::one_at_a_time();
                *sums = std::array::from_fn(|unit| sums[unit] + slopes[unit]);
            }
        }
    }

    #[inline(always)]
    fn step_first_layer(&mut self, rate: f32) {
        let Shape { inputs, first, .. } = self.network.shape;
        for (word, touched) in self.touched.iter_mut().enumerate() {
            while *touched != 0 {
                let row = 64 * word + touched.trailing_zeros() as usize;
                *touched &= *touched - 1;
                let slopes = &mut self.gradient[row * first..][..first];
                let factor = rate / self.powers[row].size_after(mean_square(slopes));
                let blocks = match row == inputs {
                    true => &mut self.network.biases[..],
                    false => &mut self.network.rows[row * first / BLOCK..],
                };
                let exact = self.exact[row * first..].as_chunks_mut::<BLOCK>().0;
                let slopes = slopes.as_chunks_mut::<BLOCK>().0;
                for ((slopes, exact), block) in slopes.iter_mut().zip(exact).zip(blocks) {
                    crate::lane::one_at_a_time();
                    let moved: [f32; BLOCK] =
                        std::array::from_fn(|unit| exact[unit] - factor * slopes[unit]);
                    block.0 = std::array::from_fn(|unit| rounded(moved[unit]));
                    *exact = moved;
                    *slopes = [0.0; BLOCK];
                }
            }
        }
    }

    #[inline(always)]
    fn step_later_layers(&mut self, rate: f32) {
        let shape = self.network.shape;
        let exact = self.exact[shape.first_count()..].iter_mut().zip(&mut self.network.later);
        let slopes = self.gradient[shape.first_count()..].iter_mut();
        let powers = &mut self.powers[shape.inputs + 1..];
        for ((exact, whole), (slope, power)) in exact.zip(slopes.zip(powers)) {
            *exact -= rate * *slope / power.size_after(*slope * *slope);
            *whole = rounded(*exact);
            *slope = 0.0;
        }
        self.network.arrange_next();
    }

    /// All that it remembers between steps.
    pub fn state(&self) -> Vec<f32> {
        let powers = self.powers.iter().flat_map(|power| [power.mean, power.known]);
        self.exact.iter().copied().chain(powers).collect()
    }

    /// The same fitter with `state`; `None` if that is for another shape, or is not finite.
    pub fn with_state(&self, state: &[f32]) -> Option<Self> {
        let (exact, powers) = state.split_at_checked(self.exact.len())?;
        if powers.len() != 2 * self.powers.len() || !state.iter().all(|number| number.is_finite()) {
            return None;
        }
        let powers = powers.as_chunks().0.iter().map(|&[mean, known]| Power { mean, known });
        Some(Self {
            exact: exact.into(),
            powers: powers.collect(),
            optimism: self.optimism,
            ..Self::new(self.network.with_parameters(exact.iter().copied()))
        })
    }
}

/// Takes `slope` back through a unit that the first layer feeds. `parameters` and `gradient` start with
/// that unit's, and `values` and `slopes` are the first layer's.
#[inline(always)]
fn back_through_unit(
    slope: f32,
    parameters: &[f32],
    gradient: &mut [f32],
    values: &[f32],
    slopes: &mut [f32],
) {
    gradient[values.len()] += slope;
    for (sum, value) in gradient.iter_mut().zip(values) {
        *sum += slope * value;
    }
    for (sum, weight) in slopes.iter_mut().zip(parameters) {
        *sum += slope * weight;
    }
}
