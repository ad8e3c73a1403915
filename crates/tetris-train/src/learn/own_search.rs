//! Teaching a well network from its own searches, after the TreeStrap of Veness and others.
//!
//! A narrow beam is run until it dies. Going back through it, each well is worth one more piece than
//! its best child: by what the search found below that child if it was in the beam, and otherwise by
//! the network.

use std::collections::HashMap;

use rayon::prelude::*;
use tetris_agents::{Brain, WellNet};
use tetris_core::Stream;
use tetris_hatetris::{Enemy, Well};
use tetris_nn::{Adam, Network};
use tetris_settings::{Count, Inline, Number, settings};
use tetris_sim::Monitor;
use tetris_solver::{Hatetris, Position, Puzzle, WellInputs};

use super::{
    fitting::{self, Pass},
    learner::{Learner, outcome},
    schedule::Schedule,
};
use crate::{
    Result, Setup, TrainError,
    method::{Method, Outcome, Remote, Saved},
};

type Sample = fitting::Sample<WellInputs>;

const PIECE: f32 = WellNet::PIECE;
const BATCH: usize = 1024;

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct OwnSearch {
        /// The searches in each generation.
        searches: u64 = Count::new(32, 1..=4096),
        /// The wells that each keeps at a step.
        width: u64 = Count::new(64, 1..=65_536),
        /// The pieces after which a search ends.
        episode: u64 = Count::new(300, 1..=10_000),
        /// The most random moves before a search starts.
        opening: u64 = Count::new(8, 0..=100),
        /// The share of the searches that start from a made-up well rather than from the empty one.
        made_up: f64 = Number::new(0.5, 0.0..=1.0),
        /// How many pieces' worth of noise is added to each score, so that the search also meets wells
        /// that the network underrates.
        noise: f32 = Number::new(3.0, 0.0..=1000.0).single(),
        /// Adam's learning rate.
        rate: f32 = Number::new(0.002, 0.0..=1.0).single(),
        /// The most spoilt rows that a well may have at first. Giving rows up is the quickest
        /// way to last a while, and a network that learns it finds no other.
        spoilt_rows: u64 = Count::new(3, 0..=16),
        /// The generations after which that limit begins to rise.
        spoilt_until: u64 = Count::new(200, 0..=u64::MAX),
        /// The generations for each row that it then rises by.
        spoilt_step: u64 = Count::new(5, 1..=u64::MAX),
        schedule: Schedule = Inline::default(),
    }
}

impl Learner for OwnSearch {
    fn unit(&self) -> &'static str {
        "pieces"
    }

    fn game(&self) -> &'static str {
        "hatetris"
    }

    fn start(&self, _: &Setup, brain: Brain) -> Result<Box<dyn Method>> {
        let Brain::WellNet(net) = &brain else {
            return Err(TrainError::CannotTeach("well networks"));
        };
        let network = net.network().clone();
        Ok(Box::new(Learning {
            settings: *self,
            adam: Adam::new(&network),
            network,
            brain,
            generations: 0,
        }))
    }
}

/// The wells of a beam, and their children: each with its parent, its score, and its place in the next beam.
struct Step {
    wells: Vec<Well>,
    children: Vec<(usize, f32, Option<usize>)>,
}

/// A stack of rows with one gap each, which wanders. Play seldom builds a stack that clears many rows in
/// a series before it has learned that this pays, and some of these do.
fn made_up(stream: &mut Stream) -> Well {
    let mut edges = [0, 6].map(|least| least + stream.below(5) as i32);
    let mut gaps = Vec::new();
    for _ in 0..=stream.below(13) {
        edges = edges.map(|edge| edge + stream.below(5) as i32 - 2);
        edges[0] = edges[0].clamp(0, 8);
        edges[1] = edges[1].clamp(edges[0] + 2, (edges[0] + 9).min(10));
        gaps.push(edges[0] as usize..edges[1] as usize);
    }
    // A game's well has an even number of cells.
    if gaps.iter().map(|gap| gap.len()).sum::<usize>() % 2 == 1 {
        gaps[0].end -= 1;
    }
    Well::from_fn(|x, y| gaps.get(y).is_some_and(|gap| !gap.contains(&x)))
}

impl OwnSearch {
    /// One step from `wells`, and the next beam.
    fn step(
        puzzle: &Hatetris,
        wells: Vec<Well>,
        width: usize,
        noise: f32,
        stream: &mut Stream,
    ) -> (Step, Vec<Well>) {
        let salt = stream.bits() | 1;
        let mut children = Vec::new();
        let mut ranked = Vec::new();
        puzzle.expand(0, &wells, &|_, _| 0, &mut |parent, well, score| {
            // Equal wells get equal noise. It is mostly small, so that a few get much.
            let unit = (well.key().wrapping_mul(salt) >> 40) as f32 / (1 << 24) as f32;
            ranked.push((score + noise * PIECE * 0.1 / (unit + 0.02), well));
            children.push((parent, score, well));
        });
        let by_score =
            |a: &(f32, Well), b: &(f32, Well)| b.0.total_cmp(&a.0).then_with(|| a.1.cmp(&b.1));
        if ranked.len() > 3 * width {
            ranked.select_nth_unstable_by(3 * width, by_score);
            ranked.truncate(3 * width);
        }
        ranked.sort_unstable_by(by_score);
        ranked.dedup_by_key(|(_, well)| *well);
        ranked.truncate(width);
        let places: HashMap<u64, usize> =
            ranked.iter().enumerate().map(|(place, (_, well))| (well.key(), place)).collect();
        let children = children
            .into_iter()
            .map(|(parent, score, well)| (parent, score, places.get(&well.key()).copied()));
        (
            Step { wells, children: children.collect() },
            ranked.into_iter().map(|(_, well)| well).collect(),
        )
    }

    /// The wells of one search with their values, and the pieces that it lasted.
    fn search(
        &self,
        puzzle: &Hatetris,
        mut stream: Stream,
        monitor: &Monitor,
    ) -> Result<(Vec<Sample>, f64)> {
        let opening = 1 + u64::from(stream.below(self.opening as u32 + 1));
        let mut steps = Vec::new();
        let mut wells =
            vec![if stream.unit() < self.made_up { made_up(&mut stream) } else { Well::default() }];
        for depth in 1..=self.episode {
            monitor.count(wells.len() as u64, 0)?;
            let (width, noise) = if depth < opening {
                (1, 10.0 * self.noise)
            } else {
                (self.width as usize, self.noise)
            };
            let (step, next) = Self::step(puzzle, wells, width, noise, &mut stream);
            steps.push(step);
            wells = next;
            if wells.is_empty() {
                break;
            }
        }
        let most = PIECE / (1.0 - WellNet::DISCOUNT);
        let mut samples = Vec::new();
        let mut later: Vec<f32> = Vec::new();
        for step in steps.iter().rev() {
            let mut values = vec![0.0f32; step.wells.len()];
            for &(parent, score, place) in &step.children {
                let value = place
                    .and_then(|place| later.get(place).copied())
                    .unwrap_or(score.clamp(0.0, most));
                values[parent] = values[parent].max(PIECE + WellNet::DISCOUNT * value);
            }
            samples.extend(puzzle.inputs(&step.wells).into_iter().zip(values.iter().copied()));
            later = values;
        }
        Ok((samples, steps.len() as f64))
    }
}

struct Learning {
    settings: OwnSearch,
    /// It has the network as the last generation left it.
    brain: Brain,
    network: Network,
    adam: Adam,
    generations: u64,
}

impl Method for Learning {
    fn step(&mut self, setup: &Setup, seed: u64, _: Option<&dyn Remote>) -> Result<Outcome> {
        // A well's value cannot depend on the way there, so this is the enemy that allows loops.
        let OwnSearch { spoilt_rows, spoilt_until, spoilt_step, .. } = self.settings;
        let most_spoilt =
            (spoilt_rows + self.generations.saturating_sub(spoilt_until) / spoilt_step).min(16);
        let puzzle = Hatetris::new(&self.brain, Enemy::Mild, setup.kernel())?
            .with_most_spoilt(most_spoilt as u32);
        let search = |number| {
            self.settings.search(&puzzle, Stream::new(seed, "search", number), setup.monitor())
        };
        let searches =
            (0..self.settings.searches).into_par_iter().map(search).collect::<Result<Vec<_>>>()?;
        let (samples, lengths): (Vec<Vec<Sample>>, Vec<f64>) = searches.into_iter().unzip();
        let samples = samples.concat();

        let mut stream = Stream::new(seed, "fitting", 0);
        let mut order: Vec<usize> = (0..samples.len()).collect();
        (1..order.len()).for_each(|last| order.swap(last, stream.below(last as u32 + 1) as usize));
        let rate = self.settings.rate * self.settings.schedule.left(self.generations as f64);
        let mut passes = Vec::new();
        for batch in order.chunks(BATCH) {
            setup.monitor().count(0, 0)?;
            passes.resize_with(batch.len(), Pass::default);
            passes.iter_mut().zip(batch).for_each(|(pass, &sample)| pass.sample = sample);
            fitting::step(
                &mut self.network,
                &mut self.adam,
                &samples,
                &mut passes,
                rate,
                setup.kernel(),
            );
        }
        self.generations += 1;
        self.brain = self
            .brain
            .with_parameters(&self.network.parameters().collect::<Vec<_>>())
            .map_err(TrainError::Diverged)?;
        Ok(outcome(self.brain.clone(), &lengths, f64::max))
    }

    fn save(&self) -> Saved {
        Saved {
            counts: vec![self.generations],
            tensors: vec![self.brain.parameters(), self.adam.state()],
            ..Saved::default()
        }
    }

    fn restore(&mut self, saved: &Saved) -> Option<()> {
        let [parameters, adam] = &saved.tensors[..] else { return None };
        self.brain = self.brain.with_parameters(parameters).ok()?;
        self.network = self.network.with_parameters(parameters.iter().copied());
        self.adam = self.adam.with_state(adam)?;
        self.generations = *saved.counts.first()?;
        Some(())
    }
}
