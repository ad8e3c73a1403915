//! Scores say no more than their games have shown, and of the right game.

use serde_json::Value;

use crate::{Desk, SMALL};

fn ranked(desk: &Desk, line: &str) -> Vec<Value> {
    desk.json(line)["ranking"].as_array().unwrap().clone()
}

fn lines(score: &Value, end: &str) -> f64 {
    score["lines"][end].as_f64().unwrap_or(f64::INFINITY)
}

#[test]
fn a_run_folder_brings_its_game_and_flags_override_it() {
    let desk = Desk::new();
    desk.text(&format!("{SMALL} --generations 1 --pieces bag --preview 1 --out a"));
    desk.text(&format!("{SMALL} --generations 1 --preview 1 --out b"));
    assert!(desk.text("eval a --games 2").contains("on 6x8, bag pieces, preview 1,"));
    assert!(desk.text("eval a --games 2 --size 5x8").contains("on 5x8, bag pieces"));
    desk.refuses("compare a b", 1, "different values of pieces");
    desk.text("compare a b --pieces bag --games 2");
}

#[test]
fn short_games_on_tall_boards_are_played_out() {
    let desk = Desk::new();
    for (agent, budget) in [("gaps", "10k"), ("lame", "400k --seed 2")] {
        let truth = lines(&desk.json(&format!("eval {agent} --size 16x40 --games 2000")), "mean");
        let score = desk.json(&format!("eval {agent} --size 16x40 --budget {budget}"));
        assert_eq!(score["method"], "play");
        assert!((lines(&score, "low")..lines(&score, "high")).contains(&truth), "{score}");
    }
}

#[test]
fn at_least_is_said_only_of_a_true_bound() {
    let score = Desk::new().json("eval gaps --size 16x40 --budget 10k --method split");
    assert!(score["lines"]["high"].is_null() && lines(&score, "mean") < 2.4, "{score}");
}

#[test]
fn nothing_is_ranked_on_an_estimate_that_is_not_trusted() {
    for method in ["auto", "split"] {
        let line = format!("compare gaps dt-20 --size 16x40 --budget 20k --method {method}");
        assert_eq!(ranked(&Desk::new(), &line)[0]["agent"], "dt-20");
    }
}

#[test]
fn players_that_never_lose_share_a_cap_and_tie() {
    let line = "compare contour lame dt-20 --pieces cycle:O";
    let ranking = ranked(&Desk::new(), line);
    for (entry, name) in ranking.iter().zip(["contour", "lame", "dt-20"]) {
        assert!(entry["agent"] == name && entry["pieces"] == ranking[0]["pieces"], "{entry}");
        assert_ne!(entry["beats_next"], true);
    }
}

#[test]
fn a_player_that_never_lost_ranks_above_one_that_lost_once() {
    let ranking = ranked(&Desk::new(), "compare genetic dt-20 --games 20 --max-pieces 3000");
    assert!(
        ranking[0]["capped"] == 20 && (17..20).contains(&ranking[1]["capped"].as_u64().unwrap())
    );
}

#[test]
fn a_few_equal_games_give_no_exact_score_and_no_verdict() {
    let ranking = ranked(&Desk::new(), "compare random lame --size 16x4 --games 5");
    assert!(lines(&ranking[1], "mean") == 0.0 && lines(&ranking[1], "high") > 0.5);
    assert_eq!(ranking[0]["beats_next"], false);
}

#[test]
fn a_run_is_named_for_the_method_that_it_used() {
    let desk = Desk::new();
    desk.text(&format!("{SMALL} --generations 1 --set optimizer.kind=cem --out run"));
    assert!(String::from_utf8(desk.read("run/fitness.svg")).unwrap().contains("cem"));
}

#[test]
fn a_trace_has_a_cap_of_its_own() {
    let desk = Desk::new();
    let score = desk.json("eval lame --size 4x4 --pieces only:O --trace moves");
    assert_eq!([&score["pieces_played"], &score["capped"]], [1_000_000, 1]);
}

#[test]
fn explain_says_why_a_move_without_the_highest_score_was_played() {
    let desk = Desk::new();
    let text = desk.text("explain keynet-dense --piece T");
    assert!(text.contains("never compares placements") && !text.contains("best"), "{text}");
    let presses = desk.json("explain keynet-dense --piece T")["presses"].clone();
    assert_eq!([&presses[0]["key"], &presses[1]["key"]], ["right", "drop"]);
    assert!(presses[0]["outputs"]["right"].as_f64() > presses[0]["outputs"]["drop"].as_f64());

    // A wall keeps the piece from the well that it would fill.
    desk.write("walled", "..#.............\n".repeat(10) + &"..##############\n".repeat(2));
    let text = desk.text("explain lee --piece O --position walled --size 16x12 --gravity 1");
    assert!(text.contains("cannot be reached in time") && text.contains("played"), "{text}");
}
