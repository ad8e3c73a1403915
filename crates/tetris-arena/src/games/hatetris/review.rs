//! Judging a recorded move by the lines that a short search clears after it.

use std::sync::Arc;

use tetris_hatetris::{Enemy, Game, Replay, Well};
use tetris_solver::{Beam, Step};

use super::{
    GAME,
    player::{play, searches},
};
use crate::{
    Frame, GameError, Line, Reviewer, Stack,
    error::Result,
    line::clear_name,
    review::{Decision, Moment, Verdict},
};

/// How many moves a search looks ahead, and how many of them are shown.
const HORIZON: usize = 30;
const SHOWN: usize = 6;
/// About how many children a well has.
const CHILDREN: u64 = 17;
/// A move that loses this many lines within the horizon is a blunder.
const BLUNDER: f32 = 4.0;

struct Recorded {
    replay: Replay,
    enemy: Enemy,
    wells: Vec<Well>,
}

/// The move from well `index` to the next.
#[derive(Clone)]
struct Placed {
    game: Arc<Recorded>,
    index: usize,
}

pub(super) fn moments(replay: &Replay, enemy: Enemy) -> Vec<Moment> {
    let wells = replay.play(enemy).wells().to_vec();
    let game = Arc::new(Recorded { replay: replay.clone(), enemy, wells });
    let moment = |index| {
        let decision = Box::new(Placed { game: game.clone(), index });
        Moment { step: index as u64, side: 0, decision }
    };
    (0..game.wells.len() - 1).map(moment).collect()
}

impl Placed {
    /// The best line that begins with `start`, up to the horizon.
    fn search(&self, start: &[Well], puzzle: &tetris_solver::Hatetris, width: usize) -> Vec<Well> {
        let mut beam = Beam::new(start);
        while beam.depth() < self.index + HORIZON
            && beam.advance(puzzle, width, || false) == Step::Deeper
        {}
        if beam.best().len() > start.len() { beam.best().into() } else { beam.leading() }
    }

    /// The first moves of `wells` after this position.
    fn draw(&self, wells: &[Well]) -> Line {
        let mut game = Game::new(self.game.enemy);
        let mut keys = self.game.replay.keys().iter();
        while game.wells().len() <= self.index
            && let Some(&key) = keys.next()
        {
            game.press(key);
        }
        let mut line = Line::new(Frame::new(Stack::new(&game.well().to_board())));
        for goal in wells[self.index + 1..].iter().take(SHOWN) {
            let Some(keys) = game.route(goal) else { break };
            let (piece, lines_before) = (game.piece(), game.lines());
            let (_, cells) = game.follow(&keys);
            play(&mut game, &keys);
            line.push(piece, cells, clear_name((game.lines() - lines_before) as usize));
        }
        line
    }
}

impl Decision for Placed {
    fn judge(&self, reviewer: &Reviewer) -> Result<Option<Verdict>> {
        let brain = &reviewer.brain;
        if !searches(brain) {
            return Err(GameError::NoReviewer(GAME.phrase).into());
        }
        let puzzle = tetris_solver::Hatetris::new(brain, self.game.enemy, reviewer.kernel);
        let puzzle = puzzle.map_err(|cause| GAME.refusal(brain, cause))?;
        let width = (reviewer.nodes / CHILDREN / HORIZON as u64).max(1) as usize;
        let recorded = &self.game.wells;
        let own = self.search(&recorded[..=self.index], &puzzle, width);
        match own.get(self.index + 1) {
            None => return Ok(None),
            Some(well) if *well == recorded[self.index + 1] => return Ok(Some(Verdict::Same)),
            Some(_) => {}
        }
        // The player may have seen further than this search does, so the game itself counts too.
        let searched = self.search(&recorded[..=self.index + 1], &puzzle, width);
        let as_recorded = recorded[..recorded.len().min(self.index + HORIZON + 1)].to_vec();
        let is_searched_better = Beam::cleared(&searched) > Beam::cleared(&as_recorded);
        let played = if is_searched_better { searched } else { as_recorded };
        let loss = (Beam::cleared(&own) - Beam::cleared(&played)) as f32 / 10.0;
        if loss <= 0.0 {
            return Ok(Some(Verdict::AsGood));
        }
        let placed = self.clone();
        let lines = Box::new(move || [played, own].map(|wells| placed.draw(&wells)));
        Ok(Some(Verdict::Worse { loss, is_blunder: loss >= BLUNDER, is_fatal: false, lines }))
    }
}
