//! One player's game.

mod start;

use std::{fmt, time::Duration};

use crate::{
    Attack, Clear, Context, Field, Generator, IllegalMove, Incoming, Input, Move, Opponent,
    RuleSet, Situation, Spin, Tally, Volley,
    bag::Dealer,
    garbage::{Garbage, Holes},
};

/// Why a game was lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Loss {
    /// The next piece could not appear.
    BlockOut,
    /// A piece locked wholly above the visible rows.
    LockOut,
    /// Garbage pushed a cell off the top.
    TopOut,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::BlockOut => "block out",
            Self::LockOut => "lock out",
            Self::TopOut => "top out",
        })
    }
}

/// What a move did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lock {
    /// Rows cleared.
    pub lines: usize,
    /// What the rules count it as.
    pub spin: Spin,
    /// Its attack.
    pub attack: u32,
    /// The part of that which was not spent on cancelling.
    pub sent: u32,
    holes: Holes,
    volley: Volley,
}

impl Lock {
    /// The hole of each row of garbage that rose after it, in the order that they came in.
    pub fn holes(&self) -> &[u8] {
        &self.holes
    }

    /// The attacks that make up [`Lock::sent`], for the opponent to [receive](Game::receive_volley).
    pub fn volley(&self) -> &Volley {
        &self.volley
    }
}

/// A game in progress. The [crate's page](crate) has an example.
#[derive(Clone, Debug)]
pub struct Game {
    rules: RuleSet,
    situation: Situation,
    dealer: Dealer,
    garbage: Garbage,
    tally: Tally,
    loss: Option<Loss>,
    /// The difficult clears in a row.
    chain: u32,
    /// How many of the field's rows are garbage. They are always the lowest.
    garbage_rows: usize,
    /// The pieces that it places in a second of its own clock.
    pps: f64,
    /// When the last piece locked, and when the next will if its caller has said so.
    last_lock: Duration,
    next_lock: Option<Duration>,
    seed: u64,
    number: u64,
}

impl Game {
    /// What its player sees.
    pub fn situation(&self) -> &Situation {
        &self.situation
    }

    /// What else its player may know. It has no opponent; [`Game::context_against`] adds one.
    pub fn context(&self) -> Context {
        let now = self.next_lock_time();
        let incoming = self.garbage.queue.iter().map(|attack| {
            let travel_left = attack.arrives.saturating_sub(now).as_secs_f64();
            // The small allowance keeps a rounding error from counting as one more piece.
            let on_its_way = libm::ceil(travel_left * self.pps - 1e-6) as u32;
            Incoming { rows: attack.rows, pieces_until_rise: on_its_way.max(attack.waits) }
        });
        Context {
            pieces: self.tally.pieces,
            seconds: now.as_secs_f64(),
            chain: self.chain,
            garbage_rows: self.garbage_rows as u32,
            incoming: incoming.collect(),
            opponent: None,
        }
    }

    /// Its [context](Game::context) in a duel with `other`.
    pub fn context_against(&self, other: &Self) -> Context {
        Context { opponent: Some(other.as_opponent()), ..self.context() }
    }

    /// What the other side of a duel can see of it.
    pub fn as_opponent(&self) -> Opponent {
        let Situation { field, pending, combo, .. } = self.situation;
        Opponent { field, pending, combo, chain: self.chain }
    }

    /// Its difficult clears in a row. A clear is difficult if it has four rows or is a spin.
    pub fn chain(&self) -> u32 {
        self.chain
    }

    /// The move generator for this turn, by its rules.
    pub fn generator(&self) -> Generator {
        self.rules.generator_in(&self.situation)
    }

    /// The game's own clock when the last piece locked.
    pub fn time(&self) -> Duration {
        self.last_lock
    }

    /// The game's own clock when the next piece locks. The clock is simulated, so games repeat.
    pub fn next_lock_time(&self) -> Duration {
        let by_pace = || Duration::from_secs_f64((self.tally.pieces + 1) as f64 / self.pps);
        self.next_lock.unwrap_or_else(by_pace).max(self.last_lock)
    }

    /// Has the next piece lock at `time` and not by the game's pace, as when a person plays it.
    pub fn set_next_lock_time(&mut self, time: Duration) {
        self.next_lock = Some(time);
    }

    /// Which game of its seed it is, from 0.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Its rules.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// Its totals.
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// Why it was lost, if it was.
    pub fn loss(&self) -> Option<Loss> {
        self.loss
    }

    /// As [`RuleSet::moves`], but none once the game is lost.
    pub fn moves(&self) -> Vec<Move> {
        if self.loss.is_none() { self.rules.moves(&self.situation) } else { Vec::new() }
    }

    /// Whether `next` may be played, by any location that covers the same cells.
    ///
    /// # Errors
    /// Says why not.
    pub fn check(&self, next: Move) -> Result<(), IllegalMove> {
        self.resolve(next).map(drop)
    }

    /// As [`RuleSet::resolve`].
    ///
    /// # Errors
    /// As [`Game::check`].
    pub fn resolve(&self, next: Move) -> Result<Move, IllegalMove> {
        match self.loss {
            None => self.rules.resolve(&self.situation, next),
            Some(_) => Err(IllegalMove::Over),
        }
    }

    /// The fewest keys before the hard drop that makes `next`, as their [letters](Input::letter), and
    /// starting with `H` if it uses hold. `None` if no keys lead there.
    pub fn keys_to(&self, next: Move) -> Option<String> {
        let hold = (next.location.piece != self.situation.queue[0]).then_some('H');
        let route = self.generator().route(&self.situation.field, next)?;
        Some(hold.into_iter().chain(route.into_iter().map(Input::letter)).collect())
    }

    /// What `next` would clear, for [`RuleSet::attack_of`].
    ///
    /// # Panics
    /// May panic unless its piece [fits](Field::fits).
    pub fn clear_of(&self, next: Move) -> Clear {
        let mut field = self.situation.field;
        let clears_garbage = field.completed_below(next.location, self.garbage_rows) > 0;
        Clear {
            lines: field.lock(next.location),
            spin: self.rules.counted(next.spin),
            combo: self.situation.combo,
            chain: self.chain,
            is_perfect: field == Field::EMPTY,
            clears_garbage,
            factor: self.rules.late_game_factor(self.next_lock_time()),
        }
    }

    /// Locks a piece, clears, cancels, and lets garbage rise.
    ///
    /// # Errors
    /// As [`Game::check`].
    pub fn play(&mut self, next: Move) -> Result<Lock, IllegalMove> {
        let next = self.resolve(next)?;
        let clear = self.clear_of(next);
        self.last_lock = self.next_lock_time();
        self.next_lock = None;
        self.place(Move { spin: clear.spin, ..next });
        let attack = self.rules.attack_of(&clear);
        self.chain = attack.chain();
        self.situation.is_back_to_back = self.chain > 0;
        let volley = self.cancel_with(attack);
        self.tally.count(&clear, attack.total());

        let rules = &self.rules.rules().garbage;
        let may_rise = clear.lines == 0 || rules.rises_on_clear;
        let holes = if may_rise { self.garbage.rise(rules, self.last_lock) } else { Holes::new() };
        let had_room = self.raise(&holes);
        self.loss = if self.rules.has_lock_out() && next.location.bottom() >= Field::VISIBLE as i8 {
            Some(Loss::LockOut)
        } else if !had_room {
            Some(Loss::TopOut)
        } else {
            self.block_out()
        };
        let burst = self.garbage.burst();
        self.receive(burst);
        let Clear { lines, spin, .. } = clear;
        Ok(Lock { lines, spin, attack: attack.total(), sent: volley.rows(), holes, volley })
    }

    /// Puts a legal move's piece on the field, clears rows, and deals.
    fn place(&mut self, next: Move) {
        let garbage_cleared =
            self.situation.field.completed_below(next.location, self.garbage_rows);
        self.garbage_rows -= garbage_cleared;
        self.tally.garbage_cleared += garbage_cleared as u64;
        self.situation.follow(next).expect("the move was checked");
        self.dealer.deal(&mut self.situation, self.rules.previews());
    }

    /// Spends `attack` on the garbage that waits, and returns what is left for the opponent.
    fn cancel_with(&mut self, attack: Attack) -> Volley {
        let rules = &self.rules.rules().garbage;
        let mut volley = Volley {
            sent: self.last_lock,
            cancels_crossing: rules.crossing_cancels,
            ..Volley::default()
        };
        for rows in attack.parts() {
            let is_opener = self.tally.pieces < rules.opener
                && u64::from(self.situation.pending) >= self.tally.sent;
            // The opener's extra rows can only cancel, and the real ones are spent first.
            let strength = if is_opener { 2 * rows } else { rows };
            let cancelled = if rules.cancels { self.garbage.cancel(strength) } else { 0 };
            self.situation.pending = self.situation.pending.saturating_sub(cancelled);
            if rows > cancelled {
                volley.parts.push(rows - cancelled);
                self.tally.sent += u64::from(rows - cancelled);
            }
        }
        volley
    }

    /// Pushes a row in for each hole. False if that pushed a cell off the top.
    fn raise(&mut self, holes: &[u8]) -> bool {
        let mut had_room = true;
        for &hole in holes {
            had_room &= self.situation.field.raise(hole.into());
        }
        self.situation.pending = self.situation.pending.saturating_sub(holes.len() as u32);
        self.garbage_rows += holes.len();
        had_room
    }

    fn block_out(&self) -> Option<Loss> {
        let Situation { field, queue, .. } = &self.situation;
        if self.generator().steer(field, queue[0]).is_none() { Some(Loss::BlockOut) } else { None }
    }

    /// Adds one attack to those that wait, as if it had been sent when the last piece locked.
    pub fn receive(&mut self, rows: u32) {
        self.receive_at(rows, self.last_lock);
    }

    /// Adds the opponent's attacks to those that wait.
    pub fn receive_volley(&mut self, volley: &Volley) {
        for &rows in volley.parts() {
            self.receive_at(rows, volley.sent);
        }
    }

    fn receive_at(&mut self, rows: u32, sent: Duration) {
        self.garbage.push(&self.rules.rules().garbage, rows, sent);
        self.situation.pending = self.situation.pending.saturating_add(rows);
    }
}
