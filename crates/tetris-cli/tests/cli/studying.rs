//! `tetris explain` with a streak, `tetris review` and `tetris pc`.

use serde_json::json;

use crate::Desk;

const STAIRS: &str = "XXXXXX____\nXXXXXXX___\nXXXXXXXX__\nXXXXXXX___\n";

#[test]
fn a_streak_raises_the_attack_of_the_explained_move() {
    let desk = Desk::new();
    desk.write("well", "#.........\n".to_owned() + &"#########.\n".repeat(4));
    let effect = |flags: &str| {
        let found =
            desk.json(&format!("explain duelist --position well --piece I --nodes 500 {flags}"));
        found["planned"][0]["effect"].as_str().unwrap().to_owned()
    };
    for (flags, rows) in [("", 4), ("--back-to-back", 5), ("--combo 4", 6)] {
        assert!(effect(flags).ends_with(&format!("attack {rows}")), "{}", effect(flags));
    }
}

#[test]
fn every_kind_of_recording_is_reviewed_and_random_play_has_blunders() {
    let desk = Desk::new();
    desk.text("eval random --games 1 --max-pieces 12 --trace research");
    desk.text("eval random --game guideline --games 1 --max-pieces 12 --trace guideline");
    desk.text("versus random dt-20 --nodes 1 --games 2 --rules tetrio --trace match");
    desk.write("fumen", desk.text("replay guideline --fumen"));
    for file in ["research", "guideline", "match", "fumen"] {
        let review = desk.json(&format!("review {file} --nodes 1000 --top 3 --only 1"));
        assert!(review["players"][0]["blunders"].as_u64().unwrap() > 0, "{file}: {review}");
        let worst = &review["mistakes"][0];
        assert_ne!(worst["played"]["moves"][0], worst["better"]["moves"][0], "{file}");
    }
    desk.refuses("review match --only 3", 1, "game 3");
    desk.refuses("review match --rules jstris", 1, "only for a fumen");
}

#[test]
fn a_review_repeats_on_any_threads_and_its_report_keeps_names_as_text() {
    let desk = Desk::new();
    desk.write("<i>.toml", "[weights]\nholes = 1");
    desk.text("versus <i>.toml dt-20 --nodes 1 --games 2 --trace match");
    let review =
        |threads| desk.text(&format!("review match --nodes 1000 --threads {threads} --out r.html"));
    assert_eq!(review(1), review(3));
    let report = desk.read_text("r.html");
    assert!(report.contains("&lt;i&gt;.toml") && !report.contains("<i>.toml"));
}

#[test]
fn patterns_from_a_file_count_as_they_do_on_the_command_line() {
    let desk = Desk::new();
    desk.write("stairs", STAIRS);
    desk.write("patterns.txt", "\u{feff}# all queues\r\nT,[^T]p3\r\n\r\n[^T]p1,*p3\r\n");
    let counts = |patterns: &str| {
        let found = desk.json(&format!("pc --position stairs --failed --patterns {patterns}"));
        (found["solved"].clone(), found["queues"].clone(), found["failed"].clone())
    };
    assert_eq!(counts("patterns.txt"), counts("T,[^T]p3 --patterns [^T],*p3"));
    let (solved, queues, failed) = counts("*p4");
    assert_eq!((solved, queues), (json!(514), json!(840)));
    let queue = failed[0].as_str().unwrap();
    assert_eq!(desk.json(&format!("pc --position stairs --queue {queue}"))["solved"], 0);
}

#[test]
fn a_perfect_clear_comes_as_a_fumen_that_replays() {
    let desk = Desk::new();
    let found = desk.json("pc --queue TIOLJSZZSJL --rules tetrio");
    assert_eq!(found["moves"].as_array().unwrap().len(), 10);
    desk.write("solution", found["solution"].as_str().unwrap());
    assert!(tetris_arena::Playback::open(&desk.0.path().join("solution")).unwrap().steps() >= 10);
    desk.refuses("pc", 1, "name the pieces");
    desk.refuses("pc --queue TIO --lines 4", 1, "takes 10 pieces");
    desk.refuses("pc --patterns [SZ", 1, "[SZ");
}
