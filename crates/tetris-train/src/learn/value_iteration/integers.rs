//! Value iteration for integer networks.

use arrayvec::ArrayVec;
use rayon::prelude::*;
use tetris_agents::{Brain, unstable::ValueRater};
use tetris_core::{Board, Piece, Stream, View};
use tetris_nn::{Examples, Fitter};

use super::{MEMORY, MOVES, ROUND, ValueIteration, WARM_UP, actor::Actor};
use crate::{
    Result, Setup, TrainError,
    learn::learner::outcome,
    method::{Method, Outcome, Remote, Saved},
};

/// The actors that move together, so that their pieces fill the kernel's lanes.
const TEAM: usize = 8;
const MOST_VIEWS: usize = TEAM * Piece::ALL.len();

pub(super) struct Learning {
    settings: ValueIteration,
    pieces: Vec<Piece>,
    /// Of these two, only the shape and the settings are used.
    brain: Brain,
    rater: ValueRater,
    fitter: Fitter,
    generations: u64,
}

/// The boards that a team has met in a round, and the target for each.
#[derive(Default)]
struct Gathered {
    boards: Vec<Board>,
    targets: Vec<f32>,
}

impl Gathered {
    fn by(
        team: &mut [Actor],
        rater: &ValueRater,
        settings: &ValueIteration,
        pieces: &[Piece],
    ) -> Self {
        let mut gathered = Self::default();
        for _ in 0..MOVES {
            let first = gathered.boards.len();
            for actor in &mut *team {
                actor.get_ready(settings);
                gathered.boards.push(actor.board);
            }
            let views: ArrayVec<View<'_>, MOST_VIEWS> = gathered.boards[first..]
                .iter()
                .flat_map(|board| pieces.iter().map(|&piece| View::new(board, piece)))
                .collect();
            let mut best = [None; MOST_VIEWS];
            rater.best(&views, &mut best);
            for (actor, best) in team.iter_mut().zip(best.chunks(pieces.len())) {
                gathered.targets.push(actor.advance(best, settings));
            }
        }
        gathered
    }
}

impl Learning {
    pub(super) fn new(
        settings: ValueIteration,
        pieces: Vec<Piece>,
        brain: Brain,
        rater: ValueRater,
    ) -> Self {
        let fitter = Fitter::new(rater.network().clone());
        Self { settings, pieces, brain, rater, fitter, generations: 0 }
    }
}

impl Method for Learning {
    fn step(&mut self, setup: &Setup, seed: u64, _: Option<&dyn Remote>) -> Result<Outcome> {
        let Self { settings, pieces, fitter, .. } = self;
        let rater = self.rater.on(setup.kernel());
        fitter.run_on(setup.kernel());
        let images = if settings.mirror { &[false, true][..] } else { &[false] };
        let mut examples = Examples::new(images.len() * MEMORY, ValueRater::MOST_ON);
        let mut actors = Actor::all(setup.rules(), seed);
        let mut errors = Vec::new();
        let mut stream = Stream::new(seed, "batches", 0);
        for round in 0..settings.rounds() {
            let frozen = rater.with_network(fitter.network().clone());
            let rate = settings.rate_in(self.generations, round);
            let steps = settings.reuse as usize * ROUND / Fitter::BATCH;
            let mut draw = |count| stream.below(count as u32) as usize;
            let (error, teams): (_, Vec<_>) = rayon::join(
                || (round >= WARM_UP).then(|| fitter.fit(&examples, steps, rate, &mut draw)),
                || {
                    let teams = actors.par_chunks_mut(TEAM).with_max_len(1);
                    teams.map(|team| Gathered::by(team, &frozen, settings, pieces)).collect()
                },
            );
            errors.extend(error);
            for Gathered { boards, targets } in teams {
                for &mirrored in images {
                    rater.inputs_of(&boards, mirrored, &mut |i, on| examples.push(on, targets[i]));
                }
            }
            setup.monitor().count(ROUND as u64, 0)?;
        }
        self.generations += 1;
        let brain = self.brain.with_parameters(&fitter.network().parameters().collect::<Vec<_>>());
        Ok(outcome(brain.map_err(TrainError::Diverged)?, &errors, f64::min))
    }

    fn save(&self) -> Saved {
        Saved {
            counts: vec![self.generations],
            tensors: vec![self.fitter.state()],
            ..Saved::default()
        }
    }

    fn restore(&mut self, saved: &Saved) -> Option<()> {
        let (&[generations], [state]) = (&saved.counts[..], &saved.tensors[..]) else {
            return None;
        };
        self.fitter = self.fitter.with_state(state)?;
        self.generations = generations;
        Some(())
    }
}
