//! NES Tetris, through the commands that know no game by name.

use crate::Desk;

const SHORT: &str = "--game nes --line-cap 12 --games 1";

#[test]
fn a_movie_of_ours_replays_to_the_same_score_and_its_player_finds_little_to_mend() {
    let desk = Desk::new();
    for taps in ["30", "12", "das"] {
        let played =
            desk.json(&format!("eval nes-player {SHORT} --taps {taps} --trace {taps}.fm2"));
        assert!(played["lines"]["mean"].as_f64() >= Some(12.0));
        let replayed = desk.text(&format!("replay {taps}.fm2 --json"));
        let points = played["score"]["mean"].as_f64().unwrap();
        assert!(replayed.contains(&format!("\"score\":{points}")), "{points}: {replayed}");
    }
    assert_eq!(desk.json("review 30.fm2 --line-cap 12")["players"][0]["blunders"], 0);
}

#[test]
fn a_careless_game_has_blunders_in_expected_points() {
    let desk = Desk::new();
    desk.text(&format!("eval random {SHORT} --trace careless.fm2"));
    assert!(desk.text("review careless.fm2").contains("in expected points"));
    assert!(desk.json("review careless.fm2")["players"][0]["blunders"].as_u64() > Some(0));
}

#[test]
fn a_movie_that_cannot_be_played_or_made_says_why() {
    let desk = Desk::new();
    desk.text(&format!("eval lame {SHORT} --trace game.fm2"));
    desk.write("pal.fm2", desk.read_text("game.fm2").replace("palFlag 0", "palFlag 1"));
    desk.refuses("replay pal.fm2 --json", 1, "PAL movie");
    desk.write("game.ngf", "not packed");
    desk.refuses("replay game.ngf --json", 1, "gzip");
    desk.refuses(&format!("eval lame {SHORT} --randomiser gym --trace gym.fm2"), 1, "TetrisGYM");
}

#[test]
fn a_board_of_stackrabbit_is_a_position() {
    let desk = Desk::new();
    let board = format!("{}{}", "0".repeat(80), "1111111110".repeat(12));
    let answer = desk.json(&format!("explain nes-player --piece IT --position {board}"));
    assert_eq!(answer["cells"], serde_json::json!([[9, 0], [9, 1], [9, 2], [9, 3]]));
}

#[test]
fn slower_hands_reach_fewer_placements() {
    let desk = Desk::new();
    let listed = |taps| desk.text(&format!("moves --game nes --piece I --level 29 --taps {taps}"));
    assert!(listed("30").starts_with("17 placements") && listed("12").starts_with("16 placements"));
}

#[test]
fn scores_are_the_same_on_any_threads_and_kernel() {
    let desk = Desk::new();
    let line = "eval nes-player --line-cap 20 --level 29 --games 3 --randomiser gym";
    let [one, other] = ["--threads 1 --kernel portable", "--threads 2"]
        .map(|machine| desk.json(&format!("{line} {machine}")));
    assert_eq!([&one["score"], &one["clears"]], [&other["score"], &other["clears"]]);
}
