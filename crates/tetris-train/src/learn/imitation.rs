//! Teaching a shared-weight key network by imitation.
//!
//! The filters' activations over a piece's placements are trained, by cross-entropy, to match a
//! teacher's softened scores. The boards come from the network's own play (as in Ross, Gordon and
//! Bagnell's DAgger), so it learns to get out of its own kind of trouble. Each piece has filters of
//! its own, so the seven are taught side by side.

use std::sync::Arc;

use libm::expf;
use rayon::prelude::*;
use tetris_agents::{
    Brain, ColumnInputs, Evaluator, Kernel, KeyDesign, KeyNet, unstable::AgentName,
};
use tetris_core::{Board, Piece, Placement, Player, Stream, View};
use tetris_nn::{Adam, Input, Network, Scratch};
use tetris_settings::{Count, Inline, Number, Problem, settings};
use tetris_sim::{Game, TetrisSim};

use super::{
    learner::{Learner, outcome},
    schedule::Schedule,
};
use crate::{
    Result, Setup, TrainError,
    method::{Method, Outcome, Remote, Saved},
};

/// In a round, each actor makes some moves, and then every piece is taught on those boards.
const ACTORS: u64 = 256;
const MOVES: u64 = 32;
/// Boards in a step of Adam.
const BATCH: usize = 256;
/// A placement whose slope is smaller than this is not worth a backward pass.
const NEGLIGIBLE: f32 = 2e-3;

settings! {
    #[derive(Clone, Debug)]
    pub(super) struct Imitation {
        /// Whose ratings of the placements are imitated.
        teacher: Option<Brain> = AgentName("dt-20"),
        /// The boards taught on in each generation.
        boards: u64 = Count::new(500_000, 1..=1 << 40),
        /// Adam's learning rate.
        rate: f32 = Number::new(0.004, 0.0..=1.0).single(),
        /// Softens the teacher's scores.
        temperature: f32 = Number::new(3.0, 1e-3..=1e6).single(),
        /// The share of random moves, which lead to boards that good play never reaches.
        stumbles: f64 = Number::new(0.05, 0.0..=1.0),
        schedule: Schedule = Inline::default(),
    }
}

impl Learner for Imitation {
    fn unit(&self, _: &Setup) -> &'static str {
        "% agreement"
    }

    fn start(&self, setup: &Setup, brain: Brain) -> Result<Box<dyn Method>> {
        let cannot_teach = TrainError::CannotTeach("key networks with a shared wiring");
        let Brain::KeyNet(net) = brain else { return Err(cannot_teach) };
        if net.design().is_dense() {
            return Err(cannot_teach);
        }
        let rates = |teacher: &Brain| teacher.evaluator(Kernel::PORTABLE).is_some();
        let Some(teacher) = self.teacher.clone().filter(rates) else {
            let problem = Problem::invalid("name an agent that rates placements");
            return Err(problem.at("learner.teacher").into());
        };
        teacher.check(setup.rules().size())?;
        let filters =
            net.networks().iter().map(|network| (network.clone(), Adam::new(network))).collect();
        Ok(Box::new(Learning { settings: self.clone(), teacher, net, filters, generations: 0 }))
    }
}

struct Learning {
    settings: Imitation,
    teacher: Brain,
    /// As of the last round.
    net: KeyNet,
    /// One for each shape.
    filters: Vec<(Network, Adam)>,
    generations: u64,
}

struct Actor {
    game: Game,
    stream: Stream,
    /// The chance of a random move. A good network would otherwise never see a high stack.
    stumbles: f64,
}

impl Actor {
    fn play(&mut self, sim: &TetrisSim, player: &Player) -> Vec<Board> {
        let one_move = |_| {
            let stumble =
                self.game.view().filter(|_| self.stream.unit() < self.stumbles).and_then(|view| {
                    view.placements()
                        .nth(self.stream.below(view.placements().count() as u32) as usize)
                });
            let landing = match stumble {
                Some(placement) => self.game.play(placement),
                None => self.game.step(player),
            };
            if landing.is_none() {
                self.game = sim.game(self.stream.bits(), 0);
            }
            *self.game.board()
        };
        (0..MOVES).map(one_move).collect()
    }
}

/// The filters of one piece, and what is needed to fit them.
struct PieceFilters<'a> {
    design: &'a KeyDesign,
    teacher: &'a dyn Evaluator,
    temperature: f32,
    piece: Piece,
    filters: &'a mut [(Network, Adam)],
    /// One for each placement, since its backward pass has to wait for all the forward ones.
    scratches: Vec<Scratch>,
}

/// Turns scores into probabilities, and returns the position of the first largest.
#[inline(always)]
fn soften(scores: &mut [f32], temperature: f32) -> usize {
    let best = (1..scores.len()).fold(0, |best, i| if scores[i] > scores[best] { i } else { best });
    let most = scores[best];
    let mut sum = 0.0;
    for score in &mut *scores {
        let behind = (*score - most) / temperature;
        *score = if behind > -10.0 { expf(behind) } else { 0.0 };
        sum += *score;
    }
    scores.iter_mut().for_each(|score| *score /= sum);
    best
}

impl PieceFilters<'_> {
    /// Adds one board's gradient. Returns whether network and teacher agree, if any move is safe.
    #[inline(always)]
    fn add_gradient(&mut self, board: &Board, placements: &[Placement]) -> Option<bool> {
        let mut wanted = self.teacher.scores(&View::new(board, self.piece));
        wanted.iter().find(|score| score.is_finite())?;
        let inputs = ColumnInputs::new(self.design, board);
        let mut given = [0.0; Placement::MOST];
        for (i, &placement) in placements.iter().enumerate() {
            let network = &self.filters[placement.shape().orientation()].0;
            network.forward(
                Input::ones(&inputs.at(placement)),
                &mut self.scratches[i],
                &mut given[i..=i],
            );
        }
        let teachers_best = soften(&mut wanted[..placements.len()], self.temperature);
        let networks_best = soften(&mut given[..placements.len()], 1.0);
        for (i, &placement) in placements.iter().enumerate() {
            let slope = given[i] - wanted[i];
            let (network, adam) = &mut self.filters[placement.shape().orientation()];
            if slope.abs() > NEGLIGIBLE {
                network.backward(
                    Input::ones(&inputs.at(placement)),
                    &[slope],
                    &mut self.scratches[i],
                    adam.gradient(),
                );
            }
        }
        Some(wanted[networks_best] == wanted[teachers_best])
    }

    /// Returns the percentage of the boards on which they agreed.
    #[inline(always)]
    fn teach(&mut self, boards: &[Board], rate: f32) -> f64 {
        let placements: Vec<_> = self.piece.placements(self.design.size().width()).collect();
        let mut agreed = 0;
        for batch in boards.chunks(BATCH) {
            for board in batch {
                agreed += usize::from(self.add_gradient(board, &placements) == Some(true));
            }
            for (network, adam) in &mut *self.filters {
                adam.step(network, rate);
            }
        }
        100.0 * agreed as f64 / boards.len() as f64
    }
}

impl Learning {
    fn round(
        &mut self,
        teacher: &dyn Evaluator,
        boards: &[Board],
        rate: f32,
        kernel: Kernel,
    ) -> Result<f64> {
        let design = self.net.design();
        let temperature = self.settings.temperature;
        let mut rest = &mut self.filters[..];
        let by_piece = Piece::ALL.map(|piece| {
            let filters =
                rest.split_off_mut(..piece.shapes().len()).expect("a filter for each shape");
            PieceFilters {
                design,
                teacher,
                temperature,
                piece,
                filters,
                scratches: vec![Scratch::new(); Placement::MOST],
            }
        });
        let teach = |mut filters: PieceFilters<'_>| {
            kernel.accelerate(
                #[inline(always)]
                || filters.teach(boards, rate),
            )
        };
        let agreement: Vec<f64> = by_piece.into_par_iter().with_max_len(1).map(teach).collect();
        let parameters: Vec<f32> =
            self.filters.iter().flat_map(|(network, _)| network.parameters()).collect();
        self.net = self.net.with_parameters(&parameters).map_err(TrainError::Diverged)?;
        Ok(agreement.iter().sum::<f64>() / 7.0)
    }
}

impl Method for Learning {
    fn step(&mut self, setup: &Setup, seed: u64, _: Option<&dyn Remote>) -> Result<Outcome> {
        let sim = setup.sim();
        let kernel = setup.kernel();
        let settings = self.settings.clone();
        let teacher = self.teacher.evaluator(kernel).expect("the teacher was checked");
        let actor = |number| {
            let stumbles = 2.0 * settings.stumbles * number as f64 / ACTORS as f64;
            Actor {
                game: sim.game(seed, number),
                stream: Stream::new(seed, "actor", number),
                stumbles,
            }
        };
        let mut actors: Vec<Actor> = (0..ACTORS).map(actor).collect();
        let mut agreement = Vec::new();
        let rounds = settings.boards.div_ceil(ACTORS * MOVES);
        for round in 0..rounds {
            let player = Player::Controller(Arc::new(self.net.clone().on(kernel)));
            let played: Vec<Vec<Board>> =
                actors.par_iter_mut().map(|actor| actor.play(&sim, &player)).collect();
            // A batch takes one board from each game, since a game's next board is much like its
            // last.
            let boards: Vec<Board> =
                (0..MOVES as usize).flat_map(|i| played.iter().map(move |game| game[i])).collect();
            let left =
                settings.schedule.left(self.generations as f64 + round as f64 / rounds as f64);
            agreement.push(self.round(&*teacher, &boards, settings.rate * left, kernel)?);
            setup.monitor().count(ACTORS * MOVES, 0)?;
        }
        self.generations += 1;
        Ok(outcome(Brain::KeyNet(self.net.clone()), &agreement, f64::max))
    }

    fn save(&self) -> Saved {
        let tensors = [self.net.parameters()]
            .into_iter()
            .chain(self.filters.iter().map(|(_, adam)| adam.state()));
        Saved { counts: vec![self.generations], tensors: tensors.collect(), ..Saved::default() }
    }

    fn restore(&mut self, saved: &Saved) -> Option<()> {
        let (&[generations], [net, states @ ..]) = (&saved.counts[..], &saved.tensors[..]) else {
            return None;
        };
        self.generations = generations;
        self.net = self.net.with_parameters(net).ok()?;
        for (i, (network, adam)) in self.filters.iter_mut().enumerate() {
            *network = self.net.networks()[i].clone();
            *adam = adam.with_state(states.get(i)?)?;
        }
        Some(())
    }
}
