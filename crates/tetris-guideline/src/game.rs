//! One player's game.

use std::{fmt, time::Duration};

use tetris_core::{Piece, Stream};

use crate::{
    Attack, Clear, Context, Field, Generator, IllegalMove, Incoming, Move, Opponent, RuleSet,
    Situation, Spin, Tally, Volley,
    bag::Dealer,
    garbage::{Garbage, Holes},
    rule_set::settings::PACES,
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
    /// Starts game `number` of `seed`.
    pub fn new(rules: RuleSet, seed: u64, number: u64) -> Self {
        let game = Self {
            pps: rules.pps(),
            rules,
            situation: Situation::default(),
            dealer: Dealer {
                given: [].into(),
                stream: Stream::new(seed, "guideline pieces", number),
            },
            garbage: Garbage::new(seed, number),
            tally: Tally::default(),
            loss: None,
            chain: 0,
            garbage_rows: 0,
            last_lock: Duration::ZERO,
            next_lock: None,
            seed,
            number,
        };
        game.with_queue(&[])
    }

    /// The same game with other holes, for the second side of a duel.
    #[must_use]
    pub fn with_other_holes(mut self) -> Self {
        self.garbage.holes = Stream::new(self.seed, "guideline other holes", self.number);
        self
    }

    /// The same game with random garbage: on average so many rows per piece placed, and at most 4.
    /// They come in bursts of one to seven.
    #[must_use]
    pub fn with_garbage(mut self, rows_per_piece: f64) -> Self {
        self.garbage.rate = rows_per_piece;
        self
    }

    /// The same game at another pace than its rules have, for one side of a duel. It is kept from 0.05
    /// to 1,000 pieces per second.
    #[must_use]
    pub fn with_pps(self, pps: f64) -> Self {
        let pps = if pps.is_nan() { self.pps } else { pps.clamp(*PACES.start(), *PACES.end()) };
        Self { pps, ..self }
    }

    /// The same game on another field, whose full rows are cleared.
    #[must_use]
    pub fn with_field(mut self, mut field: Field) -> Self {
        field.clear_rows();
        self.situation.field = field;
        self.garbage_rows = 0;
        Self { loss: self.block_out(), ..self }
    }

    /// The same game with a piece in hold.
    #[must_use]
    pub fn with_hold(mut self, hold: Option<Piece>) -> Self {
        self.situation.hold = hold;
        self
    }

    /// The same game with `pieces` first, and its bags after them.
    #[must_use]
    pub fn with_queue(mut self, pieces: &[Piece]) -> Self {
        self.dealer.stream = Stream::new(self.seed, "guideline pieces", self.number);
        self.dealer.given = pieces.iter().copied().collect();
        self.situation.queue.clear();
        self.situation.bag = pieces.is_empty().then(|| Piece::ALL.into());
        self.dealer.deal(&mut self.situation, self.rules.previews());
        Self { loss: self.block_out(), ..self }
    }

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
        let Situation { field, pending, combo, .. } = other.situation;
        let opponent = Opponent { field, pending, combo, chain: other.chain };
        Context { opponent: Some(opponent), ..self.context() }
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

    /// Locks a piece, clears, cancels, and lets garbage rise.
    ///
    /// # Errors
    /// As [`Game::check`].
    pub fn play(&mut self, next: Move) -> Result<Lock, IllegalMove> {
        let next = self.resolve(next)?;
        self.last_lock = self.next_lock_time();
        self.next_lock = None;
        let clear = self.place(next);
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
    fn place(&mut self, next: Move) -> Clear {
        let spin = self.rules.counted(next.spin);
        let combo = self.situation.combo;
        let garbage_cleared =
            self.situation.field.completed_below(next.location, self.garbage_rows);
        self.garbage_rows -= garbage_cleared;
        self.tally.garbage_cleared += garbage_cleared as u64;
        let lines = self.situation.follow(Move { spin, ..next }).expect("the move was checked");
        self.dealer.deal(&mut self.situation, self.rules.previews());
        Clear {
            lines,
            spin,
            combo,
            chain: self.chain,
            is_perfect: self.situation.field == Field::EMPTY,
            clears_garbage: garbage_cleared > 0,
            factor: self.rules.late_game_factor(self.last_lock),
        }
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
