//! The Tetris Bot Protocol as other programs really speak it, with us as referee and as bot.

use std::{
    io::Write,
    process::{Command, Stdio},
};

use serde_json::{Value, json};

use crate::{
    Desk, binary,
    versus::{on_suggest, versus},
};

/// Two short games of our own bot, whose messages are edited by the `sed` expression `edit`.
fn edited_bot(edit: &str) -> Value {
    let desk = Desk::new();
    let filter = format!(r#"while read -r line; do echo "$line" | sed '{edit}'; done"#);
    desk.write("bot.sh", format!("'{}' bot lee | {filter}", binary()));
    versus(&desk, "tbp:sh bot.sh", "--rules rounds=2")
}

#[test]
fn a_fault_that_play_does_not_depend_on_is_no_forfeit() {
    for edit in [
        r#"s/,"author":"[^"]*"//"#,
        r#"s/"move_info":{}/"move_info":{"nodes":"many"}/"#,
        r#"s/"move_info":{}/"move_info":"deep"/"#,
        r#"s/}],"move_info"/},{"location":7}],"move_info"/"#,
        r#"s/"moves":\[/"moves":[{"spin":"double"},/"#,
    ] {
        let result = edited_bot(edit);
        assert_eq!(result["draws"], 2, "{edit}: {result}");
    }
    let unreadable = edited_bot(r#"s/"orientation"/"facing"/"#);
    let reason = unreadable["forfeit_reasons"][0]["reason"].as_str().unwrap();
    assert!(reason.contains("missing field `orientation`"), "{reason}");
}

#[test]
fn the_size_of_a_bots_tree_is_not_summed() {
    let result = edited_bot(r#"s/"move_info":{}/"move_info":{"nodes":5000}/"#);
    assert_eq!(result["nodes_per_cpu_second"][0], Value::Null);
    assert_eq!(result["nodes_per_move"][0], 5000.0);
}

#[test]
fn a_bots_error_message_is_its_forfeit() {
    let desk = Desk::new();
    desk.write("bot.sh", on_suggest(r#"echo '{"type":"error","reason":"no weights"}'"#));
    let result = versus(&desk, "tbp:sh bot.sh", "--patience 2s");
    assert_eq!(result["forfeit_reasons"][0]["reason"], "it reported an error: no weights");
}

#[test]
fn the_rules_promise_a_bag_only_if_the_start_has_one() {
    let desk = Desk::new();
    desk.write("bot.sh", format!("tee heard | '{}' bot lee", binary()));
    // The ten pieces of this quiz come from no bag, and only the first six are shown.
    desk.write("position", "v115@vhAAgWdAFLDmClcJSAVDEHBEooRBUoAVBzXUPCP+9t?C6AAAA");
    let mut eval = desk.command("eval --games 1 --max-pieces 1 --position position");
    assert!(eval.arg("tbp:sh bot.sh").output().unwrap().status.success());
    let heard = desk.read_text("heard");
    let messages: Vec<Value> = heard.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        (&messages[0]["type"], &messages[0]["randomizer"]),
        (&json!("rules"), &json!("unknown"))
    );
    assert_eq!((&messages[1]["type"], &messages[1]["randomizer"]), (&json!("start"), &Value::Null));
}

/// The types of the messages with which `command` answers `input`.
fn answer_types(mut command: Command, input: &str) -> Vec<String> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut bot = command.spawn().unwrap();
    bot.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = String::from_utf8(bot.wait_with_output().unwrap().stdout).unwrap();
    let kind = |line: &str| line.parse::<Value>().unwrap()["type"].as_str().unwrap().to_owned();
    output.lines().map(kind).collect()
}

fn one_turn(rules: Value, randomizer: Value, cell: &str) -> String {
    let mut board = vec![vec![Value::Null; 10]; 40];
    board[0][0] = json!(cell);
    let start = json!({
        "type": "start", "hold": null, "queue": ["T", "I"], "combo": 0, "back_to_back": false,
        "board": board, "randomizer": randomizer,
    });
    let rules = json!({"type": "rules", "randomizer": rules});
    format!("{rules}\n{start}\n{}\n", json!({"type": "suggest"}))
}

#[test]
fn our_bot_plays_for_front_ends_that_stray_from_the_protocol() {
    let desk = Desk::new();
    let bag = || json!({"type": "seven_bag", "bag_state": ["O"]});
    for input in [
        one_turn(json!({"type": "memory", "rolls": 4}), json!(7), "G"),
        one_turn(json!("seven_bag"), json!({"type": "seven_bag", "bag": ["O"]}), "G"),
        format!("\u{feff}{}", one_turn(json!("seven_bag"), bag(), "G")),
        one_turn(json!("seven_bag"), bag(), "Garbage"),
    ] {
        assert_eq!(answer_types(desk.command("bot lee"), &input), ["info", "ready", "suggestion"]);
    }
    assert_eq!(answer_types(desk.command("bot lee"), "hello\n"), ["info", "error"]);
}

#[test]
fn one_executable_is_a_bot_without_any_argument() {
    let command = Command::new(env!("CARGO_BIN_EXE_tetris-bot"));
    let input = one_turn(json!("uniform"), json!({"type": "uniform"}), "G");
    assert_eq!(answer_types(command, &input), ["info", "ready", "suggestion"]);
}
