//! Playing one game.

use std::time::Duration;

use tetris_bots::{Bot, BotMaker, protocol::WireMove};
use tetris_guideline::{Duel, Game, Move, RuleSet};
use tetris_sim::Monitor;

use crate::{Budget, Contender, GameRecord, VersusError, forfeit::Forfeit, process::own_cpu_time};

/// All that a tournament's games share.
#[derive(Clone)]
pub(crate) struct Referee {
    pub(crate) contenders: Vec<Contender>,
    pub(crate) rules: RuleSet,
    pub(crate) seed: u64,
    pub(crate) budget: Budget,
    pub(crate) monitor: Monitor,
}

/// A contender during one game.
struct Seat {
    bot: Box<dyn Bot>,
    is_outside: bool,
    /// What it has used of this thread.
    cpu: Option<Duration>,
}

impl Seat {
    fn choose(&mut self, game: &Game) -> Result<Move, String> {
        let before = own_cpu_time();
        let next = self.bot.suggest(game.situation()).map_err(|why| why.to_string())?;
        self.cpu = self
            .cpu
            .zip(own_cpu_time().zip(before))
            .map(|(cpu, (now, before))| cpu + (now - before));
        game.check(next).map(|()| next).map_err(|why| Forfeit::Illegal(why).to_string())
    }

    fn cpu(&self) -> Option<Duration> {
        if self.is_outside { self.bot.cpu_elsewhere() } else { self.cpu }
    }
}

impl Referee {
    /// Plays duel `pair`, with `players` by side. `makers` are those of all contenders.
    pub(crate) fn play(
        &self,
        makers: &[BotMaker],
        pair: u64,
        players: [usize; 2],
    ) -> Result<GameRecord, VersusError> {
        let mut seats = players.map(|player| Seat {
            bot: makers[player].start(&self.rules),
            is_outside: self.contenders[player].is_outside(),
            cpu: Some(Duration::ZERO),
        });
        let mut duel = Duel::new(self.rules.clone(), self.seed, pair);
        let mut moves = Vec::new();
        let mut forfeits = [None, None];
        while duel.outcome().is_none() && forfeits.iter().all(Option::is_none) {
            self.monitor.count(2, 0).map_err(|_| VersusError::Stopped)?;
            match [0, 1].map(|side| seats[side].choose(&duel.games()[side])) {
                [Ok(first), Ok(second)] => {
                    duel.play([first, second]).expect("both moves were checked");
                    moves.push([first, second].map(WireMove));
                }
                chosen => forfeits = chosen.map(Result::err),
            }
        }
        self.monitor.count(0, 1).map_err(|_| VersusError::Stopped)?;
        let cpu = seats.each_ref().map(Seat::cpu);
        let nodes = seats.each_ref().map(|seat| seat.bot.nodes());
        let record =
            GameRecord { pair, players, winner: None, forfeits, attack: [0; 2], moves, cpu, nodes };
        Ok(record.settled(&duel).expect("the duel is over or was given away"))
    }
}
