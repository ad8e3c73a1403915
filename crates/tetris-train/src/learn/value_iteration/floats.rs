//! Value iteration for networks of floats, with Adam.

use rayon::prelude::*;
use tetris_agents::{Brain, Evaluator, Kernel, ValueNet};
use tetris_core::{Piece, Stream, View};
use tetris_nn::{Adam, Network};

use super::{
    MEMORY, MOVES, ROUND, ValueIteration, WARM_UP,
    actor::Actor,
    fitting::{self, Pass, Sample},
};
use crate::{
    Result, Setup, TrainError,
    learn::learner::outcome,
    method::{Method, Outcome, Remote, Saved},
};

/// The boards in a step of Adam.
const BATCH: usize = 256;

pub(super) struct Learning {
    settings: ValueIteration,
    pieces: Vec<Piece>,
    /// Only its shape is used.
    brain: Brain,
    net: ValueNet,
    /// A running mean of the network's weights, which plays better than any one of them.
    average: Network,
    adam: Adam,
    passes: Vec<Pass>,
    generations: u64,
}

/// One actor's part of a round.
fn gather(
    actor: &mut Actor,
    net: &ValueNet,
    settings: &ValueIteration,
    pieces: &[Piece],
) -> Vec<Sample> {
    let mut samples = Vec::with_capacity(MOVES);
    for _ in 0..MOVES {
        actor.get_ready(settings);
        let inputs = actor.landing.map(|landing| net.inputs(&actor.board, landing));
        let views: [View<'_>; 7] =
            std::array::from_fn(|i| View::new(&actor.board, pieces[i % pieces.len()]));
        let mut best = [None; 7];
        net.best(&views[..pieces.len()], &mut best);
        let target = actor.advance(&best[..pieces.len()], settings);
        samples.extend(inputs.map(|inputs| (inputs, target)));
    }
    samples
}

impl Learning {
    pub(super) fn new(
        settings: ValueIteration,
        pieces: Vec<Piece>,
        brain: Brain,
        net: ValueNet,
    ) -> Self {
        let adam = Adam::new(net.network());
        let average = net.network().clone();
        Self { settings, pieces, brain, net, average, adam, passes: Vec::new(), generations: 0 }
    }

    /// One round's steps of Adam. Returns the mean absolute error.
    fn fit(&mut self, memory: &[Sample], rate: f32, stream: &mut Stream, kernel: Kernel) -> f64 {
        let network = self.net.network_mut();
        let steps = self.settings.reuse as usize * ROUND / BATCH;
        let mut errors = 0.0;
        self.passes.resize_with(BATCH, Pass::default);
        for _ in 0..steps {
            for pass in &mut self.passes {
                pass.sample = stream.below(memory.len() as u32) as usize;
                pass.mirrored = self.settings.mirror && stream.below(2) == 0;
            }
            fitting::step(network, &mut self.adam, memory, &mut self.passes, rate, kernel);
            errors = self
                .passes
                .iter()
                .fold(errors, |errors, pass| errors + f64::from(pass.error.abs()));
        }
        kernel.accelerate(
            #[inline(always)]
            || self.average.approach(network, self.settings.averaging),
        );
        errors / (steps * BATCH) as f64
    }
}

impl Method for Learning {
    fn step(&mut self, setup: &Setup, seed: u64, _: Option<&dyn Remote>) -> Result<Outcome> {
        let settings = self.settings;
        let pieces = self.pieces.clone();
        let kernel = setup.kernel();
        let mut actors = Actor::all(setup.rules(), seed);
        let mut memory = Vec::new();
        let mut errors = Vec::new();
        let mut stream = Stream::new(seed, "batches", 0);
        let mut oldest = 0;
        for round in 0..settings.rounds() {
            let frozen = self.net.clone().on(kernel);
            let rate = settings.rate_in(self.generations, round);
            let ready = round >= WARM_UP && !memory.is_empty();
            let (error, targets): (_, Vec<_>) = rayon::join(
                || ready.then(|| self.fit(&memory, rate, &mut stream, kernel)),
                || {
                    actors
                        .par_iter_mut()
                        .with_max_len(1)
                        .map(|actor| gather(actor, &frozen, &settings, &pieces))
                        .collect()
                },
            );
            errors.extend(error);
            for target in targets.into_iter().flatten() {
                if memory.len() < MEMORY {
                    memory.push(target);
                } else {
                    memory[oldest] = target;
                    oldest = (oldest + 1) % MEMORY;
                }
            }
            setup.monitor().count(ROUND as u64, 0)?;
        }
        self.generations += 1;
        let average = self.brain.with_parameters(&self.average.parameters().collect::<Vec<_>>());
        Ok(outcome(average.map_err(TrainError::Diverged)?, &errors, f64::min))
    }

    fn save(&self) -> Saved {
        let tensors = vec![
            self.net.network().parameters().collect(),
            self.average.parameters().collect(),
            self.adam.state(),
        ];
        Saved { counts: vec![self.generations], tensors, ..Saved::default() }
    }

    fn restore(&mut self, saved: &Saved) -> Option<()> {
        let (&[generations], [net, average, adam]) = (&saved.counts[..], &saved.tensors[..]) else {
            return None;
        };
        self.average = self.net.with_parameters(average).ok()?.network().clone();
        self.generations = generations;
        self.net = self.net.with_parameters(net).ok()?;
        self.adam = self.adam.with_state(adam)?;
        Some(())
    }
}
