//! The JSON of a position.

use serde::{Deserialize, Serialize};

use super::lenient;
use crate::{Field, Piece, Situation};

/// A [`Situation`] as the protocol writes it, which is without its pending garbage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StartForm", into = "StartForm")]
pub struct Start(pub Situation);

#[derive(Serialize, Deserialize)]
struct StartForm {
    hold: Option<Piece>,
    queue: Vec<Piece>,
    combo: u32,
    back_to_back: bool,
    /// From the floor up. A filled cell may have any name: some front ends write "Garbage" for "G".
    board: Vec<[Option<String>; Field::WIDTH]>,
    /// A randomizer that we cannot read counts as unknown, as the protocol asks.
    #[serde(default, deserialize_with = "lenient::or_default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    randomizer: Option<Randomizer>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Randomizer {
    SevenBag {
        /// An early draft of the protocol called it `bag`.
        #[serde(alias = "bag")]
        bag_state: Vec<Piece>,
    },
}

impl From<Start> for StartForm {
    fn from(Start(situation): Start) -> Self {
        let cell = |x: usize, y| situation.field.is_filled(x as i8, y).then(|| "G".into());
        let row = |y| std::array::from_fn(|x| cell(x, y));
        Self {
            board: (0..Field::HEIGHT as i8).map(row).collect(),
            hold: situation.hold,
            queue: situation.queue,
            combo: situation.combo,
            back_to_back: situation.is_back_to_back,
            randomizer: situation.bag.map(|bag_state| Randomizer::SevenBag { bag_state }),
        }
    }
}

impl TryFrom<StartForm> for Start {
    type Error = String;

    fn try_from(form: StartForm) -> Result<Self, String> {
        if form.board.len() != Field::HEIGHT {
            return Err(format!("the board has {} rows, not 40", form.board.len()));
        }
        let mut names = form.board.iter().flatten().flatten();
        if names.any(|name| name.trim().is_empty()) {
            return Err("a cell has a blank name; an empty cell must be null".into());
        }
        // A bag that has run out is refilled before the next piece.
        let bag =
            form.randomizer.map(
                |Randomizer::SevenBag { bag_state }| {
                    if bag_state.is_empty() { Piece::ALL.into() } else { bag_state }
                },
            );
        Ok(Self(Situation {
            field: Field::from_fn(|x, y| form.board[y][x].is_some()),
            queue: form.queue,
            hold: form.hold,
            bag,
            combo: form.combo,
            is_back_to_back: form.back_to_back,
            pending: 0,
        }))
    }
}
