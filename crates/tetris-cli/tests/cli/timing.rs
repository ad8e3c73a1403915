//! The time that outside bots take, and what a match says of it. The bots here sleep or spin for far
//! longer than they may, so no assertion depends on the machine's speed.

use serde_json::json;

use crate::{Desk, binary, versus::versus};

/// Our bot behind a filter that runs `delay` before it passes on each suggestion.
fn delayed_bot(delay: &str) -> String {
    let filter = format!(
        r#"while read -r line; do case $line in *suggestion*) {delay};; esac; echo "$line"; done"#
    );
    format!("'{}' bot lee | {filter}", binary())
}

#[test]
fn a_slow_bot_is_timed_until_its_answer_and_remarked_on() {
    let desk = Desk::new();
    desk.write("bot.sh", delayed_bot("sleep 0.2"));
    let result = versus(&desk, "tbp:sh bot.sh", "--rules rounds=2");
    assert!(result["seconds_per_move"][0].as_f64().unwrap() > 0.1, "{result}");
    assert!(result["warnings"][0].as_str().unwrap().contains("far apart: tbp:sh bot.sh took"));

    let mut eval = desk.command("eval --games 1 --max-pieces 2 --think 1ms");
    let printed = String::from_utf8(eval.arg("tbp:sh bot.sh").output().unwrap().stdout).unwrap();
    assert!(printed.contains("Warning: tbp:sh bot.sh took"), "{printed}");
}

#[test]
fn a_wrapper_hides_no_cpu_time() {
    let desk = Desk::new();
    // A child of the wrapper spins until the system ends it, after a second of CPU time.
    let spin = "[ -e spun ] || (echo > spun; ulimit -t 1; while :; do :; done) 2>/dev/null";
    desk.write("bot.sh", delayed_bot(spin));
    let result = versus(&desk, "tbp:sh bot.sh", "--rules rounds=1 --patience 1m");
    assert!(result["cpu_seconds_per_move"][0].as_f64().unwrap() > 0.4, "{result}");
}

#[test]
fn with_a_time_margin_a_late_move_forfeits() {
    let desk = Desk::new();
    desk.write("bot.sh", delayed_bot("sleep 60"));
    let result = versus(&desk, "tbp:sh bot.sh", "--time-margin 500ms --patience 1m");
    assert_eq!(result["forfeits"], json!([2, 0]));
    let reason = "it overran its time of 0ns by more than 500ms";
    assert_eq!(result["forfeit_reasons"][0]["reason"], reason);

    // The time to start up is not the time for a move.
    desk.write("bot.sh", format!("sleep 1.2; exec '{}' bot lee", binary()));
    assert_eq!(versus(&desk, "tbp:sh bot.sh", "--time-margin 1s --rules rounds=2")["draws"], 2);
}
