//! Games of NES Tetris as NumPy arrays.

use pyo3::{prelude::*, types::PyDict};
use tetris_nes::{Field, Phase, Piece};

use super::seat::{Seat, Steps, action_of};
use crate::observation::{NO_PIECE, array};

/// The placements that get an afterstate. An empty field has 34, and only a contrived one has more than this.
pub(super) const MOST_LISTED: usize = 128;
const SHAPE: [usize; 2] = [Field::HEIGHT, Field::WIDTH];
const CELLS: usize = Field::HEIGHT * Field::WIDTH;

/// Where a cell is in a board's array, which has the top row first.
fn place_of((x, y): (usize, usize)) -> usize {
    (Field::HEIGHT - 1 - y) * Field::WIDTH + x
}

fn cells_of(field: &Field) -> [u8; CELLS] {
    std::array::from_fn(|place| {
        field.is_filled(place % Field::WIDTH, Field::HEIGHT - 1 - place / Field::WIDTH).into()
    })
}

/// What both environments show: the board, the pieces and the state.
pub(super) fn show(seen: &Bound<'_, PyDict>, seats: &[Seat], batch: &[usize]) -> PyResult<()> {
    let (mut boards, mut pieces, mut states) = (Vec::new(), Vec::new(), Vec::new());
    for seat in seats {
        let game = seat.episode.game();
        let mut board = cells_of(&game.field());
        let is_falling = matches!(game.phase(), Phase::Falling | Phase::Locking);
        let shown = match seat.steps {
            Steps::Frames => [is_falling.then(|| game.active().piece()), Some(game.next_piece())],
            Steps::Placements => {
                [seat.episode.open().next().map(|open| open.piece()), seat.episode.shown_piece()]
            }
        };
        if seat.steps == Steps::Frames && is_falling {
            for cell in game.active().cells().into_iter().filter(|&(_, y)| y < Field::HEIGHT) {
                board[place_of(cell)] = 2;
            }
        }
        boards.extend(board);
        pieces
            .extend(shown.map(|piece| piece.map_or(NO_PIECE, |piece: Piece| piece.index() as i64)));
        let progress = game.progress();
        states.extend([progress.level.into(), progress.lines.into(), i64::from(game.charge())]);
    }
    seen.set_item("board", array(seen.py(), boards, batch, &SHAPE)?)?;
    seen.set_item("pieces", array(seen.py(), pieces, batch, &[2])?)?;
    seen.set_item("state", array(seen.py(), states, batch, &[3])?)
}

/// The turns and the pivot of each game's latest piece.
pub(super) fn show_positions(
    seen: &Bound<'_, PyDict>,
    seats: &[Seat],
    batch: &[usize],
) -> PyResult<()> {
    let positions = seats.iter().map(|seat| seat.episode.game().active()).flat_map(|active| {
        [active.turns(), active.pivot().0, active.pivot().1].map(|number| number as i64)
    });
    seen.set_item("position", array(seen.py(), positions.collect(), batch, &[3])?)
}

pub(super) fn show_masks(
    seen: &Bound<'_, PyDict>,
    seats: &[Seat],
    batch: &[usize],
) -> PyResult<()> {
    let actions = usize::from(Steps::Placements.actions());
    let mut masks = vec![0i8; seats.len() * actions];
    for (seat, mask) in seats.iter().zip(masks.chunks_mut(actions)) {
        for placement in seat.episode.open() {
            mask[action_of(placement)] = 1;
        }
    }
    seen.set_item("action_mask", array(seen.py(), masks, batch, &[actions])?)
}

/// The board that each open placement leaves, and the action of each.
pub(super) fn show_afterstates(
    seen: &Bound<'_, PyDict>,
    seats: &[Seat],
    batch: &[usize],
) -> PyResult<()> {
    let mut actions = vec![-1; seats.len() * MOST_LISTED];
    let mut boards = vec![[0; CELLS]; seats.len() * MOST_LISTED];
    for (first, seat) in (0..).step_by(MOST_LISTED).zip(seats) {
        let before = seat.episode.game().field();
        for (row, placement) in (first..first + MOST_LISTED).zip(seat.episode.open()) {
            let mut field = before;
            field.lock(placement);
            actions[row] = action_of(placement) as i64;
            boards[row] = cells_of(&field);
        }
    }
    let shape = [MOST_LISTED, Field::HEIGHT, Field::WIDTH];
    seen.set_item("actions", array(seen.py(), actions, batch, &[MOST_LISTED])?)?;
    seen.set_item("afterstates", array(seen.py(), boards.into_flattened(), batch, &shape)?)
}
