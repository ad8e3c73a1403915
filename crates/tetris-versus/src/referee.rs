//! Playing the games of a tournament.

use std::time::Duration;

use tetris_guideline::{Duel, Game, RuleSet, Tally};
use tetris_referee::{GameRecord, Interruption, Seating, play_duel, record_of};
use tetris_sim::Monitor;

use crate::{
    Budget, Contender, VersusError,
    clock::Clock,
    entry::Entry,
    seat::{Seat, Usage},
};

/// All that a tournament's games share.
#[derive(Clone)]
pub(crate) struct Terms {
    pub(crate) contenders: Vec<Contender>,
    pub(crate) rules: RuleSet,
    pub(crate) seed: u64,
    pub(crate) budget: Budget,
    pub(crate) monitor: Monitor,
}

impl Terms {
    /// The pieces per second of a contender, by its place in the list.
    pub(crate) fn pps(&self, player: usize) -> f64 {
        self.contenders.get(player).and_then(Contender::pps).unwrap_or(self.rules.pps())
    }

    /// The start of duel number `duel`, with `players` by side.
    pub(crate) fn duel(&self, duel: u64, players: [usize; 2]) -> Duel {
        Duel::new(self.rules.clone(), self.seed, duel)
            .with_pps(players.map(|player| self.pps(player)))
    }
}

/// A game that has ended. What comes in twos is by side.
#[derive(Clone)]
pub(crate) struct Finished {
    pub(crate) record: GameRecord,
    pub(crate) tallies: [Tally; 2],
    /// How long it took on the duel's own clock.
    pub(crate) time: Duration,
    pub(crate) usage: [Usage; 2],
}

impl Finished {
    /// The game of `record`, which ended as `end`.
    pub(crate) fn new(record: GameRecord, end: &Duel, usage: [Usage; 2]) -> Self {
        let tallies = end.games().each_ref().map(Game::tally);
        Self { record, tallies, time: end.time(), usage }
    }
}

/// One duel, played from both sides.
pub(crate) type Pair = [Finished; 2];

/// Plays games on those terms.
pub(crate) struct Referee<'a> {
    terms: &'a Terms,
    /// One for each contender.
    entries: Vec<Entry>,
    clock: Clock,
}

impl<'a> Referee<'a> {
    /// Checks that each contender can play on these terms.
    pub(crate) fn new(terms: &'a Terms) -> Result<Self, VersusError> {
        let clock = Clock::start().map_err(VersusError::System)?;
        let enter = |contender: &Contender| {
            contender.clone().with_monitor(terms.monitor.clone()).enter(terms.budget, clock.clone())
        };
        let entries = terms.contenders.iter().map(enter).collect::<Result<_, _>>()?;
        Ok(Self { terms, entries, clock })
    }

    /// Plays duel number `duel` between two contenders, and again with their sides swapped.
    pub(crate) fn play_pair(&self, duel: u64, players: [usize; 2]) -> Result<Pair, VersusError> {
        let [first, second] = players;
        let game = duel.saturating_mul(2).saturating_add(1);
        Ok([self.play(duel, game, [first, second])?, self.play(duel, game + 1, [second, first])?])
    }

    /// Plays duel `number` with `players` by side. That is the `game`th of those two, from 1.
    fn play(&self, number: u64, game: u64, players: [usize; 2]) -> Result<Finished, VersusError> {
        let Terms { rules, monitor, .. } = self.terms;
        let seat = |side: usize| {
            let occasion = match self.entries.len() {
                2 => format!("game-{game}"),
                _ => format!("against-{}-game-{game}", players[1 - side] + 1),
            };
            let started = self.entries[players[side]].start(rules, &occasion);
            started.map(|bot| Seat::new(bot, self.clock.clone()))
        };
        let mut seats = [seat(0)?, seat(1)?];
        let mut duel = self.terms.duel(number, players);
        let played = play_duel(&mut duel, None, |side, duel| {
            monitor.count(1, 0).map_err(|_| Interruption::Stopped)?;
            let (own, other) = (&duel.games()[side], &duel.games()[1 - side]);
            seats[side].take_turn(Seating { game: own, opponent: Some(other), number: game })
        })?;
        // A signal that stops us may have ended a bot too, and that is no forfeit.
        monitor.count(0, 1).map_err(|_| VersusError::Stopped)?;
        let usage = seats.each_ref().map(Seat::usage);
        Ok(Finished::new(record_of(number, players, &duel, played), &duel, usage))
    }
}
