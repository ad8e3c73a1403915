//! What a player of the guideline game is shown, as arrays.

use std::sync::{Arc, Mutex};

use pyo3::{prelude::*, types::PyDict};
use tetris_bots::unstable::FeatureMeter;
use tetris_guideline::{Field, Game, Kernel, Move, RuleSet};

use super::encoding::{ACTIONS, BOARD, CELLS, draw, listed_action};
use crate::{
    error::error,
    observation::{NO_PIECE, array},
};

/// Afterstates and features are listed for so many moves. A row for each action would be mostly empty,
/// and only a board that is made for it has more.
pub(crate) const MOST_LISTED: usize = 256;

/// What is shown besides the position and the mask.
#[derive(Clone, FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Extras {
    afterstates: bool,
    /// The name or the formula of each feature.
    features: Vec<String>,
}

/// One player's view.
pub(super) struct Seat<'a> {
    pub(super) game: &'a Game,
    /// Its moves that have an action.
    pub(super) moves: &'a [Move],
    pub(super) opponent: Option<&'a Game>,
}

#[derive(Clone)]
pub(super) struct Observer {
    extras: Extras,
    meter: Option<Arc<Mutex<FeatureMeter>>>,
    pieces: usize,
    sees_pending: bool,
}

pub(super) fn meter_of(features: &[String], rules: &RuleSet) -> PyResult<FeatureMeter> {
    let features: Vec<&str> = features.iter().map(String::as_str).collect();
    FeatureMeter::new(&features, rules, Kernel::fastest()).map_err(error)
}

/// The held piece, the combo, back-to-back and the garbage that waits.
fn state_of(game: &Game, sees_pending: bool) -> [i64; 4] {
    let now = game.situation();
    let most_chain = if game.rules().counts_chains() { 99 } else { 1 };
    let pending = if sees_pending { now.pending } else { 0 };
    let hold = now.hold.map_or(NO_PIECE, |piece| piece.index() as i64);
    [hold, now.combo.min(99).into(), game.chain().min(most_chain).into(), pending.min(99).into()]
}

fn boards<'a>(games: impl ExactSizeIterator<Item = &'a Game>) -> Vec<u8> {
    let mut cells = vec![0; games.len() * CELLS];
    for (game, cells) in games.zip(cells.chunks_mut(CELLS)) {
        draw(&game.situation().field, cells);
    }
    cells
}

impl Observer {
    pub(super) fn new(extras: Extras, rules: &RuleSet, sees_pending: bool) -> PyResult<Self> {
        let meter =
            (!extras.features.is_empty()).then(|| meter_of(&extras.features, rules)).transpose()?;
        let meter = meter.map(|meter| Arc::new(Mutex::new(meter)));
        Ok(Self { extras, meter, pieces: 1 + rules.previews(), sees_pending })
    }

    /// The observations of `seats`, whose number is the product of `batch`.
    pub(super) fn observe<'py>(
        &self,
        py: Python<'py>,
        seats: &[Seat<'_>],
        batch: &[usize],
    ) -> PyResult<Bound<'py, PyDict>> {
        let mut mask = vec![0i8; seats.len() * ACTIONS];
        let mut pieces = Vec::with_capacity(seats.len() * self.pieces);
        for (seat, mask) in seats.iter().zip(mask.chunks_mut(ACTIONS)) {
            let queue = &seat.game.situation().queue;
            pieces.extend(queue[..self.pieces].iter().map(|piece| piece.index() as i64));
            for &next in seat.moves {
                mask[listed_action(next, queue[0])] = 1;
            }
        }
        let states = seats.iter().flat_map(|seat| state_of(seat.game, self.sees_pending)).collect();
        let seen = PyDict::new(py);
        seen.set_item(
            "board",
            array(py, boards(seats.iter().map(|seat| seat.game)), batch, &BOARD)?,
        )?;
        seen.set_item("pieces", array(py, pieces, batch, &[self.pieces])?)?;
        seen.set_item("state", array(py, states, batch, &[4])?)?;
        seen.set_item("action_mask", array(py, mask, batch, &[ACTIONS])?)?;

        let opponents: Vec<&Game> = seats.iter().filter_map(|seat| seat.opponent).collect();
        if !opponents.is_empty() {
            // As over the protocol, a player is not told what its opponent holds.
            let states = opponents
                .iter()
                .flat_map(|game| state_of(game, true).into_iter().skip(1))
                .collect();
            seen.set_item(
                "opponent_board",
                array(py, boards(opponents.into_iter()), batch, &BOARD)?,
            )?;
            seen.set_item("opponent_state", array(py, states, batch, &[3])?)?;
        }
        if self.extras.afterstates || self.meter.is_some() {
            self.list_moves(&seen, seats, batch)?;
        }
        Ok(seen)
    }

    /// Adds `actions`, and a row for each of them of `afterstates` and of `features`, as far as wanted.
    fn list_moves(
        &self,
        seen: &Bound<'_, PyDict>,
        seats: &[Seat<'_>],
        batch: &[usize],
    ) -> PyResult<()> {
        let count = self.extras.features.len();
        let cells = if self.extras.afterstates { CELLS } else { 0 };
        let mut actions = vec![-1; seats.len() * MOST_LISTED];
        let mut afterstates = vec![0; actions.len() * cells];
        let mut features = vec![0.0; actions.len() * count];
        for (seat, first_row) in seats.iter().zip((0..).step_by(MOST_LISTED)) {
            let now = seat.game.situation();
            let moves = one_for_each_action(seat);
            for (row, &next) in (first_row..).zip(&moves) {
                actions[row] = listed_action(next, now.queue[0]) as i64;
                if self.extras.afterstates {
                    draw(&after(now.field, next), &mut afterstates[row * cells..][..cells]);
                }
            }
            if let Some(meter) = &self.meter {
                let mut shown = now.clone();
                shown.pending *= u32::from(self.sees_pending);
                let mut meter = meter.lock().expect("nothing panics while holding the lock");
                meter.measure(
                    &shown,
                    &seat.game.context(),
                    &moves,
                    &mut features[first_row * count..],
                );
            }
        }
        let py = seen.py();
        seen.set_item("actions", array(py, actions, batch, &[MOST_LISTED])?)?;
        if self.extras.afterstates {
            let shape = [MOST_LISTED, Field::HEIGHT, Field::WIDTH];
            seen.set_item("afterstates", array(py, afterstates, batch, &shape)?)?;
        }
        if count > 0 {
            seen.set_item("features", array(py, features, batch, &[MOST_LISTED, count])?)?;
        }
        Ok(())
    }
}

pub(super) fn after(mut field: Field, next: Move) -> Field {
    field.lock(next.location);
    field
}

/// In the order of their actions, each with its best spin.
fn one_for_each_action(seat: &Seat<'_>) -> Vec<Move> {
    let action = |next: &Move| listed_action(*next, seat.game.situation().queue[0]);
    let mut moves = seat.moves.to_vec();
    moves.sort_by_cached_key(|next| (action(next), std::cmp::Reverse(next.spin)));
    moves.dedup_by_key(|next| next.location);
    moves.truncate(MOST_LISTED);
    moves
}
