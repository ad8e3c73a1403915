//! The ways to set a game up.

use std::time::Duration;

use tetris_core::{Piece, Stream};

use super::Game;
use crate::{
    Context, Field, RuleSet, Situation, Tally, bag::Dealer, garbage::Garbage,
    rule_set::settings::PACES,
};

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

    /// The same game after `combo` clearing locks in a row, and `chain` difficult clears in a row.
    #[must_use]
    pub fn with_streaks(mut self, combo: u32, chain: u32) -> Self {
        self.situation.combo = combo;
        self.situation.is_back_to_back = chain > 0;
        self.chain = chain;
        Self { loss: self.block_out(), ..self }
    }

    /// The same game with one more attack of so many `rows`, which can rise after the next piece.
    #[must_use]
    pub fn with_pending(mut self, rows: u32) -> Self {
        self.add_arriving(rows, Duration::ZERO);
        self
    }

    /// A game that stands where a player sees `situation` and `context`. What a player cannot know, which
    /// is the later pieces and the holes, comes from `seed`. Its totals start at zero, but for its pieces.
    pub fn resumed(rules: RuleSet, situation: &Situation, context: &Context, seed: u64) -> Self {
        let mut game = Self::new(rules, seed, 0)
            .with_field(situation.field)
            .with_hold(situation.hold)
            .with_queue(&situation.queue)
            .with_streaks(situation.combo, context.chain);
        let bag = situation.bag.as_ref().filter(|bag| !bag.is_empty());
        if bag.is_some() && game.situation.queue == situation.queue {
            game.situation.bag = bag.cloned();
        }
        game.tally.pieces = context.pieces;
        game.garbage_rows = (context.garbage_rows as usize).min(game.situation.field.max_height());
        let now = Duration::try_from_secs_f64(context.seconds).unwrap_or_default();
        game.next_lock = Some(now);
        for attack in &context.incoming {
            let travel = Duration::from_secs_f64(f64::from(attack.pieces_until_rise) / game.pps);
            game.add_arriving(attack.rows, now.saturating_add(travel));
        }
        game
    }

    fn add_arriving(&mut self, rows: u32, arrives: Duration) {
        self.garbage.push_arriving(rows, arrives, 0);
        self.situation.pending = self.situation.pending.saturating_add(rows);
    }
}
