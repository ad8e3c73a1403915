//! Reinforcement learning for the contour tables.
//!
//! A move's value is pulled toward its own reward plus the fading rewards of the moves after it,
//! which is how cleared lines are credited to the moves that prepared them.

use std::sync::Arc;

use rayon::prelude::*;
use tetris_agents::{Brain, Contour, ContourEntries, Evaluator, Kernel};
use tetris_core::{Board, Landing, Placement, Stream, View};
use tetris_settings::{Count, Inline, Number, settings};
use tetris_sim::{Game, TetrisSim};

use super::{
    learner::{Learner, outcome},
    schedule::Schedule,
};
use crate::{
    Result, Setup, TrainError,
    method::{Method, Outcome, Remote, Saved},
    seeds::seed_for,
};

/// Games played side by side, and the moves that each makes between updates of the table.
const ACTORS: u64 = 64;
const MOVES: u64 = 250;

settings! {
    #[derive(Clone, Copy, Debug)]
    pub(super) struct Reinforcement {
        /// The moves played in each generation.
        boards: u64 = Count::new(1_000_000, 1..=1 << 40),
        /// The share of its error by which an entry of the table moves.
        rate: f32 = Number::new(0.1, 0.0..=0.25).single(),
        /// The share of random moves, among the states that are not culled. It falls with the rate.
        epsilon: f64 = Number::new(0.2, 0.0..=1.0),
        /// How much of the later rewards a move is credited with.
        trace: f32 = Number::new(0.5, 0.0..=0.99).single(),
        /// The reward for each line.
        line_reward: f32 = Number::new(1.0, 0.0..=100.0).single(),
        /// The cost of each new hole.
        hole_penalty: f32 = Number::new(4.0, 0.0..=100.0).single(),
        /// The cost of each row added to the steps of the contour.
        bump_penalty: f32 = Number::new(0.5, 0.0..=100.0).single(),
        /// The cost of each new step of three rows or more.
        cliff_penalty: f32 = Number::new(1.0, 0.0..=100.0).single(),
        schedule: Schedule = Inline::default(),
    }
}

impl Reinforcement {
    /// Lines, less what the move added to the holes and to the roughness of the contour.
    fn reward(&self, before: &Board, after: &Board, landing: Landing) -> f32 {
        let cost = |board: &Board| {
            let steps = board.heights().windows(2).map(|pair| pair[0].abs_diff(pair[1]));
            let rough = steps.map(|step| {
                self.bump_penalty * f32::from(step) + self.cliff_penalty * f32::from(step > 2)
            });
            self.hole_penalty * (board.total_height() - board.cells()) as f32 + rough.sum::<f32>()
        };
        self.line_reward * landing.lines() as f32 + cost(before) - cost(after)
    }
}

impl Learner for Reinforcement {
    fn unit(&self, _: &Setup) -> &'static str {
        "lines"
    }

    fn start(&self, _: &Setup, brain: Brain) -> Result<Box<dyn Method>> {
        let table = Table::of(brain).ok_or(TrainError::CannotTeach("contour brains"))?;
        Ok(Box::new(Learning { settings: *self, table, generations: 0 }))
    }
}

/// Either kind of contour table.
struct Table {
    brain: Brain,
    evaluator: Arc<dyn Evaluator>,
}

impl Table {
    fn of(brain: Brain) -> Option<Self> {
        let evaluator = brain.evaluator(Kernel::PORTABLE)?;
        matches!(brain, Brain::Contour(_) | Brain::LargeContour(_))
            .then_some(Self { brain, evaluator })
    }

    fn with_values(&self, values: &[f32]) -> Result<Self> {
        Ok(Self::of(self.brain.with_parameters(values)?).expect("its kind is the same"))
    }

    /// `None` for a placement that is a last resort.
    fn entries_of(&self, board: &Board, placement: Placement) -> Option<ContourEntries> {
        match &self.brain {
            Brain::Contour(table) => table.entries_of(board, placement),
            Brain::LargeContour(table) => Some(table.entries_of(board, placement)),
            _ => None,
        }
    }
}

struct Learning {
    settings: Reinforcement,
    table: Table,
    generations: u64,
}

struct Actor {
    game: Game,
    stream: Stream,
    /// The lines of the games that it has finished.
    finished: Vec<f64>,
}

impl Actor {
    /// Plays some moves. Returns the entries of each, with the return that followed.
    fn play(
        &mut self,
        sim: &TetrisSim,
        table: &Table,
        settings: &Reinforcement,
        epsilon: f64,
    ) -> Vec<(ContourEntries, f32)> {
        let mut moves = Vec::new();
        for _ in 0..MOVES {
            let before = *self.game.board();
            let choice =
                self.game.view().and_then(|view| choose(table, &view, epsilon, &mut self.stream));
            if let Some(landing) = choice.and_then(|placement| self.game.play(placement)) {
                let entries = table.entries_of(&before, landing.placement()).unwrap_or_default();
                moves.push((
                    entries,
                    settings.reward(&before, self.game.board(), landing),
                    settings.trace,
                ));
                continue;
            }
            // Nothing of the next game is credited to this one.
            moves.last_mut().into_iter().for_each(|last| last.2 = 0.0);
            self.finished.push(self.game.lines() as f64);
            self.game = sim.game(self.stream.bits(), 0);
        }
        let returns = moves.into_iter().rev().scan(0.0, |later, (entries, reward, trace)| {
            *later = reward + trace * *later;
            Some((entries, *later))
        });
        returns.collect()
    }
}

/// Epsilon-greedy. Exploring stays among the placements in states that are not culled.
fn choose(table: &Table, view: &View<'_>, epsilon: f64, stream: &mut Stream) -> Option<Placement> {
    if stream.unit() < epsilon {
        let safe = view.outcomes().map(|(_, landing)| landing.placement());
        let sensible: Vec<_> =
            safe.filter(|&placement| table.entries_of(view.board(), placement).is_some()).collect();
        if !sensible.is_empty() {
            return Some(sensible[stream.below(sensible.len() as u32) as usize]);
        }
    }
    let mut best = [None];
    table.evaluator.best(&[*view], &mut best);
    best[0].map(|choice| choice.placement())
}

impl Learning {
    /// Moves each entry toward the mean error of the moves that it was part of.
    fn learn(
        &mut self,
        moves: impl Iterator<Item = (ContourEntries, f32)>,
        rate: f32,
    ) -> Result<()> {
        // Counting from 2 keeps one stray move from swinging a rare entry.
        let values = self.table.brain.parameters();
        let mut errors = vec![(0.0, 2.0); values.len()];
        for (entries, outcome) in moves {
            let error = outcome - entries.iter().map(|&entry| values[entry]).sum::<f32>();
            for entry in entries {
                errors[entry] = (errors[entry].0 + error, errors[entry].1 + 1.0);
            }
        }
        let moved =
            values.iter().zip(errors).map(|(value, (sum, count))| value + rate * sum / count);
        let bounded =
            moved.map(|value| value.clamp(-Contour::LARGEST_VALUE, Contour::LARGEST_VALUE));
        self.table = self.table.with_values(&bounded.collect::<Vec<_>>())?;
        Ok(())
    }
}

impl Method for Learning {
    fn step(&mut self, setup: &Setup, seed: u64, _: Option<&dyn Remote>) -> Result<Outcome> {
        let sim = setup.sim();
        let settings = self.settings;
        let actor = |number| Actor {
            game: sim.game(seed_for(seed, "actor", number), 0),
            stream: Stream::new(seed, "exploring", number),
            finished: Vec::new(),
        };
        let mut actors: Vec<Actor> = (0..ACTORS).map(actor).collect();
        let left = settings.schedule.left(self.generations as f64);
        for _ in 0..settings.boards.div_ceil(ACTORS * MOVES) {
            let play = |actor: &mut Actor| {
                actor.play(&sim, &self.table, &settings, settings.epsilon * f64::from(left))
            };
            let moves: Vec<_> = actors.par_iter_mut().map(play).collect();
            self.learn(moves.into_iter().flatten(), settings.rate * left)?;
            setup.monitor().count(ACTORS * MOVES, 0)?;
        }
        self.generations += 1;
        let mut lines: Vec<f64> = actors.iter().flat_map(|actor| actor.finished.clone()).collect();
        if lines.is_empty() {
            lines.extend(actors.iter().map(|actor| actor.game.lines() as f64));
        }
        Ok(outcome(self.table.brain.clone(), &lines, f64::max))
    }

    fn save(&self) -> Saved {
        Saved {
            counts: vec![self.generations],
            tensors: vec![self.table.brain.parameters()],
            ..Saved::default()
        }
    }

    fn restore(&mut self, saved: &Saved) -> Option<()> {
        let (&[generations], [values]) = (&saved.counts[..], &saved.tensors[..]) else {
            return None;
        };
        self.generations = generations;
        self.table = self.table.with_values(values).ok()?;
        Some(())
    }
}
