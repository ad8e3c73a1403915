//! An agent's action for observations of the guideline game.

use numpy::{PyReadonlyArray2, PyReadonlyArray3, ndarray::Axis};
use pyo3::prelude::*;
use tetris_guideline::{Context, Field, Situation};

use super::{
    encoding::{action_of, has_action, piece_of},
    games_of,
    state::State,
};
use crate::{agent::Agent, error::error, game::Game, observation::NO_PIECE};

/// A batch of observations.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Observed<'py> {
    board: PyReadonlyArray3<'py, u8>,
    pieces: PyReadonlyArray2<'py, i64>,
    state: PyReadonlyArray2<'py, i64>,
}

impl Observed<'_> {
    /// What each observation shows. None of them tells what is left in the bag.
    fn turns(&self) -> PyResult<Vec<(Situation, Context)>> {
        let boards = self.board.as_array();
        let pieces = self.pieces.as_array();
        let states = self.state.as_array();
        let count = boards.len_of(Axis(0));
        let fits = boards.dim() == (count, Field::HEIGHT, Field::WIDTH)
            && states.dim() == (count, 4)
            && pieces.nrows() == count
            && (2..=15).contains(&pieces.ncols());
        if !fits {
            return Err(error(
                "each observation with a state has a board of 40 rows and 10 columns, 2 to 15 pieces and a state of 4 numbers",
            ));
        }
        let mut turns = Vec::new();
        for game in 0..count {
            let hold = states[[game, 0]];
            let [combo, chain, pending] =
                [1, 2, 3].map(|part| states[[game, part]].clamp(0, 99) as u32);
            let is_filled = |x, y| boards[[game, Field::HEIGHT - 1 - y, x]] != 0;
            let situation = Situation {
                field: Field::from_fn(is_filled),
                queue: pieces.row(game).iter().copied().map(piece_of).collect::<PyResult<_>>()?,
                hold: if hold == NO_PIECE { None } else { Some(piece_of(hold)?) },
                bag: None,
                combo,
                is_back_to_back: chain > 0,
                pending,
            };
            let mut context = Context::of(&situation);
            context.chain = chain;
            turns.push((situation, context));
        }
        Ok(turns)
    }
}

/// The agent's action for each observation; 0 where its move has none.
#[pyfunction]
pub(crate) fn guideline_act(
    agent: &Agent,
    game: &Game,
    observed: Observed<'_>,
) -> PyResult<Vec<usize>> {
    let maker = games_of(game)?.maker(agent.0.brain()).map_err(error)?;
    let rules = game.setup.rule_set();
    let mut actions = Vec::new();
    for (situation, context) in observed.turns()? {
        let next = maker.start(&rules).suggest_with(&situation, &context).ok().filter(has_action);
        actions.push(next.map_or(0, |next| action_of(next, situation.queue[0])));
    }
    Ok(actions)
}

/// The index of the agent's move among the placements of `state`, whose rules count, not those of `game`.
#[pyfunction]
pub(crate) fn guideline_choice(
    agent: &Agent,
    game: &Game,
    state: &State,
) -> PyResult<Option<usize>> {
    let maker = games_of(game)?.maker(agent.0.brain()).map_err(error)?;
    let played = &state.game;
    let mut context = played.context();
    context.opponent = state.opponent;
    let suggested = maker.start(played.rules()).suggest_with(played.situation(), &context).ok();
    let legal = suggested.and_then(|next| played.resolve(next).ok());
    Ok(played.moves().into_iter().position(|next| Some(next) == legal))
}
