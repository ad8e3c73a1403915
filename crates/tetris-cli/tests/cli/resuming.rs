//! Resuming searches, matches and experiments whose files were cut short, saved again or edited.

use std::fs;

use crate::Desk;

const MATCH: &str = "versus dt-20 random --nodes 1";

#[test]
fn a_record_never_gets_worse() {
    let sequence = "IOLJSZTTZSJLOI".repeat(3);
    for game in [
        "--game hatetris".to_owned(),
        format!("--pieces fixed:{sequence}"),
        format!("--pieces fixed:{sequence} --size 6x8"),
    ] {
        let desk = Desk::new();
        let whole = desk.json(&format!("solve {game} --width 30 --out out"));
        let record = desk.read("out/best.txt");
        assert!(whole["lines"].as_u64() > Some(10));
        // This is what a kill before the first checkpoint leaves.
        fs::remove_file(desk.0.path().join("out/beam")).unwrap();
        for time in ["0s", "1h"] {
            let resumed = desk.json(&format!("solve --resume out --time {time}"));
            for field in ["lines", "pieces", "moves", "width"] {
                assert_eq!(resumed[field], whole[field], "{game}");
            }
            assert_eq!(desk.read("out/best.txt"), record);
        }
        desk.write("out/best.txt", "My notes, which are no game.");
        desk.refuses("solve --resume out", 1, "best.txt is no game of this search");
    }
}

#[test]
fn a_trace_resumes_whole_however_it_was_saved() {
    let desk = Desk::new();
    desk.text(&format!("{MATCH} --games 6 --trace whole"));
    desk.text(&format!("{MATCH} --games 4 --trace part"));
    let part = desk.read_text("part");
    let utf16 = format!("\u{feff}{part}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for saved in [
        part.trim_end().into(),
        format!("\u{feff}{part}").into_bytes(),
        format!("{part}\n \n\n").into_bytes(),
        part.replace('\n', "\r\n\r\n").into_bytes(),
        format!("{part}{{\"pair\":2,\"play").into_bytes(),
        utf16,
    ] {
        desk.write("part", saved);
        // Only the games in the file can make four, since two are asked for.
        assert_eq!(desk.json(&format!("{MATCH} --games 2 --trace part --resume"))["games"], 4);
        desk.text(&format!("{MATCH} --games 6 --trace part --resume"));
        assert!(desk.read("part") == desk.read("whole"));
    }
}

#[test]
fn a_match_is_not_resumed_with_a_changed_agent() {
    let desk = Desk::new();
    let line = "versus mine.toml random --nodes 1 --trace match";
    desk.write("mine.toml", "[weights]\nholes = -4\nlanding-height = -1");
    desk.text(&format!("{line} --games 2"));
    desk.write("mine.toml", "# The same brain.\n[weights]\nholes = -4.0\nlanding-height = -1");
    desk.text(&format!("{line} --games 4 --resume"));
    let trace = desk.read("match");
    desk.write("mine.toml", "[weights]\nholes = -5\nlanding-height = -1");
    desk.refuses(&format!("{line} --games 6 --resume"), 1, "mine.toml has changed");
    assert!(desk.read("match") == trace);
}

#[cfg(unix)]
#[test]
fn a_match_is_not_resumed_with_a_changed_program_but_its_log_may_grow() {
    let desk = Desk::new();
    let bot = |agent| format!("echo started >> $1; exec '{}' bot {agent}", crate::binary());
    let play = |flags: &str| {
        let line = format!("versus --think 0ms --rules rounds=2 --trace match {flags}");
        desk.command(&line).args(["tbp:sh bot.sh log", "lee"]).output().unwrap()
    };
    desk.write("log", "yesterday\n");
    desk.write("bot.sh", bot("lee"));
    assert!(play("--games 2").status.success() && play("--games 4 --resume").status.success());
    desk.write("bot.sh", bot("lame"));
    let refusal = String::from_utf8(play("--games 6 --resume").stderr).unwrap();
    assert!(refusal.ends_with("but bot.sh has changed\n"), "{refusal}");
}

#[test]
fn an_experiment_takes_more_seeds_but_no_other_variants() {
    let desk = Desk::new();
    let file = |seeds: u64, recipe: &str| {
        format!("seeds = {seeds}\ntest.games = 3\n[recipe]\nsize = '4x4'\n{recipe}\n[variants.a]")
    };
    let usual = "generations = 1\npopulation = 4";
    desk.write("two.toml", file(2, usual));
    desk.write("three.toml", file(3, usual));
    desk.text("experiment two.toml --out raised");
    desk.text("experiment three.toml --out whole");
    for (edited, cause) in [
        (file(2, "generations = 1\npopulation = 5"), "population was 4 and is now 5"),
        (file(2, "generations = 2\npopulation = 4"), "generations was 1 and is now 2"),
        (file(2, "generations = 1"), "population was 4 and is now left out"),
        (file(2, usual) + "\n[variants.b]", "variant 2 was left out"),
    ] {
        desk.write("raised/experiment.toml", edited);
        desk.refuses("experiment --resume raised", 1, cause);
    }
    desk.write("raised/experiment.toml", file(3, usual));
    desk.text("experiment --resume raised");
    for name in ["runs.csv", "report.html", "1-a/seed-2/best.brain"] {
        assert!(desk.read(&format!("raised/{name}")) == desk.read(&format!("whole/{name}")));
    }
}

#[test]
fn one_agents_trace_can_be_written_again_but_never_over_a_match() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.text("eval lee --game guideline --max-pieces 5 --trace game");
    }
    desk.text(&format!("{MATCH} --games 2 --trace match"));
    desk.refuses("eval lee --trace match", 1, "choose another name");
}
