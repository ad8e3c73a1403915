//! From inputs to outputs. The first layer can be summed in parts, so that what several inputs
//! share is added only once.

use crate::{
    Input, Lane, Network,
    lane::{dot, one_at_a_time},
    network::Layer,
    rows::{by_blocks, store},
};

/// The lanes of the widest layer.
pub(crate) const MOST_LANES: usize = Network::WIDEST / Lane::UNITS;

/// Room for the layers' values. [`Network::backward`] finds those of the last pass in it.
#[derive(Clone, Debug, Default)]
pub struct Scratch {
    /// Layer by layer; hidden layers after their ReLU.
    pub(crate) values: Vec<[Lane; MOST_LANES]>,
    pub(crate) slopes: Vec<[Lane; MOST_LANES]>,
    /// For each of many passes, what its last layer is to add up.
    pub(crate) products: Vec<Lane>,
}

impl Scratch {
    /// It grows on first use, and serves any network.
    pub const fn new() -> Self {
        Self { values: Vec::new(), slopes: Vec::new(), products: Vec::new() }
    }

    /// Room for the first layer's sums, for [`Network::sum`] to fill before [`Network::finish`].
    #[inline(always)]
    pub fn sums(&mut self, network: &Network) -> &mut [Lane] {
        if self.values.len() < network.layers.len() {
            self.values.resize(network.layers.len(), [Lane::ZERO; MOST_LANES]);
        }
        &mut self.values[0][..network.layers[0].width]
    }
}

impl Network {
    /// The first layer's biases, which its sums start from: a part for [`Network::sum`].
    #[inline(always)]
    pub fn first_biases(&self) -> &[Lane] {
        &self.lanes[self.layers[0].biases()]
    }

    /// Sets `sums` to the total of the partial sums `parts` and what `input` adds to the first
    /// layer. What several passes share can so be summed once, and then be a part of each.
    ///
    /// ```
    /// use tetris_nn::{Input, Network, Scratch};
    ///
    /// let network = Network::new(&[3, 1])?.with_parameters([1.0, 2.0, 4.0, 0.5]);
    /// let mut shared = network.first_biases().to_vec();
    /// network.sum([network.first_biases()], Input::ones(&[0]), &mut shared);
    ///
    /// let mut scratch = Scratch::new();
    /// let mut output = [0.0];
    /// for (own, expected) in [(1, 3.5), (2, 5.5)] {
    ///     network.sum([&shared], Input::ones(&[own]), scratch.sums(&network));
    ///     network.finish(&mut scratch, &mut output);
    ///     assert_eq!(output, [expected]);
    /// }
    /// # Ok::<(), tetris_nn::ShapeError>(())
    /// ```
    ///
    /// # Panics
    /// May panic unless `sums` and each part are as long as [`Network::first_biases`], or if `input`
    /// names an input that the network lacks.
    #[inline(always)]
    pub fn sum<const PARTS: usize>(
        &self,
        parts: [&[Lane]; PARTS],
        input: Input<'_>,
        sums: &mut [Lane],
    ) {
        by_blocks!(self, |rows| for block in 0..rows.blocks {
            store(rows.sum(block, parts, input), &mut sums.as_chunks_mut().0[block]);
        });
    }

    /// A running [`Network::sum`]. `sums` starts with one partial sum, and gets another for each of
    /// `steps`: the one before, and those inputs.
    ///
    /// # Panics
    /// If `sums` is too short, and as [`Network::sum`].
    #[inline(always)]
    pub fn sum_in_steps<const ONES: usize>(
        &self,
        steps: impl Iterator<Item = [u16; ONES]> + Clone,
        sums: &mut [Lane],
    ) {
        by_blocks!(self, |rows| for block in 0..rows.blocks {
            let sums = sums.as_chunks_mut().0;
            let mut sum = sums[block];
            for (step, ones) in steps.clone().enumerate() {
                rows.add(&mut sum, block, Input::ones(&ones));
                store(sum, &mut sums[(step + 1) * rows.blocks + block]);
            }
        });
    }

    /// The outputs, given the first layer's [sums](Scratch::sums). It uses the sums up.
    ///
    /// # Panics
    /// May panic if [`Scratch::sums`] was not called for this network, or if `outputs` is longer
    /// than the last layer.
    #[inline(always)]
    pub fn finish(&self, scratch: &mut Scratch, outputs: &mut [f32]) {
        for (i, layer) in self.layers.iter().enumerate().skip(1) {
            let (before, after) = scratch.values.split_at_mut(i);
            let inputs = &mut before[i - 1][..layer.inputs.div_ceil(Lane::UNITS)];
            for lane in &mut *inputs {
                one_at_a_time();
                *lane = lane.gated(*lane);
            }
            let biases = &self.lanes[layer.biases()];
            if layer.by_output {
                for (unit, output) in outputs.iter_mut().enumerate() {
                    let bias = biases[unit / Lane::UNITS].0[unit % Lane::UNITS];
                    *output = dot(inputs, &self.lanes[layer.row(unit)]) + bias;
                }
                return;
            }
            for lane in 0..layer.width {
                after[0][lane] = biases[lane] + self.hidden_lane(layer, inputs, lane);
            }
        }
        for (unit, output) in outputs.iter_mut().enumerate() {
            *output = scratch.values[0][unit / Lane::UNITS].0[unit % Lane::UNITS];
        }
    }

    /// The values of each hidden layer in the pass that [`Network::finish`] last made in `scratch`.
    ///
    /// # Panics
    /// May panic if that was a pass of another network.
    pub fn hidden(&self, scratch: &Scratch) -> Vec<Vec<f32>> {
        let units = |(layer, lanes): (&Layer, &[Lane; MOST_LANES])| {
            lanes.iter().flat_map(|lane| lane.0).take(layer.inputs).collect()
        };
        self.layers[1..].iter().zip(&scratch.values).map(units).collect()
    }

    /// Four running sums, so that each addition need not wait for the last.
    #[inline(always)]
    fn hidden_lane(&self, layer: &Layer, inputs: &[Lane], lane: usize) -> Lane {
        let rows = &self.lanes[layer.row(0).start + lane..];
        let mut sums = [Lane::ZERO; 4];
        for four in 0..layer.inputs / 4 {
            let values = &inputs[four / 4].0[four % 4 * 4..][..4];
            let rows = &rows[4 * four * layer.width..];
            for i in 0..4 {
                sums[i] += rows[i * layer.width] * values[i];
            }
        }
        for input in layer.inputs / 4 * 4..layer.inputs {
            sums[0] +=
                rows[input * layer.width] * inputs[input / Lane::UNITS].0[input % Lane::UNITS];
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    /// A whole pass.
    #[inline(always)]
    pub fn forward(&self, input: Input<'_>, scratch: &mut Scratch, outputs: &mut [f32]) {
        self.sum([self.first_biases()], input, scratch.sums(self));
        self.finish(scratch, outputs);
    }
}
