//! The messages, and their JSON. Unknown types and fields are passed over, as the protocol asks.

use serde::{Deserialize, Serialize};

use super::{Start, WireMove, lenient};
use crate::Piece;

/// From the game to the bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ToBot {
    /// Asks whether the bot can play.
    Rules {
        /// Where the pieces come from, such as `seven_bag`.
        #[serde(default, deserialize_with = "lenient::or_default")]
        #[serde(skip_serializing_if = "Option::is_none")]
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
        #[serde(default, deserialize_with = "lenient::or_default")]
        name: String,
        /// Its version.
        #[serde(default, deserialize_with = "lenient::or_default")]
        version: String,
        /// Who wrote it.
        #[serde(default, deserialize_with = "lenient::or_default")]
        author: String,
        /// The extensions that it knows.
        #[serde(default, deserialize_with = "lenient::or_default")]
        features: Vec<String>,
    },
    /// It can play by the rules.
    Ready,
    /// It cannot, or it cannot go on.
    Error {
        /// Why not.
        #[serde(default, deserialize_with = "lenient::or_default")]
        reason: String,
    },
    /// The answer to [`ToBot::Suggest`].
    Suggestion {
        /// Best first. Those that cannot be read are left out, unless none can be.
        #[serde(deserialize_with = "lenient::readable_moves")]
        moves: Vec<WireMove>,
        /// How it came to them.
        #[serde(default, deserialize_with = "lenient::or_default")]
        #[serde(skip_serializing_if = "Option::is_none")]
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
    /// The size of its search tree. A bot may keep part of that from one move to the next, so the
    /// sizes do not add up to the work that it has done.
    #[serde(default, deserialize_with = "lenient::or_default")]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nodes: Option<f64>,
}
