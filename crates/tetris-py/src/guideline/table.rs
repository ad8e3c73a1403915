//! One solo game or one duel behind an environment.

use std::{slice, sync::Mutex};

use tetris_guideline::{Bot, Duel, Game, Move, Outcome};
use tetris_referee::{Interruption, Seating, Turn, ask};

use super::{encoding::listed_action, observer::Seat};

#[derive(Clone)]
#[expect(clippy::large_enum_variant, reason = "all the tables of an environment are of one kind")]
pub(super) enum Play {
    Solo(Game),
    Duel(Duel),
}

pub(super) struct Table {
    pub(super) play: Play,
    /// For each side that takes actions, its moves that have one.
    pub(super) moves: Vec<Vec<Move>>,
    /// The player of the second side, unless that takes actions too. The lock only makes it shareable.
    pub(super) opponent: Option<Mutex<Box<dyn Bot>>>,
    /// Which sides have taken a masked action, had no other, or given the game away.
    pub(super) has_forfeited: [bool; 2],
    /// Why the opponent did, if it did.
    pub(super) opponents_forfeit: Option<String>,
    pub(super) seed: u64,
    pub(super) number: u64,
}

impl Table {
    pub(super) fn games(&self) -> &[Game] {
        match &self.play {
            Play::Solo(game) => slice::from_ref(game),
            Play::Duel(duel) => duel.games(),
        }
    }

    pub(super) fn seats(&self) -> impl Iterator<Item = Seat<'_>> {
        let games = self.games();
        let sides = self.moves.iter().enumerate();
        sides.map(|(side, moves)| Seat { game: &games[side], moves, opponent: games.get(1 - side) })
    }

    fn has_lost(&self, side: usize) -> bool {
        self.has_forfeited[side] || self.games().get(side).is_some_and(|game| game.loss().is_some())
    }

    /// Whether a side has lost.
    pub(super) fn is_decided(&self) -> bool {
        self.has_lost(0) || self.has_lost(1)
    }

    /// Whether it has ended undecided, at `max_pieces` or at the rules' last round.
    pub(super) fn is_capped(&self, max_pieces: Option<u64>) -> bool {
        let is_drawn =
            matches!(&self.play, Play::Duel(duel) if duel.outcome() == Some(Outcome::Draw));
        !self.is_decided()
            && (is_drawn || max_pieces.is_some_and(|most| self.games()[0].tally().pieces >= most))
    }

    /// 1 if `side` has won, -1 if it has lost, and otherwise 0.
    pub(super) fn result(&self, side: usize) -> f64 {
        f64::from(self.has_lost(1 - side)) - f64::from(self.has_lost(side))
    }

    /// Takes an action for each side that has moves. The opponent then plays until it is their turn again.
    pub(super) fn step(&mut self, actions: &[usize]) -> Result<(), Interruption> {
        if self.is_decided() || self.is_capped(None) {
            return Ok(());
        }
        let mut chosen = [None; 2];
        for (side, &action) in actions.iter().enumerate() {
            let current = self.games()[side].situation().queue[0];
            let named =
                self.moves[side].iter().filter(|&&next| listed_action(next, current) == action);
            chosen[side] = named.max_by_key(|next| next.spin).copied();
            self.has_forfeited[side] = chosen[side].is_none();
        }
        self.play_turn(chosen)?;
        self.wait_for_turn()
    }

    /// Lets an opponent at another pace make the moves that are due before the first side's.
    pub(super) fn wait_for_turn(&mut self) -> Result<(), Interruption> {
        while !self.is_decided()
            && matches!(&self.play, Play::Duel(duel) if duel.outcome().is_none() && !duel.movers()[0])
        {
            self.play_turn([None; 2])?;
        }
        Ok(())
    }

    /// Plays the `chosen` moves, with the opponent's if that is due.
    fn play_turn(&mut self, mut chosen: [Option<Move>; 2]) -> Result<(), Interruption> {
        if let (Play::Duel(duel), Some(bot)) = (&self.play, &mut self.opponent)
            && duel.movers()[1]
        {
            let bot = bot.get_mut().expect("the lock is never taken");
            match ask(&mut **bot, Seating::new(&duel.games()[1], Some(&duel.games()[0])), true)? {
                Turn::Move(next) => chosen[1] = Some(next),
                Turn::Forfeit(why) => {
                    self.has_forfeited[1] = true;
                    self.opponents_forfeit = Some(why);
                }
            }
        }
        match (&mut self.play, chosen) {
            _ if self.has_forfeited != [false; 2] => {}
            (Play::Solo(game), [next, _]) => {
                game.play(next.expect("it has not forfeited")).expect("its moves are legal");
            }
            (Play::Duel(duel), _) => {
                duel.play_turn(chosen).expect("each side that is due has a legal move");
            }
        }
        Ok(())
    }
}
