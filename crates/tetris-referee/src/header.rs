//! The first line of the trace of a match.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tetris_text::{printable, shortened};

/// What a match was asked to play. Each later line of its trace is a [`GameRecord`](crate::GameRecord).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchHeader {
    /// Always [`MatchHeader::FORMAT`].
    pub format: String,
    /// The version of that format.
    pub version: u64,
    /// The contenders as they were named. They are only compared: no command is taken from here.
    pub players: Vec<String>,
    /// What decides the pieces and the garbage holes.
    pub seed: u64,
    /// What a move may take, such as `20ms` or `500 nodes`. A trace that is only replayed needs none.
    #[serde(default)]
    pub budget: String,
    /// The rule set, as TOML.
    pub rules: String,
    /// Each player's pieces per second, if they are not all the same. The rules have it otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pps: Option<Vec<f64>>,
    /// By how much a move may overrun its time, if a later one forfeits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub time_margin: Option<String>,
    /// The fingerprint of each brain and each file that the players consist of, by its name. Traces
    /// from the first release with matches lack them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub contents: Option<BTreeMap<String, String>>,
}

impl MatchHeader {
    /// The name of the format.
    pub const FORMAT: &str = "tetris-versus";
    /// The latest version that can be read. Version 2 added different paces, and only a match that has
    /// them is written in it.
    pub const VERSION: u64 = 2;

    /// The pace of each side of a game between these `players`, if the players have their own.
    pub fn pps_of(&self, players: [usize; 2]) -> Option<[f64; 2]> {
        let pps = self.pps.as_ref()?;
        Some([*pps.get(players[0])?, *pps.get(players[1])?])
    }

    /// Reads a header from the JSON of a trace's first line. `None` if that is of another format.
    ///
    /// # Errors
    /// If it is of a newer version, or a field is missing or wrong.
    pub fn read(line: &Value) -> Result<Option<Self>, String> {
        if line["format"] != Self::FORMAT {
            return Ok(None);
        }
        if let Some(version) = line["version"].as_u64().filter(|&version| version > Self::VERSION) {
            return Err(format!(
                "this trace is of a newer version, {version}; upgrade this program"
            ));
        }
        let header = Self::deserialize(line);
        header.map(Some).map_err(|error| printable(&shortened(&error.to_string(), 200)).into())
    }
}
