//! HATETRIS, whose games are written as replays.

use tetris_hatetris::{Enemy, Game, Replay, Well};
use tetris_solver::{Hatetris, Puzzle};

use super::{Solution, Solvable};

pub(super) fn enemy_name(enemy: Enemy) -> &'static str {
    if enemy == Enemy::Mild { "mild" } else { "hatetris" }
}

fn solution_of(game: &Game) -> Solution {
    let replay = game.replay();
    Solution {
        lines: game.lines(),
        pieces: game.pieces(),
        moves: replay.letters(),
        replay: Some(replay.base2048()),
    }
}

impl Solvable for Hatetris {
    type Position = Well;

    fn puzzle(&self) -> &impl Puzzle<Position = Well> {
        self
    }

    fn start(&self) -> Well {
        Well::default()
    }

    /// The game is played on to its end, because the original shows a score only then.
    fn solution(&self, line: &[Well]) -> Option<Solution> {
        let mut game = self.game(line)?;
        while !game.is_over() {
            game.hard_drop();
        }
        Some(solution_of(&game))
    }

    fn read(&self, text: &str) -> Option<Solution> {
        Some(solution_of(&text.parse::<Replay>().ok()?.play(self.enemy())))
    }
}
