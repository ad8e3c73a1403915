//! What a game says of itself, so that front ends need no list of games.

use std::{fmt, sync::Arc};

use serde::Serialize;
use tetris_agents::{Brain, BrainError, OwnFeature, Size};
use tetris_settings::{Setting, Variant};
use tetris_text::normalised;

use crate::{
    Binding, GameError, LabError, Rung, games, opening::RecordingFormat, options::GameOptions,
};

/// Something that only some games can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Ability {
    /// Two sides can play against each other.
    Duels,
    /// Agents rate each placement by itself, so all of them can be listed.
    Candidates,
    /// An agent can show a person where it would put the piece.
    Hints,
    /// A game can start from any board.
    Positions,
    /// A [`Question`](crate::Question) can name the pieces to come.
    Queue,
    /// A piece can be put aside.
    Hold,
    /// A person sees pieces ahead.
    Previews,
    /// Pieces fall by themselves, at a speed that a person may choose.
    Gravity,
    /// An adversary can choose a share of the pieces.
    Adversary,
    /// It reads the held keys in every frame, and has its own auto-repeat and gravity.
    OwnClock,
    /// It is played for its score, rather than for lines or attack.
    OwnScore,
    /// It has a [simulator](crate::Setup::sim), which plays millions of pieces a second.
    Simulator,
    /// Its agents can be given a time for each move, and can be outside programs.
    TimedBots,
    /// It can [search for a way to empty the board](crate::Setup::perfect_clear).
    PerfectClears,
}

/// A game: what it is called, how it is steered, who plays it, and what it can do.
///
/// ```
/// use tetris_arena::{Ability, Brain, Description};
///
/// let game = Description::of_brain(&Brain::find("duelist")?);
/// assert_eq!((game.name, game.rival), ("guideline", Some("duelist")));
/// assert!(game.can(Ability::Hold) && game.options().iter().any(|option| option.name() == "nodes"));
/// # Ok::<(), tetris_arena::LabError>(())
/// ```
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Description {
    /// What people type, as the option `variant`.
    pub name: &'static str,
    /// A word or two for a heading or a menu.
    pub title: &'static str,
    /// What a sentence calls it, such as "the guideline game".
    pub phrase: &'static str,
    /// What a newcomer should know of it, in a sentence or two.
    pub about: &'static str,
    /// What a person can do, in the order that it is shown. Some options leave a control out: see
    /// [`Setup::controls`](crate::Setup::controls).
    pub controls: &'static [Binding],
    /// The agent that gives hints and takes the controls, unless another is named.
    pub helper: &'static str,
    /// The agent that a person duels with, unless another is named. Only games with duels have one.
    pub rival: Option<&'static str>,
    /// Opponents to choose from, from the weakest up. Only games with duels have any.
    pub ladder: &'static [Rung],
    /// The agent that [reviews](crate::Reviewer) its recordings, unless another is named.
    pub reviewer: &'static str,
    /// What a review measures a move's loss in.
    pub loss_unit: &'static str,
    /// The agents that are shown side by side, unless others are named.
    pub watched: &'static [&'static str],
    /// Values of options that suit a person in a browser, such as those that keep hints quick.
    pub quick_options: &'static [(&'static str, &'static str)],
    /// The options that its recordings do not state, and that whoever opens one may give.
    pub replay_options: &'static [&'static str],
    /// What it can do.
    pub abilities: &'static [Ability],
    /// The rate of the [play loop](crate::PlayLoop).
    pub frames_per_second: f64,
    /// The formats that its games are recorded in.
    pub(crate) recordings: &'static [RecordingFormat],
    /// The features that its planners weigh, besides those of any board. Empty if it has no planners.
    #[serde(skip)]
    pub(crate) planner_features: &'static [OwnFeature],
    /// Declares its options under its name: see [`declare`](crate::options::declare).
    #[serde(skip)]
    pub(crate) declare: fn(&'static str) -> Variant<Arc<dyn GameOptions>>,
}

impl Description {
    /// Every game. The first is the [usual](Description::usual) one.
    pub fn all() -> &'static [&'static Self] {
        games::linked()
    }

    /// Adds the other games to the usual one, which is all that there is until this is called. A
    /// program that never calls it is linked without them.
    #[cfg(all(feature = "games-apart", target_os = "unknown"))]
    pub fn link_all() {
        games::LINKED.set(games::ALL);
    }

    /// The game that is played unless another is chosen.
    pub fn usual() -> &'static Self {
        games::linked()[0]
    }

    /// The game called `name`, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        let name = normalised(name);
        games::linked().iter().copied().find(|game| game.name == name)
    }

    /// The first game that has `ability`.
    pub fn first_with(ability: Ability) -> Option<&'static Self> {
        games::linked().iter().copied().find(|game| game.can(ability))
    }

    /// The game that `brain` was made for. A planner's file does not name its game, so that is the
    /// first of those which know most of its features.
    pub fn of_brain(brain: &Brain) -> &'static Self {
        if let Some(game) = brain.game().and_then(Self::named) {
            return game;
        }
        let with_planners = games::linked().iter().filter(|game| !game.planner_features.is_empty());
        // Of equals, `max_by_key` takes the last.
        let best = with_planners.rev().max_by_key(|game| game.known_terms(brain));
        best.copied().unwrap_or(Self::usual())
    }

    /// Whether it has `ability`.
    pub fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    /// The name, default, range and help of each of its options.
    pub fn options(&self) -> Vec<Setting> {
        let mut options = crate::Setup::options();
        options.retain(|option| {
            option.condition().is_some_and(|(_, games)| games.contains(&self.name))
        });
        options
    }

    /// How many of a planner's terms mean something in this game.
    fn known_terms(&self, brain: &Brain) -> usize {
        match brain {
            Brain::Planner(planner) if !self.planner_features.is_empty() => {
                planner.known_terms(self.planner_features)
            }
            _ => 0,
        }
    }

    /// The error for a brain that cannot play this game. Its own `cause` may be only a symptom, such
    /// as a feature that is unknown here because it belongs to another game.
    pub(crate) fn refusal(&self, brain: &Brain, cause: BrainError) -> LabError {
        let own = Self::of_brain(brain);
        match cause {
            BrainError::OtherGame if own != self => self.not_made_for(own),
            BrainError::Formula { .. } if own.known_terms(brain) > self.known_terms(brain) => {
                self.not_made_for(own)
            }
            BrainError::WrongSize { made_for, board } if own != self => {
                self.has_other_board(made_for, board)
            }
            cause => cause.into(),
        }
    }

    fn not_made_for(&self, own: &'static Self) -> LabError {
        GameError::OtherGame { made_for: own, asked: self.phrase }.into()
    }

    fn has_other_board(&self, made_for: Size, board: Size) -> LabError {
        GameError::FixedBoard { made_for, board, game: self.phrase }.into()
    }
}

impl PartialEq for Description {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Description {}

impl fmt::Debug for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
