//! Learning a rating from the search that it guides.
//!
//! The game runs beam searches with the network as it is, and labels their positions by the lines
//! that were found below them. The network is fitted to those labels, and guides the next searches. Each
//! search is a pure function of the brain and a seed, so it can run on any machine.

use rayon::prelude::*;
use tetris_agents::{Brain, unstable::networks_of};
use tetris_core::Stream;
use tetris_lessons::{Course, Lessons};
use tetris_nn::{Examples, Fitter};
use tetris_settings::{Count, Inline, Number, Problem, settings};
use tetris_text::grouped;

use super::{
    learner::{Learner, outcome},
    schedule::Schedule,
};
use crate::{
    Result, Setup, TrainError,
    method::{Method, Outcome, Remote, Saved},
    seeds::seed_for,
};

/// No game turns on more inputs in one position.
const MOST_ON: usize = 64;
/// A search remembers all its positions, at up to 200 bytes each.
const MOST_POSITIONS: u64 = 20_000_000;

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct FromSearch {
        /// The rounds of a generation. In each, the network is fitted while the next searches run.
        rounds: u64 = Count::new(8, 1..=10_000),
        /// The searches of a round.
        searches: u64 = Count::new(8, 1..=1024),
        /// The positions that a search keeps after each move.
        width: u64 = Count::new(32, 1..=100_000),
        /// The moves after which a search ends.
        moves: u64 = Count::new(400, 2..=10_000),
        /// How far a label follows what the search found, rather than the network's own opinion.
        trust: f32 = Number::new(1.0, 0.0..=1.0).single(),
        /// The share of a beam's less telling positions that are learned from.
        share: f64 = Number::new(1.0, 0.0..=1.0),
        /// How much more a label counts if it is higher than the network expected. At 0 the network
        /// learns the middle of the labels, just above 0 their mean, and at 4 it counts on luck.
        optimism: f32 = Number::new(0.02, 0.0..=20.0).single(),
        /// The learning rate.
        rate: f32 = Number::new(0.0005, 0.0..=1.0).single(),
        /// How many times a position is fitted, on average.
        reuse: f64 = Number::new(1.0, 0.01..=64.0),
        /// How many of a generation's latest positions are remembered.
        memory: u64 = Count::new(500_000, 1000..=20_000_000),
        schedule: Schedule = Inline::default(),
    }
}

impl Learner for FromSearch {
    fn unit(&self, setup: &Setup) -> &'static str {
        tetris_arena::unstable::lesson_objective(setup).unit()
    }

    fn start(&self, _: &Setup, brain: Brain) -> Result<Box<dyn Method>> {
        let networks = networks_of(&brain).ok_or(TrainError::CannotTeach("a search's networks"))?;
        if self.width * self.moves > MOST_POSITIONS {
            let limit = format!("width times moves may be up to {}", grouped(MOST_POSITIONS));
            return Err(Problem::invalid(limit).at("learner.width").into());
        }
        let fitter = |network| Fitter::new(network).with_optimism(self.optimism);
        let fitters = networks.all().iter().cloned().map(fitter).collect();
        Ok(Box::new(Learning { settings: *self, brain, fitters, generations: 0 }))
    }

    fn lessons(&self, setup: &Setup, brain: &Brain, seeds: &[u64]) -> Result<Vec<Lessons>> {
        let search = |&seed: &u64| {
            let course = Course {
                width: self.width as usize,
                moves: self.moves as usize,
                trust: self.trust,
                share: self.share,
                seed,
                is_stopped: &|| setup.monitor().is_stopped(),
            };
            let lessons = tetris_arena::unstable::lessons(setup, brain, &course)?;
            setup.monitor().count(lessons.expanded, 1)?;
            Ok(lessons)
        };
        seeds.par_iter().with_max_len(1).map(search).collect()
    }
}

struct Learning {
    settings: FromSearch,
    /// Only its shape and its settings are used.
    brain: Brain,
    /// One for each of its networks.
    fitters: Vec<Fitter>,
    generations: u64,
}

impl Learning {
    fn present_brain(&self) -> Result<Brain> {
        let networks = self.fitters.iter().map(Fitter::network);
        let parameters: Vec<f32> = networks.flat_map(|network| network.parameters()).collect();
        self.brain.with_parameters(&parameters).map_err(TrainError::Diverged)
    }

    /// Remembers the lessons of a `round`, and fits each network for as long as their number warrants.
    fn fit(&mut self, fresh: &[Lessons], memories: &mut [Examples], round: u64, seed: u64) {
        let FromSearch { rounds, rate, reuse, schedule, .. } = self.settings;
        let rate = rate * schedule.left(self.generations as f64 + round as f64 / rounds as f64);
        let networks = self.fitters.par_iter_mut().zip(memories).enumerate();
        networks.for_each(|(network, (fitter, memory))| {
            let mut count = 0;
            for (on, target) in fresh.iter().flat_map(|lessons| lessons.sheets[network].iter()) {
                memory.push(on, target);
                count += 1;
            }
            let steps = ((reuse * f64::from(count)) as usize).div_ceil(Fitter::BATCH);
            let mut stream = Stream::new(seed, "batches", round);
            fitter.fit(memory, steps, rate, &mut |count| stream.below(count as u32) as usize);
        });
    }
}

/// Whether `lessons`, which may come from another machine, are for networks with so many `inputs`.
fn suit(lessons: &Lessons, inputs: &[usize]) -> bool {
    lessons.sheets.len() == inputs.len()
        && lessons.sheets.iter().zip(inputs).all(|(sheet, &count)| sheet.suits(count, MOST_ON))
}

impl Method for Learning {
    fn step(&mut self, setup: &Setup, seed: u64, remote: Option<&dyn Remote>) -> Result<Outcome> {
        let settings = self.settings;
        let mut inputs = Vec::new();
        for fitter in &mut self.fitters {
            fitter.run_on(setup.kernel());
            inputs.push(fitter.network().inputs());
        }
        let mut memories = vec![Examples::new(settings.memory as usize, MOST_ON); inputs.len()];
        let mut fresh = Vec::new();
        let mut scores = Vec::new();
        for round in 0..settings.rounds {
            let brain = self.present_brain()?;
            let numbers = round * settings.searches..(round + 1) * settings.searches;
            let seeds: Vec<u64> = numbers.map(|number| seed_for(seed, "search", number)).collect();
            let (next, ()) = rayon::join(
                || match remote {
                    Some(remote) => remote.lessons(&brain, &seeds, setup.monitor()),
                    None => settings.lessons(setup, &brain, &seeds),
                },
                || self.fit(&fresh, &mut memories, round, seed),
            );
            fresh = next?;
            if !fresh.iter().all(|lessons| suit(lessons, &inputs)) {
                return Err(TrainError::Workforce("an answer does not suit the brain".into()));
            }
            scores.extend(fresh.iter().map(|lessons| lessons.score));
        }
        self.fit(&fresh, &mut memories, settings.rounds, seed);
        self.generations += 1;
        Ok(outcome(self.present_brain()?, &scores, f64::max))
    }

    fn save(&self) -> Saved {
        let tensors = self.fitters.iter().map(Fitter::state).collect();
        Saved { counts: vec![self.generations], tensors, ..Saved::default() }
    }

    fn restore(&mut self, saved: &Saved) -> Option<()> {
        let &[generations] = &saved.counts[..] else { return None };
        if saved.tensors.len() != self.fitters.len() {
            return None;
        }
        for (fitter, state) in self.fitters.iter_mut().zip(&saved.tensors) {
            *fitter = fitter.with_state(state)?;
        }
        self.generations = generations;
        Some(())
    }
}
