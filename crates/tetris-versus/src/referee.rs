//! Playing the games of a tournament.

use tetris_guideline::{Duel, RuleSet};
use tetris_referee::{GameRecord, Interruption, play_duel, record_of};
use tetris_sim::Monitor;

use crate::{
    Budget, Contender, VersusError,
    clock::Clock,
    contender::Entry,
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
    /// The start of duel number `duel`.
    pub(crate) fn duel(&self, duel: u64) -> Duel {
        Duel::new(self.rules.clone(), self.seed, duel)
    }
}

/// One duel, played from both sides.
pub(crate) struct Pair {
    pub(crate) games: [GameRecord; 2],
    /// What the first game's first player used in both games, and then the other.
    pub(crate) usage: [Usage; 2],
}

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
        let (game, mut usage) = self.play(duel, [first, second])?;
        let (swapped, swapped_usage) = self.play(duel, [second, first])?;
        usage[0].add(swapped_usage[1]);
        usage[1].add(swapped_usage[0]);
        Ok(Pair { games: [game, swapped], usage })
    }

    /// Plays one game, with `players` by side. Returns its record, and what each side used.
    fn play(
        &self,
        number: u64,
        players: [usize; 2],
    ) -> Result<(GameRecord, [Usage; 2]), VersusError> {
        let Terms { rules, monitor, .. } = self.terms;
        let seat = |player: usize| {
            self.entries[player].start(rules).map(|bot| Seat::new(bot, self.clock.clone()))
        };
        let mut seats = [seat(players[0])?, seat(players[1])?];
        let mut duel = self.terms.duel(number);
        let played = play_duel(&mut duel, None, |side, game| {
            monitor.count(1, 0).map_err(|_| Interruption::Stopped)?;
            seats[side].take_turn(game)
        })?;
        // A signal that stops us may have ended a bot too, and that is no forfeit.
        monitor.count(0, 1).map_err(|_| VersusError::Stopped)?;
        let usage = seats.each_ref().map(Seat::usage);
        Ok((record_of(number, players, &duel, played), usage))
    }
}
