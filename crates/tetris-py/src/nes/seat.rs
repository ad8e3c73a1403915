//! One game of an environment, and what its actions mean.

use std::path::PathBuf;

use pyo3::prelude::*;
use serde::{Deserialize, Serialize};
use tetris_arena::{Setup, unstable::NesEpisode};
use tetris_nes::{Buttons, Field, Placement};

use crate::error::error;

/// The button that each bit of a frame's action holds, from the lowest bit up.
const BUTTONS: [Buttons; 5] =
    [Buttons::LEFT, Buttons::RIGHT, Buttons::DOWN, Buttons::A, Buttons::B];

/// What one step plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Steps {
    Frames,
    Placements,
}

impl Steps {
    pub(super) const fn actions(self) -> u16 {
        match self {
            Self::Frames => 1 << BUTTONS.len(),
            Self::Placements => (4 * Field::WIDTH * Field::HEIGHT) as u16,
        }
    }
}

pub(super) fn action_of(placement: Placement) -> usize {
    let (x, y) = placement.pivot();
    (placement.turns() * Field::WIDTH + x) * Field::HEIGHT + y
}

/// A position and its page, as `--position` and `--page` take them.
pub(super) type Start = (PathBuf, usize);

/// How a game began, and all that has been done in it. That is its saved state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct History {
    pub(super) seed: u64,
    pub(super) number: u64,
    pub(super) start: Option<Start>,
    pub(super) actions: Vec<u16>,
}

#[derive(Clone)]
pub(super) struct Seat {
    pub(super) episode: NesEpisode,
    pub(super) steps: Steps,
    pub(super) history: History,
}

impl Seat {
    /// The game that `history` leads to.
    pub(super) fn new(setup: &Setup, steps: Steps, mut history: History) -> PyResult<Self> {
        let mut setup = setup.clone();
        if let Some((position, page)) = &history.start {
            (setup, _) = setup.starting_at(&position.to_string_lossy(), *page).map_err(error)?;
        }
        let episode = NesEpisode::new(&setup, history.seed, history.number);
        let episode = episode.ok_or_else(|| error("this environment plays only NES Tetris"))?;
        let actions = std::mem::take(&mut history.actions);
        let mut seat = Self { episode, steps, history };
        for action in actions {
            seat.act(action);
        }
        Ok(seat)
    }

    pub(super) fn act(&mut self, action: u16) {
        self.history.actions.push(action);
        match self.steps {
            Steps::Frames => {
                let held =
                    BUTTONS.into_iter().enumerate().filter(|(bit, _)| action >> bit & 1 == 1);
                self.episode.press(held.fold(Buttons::NONE, |all, (_, button)| all | button));
            }
            Steps::Placements => {
                self.episode.choose(|placement| action_of(placement) == usize::from(action));
            }
        }
    }

    pub(super) fn is_over(&self) -> bool {
        match self.steps {
            Steps::Frames => self.episode.game().is_over(),
            Steps::Placements => self.episode.open().next().is_none(),
        }
    }
}
