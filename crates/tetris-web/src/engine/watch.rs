//! Agents at play.

use anyhow::Result;
use tetris_arena::Lineup;

use super::{film::Film, frames};
use crate::protocol::{Agent, Game, Steps, Watched};

pub(super) struct Watch {
    lineup: Lineup,
    pub(super) film: Film,
}

fn names(agents: &[Agent]) -> Vec<String> {
    agents.iter().map(|agent| agent.name.clone()).collect()
}

impl Watch {
    pub(super) fn new(agents: &[Agent], game: &Game) -> Result<Self> {
        let brains = agents.iter().map(Agent::brain).collect::<Result<_>>()?;
        Ok(Self {
            lineup: Lineup::new(&game.setup()?, brains, game.seed()?, game.number)?,
            film: Film::new(names(agents)),
        })
    }

    /// Hands the games under way to `agents`.
    pub(super) fn seat(&mut self, agents: &[Agent]) -> Result<()> {
        let places = self.lineup.sessions().len();
        for (place, agent) in agents.iter().take(places).enumerate() {
            self.lineup.set_brain(place, agent.brain()?)?;
        }
        self.film.rename(names(agents));
        Ok(())
    }

    pub(super) fn step(&mut self, steps: &Steps) -> Watched {
        if steps.starts_next_game {
            self.lineup.next_game();
            self.film.clear();
        }
        let step = if steps.by_keys { Lineup::tick } else { Lineup::finish_move };
        for _ in 0..steps.count {
            if !step(&mut self.lineup) {
                break;
            }
        }
        let shown: Vec<_> = self.lineup.sessions().map(frames::with_aim).collect();
        let chosen = steps.chosen.and_then(|place| self.lineup.sessions().nth(place));
        let watched = Watched {
            frames: frames::all_drawn(&shown),
            number: self.lineup.game(),
            is_over: self.lineup.is_over(),
            thoughts: chosen.map(|session| frames::thoughts(session, steps.wants_candidates)),
        };
        self.film.add(shown, steps.seconds);
        watched
    }
}
