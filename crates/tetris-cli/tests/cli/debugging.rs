//! What the author of a faulty bot is told.

use serde_json::{Value, json};

use crate::{Desk, binary, versus::versus};

/// A desk with `bot.sh`: our own bot, whose answers are edited by the `sed` expression `edit`.
fn desk_with_bot(edit: &str) -> Desk {
    let desk = Desk::new();
    desk.write("bot.sh", format!("echo warming up >&2\n'{}' bot lee | sed -u '{edit}'", binary()));
    desk
}

/// The names of the checks that `bot.sh` fails.
fn failed_checks(desk: &Desk) -> Vec<String> {
    let output =
        desk.command("check-bot --think 0ms --json").arg("tbp:sh bot.sh").output().unwrap();
    let result: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(result["passed"], output.status.success());
    let failed =
        result["checks"].as_array().unwrap().iter().filter(|check| check["failure"].is_string());
    failed.map(|check| check["name"].as_str().unwrap().into()).collect()
}

#[test]
fn an_illegal_move_is_placed_explained_drawn_and_kept_in_the_trace() {
    let desk = desk_with_bot(r#"s/"y":[0-9]*/"y":9/"#);
    let result = versus(&desk, "tbp:sh bot.sh", "--trace games");
    let reason = result["forfeit_reasons"][1]["reason"].as_str().unwrap();
    for part in ["game 2, round 1, move 1", "is floating", "the nearest legal move is", "@"] {
        assert!(reason.contains(part), "{reason}");
    }
    assert!(desk.read_text("games").contains("is floating"));
}

#[test]
fn skipped_suggestions_are_counted() {
    let outside = r#"{"location":{"type":"T","orientation":"north","x":0,"y":0},"spin":"none"}"#;
    let desk = desk_with_bot(&format!(r#"s/"moves":\[/&{outside},{outside},/"#));
    let result = versus(&desk, "tbp:sh bot.sh", "--rules rounds=3");
    assert_eq!((&result["draws"], &result["skipped_suggestions"]), (&json!(2), &json!([12, 0])));
}

#[test]
fn the_log_has_both_directions_and_stderr() {
    let desk = desk_with_bot("");
    versus(&desk, "tbp:sh bot.sh", "--rules rounds=2 --log logs");
    let files: Vec<_> = std::fs::read_dir(desk.0.path().join("logs")).unwrap().collect();
    assert_eq!(files.len(), 2);
    let log = std::fs::read_to_string(files[0].as_ref().unwrap().path()).unwrap();
    for line in [r#"< {"type":"suggest"}"#, r#"> {"type":"ready"}"#, "! warming up"] {
        assert!(log.lines().any(|logged| logged == line), "{log}");
    }
}

#[test]
fn the_pieces_that_a_bug_affects_are_listed() {
    let desk = desk_with_bot(r#"/"type":"[SZ]"/s/"y":[0-9]*/"y":9/"#);
    let output = desk.command("check-bot --think 0ms").arg("tbp:sh bot.sh").output().unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    let list = printed.split_once("unsound moves for ").unwrap().1.split_once('.').unwrap().0;
    assert_eq!(list.matches(char::is_uppercase).collect::<String>(), "SZ", "{printed}");
}

#[test]
fn each_check_of_conformance_finds_its_own_fault() {
    let desk = desk_with_bot("");
    assert_eq!(failed_checks(&desk), [""; 0]);
    let bot = format!("'{}' bot lee", binary());
    for (script, check) in [
        (format!("sed -u '/weather/Q' | {bot}"), "unknown-messages"),
        (format!("{bot}; sleep 60"), "quit"),
        (format!(r#"sed -u 's/"hold":"."/"hold":"Z"/' | {bot}"#), "hold"),
    ] {
        desk.write("bot.sh", script);
        assert!(failed_checks(&desk).contains(&check.to_owned()), "{check}");
    }
    desk.write("bot.sh", "exit 1");
    assert_eq!(failed_checks(&desk), ["greeting"]);
}
