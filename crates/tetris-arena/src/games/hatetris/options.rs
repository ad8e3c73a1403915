//! The options of HATETRIS.

use std::fmt;

use tetris_agents::Brain;
use tetris_hatetris::{Enemy, Well};
use tetris_lessons::{Course, Lessons};
use tetris_settings::{Choice, Count, settings};

use super::{Hatetris, player::searches};
use crate::{
    Arena, LegalMove, Purpose, Question, Setup,
    error::Result,
    options::{GameOptions, Unused},
};

const USUAL_BEAM: u64 = 100;

settings! {
    #[derive(Clone, Copy)]
    pub(crate) struct Options {
        /// Who deals: the enemy that prevents loops, or the older one that does not.
        pub(crate) enemy: Enemy = Choice::new([("hatetris", Enemy::Hatetris), ("mild", Enemy::Mild)]),
        /// The wells that a planner keeps at each step of its search.
        pub(super) beam: u64 = Count::new(USUAL_BEAM, 1..=1_000_000),
        /// Pieces placed at random before the agent starts. With none, every game is the same.
        pub(super) opening: u64 = Count::new(0, 0..=100),
    }
}

impl Options {
    /// The usual options, but for the enemy.
    pub(super) const fn against(enemy: Enemy) -> Self {
        Self { enemy, beam: USUAL_BEAM, opening: 0 }
    }
}

impl GameOptions for Options {
    fn arena(&self, setup: &Setup) -> Box<dyn Arena> {
        Box::new(Hatetris { setup: setup.clone(), options: *self })
    }

    /// The moves of the piece that the enemy deals, one for each well that they can leave.
    fn moves(&self, setup: &Setup, question: &Question) -> Vec<LegalMove> {
        let game = Hatetris { setup: setup.clone(), options: *self }.game(question.seed, 0);
        let mut moves = Vec::new();
        for well in game.outcomes() {
            let route = game.route(&well).unwrap_or_default();
            let (_, cells) = game.follow(&route);
            let lines = (game.well().cells() + 4 - well.cells()) as usize / Well::WIDTH;
            let keys = route.iter().map(|key| key.letter()).collect();
            moves.push(LegalMove { piece: game.piece(), cells, lines, spin: None, keys });
        }
        moves
    }

    fn lessons(&self, setup: &Setup, brain: &Brain, course: &Course<'_>) -> Result<Lessons> {
        Ok(tetris_solver::unstable::lessons(brain, self.opening as u32, setup.kernel(), course)?)
    }

    fn unused(&self, name: &str, brains: &[Brain], _: Purpose<'_>) -> Option<Unused> {
        let has_planner = brains.iter().any(searches);
        match name {
            "beam" if !has_planner => Some(Unused::Meaningless(
                "only a planner, such as well-weights, searches with a beam",
            )),
            "seed" if self.opening == 0 => Some(Unused::NO_CHANCE),
            _ => None,
        }
    }
}

/// `HATETRIS`, followed by whatever is not the default.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.enemy == Enemy::Mild { "HATETRIS Mild" } else { "HATETRIS" })?;
        if self.beam != USUAL_BEAM {
            write!(f, ", beam {}", self.beam)?;
        }
        if self.opening > 0 {
            write!(f, ", opening {}", self.opening)?;
        }
        Ok(())
    }
}
