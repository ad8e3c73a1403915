//! Any brain as a player of HATETRIS.

use tetris_agents::{Brain, BrainError};
use tetris_core::{Falling, Gravity, Keyboard, Placement, Size, View};
use tetris_hatetris::{Game, Key, Replay, Well};
use tetris_solver::Beam;

use super::{GAME, Hatetris};
use crate::error::Result;

pub(super) enum Player {
    /// It searches to the end of the game, and follows the best line for as long as the game does.
    Searcher { puzzle: tetris_solver::Hatetris, line: Vec<Well> },
    /// A brain of the research game. It only drops pieces, and knows nothing of the enemy.
    Dropper(tetris_core::Player),
    /// It repeats the keys of a recorded game.
    Script(Replay),
}

/// Whether `brain` rates wells for a search.
pub(super) fn searches(brain: &Brain) -> bool {
    matches!(brain, Brain::Planner(_) | Brain::WellNet(_))
}

/// Presses `keys` up to the piece's lock. If they do not lock it, it is dropped from where it is.
pub(super) fn play(game: &mut Game, keys: &[Key]) {
    for &key in keys {
        let locks = game.press(key);
        if locks {
            return;
        }
    }
    game.hard_drop();
}

impl Player {
    pub(super) fn new(brain: &Brain, arena: &Hatetris) -> Result<Self> {
        Self::of_brain(brain, arena).map_err(|cause| GAME.refusal(brain, cause))
    }

    fn of_brain(brain: &Brain, arena: &Hatetris) -> std::result::Result<Self, BrainError> {
        let kernel = arena.setup.kernel();
        if searches(brain) {
            let puzzle = tetris_solver::Hatetris::new(brain, arena.options.enemy, kernel)?;
            return Ok(Self::Searcher { puzzle, line: Vec::new() });
        }
        Ok(Self::Dropper(brain.player(Size::default(), kernel)?))
    }

    /// The keys of its move; none if every move loses, or the monitor has stopped it.
    pub(super) fn keys(&mut self, game: &Game, arena: &Hatetris) -> Vec<Key> {
        let goal = match self {
            Self::Script(replay) => {
                let rest = replay.keys().get(game.moves()..).unwrap_or_default();
                let (up_to_lock, _) = game.follow(rest);
                return rest[..up_to_lock.unwrap_or(0)].into();
            }
            Self::Dropper(player) => dropped(player, game),
            Self::Searcher { puzzle, line } => {
                let depth = game.wells().len();
                let is_on_its_line = line.len() > depth && line[depth - 1] == *game.well();
                if !is_on_its_line {
                    *line = search(puzzle, game, arena);
                }
                line.get(depth).copied()
            }
        };
        goal.and_then(|goal| game.route(&goal)).unwrap_or_default()
    }
}

/// The wells of the best line that goes on from `game`, beginning with those that it has had.
fn search(puzzle: &tetris_solver::Hatetris, game: &Game, arena: &Hatetris) -> Vec<Well> {
    let width = arena.options.beam as usize;
    let mut beam = Beam::new(game.wells());
    while (beam.depth() as u64) < arena.cap() {
        let step = beam.advance(puzzle, width, || arena.setup.monitor().is_stopped());
        if step != tetris_solver::Step::Deeper {
            break;
        }
    }
    // Where no line clears another row, the one that lasts longest will do.
    if beam.best().len() > game.wells().len() { beam.best().into() } else { beam.leading() }
}

/// The well after the drop that `player` chooses among those that do not lose.
fn dropped(player: &tetris_core::Player, game: &Game) -> Option<Well> {
    let board = game.well().to_board();
    let outcomes = game.outcomes();
    let outcome = |placement: Placement| {
        let (after, landing) = board.after(placement)?;
        if landing.cells().iter().any(|&(_, y)| y >= Well::HEIGHT) {
            return None;
        }
        outcomes.iter().copied().find(|well| well.to_board() == after)
    };
    let view = View::new(&board, game.piece()).with_dice(tetris_solver::Position::key(game.well()));
    let allowed: Vec<Placement> =
        view.placements().filter(|&placement| outcome(placement).is_some()).collect();
    let chosen = match player {
        tetris_core::Player::Agent(agent) => agent.choose_among(&view, &allowed),
        tetris_core::Player::Controller(controller) => {
            let falling = Falling::new(&board, game.piece(), Gravity::default());
            Some(Keyboard::play(&**controller, &view, falling, None).placement())
        }
    };
    chosen.and_then(outcome).or(outcomes.first().copied())
}
