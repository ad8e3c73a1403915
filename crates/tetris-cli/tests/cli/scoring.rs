//! `eval`, `compare`, `reproduce`, `explain` and `show`.

use serde_json::json;

use crate::Desk;

#[test]
fn eval_reports_capped_games_as_at_least() {
    let desk = Desk::new();
    let line = "eval dt-20 --games 4 --max-pieces 1e2 --kernel portable";
    let score = desk.json(line);
    assert_eq!(score["pieces"], json!({"mean": 100.0, "low": 100.0, "high": null}));
    assert_eq!([&score["games"], &score["capped"], &score["pieces_played"]], [4, 4, 400]);
    assert!(score["kernel"] == "portable" && score["seconds"].is_f64());
    assert!(desk.text(line).contains("at least 100"));
}

#[test]
fn eval_says_which_method_it_used() {
    let desk = Desk::new();
    let played = desk.text("eval lame --budget 200k");
    assert!(
        played.contains("games played out") && played.contains("median") && played.contains("####")
    );
    assert!(desk.text("eval dellacherie --budget 4M").contains("estimated by splitting\n"));
    assert!(desk.text("eval dt-20 --budget 30k").contains("raise --budget"));
    desk.refuses("eval lame --method split --pieces cycle:SZ", 1, "the pieces are not random");
}

#[test]
fn compare_ranks_and_admits_ties() {
    let text = Desk::new().text("compare random lame dt-10 lame --size 8x8 --games 200");
    let verdicts = "dt-10 is better than lame.\nlame and lame cannot be told apart. Their scores are identical";
    assert!(text.contains(verdicts) && text.contains("lame is better than random."), "{text}");
}

#[test]
fn reproduce_measures_all_six_figures() {
    let table = Desk::new().json("reproduce --budget 2M");
    let figures = table["figures"].as_array().unwrap();
    assert_eq!(figures.len(), 6);
    for figure in figures {
        let ratio =
            figure["lines"]["mean"].as_f64().unwrap() / figure["published"].as_f64().unwrap();
        assert!((0.6..1.6).contains(&ratio), "{figure}");
    }
}

#[test]
fn explain_lists_every_placement_with_every_feature() {
    let desk = Desk::new();
    desk.write("board.txt", "#########.\n");
    let explained = desk.json("explain dellacherie --position board.txt --piece i");
    let placements = explained["placements"].as_array().unwrap();
    let best = &explained["best"];
    assert_eq!((placements.len(), best), (17, &json!(9)));
    assert_eq!(placements[9]["cells"], json!([[9, 0], [9, 1], [9, 2], [9, 3]]));
    assert_eq!(placements[9]["features"].as_object().unwrap().len(), 18 + 10 + 9);
    assert_eq!(
        (&placements[9]["features"]["lines"], &placements[9]["score"]),
        (&json!(1.0), &json!(-50.5))
    );
    assert!(
        desk.text("explain dellacherie --position board.txt --piece I").contains("|#########@|")
    );
}

#[test]
fn what_show_prints_plays_the_same() {
    let desk = Desk::new();
    desk.write("copy.toml", desk.text("show genetic"));
    let lines = |agent| desk.json(&format!("eval {agent} --games 20 --size 8x8"))["lines"].clone();
    assert_eq!(lines("copy.toml"), lines("genetic"));
}

#[test]
fn a_trace_replaces_only_a_trace() {
    let desk = Desk::new();
    for _ in 0..2 {
        desk.text("eval lame --max-pieces 7 --games 2 --trace moves.jsonl");
        assert_eq!(desk.read("moves.jsonl").split_inclusive(|&byte| byte == b'\n').count(), 15);
    }
    desk.write("notes.txt", "mine");
    desk.refuses("eval lame --trace notes.txt", 1, "is not a trace");
    assert_eq!(desk.read("notes.txt"), b"mine");
}

#[test]
fn bad_input_gets_its_cause_and_the_right_exit_code() {
    let desk = Desk::new();
    desk.write("nan.toml", "[weights]\nholes = nan");
    desk.write("cut.brain", "TETRISAIBRAN");
    desk.refuses("eval dt20", 1, "did you mean \"dt-20\"?");
    desk.refuses("eval nan.toml", 1, "nan.toml: weights.holes: nan is not a finite number");
    desk.refuses("eval cut.brain", 1, "cut.brain: this brain is damaged");
    desk.refuses("eval lame --size 3x20", 2, "boards run from 4x4 to 16x40");
    desk.refuses("eval lame --games 0", 2, "at least 1");
    desk.refuses("eval lame --preview 8", 2, "the limit is 7");
    desk.refuses("evolve genetics", 1, "did you mean \"genetic\"?");
}

#[test]
fn perft_counts_from_a_position_and_refuses_a_bad_queue() {
    let desk = Desk::new();
    desk.write("slot.txt", "XX________\nX___XXXXXX\nXX_XXXXXXX\nXXXXXXX_XX\n");
    assert_eq!(desk.json("perft --queue iolj")["nodes"], 188_374);
    assert_eq!(desk.json("perft --queue TSZLJ --position slot.txt")["nodes"], 16_913_151);
    assert_eq!(desk.json("perft --queue TSZLJ --position slot.txt --spins")["nodes"], 17_305_308);
    desk.refuses("perft --queue IOX", 2, "\"X\" is not a piece");
    desk.refuses("perft --queue IIIIIIIIIIII", 2, "1 to 11");
}
