//! Agents at play.

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_arena::Lineup;

use crate::{agent::Agent, film::Film, frames, game::Game};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Steps {
    starts_next_game: bool,
    count: u64,
    /// Whether a step is one key, for players that press keys.
    by_keys: bool,
    /// Since the last.
    seconds: f64,
    /// Whose reasons are wanted, and whether for every placement.
    chosen: Option<usize>,
    wants_alternatives: bool,
}

pub(crate) struct Watch {
    lineup: Lineup,
    about: String,
    pub(crate) film: Film,
}

impl Watch {
    pub(crate) fn new(agents: &[Agent], game: &Game) -> Result<Self> {
        let setup = game.setup()?;
        let brain = |agent: &Agent| {
            let checked = || -> Result<_> {
                let brain = agent.brain()?;
                setup.arena().check(&brain)?;
                Ok(brain)
            };
            checked().context(agent.name.clone())
        };
        let brains = agents.iter().map(brain).collect::<Result<_>>()?;
        Ok(Self {
            lineup: Lineup::new(&setup, brains, game.seed()?, game.number)?,
            about: setup.to_string(),
            film: Film::new(agents.iter().map(|agent| agent.name.clone()).collect()),
        })
    }

    /// Hands the games under way to `agents`.
    pub(crate) fn seat(&mut self, agents: &[Agent]) -> Result<()> {
        let places = self.lineup.sessions().len();
        for (place, agent) in agents.iter().take(places).enumerate() {
            self.lineup.set_brain(place, agent.brain()?)?;
        }
        Ok(())
    }

    pub(crate) fn step(&mut self, steps: &Steps) -> Value {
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
        let shown: Vec<_> =
            self.lineup.sessions().map(|session| frames::of(session, true)).collect();
        let chosen = steps.chosen.and_then(|place| self.lineup.sessions().nth(place));
        let alternatives =
            chosen.filter(|_| steps.wants_alternatives).map(|own| own.alternatives());
        let reply = json!({
            "frames": frames::all(&shown),
            "about": self.about,
            "number": self.lineup.game(),
            "isOver": self.lineup.is_over(),
            "reasons": chosen.and_then(|session| session.reasons()).as_ref().map(frames::reasons),
            "alternatives": Value::from_iter(alternatives.iter().flatten().map(frames::alternative)),
        });
        self.film.add(shown, steps.seconds);
        reply
    }
}
