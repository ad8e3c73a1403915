//! Matches with outside bots: our own over the protocol, and small ones that misbehave.

use serde_json::{Value, json};

use crate::{Desk, binary};

pub(crate) const GREETING: &str =
    r#"echo '{"type":"info","name":"mock","version":"1","author":"us"}'; echo '{"type":"ready"}'"#;

/// Two games of `bot` against `lee`.
pub(crate) fn versus(desk: &Desk, bot: &str, flags: &str) -> Value {
    let output = desk
        .command(&format!("versus --games 2 --think 0ms --json {flags}"))
        .args([bot, "lee"])
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

/// A shell script that runs `answer` for each `suggest`.
pub(crate) fn on_suggest(answer: &str) -> String {
    format!("{GREETING}\nwhile read line; do case $line in *suggest*) {answer};; esac; done")
}

fn suggesting(moves: Value) -> String {
    on_suggest(&format!("echo '{}'", json!({"type": "suggestion", "moves": moves})))
}

#[test]
fn our_bot_plays_the_same_games_over_the_protocol_and_restarts_only_after_garbage() {
    let desk = Desk::new();
    desk.write("rules.toml", "rounds = 80\nattack.plain = [0, 2, 4]");
    desk.write("bot.sh", format!("tee -a heard | '{}' bot dellacherie --think 0ms", binary()));
    let outside = versus(&desk, "tbp:sh bot.sh", "--rules rules.toml --trace outside --threads 1");
    versus(&desk, "dellacherie", "--rules rules.toml --trace inside");
    let games =
        |name| String::from_utf8(desk.read(name)).unwrap().split_once('\n').unwrap().1.to_owned();
    assert!(games("outside") == games("inside"));
    assert_eq!((&outside["forfeits"], &outside["repeats"]), (&json!([0, 0]), &json!(false)));
    let heard = String::from_utf8(desk.read("heard")).unwrap();
    let count = |kind: &str| heard.matches(&format!("\"type\":\"{kind}\"")).count();
    assert!(
        count("stop") > 0 && count("play") > count("stop") && count("seven_bag") == count("start")
    );
}

#[test]
fn a_bot_that_misbehaves_loses_each_game_with_the_reason() {
    let desk = Desk::new();
    let floating = |piece| json!({"location": {"type": piece, "orientation": "north", "x": 4, "y": 9}, "spin": "none"});
    for (script, reason) in [
        ("sleep 60".into(), "it sent no info within 1s"),
        (on_suggest("sleep 60"), "it sent no suggestion"),
        (on_suggest("echo 'out of memory' >&2; exit 3"), "it ended, saying `out of memory`"),
        (on_suggest("echo thinking..."), "`thinking...` is no message"),
        (on_suggest(r#"yes '{"type":"chat"}'"#), "flooded"),
        (on_suggest("yes x | tr -d '\\n'"), "longer than 1 MiB"),
        (suggesting(json!([])), "it gave no move"),
        (suggesting(json!([floating("T"), floating("O")])), "its move is illegal"),
        (
            GREETING.replace(r#""ready""#, r#""error","reason":"unsupported_rules""#),
            "unsupported_rules",
        ),
    ] {
        desk.write("bot.sh", script);
        let result = versus(&desk, "tbp:sh bot.sh", "--patience 1s");
        assert_eq!(
            (&result["wins"], &result["forfeits"]),
            (&json!([0, 2]), &json!([2, 0])),
            "{reason}"
        );
        assert!(
            result["forfeit_reasons"][1]["reason"].as_str().unwrap().contains(reason),
            "{result}"
        );
    }
}

#[test]
fn an_empty_suggestion_is_asked_again() {
    let desk = Desk::new();
    desk.write("rules.toml", "rounds = 3");
    let every_other = r#"while read line; do case $line in *suggestion*) [ "$late" ] || line='{"type":"suggestion","moves":[]}'; late=yes;; esac; echo "$line"; done"#;
    desk.write("bot.sh", format!("'{}' bot lee | {every_other}", binary()));
    assert_eq!(versus(&desk, "tbp:sh bot.sh", "--rules rules.toml")["draws"], 2);
}

#[cfg(target_os = "linux")]
#[test]
fn nothing_that_a_bot_started_outlives_its_game() {
    let desk = Desk::new();
    desk.write(
        "bot.sh",
        format!("sleep 60 >/dev/null &\necho $! $$ >> started\n{}", suggesting(json!([]))),
    );
    versus(&desk, "tbp:sh bot.sh", "--patience 1s");
    let started = String::from_utf8(desk.read("started")).unwrap();
    assert_eq!(started.lines().count(), 2, "{started}");
    for process in started.split_whitespace() {
        // One that has ended has no command line, even before it is reaped.
        let is_gone = |_| {
            std::thread::sleep(std::time::Duration::from_millis(20));
            std::fs::read(format!("/proc/{process}/cmdline")).unwrap_or_default().is_empty()
        };
        assert!((0..200).any(is_gone), "{process}");
    }
}

#[test]
fn no_shell_runs_a_command_and_a_wrong_one_is_an_error() {
    let desk = Desk::new();
    assert_eq!(versus(&desk, "tbp:echo x > made; touch made", "")["forfeits"][0], 2);
    assert!(!desk.0.path().join("made").exists());
    desk.refuses("versus tbp:./missing lee --trace never", 1, "cannot start ./missing");
    assert!(!desk.0.path().join("never").exists());
    desk.refuses("versus tbp: lee", 1, "names no command");
    desk.refuses("versus tbp:cat lee --nodes 9", 1, "cannot be held to a number of nodes");
    desk.refuses("versus well-weights lee", 1, "well-weights plays HATETRIS");
    desk.refuses("versus keynet-dense lee", 1, "8x15");
    desk.refuses("versus lee lee --games 3", 2, "even");
    desk.refuses("versus lee lee --sprt=5,0", 2, "such as 0,50");
}

#[test]
fn a_budget_of_nodes_has_a_limit() {
    let desk = Desk::new();
    desk.refuses("versus lee lee --games 2 --nodes 1000000000000", 2, "100,000,000");
    desk.refuses("bot lee --nodes 1000000000000", 2, "100,000,000");
}

#[test]
fn the_bounds_of_the_sequential_test_may_follow_a_space_and_are_called_logistic() {
    let desk = Desk::new();
    for bounds in ["0,300", "-20,300"] {
        let printed = desk.text(&format!("versus --sprt {bounds} dt-20 random --nodes 1"));
        assert!(printed.contains("to be 300 Elo") && printed.contains("logistic"), "{printed}");
    }
    assert_eq!(desk.json("versus --sprt dt-20 random --nodes 1")["sprt"], "higher");
}

#[test]
fn the_walk_through_works() {
    let printed = Desk::new().walk_through(include_str!("../../../../docs/versus.md"));
    assert!(
        printed.contains("The sequential test takes its lead to be 50 Elo")
            && printed.contains("3  random"),
        "{printed}"
    );
}
