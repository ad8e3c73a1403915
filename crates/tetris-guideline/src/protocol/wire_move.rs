//! The JSON of a move.

use serde::{Deserialize, Serialize};

use crate::{Facing, Location, Move, Piece, Spin};

/// A [`Move`] as the protocol writes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct WireMove(#[serde(with = "MoveForm")] pub Move);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Move")]
struct MoveForm {
    #[serde(with = "LocationForm")]
    location: Location,
    #[serde(with = "SpinForm")]
    spin: Spin,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Location")]
struct LocationForm {
    #[serde(rename = "type")]
    piece: Piece,
    #[serde(rename = "orientation", with = "FacingForm")]
    facing: Facing,
    x: i8,
    y: i8,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Facing", rename_all = "snake_case")]
enum FacingForm {
    North,
    East,
    South,
    West,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Spin", rename_all = "snake_case")]
enum SpinForm {
    None,
    Mini,
    Full,
}
