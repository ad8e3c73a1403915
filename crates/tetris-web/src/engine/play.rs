//! A person's game: the page's keys and time, handed to the play loop.

use std::time::Duration;

use anyhow::{Context, Result};
use tetris_agents::Brain;
use tetris_arena::{AutoRepeat, Control, PlayLoop};

use super::{catalogue::name_of, film::Film, frames};
use crate::protocol::{Game, KeyChange, Moment, Played, Repeat};

pub(super) struct Play {
    play: PlayLoop,
    held: Vec<Control>,
    pub(super) film: Film,
}

impl Play {
    pub(super) fn new(game: &Game, rung: Option<usize>) -> Result<Self> {
        let setup = game.setup()?;
        let description = setup.description();
        let helper = Brain::find(description.helper)?;
        let mut play = PlayLoop::new(setup, &helper, game.seed()?, game.number)?;
        let mut names = Vec::new();
        if let Some(number) = rung {
            play = play.on_rung(number.wrapping_sub(1))?;
        } else if let Some(rival) = description.rival {
            play = play.against(&Brain::find(rival)?)?;
        }
        if let Some(rival) = play.rung().map(|rung| rung.agent).or(description.rival) {
            names = vec!["me".into(), rival.into()];
        }
        Ok(Self { play, held: Vec::new(), film: Film::new(names) })
    }

    pub(super) fn pass(&mut self, moment: &Moment) -> Result<Played> {
        self.apply_settings(moment);
        for change in &moment.keys {
            self.take_key(change)?;
        }
        let due = self.play.frames_due(Duration::try_from_secs_f64(moment.seconds)?);
        self.play.advance(&self.held, due);

        let shown = self.play.frames();
        let bindings = self.play.setup().controls();
        let played = Played {
            controls: bindings.iter().map(|binding| name_of(binding.control)).collect(),
            frames: frames::all_drawn(&shown),
            is_over: self.play.is_over(),
            replay: self.play.replay(),
        };
        self.film.add(shown, moment.seconds);
        Ok(played)
    }

    fn apply_settings(&mut self, moment: &Moment) {
        let Repeat { delay, interval, down } = moment.repeat;
        self.play.set_auto_repeat(AutoRepeat::new(delay, interval, down));
        self.play.set_adversary(moment.adversary);
        self.play.set_speed(moment.assists.speed);
        self.play.set_pace(moment.assists.pace);
        self.play.set_hints(moment.assists.hints);
        self.play.set_autopilot(moment.assists.autopilot);
    }

    /// The loop hears of each change by itself, so that a tap within one frame counts.
    fn take_key(&mut self, change: &KeyChange) -> Result<()> {
        let bindings = self.play.setup().description().controls;
        let mut controls = bindings.iter().map(|binding| binding.control);
        let control = controls.find(|&control| name_of(control) == change.control);
        let control = control.with_context(|| format!("this game has no {}", change.control))?;
        self.held.retain(|&held| held != control);
        if change.is_down {
            self.held.push(control);
        }
        self.play.advance(&self.held, 0);
        Ok(())
    }
}
