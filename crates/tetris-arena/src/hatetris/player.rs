//! Any brain as a player of HATETRIS.

use tetris_agents::Brain;
use tetris_core::{Falling, Gravity, Keyboard, Placement, Size, View};
use tetris_hatetris::{Game, Key, Replay, Well};
use tetris_solver::Beam;

use super::games::Hatetris;
use crate::error::Result;

pub(super) enum Player {
    /// It searches to the end of the game, and follows the best line for as long as the game does.
    Searcher {
        puzzle: tetris_solver::Hatetris,
        line: Vec<Well>,
    },
    /// A brain of the research game. It only drops pieces, and knows nothing of the enemy.
    Dropper(tetris_core::Player),
    Script(Replay),
}

/// Presses `keys` up to the piece's lock. If there are none, it is dropped where it is.
pub(super) fn play(game: &mut Game, keys: &[Key]) {
    if !keys.iter().any(|&key| game.press(key)) {
        game.hard_drop();
    }
}

impl Player {
    pub(super) fn new(brain: &Brain, arena: &Hatetris) -> Result<Self> {
        let kernel = arena.setup.kernel();
        Ok(match brain {
            Brain::Own(own) if own.get::<Replay>().is_some() => {
                Self::Script(own.get().cloned().unwrap_or_default())
            }
            Brain::Planner(_) => Self::Searcher {
                puzzle: tetris_solver::Hatetris::new(brain, arena.options.enemy, kernel)?,
                line: Vec::new(),
            },
            _ => Self::Dropper(brain.player(Size::default(), kernel)?),
        })
    }

    /// The keys of its move; none if every move loses, or the monitor has stopped it.
    pub(super) fn keys(&mut self, game: &Game, arena: &Hatetris) -> Vec<Key> {
        let goal = match self {
            Self::Script(replay) => {
                let rest = replay.keys().get(game.moves()..).unwrap_or_default();
                return rest[..game.follow(rest).0.unwrap_or(0)].into();
            }
            Self::Dropper(player) => dropped(player, game),
            Self::Searcher { puzzle, line } => {
                let depth = game.wells().len();
                if line.len() <= depth || line[depth - 1] != *game.well() {
                    let mut beam = Beam::new(game.wells());
                    let step = |beam: &mut Beam<Well>| {
                        beam.step(puzzle, arena.options.beam as usize, || {
                            arena.setup.monitor().is_stopped()
                        })
                    };
                    while (beam.depth() as u64) < arena.cap() && step(&mut beam) == Some(true) {}
                    *line =
                        if beam.best().len() > depth { beam.best().into() } else { beam.leading() };
                }
                line.get(depth).copied()
            }
        };
        goal.and_then(|goal| game.route(&goal)).unwrap_or_default()
    }
}

/// The well after the drop that `player` chooses among those that do not lose.
fn dropped(player: &tetris_core::Player, game: &Game) -> Option<Well> {
    let board = game.well().to_board();
    let outcomes = game.outcomes();
    let outcome = |placement: Placement| {
        let (after, _) = board
            .after(placement)
            .filter(|(_, landing)| landing.cells().iter().all(|&(_, y)| y < Well::HEIGHT))?;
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
