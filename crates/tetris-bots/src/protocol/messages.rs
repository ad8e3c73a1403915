//! The messages, and their JSON. Unknown types and fields are passed over, as the protocol asks.

use serde::{Deserialize, Serialize};
use tetris_core::Piece;
use tetris_guideline::{Facing, Field, Location, Move, Situation, Spin};

/// From the game to the bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ToBot {
    /// Asks whether the bot can play.
    Rules {
        /// Where the pieces come from, such as `seven_bag`.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        randomizer: Option<String>,
    },
    /// Sets up a position, for the bot to think about.
    Start(Start),
    /// Asks for moves.
    Suggest,
    /// Says which move was made.
    Play {
        /// The move.
        #[serde(rename = "move")]
        next: WireMove,
    },
    /// Adds a piece to the queue.
    NewPiece {
        /// The piece.
        piece: Piece,
    },
    /// Ends a position.
    Stop,
    /// Ends the bot.
    Quit,
    /// Any other type.
    #[serde(other)]
    Unknown,
}

/// From the bot to the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum FromBot {
    /// Sent unasked, at launch.
    Info {
        /// What it is called.
        name: String,
        /// Its version.
        version: String,
        /// Who wrote it.
        author: String,
        /// The extensions that it knows.
        #[serde(default)]
        features: Vec<String>,
    },
    /// It can play by the rules.
    Ready,
    /// It cannot.
    Error {
        /// Why not.
        reason: String,
    },
    /// The answer to [`ToBot::Suggest`].
    Suggestion {
        /// Best first.
        moves: Vec<WireMove>,
        /// How it came to them.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        move_info: Option<MoveInfo>,
    },
    /// Any other type.
    #[serde(other)]
    Unknown,
}

/// What a bot tells of its search.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MoveInfo {
    /// The placements that it rated for this move.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub nodes: Option<f64>,
}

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
    /// From the floor up.
    board: Vec<[Option<char>; Field::WIDTH]>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    randomizer: Option<Randomizer>,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Randomizer {
    SevenBag {
        bag_state: Vec<Piece>,
    },
    #[serde(other)]
    Unknown,
}

impl From<Start> for StartForm {
    fn from(Start(situation): Start) -> Self {
        let row = |y| std::array::from_fn(|x| situation.field.is_filled(x as i8, y).then_some('G'));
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
        let bag = match form.randomizer {
            Some(Randomizer::SevenBag { bag_state }) => Some(bag_state),
            Some(Randomizer::Unknown) | None => None,
        };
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
