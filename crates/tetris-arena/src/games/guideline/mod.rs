//! The guideline game: kicks, hold, spins and garbage.

mod analysis;
mod description;
mod line;
mod moves;
mod options;
mod paces;
mod perfect_clear;
mod player;
pub(crate) mod review;
mod rule_set;
mod session;
mod tetrio;
pub(crate) mod trace;

use std::io::Write;

use rayon::prelude::*;
use tetris_agents::Brain;
use tetris_bots::BotMaker;
use tetris_core::Size;
use tetris_guideline::{Duel, Field, Game, Move, Outcome, RuleSet, Tally};
use tetris_referee::{Turn, play_duel};
use tetris_sim::{Clears, End, GameResult, Games, Score, Scoring};

use crate::{Arena, Frame, Objective, Results, Session, Setup, Stack, error::Result};
pub(crate) use description::GAME;
pub(crate) use options::Options;
use player::Player;
use session::GuidelineSession;

/// Good bots never lose, so scores are of so many games of so many pieces unless more are asked for.
const GAMES: u64 = 10;
const PIECES: u64 = 500;

#[derive(Clone)]
pub(crate) struct Guideline {
    setup: Setup,
    options: Options,
    rules: RuleSet,
}

/// One game, played to its end.
struct Played {
    tally: Tally,
    end: End,
    forfeit: Option<String>,
}

impl Guideline {
    pub(crate) fn new(setup: &Setup, options: &Options) -> Self {
        Self { setup: setup.clone(), options: options.clone(), rules: options.rule_set() }
    }

    fn cap(&self) -> u64 {
        self.setup.max_pieces().unwrap_or(PIECES)
    }

    pub(crate) fn shows_pending(&self) -> bool {
        self.options.pending
    }

    pub(crate) fn maker(&self, brain: &Brain) -> Result<BotMaker> {
        let maker = BotMaker::of(brain, self.setup.kernel());
        Ok(maker.map_err(|cause| GAME.refusal(brain, cause))?.with_nodes(self.options.nodes))
    }

    fn player(&self, maker: &BotMaker) -> Player {
        Player { bot: maker.start(&self.rules), sees_pending: self.options.pending }
    }

    pub(crate) fn game(&self, seed: u64, number: u64) -> Game {
        let field = Field::from_board(&self.setup.start()).expect("the start was checked");
        let quiz = self.setup.quiz();
        let pressure = self.setup.pressure;
        Game::new(self.rules.clone(), seed, number)
            .with_garbage(self.options.garbage)
            .with_field(field)
            .with_hold(quiz.hold)
            .with_queue(&quiz.queue)
            .with_streaks(pressure.combo, pressure.chain)
            .with_pending(pressure.pending)
    }

    /// The colours of the board that its games start on.
    fn first_stack(&self) -> Stack {
        Stack::new(&self.setup.start()).shown_as(Size::default())
    }

    /// What is shown of one of its games before the first move.
    fn first_frame(&self, game: &Game) -> Frame {
        session::frame_of(game, self.first_stack())
    }

    /// The same game for the second side of a duel, with its own holes and its own pace.
    fn rival_game(&self, seed: u64, number: u64) -> Game {
        self.game(seed, number).with_other_holes().with_pps(self.paces()[1])
    }

    pub(crate) fn start_duel(&self, seed: u64, number: u64) -> Duel {
        Duel::from(self.game(seed, number)).with_pps(self.paces())
    }

    fn paces(&self) -> [f64; 2] {
        self.options.pps.0.unwrap_or([self.rules.pps(); 2])
    }

    fn play_one(
        &self,
        maker: &BotMaker,
        mut game: Game,
        mut each: impl FnMut(Move),
    ) -> Result<Played> {
        let mut player = self.player(maker);
        let mut forfeit = None;
        while game.loss().is_none() && forfeit.is_none() && game.tally().pieces < self.cap() {
            self.setup.monitor().count(1, 0)?;
            match player.take_turn(&game, None)? {
                Turn::Move(next) => {
                    game.play(next).expect("the move was checked");
                    each(next);
                }
                Turn::Forfeit(why) => forfeit = Some(why),
            }
        }
        self.setup.monitor().count(0, 1)?;
        let end = if game.loss().is_none() && forfeit.is_none() { End::Capped } else { End::Lost };
        Ok(Played { tally: game.tally(), end, forfeit })
    }

    fn session(&self, brain: &Brain, game: Game, by_hand: bool) -> Result<Box<dyn Session>> {
        let player = self.player(&self.maker(brain)?);
        Ok(Box::new(GuidelineSession::new(self.clone(), player, game, by_hand)))
    }
}

fn results(played: Vec<Played>) -> Results {
    let mut outcomes = Vec::new();
    for Played { tally, end, .. } in &played {
        outcomes
            .push((GameResult::new(tally.pieces, tally.lines, *end), Clears::new(tally.clears)));
    }
    let games = Games::of(outcomes, true);
    let each = |count: fn(Tally) -> u64| played.iter().map(move |game| count(game.tally));
    let attack = games.rate_of(&each(|tally| tally.attack).collect::<Vec<_>>(), 400.0);
    let mut results = Results::from(Score::Played(games));
    results.named.push(("attack", attack));
    results.counts = vec![
        ("spin", each(|tally| tally.spins).sum()),
        ("mini", each(|tally| tally.minis).sum()),
        ("perfect clear", each(|tally| tally.perfect_clears).sum()),
    ];
    results.forfeits = played.into_iter().filter_map(|game| game.forfeit).collect();
    results
}

impl Arena for Guideline {
    fn result_names(&self) -> &'static [&'static str] {
        &["lines", "pieces", "score", "classic-score", "tetris-rate", "attack"]
    }

    fn objective(&self) -> Objective {
        Objective::Attack
    }

    fn check(&self, brain: &Brain) -> Result<()> {
        self.maker(brain).map(drop)
    }

    fn play(&self, brains: &[Brain], seed: u64, games: u64) -> Result<Vec<Results>> {
        self.assess(brains, seed, Scoring::default().with_games(games))
    }

    fn assess(&self, brains: &[Brain], seed: u64, scoring: Scoring) -> Result<Vec<Results>> {
        let games = scoring.games_of(self.cap(), GAMES)? as usize;
        let makers = brains.iter().map(|brain| self.maker(brain)).collect::<Result<Vec<_>>>()?;
        let assess_one = |maker| {
            let numbers = (0..games).into_par_iter().with_max_len(1);
            let played =
                numbers.map(|number| self.play_one(maker, self.game(seed, number as u64), drop));
            Ok(results(played.collect::<Result<_>>()?))
        };
        makers.par_iter().map(assess_one).collect()
    }

    fn trace(&self, brain: &Brain, seed: u64, games: u64, out: &mut dyn Write) -> Result<Results> {
        let games = Scoring::default().with_games(games).games_of(self.cap(), GAMES)?;
        let maker = self.maker(brain)?;
        trace::write_header(out, self, seed, games)?;
        let mut all = Vec::new();
        for number in 0..games {
            let mut moves = Vec::new();
            let played = self.play_one(&maker, self.game(seed, number), |next| moves.push(next))?;
            trace::write_game(out, number, &moves, played.forfeit.clone())?;
            all.push(played);
        }
        Ok(results(all))
    }

    fn start(&self, brain: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        self.session(brain, self.game(seed, number), false)
    }

    fn start_by_hand(&self, helper: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        self.session(helper, self.game(seed, number), true)
    }

    fn start_rival(&self, brain: &Brain, seed: u64, number: u64) -> Result<Box<dyn Session>> {
        self.session(brain, self.rival_game(seed, number), false)
    }

    fn duel(&self, brains: [&Brain; 2], seed: u64, number: u64) -> Result<(f64, u64)> {
        let mut players =
            [self.player(&self.maker(brains[0])?), self.player(&self.maker(brains[1])?)];
        let mut duel = self.start_duel(seed, number);
        let played = play_duel(&mut duel, self.setup.max_pieces(), |side, duel| {
            self.setup.monitor().count(1, 0)?;
            players[side].take_turn(&duel.games()[side], Some(&duel.games()[1 - side]))
        })?;
        self.setup.monitor().count(0, 1)?;
        let points = match played.outcome {
            Outcome::Win(0) => 1.0,
            Outcome::Win(_) => 0.0,
            Outcome::Draw => 0.5,
        };
        Ok((points, duel.rounds()))
    }
}
