//! Fitting a value network to boards with known targets, on all threads.
//!
//! A step has two halves: the passes are shared out by board, and then the gradient and Adam by
//! parameter. Each sum keeps the order of the boards, so threads change no bit.

use arrayvec::ArrayVec;
use rayon::prelude::*;
use tetris_agents::{BoardInputs, Kernel};
use tetris_nn::{Adam, Network, Scratch};

/// A board's inputs, and what the network should make of them.
pub(super) type Sample = (BoardInputs, f32);

/// One board's way through the network and back.
#[derive(Default)]
pub(super) struct Pass {
    /// Which of the samples it takes, and whether as its mirror image.
    pub(super) sample: usize,
    pub(super) mirrored: bool,
    pub(super) error: f32,
    inputs: Option<BoardInputs>,
    ones: ArrayVec<u16, 50>,
    scratch: Scratch,
}

impl Pass {
    #[inline(always)]
    fn fetch(&mut self, samples: &[Sample]) {
        let (inputs, _) = samples[self.sample];
        self.inputs = Some(if self.mirrored { inputs.mirrored() } else { inputs });
    }

    #[inline(always)]
    fn run(&mut self, network: &Network, samples: &[Sample]) {
        let Some(inputs) = &self.inputs else { return };
        let mut output = [0.0];
        self.ones = inputs.ones();
        network.forward(inputs.with(&self.ones), &mut self.scratch, &mut output);
        self.error = output[0] - samples[self.sample].1;
        network.propagate(&[self.error.clamp(-1.0, 1.0)], &mut self.scratch);
    }
}

/// One step of Adam on the Huber loss of `passes`.
pub(super) fn step(
    network: &mut Network,
    adam: &mut Adam,
    samples: &[Sample],
    passes: &mut [Pass],
    rate: f32,
    kernel: Kernel,
) {
    let threads = rayon::current_num_threads();
    passes.par_chunks_mut(passes.len().div_ceil(threads).max(16)).for_each(|passes| {
        kernel.accelerate(
            #[inline(always)]
            || {
                // All are fetched first, so that their cache misses overlap.
                for pass in &mut *passes {
                    pass.fetch(samples);
                }
                for pass in passes {
                    pass.run(network, samples);
                }
            },
        );
    });
    adam.parts(network, rate, 2 * threads).into_par_iter().for_each(|mut part| {
        kernel.accelerate(
            #[inline(always)]
            || {
                for pass in &*passes {
                    if let Some(inputs) = &pass.inputs {
                        part.add(inputs.with(&pass.ones), &pass.scratch);
                    }
                }
                part.step();
            },
        );
    });
}
