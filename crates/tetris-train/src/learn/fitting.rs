//! Fitting a value network to boards with known targets, on all threads.
//!
//! A step has two halves: the passes are shared out by board, and then the gradient and Adam by
//! parameter. Each sum keeps the order of the boards, so threads change no bit.

use arrayvec::ArrayVec;
use rayon::prelude::*;
use tetris_agents::{BoardInputs, Kernel};
use tetris_nn::{Adam, Input, Network, Scratch};
use tetris_solver::WellInputs;

/// What a network sees of a board.
pub(super) trait Inputs: Copy + Send + Sync {
    /// Those of its mirror image, in a game that has them.
    fn mirrored(self) -> Self;
    fn ones(&self) -> ArrayVec<u16, 60>;
    fn with<'a>(&'a self, ones: &'a [u16]) -> Input<'a>;
}

impl Inputs for BoardInputs {
    #[inline(always)]
    fn mirrored(self) -> Self {
        Self::mirrored(self)
    }

    #[inline(always)]
    fn ones(&self) -> ArrayVec<u16, 60> {
        Self::ones(self).into_iter().collect()
    }

    #[inline(always)]
    fn with<'a>(&'a self, ones: &'a [u16]) -> Input<'a> {
        Self::with(self, ones)
    }
}

impl Inputs for WellInputs {
    fn mirrored(self) -> Self {
        self
    }

    #[inline(always)]
    fn ones(&self) -> ArrayVec<u16, 60> {
        (*self).into()
    }

    #[inline(always)]
    fn with<'a>(&'a self, ones: &'a [u16]) -> Input<'a> {
        Input::ones(ones)
    }
}

/// A board's inputs, and what the network should make of them.
pub(super) type Sample<I = BoardInputs> = (I, f32);

/// One board's way through the network and back.
pub(super) struct Pass<I = BoardInputs> {
    /// Which of the samples it takes, and whether as its mirror image.
    pub(super) sample: usize,
    pub(super) mirrored: bool,
    pub(super) error: f32,
    inputs: Option<I>,
    ones: ArrayVec<u16, 60>,
    scratch: Scratch,
}

impl<I> Default for Pass<I> {
    fn default() -> Self {
        Self {
            sample: 0,
            mirrored: false,
            error: 0.0,
            inputs: None,
            ones: ArrayVec::new(),
            scratch: Scratch::new(),
        }
    }
}

impl<I: Inputs> Pass<I> {
    #[inline(always)]
    fn fetch(&mut self, samples: &[Sample<I>]) {
        let (inputs, _) = samples[self.sample];
        self.inputs = Some(if self.mirrored { inputs.mirrored() } else { inputs });
    }

    #[inline(always)]
    fn run(&mut self, network: &Network, samples: &[Sample<I>]) {
        let Some(inputs) = &self.inputs else { return };
        let mut output = [0.0];
        self.ones = inputs.ones();
        network.forward(inputs.with(&self.ones), &mut self.scratch, &mut output);
        self.error = output[0] - samples[self.sample].1;
        network.propagate(&[self.error.clamp(-1.0, 1.0)], &mut self.scratch);
    }
}

/// One step of Adam on the Huber loss of `passes`.
pub(super) fn step<I: Inputs>(
    network: &mut Network,
    adam: &mut Adam,
    samples: &[Sample<I>],
    passes: &mut [Pass<I>],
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
