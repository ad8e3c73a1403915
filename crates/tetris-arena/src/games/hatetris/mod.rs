//! HATETRIS, where the enemy deals and nothing is random.

mod description;
mod options;
mod player;
pub(crate) mod replay;
mod review;
mod session;

use std::io::Write;

use rayon::prelude::*;
use tetris_agents::Brain;
use tetris_core::Stream;
use tetris_hatetris::Game;
use tetris_sim::{Clears, End, GameResult, Games, Score, Scoring, SimError};

use crate::{Arena, LabError, Results, Session, Setup, error::Result};
pub(crate) use description::GAME;
pub(crate) use options::Options;
use player::Player;
use session::HatetrisSession;

/// The games of a score, if their openings make them differ.
const GAMES: u64 = 20;
/// The mild enemy can be led round for ever, so a game has a cap.
const PIECES: u64 = 20_000;

#[derive(Clone)]
struct Hatetris {
    setup: Setup,
    options: Options,
}

/// One game, played to its end.
struct Played {
    game: Game,
    clears: Clears,
}

impl Hatetris {
    fn cap(&self) -> u64 {
        self.setup.max_pieces().unwrap_or(PIECES)
    }

    /// The game after its opening.
    fn game(&self, seed: u64, number: u64) -> Game {
        let mut game = Game::new(self.options.enemy);
        let mut stream = Stream::new(seed, "hatetris opening", number);
        for _ in 0..self.options.opening.min(self.cap()) {
            let outcomes = game.outcomes();
            let drawn = stream.below(outcomes.len().max(1) as u32) as usize;
            let route = outcomes.get(drawn).and_then(|well| game.route(well));
            for key in route.unwrap_or_default() {
                game.press(key);
            }
        }
        game
    }

    fn play_one(&self, brain: &Brain, seed: u64, number: u64) -> Result<Played> {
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
        Ok(Played { game, clears })
    }

    fn results(&self, games: Vec<(GameResult, Clears)>) -> Results {
        let do_games_differ = self.options.opening > 0;
        Score::Played(Games::of(games, do_games_differ)).into()
    }
}

impl Played {
    /// The result and the clears, as [`Games::of`] takes them.
    fn outcome(&self) -> (GameResult, Clears) {
        let end = if self.game.is_over() { End::Lost } else { End::Capped };
        (GameResult::new(self.game.pieces(), self.game.lines(), end), self.clears)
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

    fn assess(&self, brains: &[Brain], seed: u64, scoring: Scoring) -> Result<Vec<Results>> {
        // Without an opening all games are the same. Two of them show that as an interval of no width.
        let usual = if self.options.opening > 0 { GAMES } else { 2 };
        let games = scoring.games_of(self.cap(), usual)? as usize;
        let assess_one = |brain| {
            let numbers = (0..games).into_par_iter().with_max_len(1);
            let outcomes =
                numbers.map(|number| Ok(self.play_one(brain, seed, number as u64)?.outcome()));
            Ok(self.results(outcomes.collect::<Result<_>>()?))
        };
        brains.par_iter().map(assess_one).collect()
    }

    fn trace(&self, brain: &Brain, seed: u64, games: u64, out: &mut dyn Write) -> Result<Results> {
        if games != 1 {
            return Err(LabError::OneGame);
        }
        let played = self.play_one(brain, seed, 0)?;
        writeln!(out, "{}", played.game.replay().base2048()).map_err(SimError::Trace)?;
        out.flush().map_err(SimError::Trace)?;
        Ok(self.results(vec![played.outcome()]))
    }

    fn start(&self, brain: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        let player = Player::new(brain, self)?;
        let opening = self.game(seed, number).replay();
        Ok(Box::new(HatetrisSession::new(self.clone(), player, &opening)))
    }

    fn start_by_hand(&self, helper: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        self.start(helper, seed, number)
    }
}
