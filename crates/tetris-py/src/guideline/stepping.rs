//! Stepping many tables at once.

use std::{
    sync::{Arc, Mutex},
    thread,
};

use pyo3::PyErr;
use tetris_arena::unstable::GuidelineGames;
use tetris_bots::BotMaker;
use tetris_guideline::{Bot, Field, Kernel, Piece, RuleSet};
use tetris_referee::Interruption;

use super::{
    encoding::{has_action, totals},
    observer::Observer,
    table::{Play, Table},
};
use crate::error::{Raised, error};

/// All that the tables of one environment share.
#[derive(Clone)]
pub(super) struct Terms {
    pub(super) games: Arc<GuidelineGames>,
    pub(super) rules: RuleSet,
    pub(super) max_pieces: Option<u64>,
    pub(super) is_duel: bool,
    pub(super) opponent: Option<BotMaker>,
    /// What an opponent in Python has raised.
    pub(super) raised: Raised,
    /// The place among the totals of the one that is rewarded; `None` for wins.
    pub(super) reward: Option<usize>,
    pub(super) observer: Observer,
    /// The leading dimensions of every array.
    pub(super) batch: Vec<usize>,
    pub(super) restarts: bool,
    /// How many tables one thread steps.
    pub(super) tables_per_thread: usize,
}

impl Terms {
    pub(super) fn sides(&self) -> usize {
        if self.is_duel && self.opponent.is_none() { 2 } else { 1 }
    }

    pub(super) fn fresh_opponent(&self) -> Option<Mutex<Box<dyn Bot>>> {
        self.opponent.as_ref().map(|maker| maker.start(&self.rules).into())
    }

    /// A table whose moves are still to be found.
    pub(super) fn table(&self, games: &GuidelineGames, seed: u64, number: u64) -> Table {
        let play = if self.is_duel {
            Play::Duel(games.duel(seed, number))
        } else {
            Play::Solo(games.game(seed, number))
        };
        let (moves, opponent) = (vec![Vec::new(); self.sides()], self.fresh_opponent());
        Table {
            play,
            moves,
            opponent,
            has_forfeited: [false; 2],
            opponents_forfeit: None,
            seed,
            number,
        }
    }

    pub(super) fn error(&self, interruption: Interruption) -> PyErr {
        self.raised.check().err().unwrap_or_else(|| error(interruption))
    }

    /// Steps some tables, and gives each of their seats its reward.
    fn step(
        &self,
        tables: &mut [Table],
        actions: &[usize],
        rewards: &mut [f64],
    ) -> Result<(), Interruption> {
        let sides = self.sides();
        let mut stepped = Ok(());
        for ((table, actions), rewards) in
            tables.iter_mut().zip(actions.chunks(sides)).zip(rewards.chunks_mut(sides))
        {
            let restarts =
                self.restarts && (table.is_decided() || table.is_capped(self.max_pieces));
            if restarts {
                *table = self.table(&self.games, table.seed, table.number + 1);
            }
            for (side, reward) in rewards.iter_mut().enumerate() {
                *reward = -self.earned(table, side);
            }
            stepped = stepped
                .and_then(|()| if restarts { table.wait_for_turn() } else { table.step(actions) });
        }
        // A side may turn out to have lost only here, by having no move.
        find_moves(&self.rules, tables);
        for (table, rewards) in tables.iter().zip(rewards.chunks_mut(sides)) {
            for (side, reward) in rewards.iter_mut().enumerate() {
                *reward += self.earned(table, side);
            }
        }
        stepped
    }

    /// The same on several threads. They last for one step, since a pool would not survive the fork
    /// with which Python starts its workers.
    pub(super) fn step_all(
        &self,
        tables: &mut [Table],
        actions: &[usize],
        rewards: &mut [f64],
    ) -> Result<(), Interruption> {
        let seats = self.tables_per_thread * self.sides();
        let shares = tables
            .chunks_mut(self.tables_per_thread)
            .zip(actions.chunks(seats))
            .zip(rewards.chunks_mut(seats));
        let mut jobs =
            shares.map(|((tables, actions), rewards)| move || self.step(tables, actions, rewards));
        thread::scope(|scope| {
            let mut own = jobs.next().expect("there is at least one table");
            let others: Vec<_> = jobs.map(|job| scope.spawn(job)).collect();
            own()?;
            others.into_iter().try_for_each(|other| other.join().expect("a step does not panic"))
        })
    }

    /// What `side` has earned so far.
    fn earned(&self, table: &Table, side: usize) -> f64 {
        match self.reward {
            Some(total) => totals(table.games()[side].tally())[total] as f64,
            None => table.result(side),
        }
    }
}

/// Lists the moves of each table. Boards that have a piece in common are searched together, which is
/// several times faster than one by one.
pub(super) fn find_moves(rules: &RuleSet, tables: &mut [Table]) {
    /// The seats that can play one piece, each as its table and its side.
    #[derive(Default)]
    struct Group {
        seats: Vec<(usize, usize)>,
        fields: Vec<Field>,
    }
    // By whether the last lock cleared a row, which decides where a piece may appear, and by piece.
    let mut groups: [[Group; 7]; 2] = Default::default();
    for (index, table) in tables.iter_mut().enumerate() {
        table.moves.iter_mut().for_each(Vec::clear);
        for side in (0..table.moves.len()).filter(|_| !table.is_decided()) {
            let now = table.games()[side].situation();
            for piece in now.playable() {
                let group = &mut groups[usize::from(now.combo > 0)][piece.index()];
                group.seats.push((index, side));
                group.fields.push(now.field);
            }
        }
    }
    for (is_after_clear, groups) in [false, true].into_iter().zip(&groups) {
        let generator = rules.generator(Kernel::fastest()).after_clear(is_after_clear);
        for (piece, group) in
            Piece::ALL.into_iter().zip(groups).filter(|(_, group)| !group.seats.is_empty())
        {
            generator.each(&group.fields, piece, |number, next| {
                let (index, side) = group.seats[number];
                if has_action(&next) {
                    tables[index].moves[side].push(next);
                }
            });
        }
    }
    // A side without any action has lost.
    for table in tables.iter_mut().filter(|table| !table.is_decided()) {
        for (has_forfeited, moves) in table.has_forfeited.iter_mut().zip(&table.moves) {
            *has_forfeited = moves.is_empty();
        }
    }
}
