//! What one of our players makes of observations.

use numpy::{PyReadonlyArray2, PyReadonlyArray3};
use pyo3::prelude::*;
use tetris_agents::{Brain, Kernel, Steering};
use tetris_arena::{LabError, Setup};
use tetris_core::{
    Board, Falling, Gravity, Key, Keyboard, Piece, Placement, Player, Rules, Size, View,
};

use crate::{
    agent::Agent,
    error::{error, game_error},
    observation::{NO_PIECE, action_of},
    table::{KEYS, SKY},
};

/// A batch of observations, with `position` only in the falling game.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Observed<'py> {
    board: PyReadonlyArray3<'py, u8>,
    pieces: PyReadonlyArray2<'py, i64>,
    position: Option<PyReadonlyArray2<'py, i64>>,
    top_out: String,
    seed: u64,
}

struct Decision {
    board: Board,
    /// Empty once the game is over.
    queue: Vec<Piece>,
    position: Option<Vec<i64>>,
    dice: u64,
}

impl Observed<'_> {
    fn decisions(&self, brain: &Brain) -> PyResult<(Size, Vec<Decision>)> {
        let boards = self.board.as_array();
        let pieces = self.pieces.as_array();
        let positions = self.position.as_ref().map(|position| position.as_array());
        let (count, rows, width) = boards.dim();
        if pieces.nrows() != count
            || positions.is_some_and(|positions| positions.dim() != (count, 3))
        {
            return Err(error("board, pieces and position must be of the same games"));
        }
        let size = Size::new(width, rows.saturating_sub(if positions.is_some() { SKY } else { 0 }))
            .map_err(error)?;
        Setup::new(size).check(brain).map_err(|cause| match cause {
            LabError::Game(other_game) => error(other_game),
            cause => game_error(cause),
        })?;
        let rules = Rules::new(size, self.top_out.parse().map_err(error)?);
        let decision = |i: usize| {
            let mut board = Board::new(rules);
            let cells = boards.slice(numpy::ndarray::s![i, .., ..]);
            for ((row, x), _) in cells.indexed_iter().filter(|(_, cell)| **cell == 1) {
                board.fill(x, rows - 1 - row).map_err(error)?;
            }
            if (0..rows).any(|y| board.row_width(y) == width) {
                return Err(error("a board has a full row, which no move leaves"));
            }
            let piece = |&number: &i64| {
                Piece::ALL
                    .get(number as usize)
                    .copied()
                    .ok_or_else(|| error("pieces run from 0 to 7"))
            };
            let shown = pieces
                .row(i)
                .into_iter()
                .take(1 + View::MOST_PREVIEWS)
                .take_while(|&&number| number != NO_PIECE);
            let position = positions.map(|positions| positions.row(i).to_vec());
            Ok(Decision {
                board,
                queue: shown.map(piece).collect::<PyResult<_>>()?,
                position,
                dice: self.seed.wrapping_add(i as u64),
            })
        };
        Ok((size, (0..count).map(decision).collect::<PyResult<_>>()?))
    }
}

impl Decision {
    fn view(&self) -> Option<View<'_>> {
        let (&piece, previews) = self.queue.split_first()?;
        Some(View::new(&self.board, piece).with_previews(previews).with_dice(self.dice))
    }

    fn action(&self, player: &Player) -> Option<usize> {
        let view = self.view()?;
        let placement = match (player, &self.position) {
            (_, Some(position)) => return self.key(player, &view, position),
            (Player::Agent(agent), None) => agent.choose(&view)?,
            (Player::Controller(controller), None) => {
                let falling = Falling::new(&self.board, view.piece(), Gravity::default());
                Keyboard::play(&**controller, &view, falling, None).placement()
            }
        };
        Some(action_of(placement, self.board.width()))
    }

    /// An observation does not tell when the piece will next fall, so it is taken to have just done so.
    fn key(&self, player: &Player, view: &View<'_>, position: &[i64]) -> Option<usize> {
        let placement =
            Placement::new(*view.piece().shapes().get(position[0] as usize)?, position[1] as usize);
        self.board.drop_height(placement)?;
        let falling = Falling::above(&self.board, placement, Gravity::default())
            .at_row(position[2].clamp(0, 60) as usize);
        let mut keys = Vec::new();
        Keyboard::play(&*Steering::of(player.clone()), view, falling, Some(&mut keys));
        KEYS.iter().position(|&key| key == keys.first().copied().unwrap_or(Key::Wait))
    }
}

/// The action for each observation; 0 where the game is over.
#[pyfunction]
pub(crate) fn act(agent: &Agent, observed: Observed<'_>) -> PyResult<Vec<usize>> {
    let (size, decisions) = observed.decisions(agent.0.brain())?;
    let player = agent.0.brain().player(size, Kernel::fastest()).map_err(error)?;
    Ok(decisions.iter().map(|decision| decision.action(&player).unwrap_or(0)).collect())
}

/// The score of each placement of each observation; minus infinity where it is masked.
#[pyfunction]
pub(crate) fn scores(agent: &Agent, observed: Observed<'_>) -> PyResult<Vec<Vec<f32>>> {
    let (size, decisions) = observed.decisions(agent.0.brain())?;
    let row = |decision: &Decision| {
        let mut row = vec![f32::NEG_INFINITY; 4 * size.width()];
        if let Some(view) = decision.view() {
            for candidate in agent.0.brain().explain(&view, None).map_err(error)?.candidates() {
                row[action_of(candidate.landing().placement(), size.width())] = candidate.score();
            }
        }
        Ok(row)
    };
    decisions.iter().map(row).collect()
}
