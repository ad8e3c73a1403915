//! Made-up replays, each of which turns on one rule of the site. Real ones name real people.

use serde_json::{Value, json};
use tetris_guideline::{Piece, Spin};
use tetris_tetrio::{Doubt, PlayedGame, Replay, ReplayError};

fn key(frame: u32, kind: &str, key: &str) -> Value {
    json!({"frame": frame, "type": kind, "data": {"key": key, "subframe": 0}})
}

/// A press of one frame for each of `keys`, twenty frames apart from frame `first` on.
fn taps(first: u32, keys: &[&str]) -> Vec<Value> {
    let frames = (first..).step_by(20);
    frames
        .zip(keys)
        .flat_map(|(frame, name)| [key(frame, "keydown", name), key(frame + 1, "keyup", name)])
        .collect()
}

fn attack(frame: u32, kind: &str, number: u32, rows: u32) -> Value {
    let attack = json!({"type": "garbage", "amt": rows, "gameid": 2, "iid": number, "ackiid": 0});
    json!({"frame": frame, "type": "ige", "data": {"type": kind, "data": attack}})
}

fn file(mut options: Value, mut events: Vec<Value>, stats: Value) -> Value {
    options["seed"] = options.get("seed").cloned().unwrap_or(json!(1));
    events.sort_by_key(|event| event["frame"].as_u64());
    json!({"options": options, "events": events, "results": {"stats": stats}})
}

fn play(options: Value, events: Vec<Value>) -> PlayedGame {
    let game = file(options, events, json!({"piecesplaced": 0, "lines": 0}));
    Replay::parse(&json!({"replay": game}).to_string()).unwrap().rounds.remove(0).remove(0)
}

fn leftmost_column(game: &PlayedGame) -> i8 {
    game.placements[0].next.location.cells().into_iter().map(|(x, _)| x).min().unwrap()
}

fn end(frame: u32) -> Value {
    json!({"frame": frame, "type": "end", "data": {}})
}

#[test]
fn the_seed_shuffles_the_bag() {
    // By hand: the first six numbers of seed 1 are near 0, 0.13, 0.76, 0.46, 0.53 and 0.22.
    let queue: String =
        play(json!({}), vec![]).end.queue.iter().map(|piece| piece.letter()).collect();
    assert_eq!(queue, "OJILST");
    assert_eq!(play(json!({"no_szo": true}), vec![]).end.queue[0], Piece::J);
}

#[test]
fn a_held_key_repeats_after_its_delay() {
    // The O starts in column 4, and the press itself moves it once.
    for (arr, frames_held, column) in [(2, 9, 3), (2, 10, 2), (2, 12, 1), (0, 10, 0)] {
        let mut events = vec![key(0, "keydown", "moveLeft"), key(frames_held, "keyup", "moveLeft")];
        events.extend(taps(30, &["hardDrop"]));
        let game = play(json!({"handling": {"das": 10, "arr": arr}}), events);
        assert_eq!(leftmost_column(&game), column, "ARR {arr}, {frames_held} frames");
    }
}

#[test]
fn a_resting_piece_locks_after_its_delay_and_the_next_is_safe_from_a_late_drop() {
    let options = || json!({"handling": {"sdf": 41, "safelock": true}});
    let resting =
        |more: Vec<Value>| play(options(), [taps(0, &["softDrop"]), more].concat()).tally.pieces;
    assert_eq!([resting(vec![end(29)]), resting(vec![end(30)])], [0, 1]);
    assert_eq!([resting(taps(33, &["hardDrop"])), resting(taps(45, &["hardDrop"]))], [1, 2]);
    // A move restarts the delay.
    assert_eq!(resting([taps(20, &["moveLeft"]), vec![end(45)]].concat()), 0);
}

#[test]
fn hold_works_once_a_turn_and_a_half_turn_flips() {
    let game = play(json!({}), taps(0, &["hold", "hold", "rotate180", "hardDrop"]));
    let next = game.placements[0].next;
    assert_eq!((next.location.piece, next.location.y, next.spin), (Piece::J, 1, Spin::None));
    assert_eq!(game.end.hold, Some(Piece::O));
}

#[test]
fn garbage_rises_twenty_frames_after_it_is_confirmed_and_at_most_eight_rows_at_once() {
    let mut events =
        vec![attack(1, "interaction", 1, 10), attack(22, "interaction_confirm", 1, 10)];
    events.extend(taps(1, &["hardDrop"; 5]));
    let game = play(json!({}), events);
    let holes: Vec<&[u8]> = game.placements.iter().map(|placement| &placement.holes[..]).collect();
    // The generator's first number is near 0, and so is the column.
    assert_eq!(holes, [&[][..], &[], &[], &[0; 8], &[0; 2]]);
}

#[test]
fn a_game_that_differs_from_its_file_or_has_a_strange_option_is_doubted() {
    let doubts = |options: Value, stats: Value| {
        let game =
            json!({"username": "someone", "replay": file(options, taps(0, &["hardDrop"]), stats)});
        let replay = Replay::parse(&json!({"replay": {"rounds": [[game]]}}).to_string()).unwrap();
        replay.rounds[0][0].doubts.iter().map(Doubt::to_string).collect::<Vec<_>>()
    };
    let right = || json!({"piecesplaced": 1, "lines": 0, "garbage": {"attack": 0}});
    assert!(doubts(json!({"hasgarbage": true, "song": "none"}), right()).is_empty());
    assert_eq!(
        doubts(json!({"bagtype": "14-bag"}), right()),
        ["the option bagtype = \"14-bag\" is not modelled"]
    );
    let wrong = json!({"piecesplaced": 1, "lines": 0, "garbage": {"attack": 4}});
    assert_eq!(
        doubts(json!({"hasgarbage": true}), wrong),
        ["we count attack as 0 and the file says 4"]
    );
}

#[test]
fn what_cannot_be_read_says_why() {
    let solo = |options, events| json!({"replay": file(options, events, json!({"piecesplaced": 0, "lines": 0}))});
    let whole = solo(json!({}), taps(0, &["hardDrop"])).to_string();
    for (text, cause) in [
        (whole[..whole.len() - 9].to_owned(), "no whole TETR.IO replay: EOF"),
        (json!({"replay": {"rounds": []}}).to_string(), "holds no game"),
        (json!({"data": [], "endcontext": []}).to_string(), "before 2024"),
        (solo(json!({"g": "fast"}), vec![]).to_string(), "options"),
        (solo(json!({"g": 0}), vec![end(4_000_000_000)]).to_string(), "a hundred hours"),
    ] {
        let error: ReplayError = Replay::parse(&text).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
