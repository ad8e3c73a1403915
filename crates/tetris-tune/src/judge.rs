//! Playing the games of one iteration.

use rayon::prelude::*;
use tetris_bots::BotMaker;
use tetris_guideline::{Duel, Game, Outcome, RuleSet};
use tetris_referee::{Interruption, Seating, Turn, ask, play_duel};
use tetris_sim::Monitor;
use tetris_versus::VersusError;

use crate::error::Result;

/// How the games of one iteration are played. All candidates get the same pieces.
pub(crate) struct Judge<'a> {
    pub(crate) rules: &'a RuleSet,
    pub(crate) seed: u64,
    /// The number of the first game. No other iteration has any of this one's.
    pub(crate) first_game: u64,
    pub(crate) games: u64,
    pub(crate) max_pieces: u64,
    pub(crate) garbage: f64,
    pub(crate) monitor: &'a Monitor,
}

/// What a candidate's games came to.
#[derive(Default)]
pub(crate) struct Judged {
    /// Its share of the wins, or its attack per piece.
    pub(crate) fitness: f64,
    pub(crate) games: u64,
    /// Why it gave games away, if it did.
    pub(crate) forfeits: Vec<String>,
}

/// One side's result of one game.
struct Played {
    score: f64,
    forfeit: Option<String>,
}

fn sum_up(games: impl IntoIterator<Item = Played>) -> Judged {
    let mut judged = Judged::default();
    for Played { score, forfeit } in games {
        judged.fitness += score;
        judged.games += 1;
        judged.forfeits.extend(forfeit);
    }
    Judged { fitness: judged.fitness / judged.games as f64, ..judged }
}

impl Judge<'_> {
    fn numbers(&self) -> impl IndexedParallelIterator<Item = u64> {
        // Games take very different times, so each is a job of its own.
        (0..self.games as usize)
            .into_par_iter()
            .with_max_len(1)
            .map(|game| self.first_game + game as u64)
    }

    fn count_move(&self) -> std::result::Result<(), Interruption> {
        self.monitor.count(1, 0).map_err(|_| Interruption::Stopped)
    }

    /// Its attack per piece in solo games. A game that is lost counts in full, and earns nothing more.
    pub(crate) fn by_attack(&self, candidate: &BotMaker) -> Result<Judged> {
        let games = self.numbers().map(|number| self.solo(candidate, number));
        Ok(sum_up(games.collect::<std::result::Result<Vec<_>, _>>().map_err(VersusError::from)?))
    }

    /// Its share of the wins against each of `opponents`.
    pub(crate) fn by_wins(&self, candidate: &BotMaker, opponents: &[BotMaker]) -> Result<Judged> {
        let duels = opponents.par_iter().map(|opponent| self.duels([candidate, opponent]));
        let duels = duels.collect::<Result<Vec<_>>>()?;
        Ok(sum_up(duels.into_iter().flatten().map(|[own, _]| own)))
    }

    /// Each one's share of the wins against the other.
    pub(crate) fn against_each_other(&self, candidates: [&BotMaker; 2]) -> Result<[Judged; 2]> {
        let (first, second): (Vec<_>, Vec<_>) =
            self.duels(candidates)?.into_iter().map(Into::into).unzip();
        Ok([sum_up(first), sum_up(second)])
    }

    fn duels(&self, players: [&BotMaker; 2]) -> Result<Vec<[Played; 2]>> {
        let games = self.numbers().map(|number| self.duel(players, number));
        Ok(games.collect::<std::result::Result<_, _>>().map_err(VersusError::from)?)
    }

    fn solo(&self, player: &BotMaker, number: u64) -> std::result::Result<Played, Interruption> {
        let mut game = Game::new(self.rules.clone(), self.seed, number).with_garbage(self.garbage);
        let mut bot = player.start(self.rules);
        let mut forfeit = None;
        while game.loss().is_none() && forfeit.is_none() && game.tally().pieces < self.max_pieces {
            self.count_move()?;
            match ask(&mut *bot, Seating::new(&game, None), true)? {
                Turn::Move(next) => drop(game.play(next).expect("the move was checked")),
                Turn::Forfeit(why) => forfeit = Some(why),
            }
        }
        Ok(Played { score: game.tally().attack as f64 / self.max_pieces as f64, forfeit })
    }

    fn duel(
        &self,
        players: [&BotMaker; 2],
        number: u64,
    ) -> std::result::Result<[Played; 2], Interruption> {
        let mut bots = players.map(|player| player.start(self.rules));
        let mut duel = Duel::new(self.rules.clone(), self.seed, number);
        let played = play_duel(&mut duel, Some(self.max_pieces), |side, duel| {
            self.count_move()?;
            let seating = Seating::new(&duel.games()[side], Some(&duel.games()[1 - side]));
            ask(&mut *bots[side], seating, true)
        })?;
        // Bots that attack little would draw every game, and so teach nothing.
        let attacks = duel.games().each_ref().map(|game| game.tally().attack);
        let first_score = match played.outcome {
            Outcome::Win(side) => f64::from(side == 0),
            Outcome::Draw if attacks[0] == attacks[1] => 0.5,
            Outcome::Draw => f64::from(attacks[0] > attacks[1]),
        };
        let [first, second] = played.forfeits;
        Ok([
            Played { score: first_score, forfeit: first },
            Played { score: 1.0 - first_score, forfeit: second },
        ])
    }
}
