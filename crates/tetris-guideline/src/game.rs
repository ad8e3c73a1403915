//! One player's game.

use std::fmt;

use tetris_core::{Piece, Stream};

use crate::{
    Field, IllegalMove, Move, RuleSet, Situation, Spin, Tally,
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
}

impl Lock {
    /// The hole of each row of garbage that rose after it, in the order that they came in.
    pub fn holes(&self) -> &[u8] {
        &self.holes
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
    seed: u64,
    number: u64,
}

impl Game {
    /// Starts game `number` of `seed`.
    pub fn new(rules: RuleSet, seed: u64, number: u64) -> Self {
        let game = Self {
            rules,
            situation: Situation::default(),
            dealer: Dealer {
                given: [].into(),
                stream: Stream::new(seed, "guideline pieces", number),
            },
            garbage: Garbage::new(seed, number),
            tally: Tally::default(),
            loss: None,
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

    /// The same game on another field, whose full rows are cleared.
    #[must_use]
    pub fn with_field(mut self, mut field: Field) -> Self {
        field.clear_rows();
        self.situation.field = field;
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

    /// As [`Situation::moves`], but none once the game is lost.
    pub fn moves(&self) -> Vec<Move> {
        if self.loss.is_none() { self.situation.moves() } else { Vec::new() }
    }

    /// Whether `next` may be played, by any location that covers the same cells.
    ///
    /// # Errors
    /// Says why not.
    pub fn check(&self, next: Move) -> Result<(), IllegalMove> {
        if self.loss.is_none() { self.situation.check(next) } else { Err(IllegalMove::Over) }
    }

    /// Locks a piece, clears, cancels, and lets garbage rise.
    ///
    /// # Errors
    /// As [`Game::check`].
    pub fn play(&mut self, next: Move) -> Result<Lock, IllegalMove> {
        self.check(next)?;
        let now = &mut self.situation;
        let spin = self.rules.counted(next.spin);
        let was_back_to_back = now.is_back_to_back;
        let combo = now.combo;
        let lines = now.follow(Move { spin, ..next }).expect("the move was checked");
        self.dealer.deal(now, self.rules.previews());
        let is_perfect = now.field == Field::EMPTY;
        let is_back_to_back = lines > 0 && was_back_to_back && now.is_back_to_back;
        let attack = self.rules.attack(lines, spin, is_back_to_back, combo, is_perfect);
        self.tally.count(lines, spin, attack, is_perfect);

        let (cancelled, rising) = self.rules.cancelled_and_rising(now.pending, attack, lines);
        now.pending -= cancelled + rising;
        let holes = self.garbage.rise(rising, self.rules.rules().garbage.messiness);
        let mut had_room = true;
        for &hole in &holes {
            had_room &= now.field.raise(hole.into());
        }
        self.loss = if next.location.bottom() >= Field::VISIBLE as i8 {
            Some(Loss::LockOut)
        } else if !had_room {
            Some(Loss::TopOut)
        } else {
            self.block_out()
        };
        let burst = self.garbage.burst();
        self.receive(burst);
        Ok(Lock { lines, spin, attack, sent: attack - cancelled, holes })
    }

    fn block_out(&self) -> Option<Loss> {
        let Situation { field, queue, .. } = &self.situation;
        if field.spawn(queue[0]).is_none() { Some(Loss::BlockOut) } else { None }
    }

    /// Adds rows of garbage to those that wait.
    pub fn receive(&mut self, rows: u32) {
        self.situation.pending = self.situation.pending.saturating_add(rows);
    }
}
