//! A person's game.

use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, json};
use tetris_arena::{Control, Rival, Session, Setup};

use crate::{agent::Agent, film::Film, frames, game::Game};

/// What has happened since the last one, and how the sliders stand.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Moment {
    controls: Vec<Control>,
    seconds: f64,
    rows_a_second: f64,
    /// A rival's pieces a second.
    pace: f64,
    adversary: u8,
    hints: bool,
    autopilot: bool,
}

pub(crate) struct Play {
    setup: Setup,
    session: Box<dyn Session>,
    rival: Option<Rival>,
    pub(crate) film: Film,
}

impl Play {
    pub(crate) fn new(helper: &Agent, rival: Option<&Agent>, game: &Game) -> Result<Self> {
        let setup = game.setup()?;
        let arena = setup.arena();
        let seed = game.seed()?;
        let start = |rival: &Agent| -> Result<_> {
            Ok(Rival::new(arena.start_rival(&rival.brain()?, seed, game.number)?))
        };
        Ok(Self {
            session: arena.start_by_hand(&helper.brain()?, seed, game.number)?,
            rival: rival.map(start).transpose()?,
            film: Film::new(
                rival.map_or(Vec::new(), |rival| vec!["me".into(), rival.name.clone()]),
            ),
            setup,
        })
    }

    fn sessions(&self) -> impl Iterator<Item = &dyn Session> {
        [&*self.session].into_iter().chain(self.rival.as_ref().map(Rival::session))
    }

    fn is_over(&self) -> bool {
        self.sessions().any(|session| session.end().is_some())
    }

    pub(crate) fn pass(&mut self, moment: &Moment) -> Value {
        if moment.adversary != self.setup.adversary() {
            self.setup = self.setup.clone().with_adversary(moment.adversary);
            self.session.set_pieces(&self.setup);
        }
        for &control in &moment.controls {
            if control == Control::Undo || !self.is_over() {
                self.session.press(control);
            }
        }
        if !self.is_over() {
            self.session.pass(moment.seconds, moment.rows_a_second, moment.autopilot);
            if let Some(rival) = &mut self.rival {
                rival.pass(&mut *self.session, moment.seconds, moment.pace);
            }
        }
        let shown = self.sessions().zip([moment.hints, false]);
        let shown: Vec<_> = shown.map(|(session, aims)| frames::of(session, aims)).collect();
        let reply = json!({
            "frames": frames::all(&shown),
            "isOver": self.is_over(),
            "replay": self.session.replay(),
        });
        self.film.add(shown, moment.seconds);
        reply
    }
}
