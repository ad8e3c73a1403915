//! HATETRIS, where the enemy deals and nothing is random.

mod games;
mod player;
mod session;

use std::io::Write;

use rayon::prelude::*;
use tetris_agents::{Brain, Own};
use tetris_hatetris::{Enemy, Game, Replay};
use tetris_sim::{Clears, End, GameResult, Games, Score, Scoring, SimError};
use tetris_text::counted;

use crate::{
    Arena, LabError, Playback, Results, Session, Setup,
    error::Result,
    playback::{Scripted, Scripts},
};
pub(crate) use games::Hatetris;
use player::Player;
use session::HatetrisSession;

/// The games of a score, if their openings make them differ.
const GAMES: u64 = 20;

impl Hatetris {
    fn play_one(
        &self,
        brain: &Brain,
        seed: u64,
        number: u64,
    ) -> Result<(Game, (GameResult, Clears))> {
        let mut player = Player::new(brain, self)?;
        let mut game = self.game(seed, number);
        let mut clears = Clears::default();
        while !game.is_over() && game.pieces() < self.cap() {
            let lines = game.lines();
            let keys = player.keys(&game, self);
            self.setup.monitor().count(1, 0)?;
            player::play(&mut game, &keys);
            clears.count((game.lines() - lines) as usize);
        }
        self.setup.monitor().count(0, 1)?;
        let end = if game.is_over() { End::Lost } else { End::Capped };
        let result = GameResult::new(game.pieces(), game.lines(), end);
        Ok((game, (result, clears)))
    }

    fn results(&self, games: Vec<(GameResult, Clears)>) -> Results {
        Score::Played(Games::of(games, self.options.opening > 0)).into()
    }
}

impl Arena for Hatetris {
    fn result_names(&self) -> &'static [&'static str] {
        &Results::NAMES
    }

    fn check(&self, brain: &Brain) -> Result<()> {
        Player::new(brain, self).map(drop)
    }

    fn play(&self, brains: &[Brain], seed: u64, games: u64) -> Result<Vec<Results>> {
        self.assess(brains, seed, Scoring::default().with_games(games))
    }

    /// Without an opening two games are played, which shows as an interval of no width.
    fn assess(&self, brains: &[Brain], seed: u64, scoring: Scoring) -> Result<Vec<Results>> {
        let games = scoring
            .games_of(self.cap(), if self.options.opening > 0 { GAMES } else { 2 })?
            as usize;
        let all = |brain| {
            let one = |number| Ok(self.play_one(brain, seed, number as u64)?.1);
            Ok(self.results(
                (0..games).into_par_iter().with_max_len(1).map(one).collect::<Result<_>>()?,
            ))
        };
        brains.par_iter().map(all).collect()
    }

    fn trace(&self, brain: &Brain, seed: u64, games: u64, out: &mut dyn Write) -> Result<Results> {
        if games != 1 {
            return Err(LabError::OneGame);
        }
        let (game, played) = self.play_one(brain, seed, 0)?;
        writeln!(out, "{}", game.replay().base2048())
            .and_then(|()| out.flush())
            .map_err(SimError::Trace)?;
        Ok(self.results(vec![played]))
    }

    fn start(&self, brain: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        Ok(Box::new(HatetrisSession::new(
            self.clone(),
            Player::new(brain, self)?,
            &self.game(seed, number).replay(),
        )))
    }

    fn start_by_hand(&self, helper: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        self.start(helper, seed, number)
    }
}

impl Playback {
    /// A replay of HATETRIS, piece by piece, against `enemy`.
    pub fn of_replay(replay: &Replay, enemy: Enemy) -> Self {
        let game = replay.play(enemy);
        let setup = Setup::hatetris(enemy).with_max_pieces(Some(u64::MAX));
        let summary = format!(
            "{setup}, {} in {}",
            counted(game.lines(), "line"),
            counted(game.pieces(), "piece")
        );
        let brains = vec![Brain::Own(Own::of(game.replay()))];
        let played = Scripted { names: Vec::new(), brains, number: 0, moves: game.pieces() };
        Self::new(summary, Scripts::new(setup, 0, vec![played]))
    }
}
