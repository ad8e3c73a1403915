//! Solving HATETRIS, and checking its replays.

use serde_json::json;

use crate::Desk;

const SOLVE: &str = "solve well-weights --game hatetris";

#[test]
fn a_search_gives_the_same_replay_on_any_threads_and_across_stops() {
    let desk = Desk::new();
    let whole = desk.json(&format!("{SOLVE} --width 300 --out whole --threads 1"));
    desk.json(&format!("{SOLVE} --width 300 --out parts --time 0s"));
    while desk.json("solve --resume parts --time 50ms --threads 3")["finished"] == false {}
    assert!(
        whole["lines"].as_u64() > Some(12)
            && desk.read("whole/best.txt") == desk.read("parts/best.txt")
    );
    let checked = desk.json("replay --game hatetris whole/best.txt");
    for field in ["lines", "pieces", "moves", "replay"] {
        assert_eq!(checked[field], whole[field]);
    }
    for encoding in ["moves", "base65536", "replay"] {
        assert_eq!(
            desk.json(&format!("replay --game hatetris {}", checked[encoding].as_str().unwrap())),
            checked
        );
    }
    desk.refuses(&format!("{SOLVE} --out whole"), 1, "already holds a search");
    desk.refuses("solve --resume whole --width 7", 1, "width was 300 and is now 7");
}

#[test]
fn restarts_add_lines_and_give_the_same_game_across_stops() {
    let desk = Desk::new();
    // This memory ends the doubling at a width of 65.
    let restarting = format!("{SOLVE} --width 25 --restarts --memory 31500k");
    let whole = desk.json(&format!("{restarting} --out whole"));
    assert!(whole["finished"] == true && whole["width"] == 65 && whole["restarts"] == 1);
    for width in [25, 50, 65] {
        let one_beam = desk.json(&format!("{SOLVE} --width {width} --out one-{width}"));
        assert!(whole["lines"].as_u64() > one_beam["lines"].as_u64());
    }
    desk.json(&format!("{restarting} --out parts --time 0s"));
    while desk.json("solve --resume parts --time 300ms --threads 3")["finished"] == false {}
    assert_eq!(desk.read("whole/best.txt"), desk.read("parts/best.txt"));
    desk.refuses("solve --resume one-25 --restarts", 1, "restarts was off and is now on");
}

#[test]
fn the_manuals_record_scores_what_it_says() {
    let desk = Desk::new();
    let section = include_str!("../../../../docs/results.md").split("## HATETRIS").nth(1).unwrap();
    desk.write("record", include_str!("../../../../docs/hatetris-record.txt"));
    let checked = desk.json("replay --game hatetris record");
    assert!(
        section.contains(&format!("**{} lines**", checked["lines"])) && checked["over"] == true
    );
}

#[test]
fn a_fixed_sequence_is_solved_too() {
    let desk = Desk::new();
    let solved = desk.json("solve --pieces fixed:LLOJJ --size 4x6");
    assert_eq!((&solved["lines"], &solved["finished"]), (&json!(5), &json!(true)));
    assert!(
        desk.json("solve --pieces fixed:IIOII --out wide")["replay"]
            .as_str()
            .unwrap()
            .starts_with("v115@")
    );
}

#[test]
fn what_cannot_be_searched_or_replayed_says_why() {
    let desk = Desk::new();
    desk.refuses("solve", 1, "without chance");
    desk.refuses("solve lame --game hatetris", 1, "a planner, such as well-weights");
    desk.refuses(&format!("{SOLVE} --width 100M --memory 1GB"), 1, "raise --memory");
    desk.refuses(&format!("{SOLVE} --width 100M --memory 1GiB"), 1, "1,073,741,824 bytes");
    desk.refuses(&format!("{SOLVE} --beam 5"), 1, "--beam does not apply");
    desk.refuses("solve --resume nowhere", 1, "holds no search");
    desk.refuses("replay --game hatetris DDD!", 1, "character 4, '!'");
    desk.refuses("replay --game hatetris missing.txt", 1, "missing.txt");
    assert!(!desk.0.path().join("runs").exists());
}
