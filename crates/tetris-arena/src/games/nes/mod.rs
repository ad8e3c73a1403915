//! NES Tetris, frame for frame.

mod analysis;
mod description;
mod episode;
mod options;
mod player;
mod recordings;
mod review;
mod session;

use std::io::Write;

use rayon::prelude::*;
use tetris_agents::Brain;
use tetris_core::Stream;
use tetris_nes::{Buttons, Field, Game, Movie, Phase, Pilot, Progress, Randomiser};
use tetris_sim::{Clears, End, GameResult, Games, Interval, Score, Scoring, SimError};

use crate::{Arena, GameError, LabError, Objective, Results, Session, Setup, error::Result};
pub(crate) use description::GAME;
pub use episode::NesEpisode;
use options::{Dealer, Options};
use player::{Agent, Driver};
use session::NesSession;

/// The games of a score, unless more are asked for.
const GAMES: u64 = 20;
/// Without a line cap or a killscreen a good player may go on and on, so a game has a cap of pieces too.
const PIECES: u64 = 20_000;
/// TetrisGYM's seeds have six hexadecimal digits, and the lowest are degenerate.
const GYM_SEEDS: std::ops::Range<u32> = 0x200..0x100_0000;

#[derive(Clone)]
struct Nes {
    setup: Setup,
    options: Options,
}

/// How one game begins.
struct Opening {
    game: Game,
    /// The way to it from power-on, if the console's pieces are dealt and its menu offers the level.
    movie: Option<Movie>,
    driver: Driver,
}

/// One game, played to its end.
struct Played {
    game: Game,
    clears: Clears,
    end: End,
}

impl Nes {
    /// The most pieces that a position may name.
    const LONGEST_QUEUE: usize = 100;

    fn new(setup: &Setup, options: &Options) -> Self {
        Self { setup: setup.clone(), options: *options }
    }

    fn cap(&self) -> u64 {
        self.setup.max_pieces().unwrap_or(PIECES)
    }

    fn opening(&self, seed: u64, number: u64) -> Opening {
        let rules = self.options.rules();
        let mut stream = Stream::new(seed, "nes game", number);
        let gym_seed = GYM_SEEDS.start + stream.below(GYM_SEEDS.len() as u32);
        let waits = [(); 2].map(|()| stream.below(256) as u8);
        let driver = Driver::new(Pilot::new(self.options.hands()), stream.below(48) as usize);

        let level = rules.start().level;
        let (movie, game) = match (self.options.randomiser, Movie::starting(level, waits)) {
            (Dealer::Gym, _) => (None, Game::new(rules, Randomiser::gym(gym_seed))),
            (Dealer::Console, Some((movie, game))) => (Some(movie), game.with_rules(rules)),
            (Dealer::Console, None) => {
                (None, Game::new(rules, Randomiser::console((gym_seed >> 8) as u16)))
            }
        };
        let progress = Progress { level, lines: self.options.start_lines as u32 };
        let mut game = game.with_progress(progress).with_queue(&self.setup.quiz().queue);
        if self.setup.has_start() {
            game = game.with_field(
                &Field::from_board(&self.setup.start()).expect("the start was checked"),
            );
        }
        Opening { game, movie, driver }
    }

    fn game(&self, seed: u64, number: u64) -> Game {
        self.opening(seed, number).game
    }

    /// Plays a game, and tells `each` the buttons of every frame.
    fn play_one(
        &self,
        brain: &Brain,
        opening: Opening,
        each: &mut dyn FnMut(Buttons),
    ) -> Result<Played> {
        let Opening { mut game, mut driver, .. } = opening;
        let mut agent = Agent::new(brain, self)?;
        let mut clears = Clears::default();
        let mut counted = (game.pieces(), game.progress().lines);
        while counted.0 < self.cap()
            && let Some(buttons) = driver.buttons(&game, agent.player())
        {
            each(buttons);
            game.step(buttons);
            if matches!(game.phase(), Phase::Spawning | Phase::Capped) && game.pieces() > counted.0
            {
                clears.count((game.progress().lines - counted.1) as usize);
                counted = (game.pieces(), game.progress().lines);
                self.setup.monitor().count(1, 0)?;
            }
        }
        self.setup.monitor().count(0, 1)?;
        // A game that reaches its line cap is whole, so only our own cap leaves its score unknown.
        let is_cut_short = counted.0 >= self.cap() && !game.is_over();
        Ok(Played { game, clears, end: if is_cut_short { End::Capped } else { End::Lost } })
    }

    fn results(&self, played: &[Played]) -> Results {
        let outcome = |Played { game, clears, end }: &Played| {
            let lines = u64::from(game.progress().lines) - self.options.start_lines;
            (GameResult::new(game.pieces(), lines, *end), *clears)
        };
        let games = Games::of(played.iter().map(outcome).collect(), true);
        let mut points: Vec<f64> = played.iter().map(|played| played.game.score() as f64).collect();
        let mean = Interval::of(&points);
        let mean = if games.capped() > 0 { mean.at_least() } else { mean };
        points.sort_by(f64::total_cmp);

        let mut results = Results::from(Score::Played(games));
        results.named.push(("points", mean));
        results.median_points =
            Some((points[(points.len() - 1) / 2] + points[points.len() / 2]) / 2.0);
        let levels = played.iter().map(|played| u64::from(played.game.progress().level));
        for level in self.options.level + 1..=levels.clone().max().unwrap_or(0) {
            let games = levels.clone().filter(|&reached| reached >= level).count();
            results.levels_reached.push((level, games as u64));
        }
        results
    }

    /// Why no emulator could play its games, if none could.
    fn obstacle_to_movies(&self) -> Option<&'static str> {
        let is_posed = self.setup.has_start() || self.options.start_lines > 0;
        if self.options.randomiser == Dealer::Gym {
            Some("the cartridge does not deal TetrisGYM's pieces")
        } else if self.options.rules().killscreen().is_some() {
            Some("the cartridge has no double killscreen")
        } else {
            is_posed.then_some("the cartridge starts on an empty field, with no lines")
        }
    }
}

impl Arena for Nes {
    fn result_names(&self) -> &'static [&'static str] {
        &["lines", "pieces", "score", "classic-score", "tetris-rate", "points"]
    }

    fn objective(&self) -> Objective {
        Objective::Points
    }

    fn check(&self, brain: &Brain) -> Result<()> {
        Agent::new(brain, self).map(drop)
    }

    fn play(&self, brains: &[Brain], seed: u64, games: u64) -> Result<Vec<Results>> {
        self.assess(brains, seed, Scoring::default().with_games(games))
    }

    fn assess(&self, brains: &[Brain], seed: u64, scoring: Scoring) -> Result<Vec<Results>> {
        let games = scoring.games_of(self.cap(), GAMES)? as usize;
        let assess_one = |brain| {
            let numbers = (0..games).into_par_iter().with_max_len(1);
            let played = numbers
                .map(|number| self.play_one(brain, self.opening(seed, number as u64), &mut drop));
            Ok(self.results(&played.collect::<Result<Vec<_>>>()?))
        };
        brains.par_iter().map(assess_one).collect()
    }

    fn trace(&self, brain: &Brain, seed: u64, games: u64, out: &mut dyn Write) -> Result<Results> {
        if games != 1 {
            return Err(LabError::OneGame);
        }
        if let Some(obstacle) = self.obstacle_to_movies() {
            return Err(GameError::NoMovie(obstacle).into());
        }
        let mut opening = self.opening(seed, 0);
        let mut movie = opening
            .movie
            .take()
            .ok_or(GameError::NoMovie("the cartridge's menu ends at level 19"))?;
        let played = self.play_one(brain, opening, &mut |buttons| movie.push(buttons))?;
        out.write_all(movie.to_string().as_bytes())
            .and_then(|()| out.flush())
            .map_err(SimError::Trace)?;
        Ok(self.results(&[played]))
    }

    fn start(&self, brain: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        Ok(Box::new(NesSession::new(self.clone(), brain, self.opening(seed, number), false)?))
    }

    fn start_by_hand(&self, helper: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        Ok(Box::new(NesSession::new(self.clone(), helper, self.opening(seed, number), true)?))
    }
}
