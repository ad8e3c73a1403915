//! The JSON of a replay. Only the fields that we need are read.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::ReplayError;

pub(crate) type Options = Map<String, Value>;

/// One player's part in one round, or a solo game.
pub(crate) struct Recorded {
    pub(crate) player: String,
    pub(crate) options: Options,
    pub(crate) events: Vec<Event>,
    pub(crate) stats: Option<Stats>,
}

pub(crate) struct Contents {
    /// When it was played, as an ISO date and time.
    pub(crate) date: Option<String>,
    pub(crate) rounds: Vec<Vec<Recorded>>,
}

#[derive(Deserialize)]
struct File {
    ts: Option<String>,
    replay: Option<Body>,
    /// Files from before 2024 have these two in place of `replay`.
    data: Option<Value>,
    endcontext: Option<Value>,
}

/// A match has `rounds`, and a solo game the other fields.
#[derive(Deserialize)]
struct Body {
    rounds: Option<Vec<Vec<Entrant>>>,
    options: Option<Options>,
    events: Option<Vec<Event>>,
    results: Option<Results>,
}

#[derive(Deserialize)]
struct Entrant {
    #[serde(default)]
    username: String,
    replay: Body,
}

#[derive(Deserialize)]
struct Results {
    stats: Stats,
}

/// What the site counted.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Stats {
    #[serde(rename = "piecesplaced")]
    pub(crate) pieces: u64,
    pub(crate) lines: u64,
    pub(crate) garbage: Option<GarbageStats>,
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct GarbageStats {
    pub(crate) attack: Option<u64>,
}

#[derive(Deserialize)]
pub(crate) struct Event {
    pub(crate) frame: u32,
    #[serde(rename = "type")]
    pub(crate) kind: EventKind,
    #[serde(default)]
    pub(crate) data: EventData,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum EventKind {
    KeyDown,
    KeyUp,
    /// A message from the server.
    #[serde(rename = "ige")]
    Message,
    #[serde(other)]
    Other,
}

/// A key's event has the first three fields, and a message the next two.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct EventData {
    pub(crate) key: Key,
    /// The part of the frame that had passed, from 0 up to 1.
    pub(crate) subframe: f64,
    /// Whether the key was down before the game began.
    pub(crate) hoisted: bool,
    #[serde(rename = "type")]
    pub(crate) message: MessageKind,
    pub(crate) data: Option<Box<Message>>,
    /// In an older file, one event holds the options.
    options: Option<Box<Options>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Key {
    MoveLeft,
    MoveRight,
    SoftDrop,
    HardDrop,
    #[serde(rename = "rotateCW")]
    Clockwise,
    #[serde(rename = "rotateCCW")]
    Anticlockwise,
    #[serde(rename = "rotate180")]
    HalfTurn,
    Hold,
    Undo,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum MessageKind {
    /// An attack is announced.
    #[serde(rename = "interaction")]
    Attack,
    /// The server has confirmed an attack, which starts its travel.
    #[serde(rename = "interaction_confirm")]
    Confirmation,
    /// Our attacks go to other players from now on.
    #[serde(rename = "target")]
    Targets,
    #[default]
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct Message {
    #[serde(rename = "amt")]
    pub(crate) rows: u32,
    #[serde(rename = "gameid")]
    pub(crate) sender: Value,
    /// The sender's number for this attack.
    #[serde(rename = "iid")]
    pub(crate) number: u64,
    /// The number of the last of our attacks that the sender had seen.
    #[serde(rename = "ackiid")]
    pub(crate) acknowledged: u64,
    pub(crate) targets: Vec<Value>,
}

impl Body {
    fn recorded(self, player: String) -> Result<Recorded, ReplayError> {
        let (options, events) = self.options.zip(self.events).ok_or(ReplayError::NoGames)?;
        let name = options.get("username").and_then(Value::as_str).filter(|_| player.is_empty());
        let player = name.map_or(player, Into::into);
        Ok(Recorded { player, options, events, stats: self.results.map(|results| results.stats) })
    }
}

/// A solo game from before 2024.
fn older_solo(data: &Value, end: Option<&Value>) -> Result<Recorded, ReplayError> {
    if data.is_array() {
        return Err(ReplayError::OlderMatch);
    }
    let mut events = Vec::<Event>::deserialize(&data["events"]).map_err(ReplayError::json)?;
    let options = events.iter_mut().find_map(|event| event.data.options.take());
    let body = Body {
        rounds: None,
        options: options.map(|options| *options),
        events: Some(events),
        results: end.and_then(|end| Stats::deserialize(end).ok()).map(|stats| Results { stats }),
    };
    body.recorded(String::new())
}

pub(crate) fn read(text: &str) -> Result<Contents, ReplayError> {
    let file: File = serde_json::from_str(text).map_err(ReplayError::json)?;
    let mut rounds = Vec::new();
    match (file.replay, &file.data) {
        (Some(Body { rounds: Some(all), .. }), _) => {
            for round in all.into_iter().filter(|round| !round.is_empty()) {
                let games =
                    round.into_iter().map(|entrant| entrant.replay.recorded(entrant.username));
                rounds.push(games.collect::<Result<_, _>>()?);
            }
        }
        (Some(solo), _) => rounds.push(vec![solo.recorded(String::new())?]),
        (None, Some(data)) => rounds.push(vec![older_solo(data, file.endcontext.as_ref())?]),
        (None, None) => {}
    }
    if rounds.is_empty() {
        Err(ReplayError::NoGames)
    } else {
        Ok(Contents { date: file.ts, rounds })
    }
}
