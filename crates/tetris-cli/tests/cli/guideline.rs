//! The guideline game in the commands that all games share.

use serde_json::json;

use crate::{Desk, binary};

#[test]
fn a_planner_brings_its_game_and_is_ranked_by_attack() {
    let desk = Desk::new();
    let ranking =
        desk.json("compare dt-20 duelist --games 4 --max-pieces 100 --nodes 8000")["ranking"]
            .clone();
    assert_eq!(
        (&ranking[0]["agent"], &ranking[0]["beats_next"]),
        (&json!("duelist"), &json!(true))
    );
    assert!(
        ranking[0]["attack_per_piece"]["low"].as_f64() > Some(0.5)
            && ranking[0]["spins"].as_u64() > Some(10)
    );
    assert_eq!(ranking[1]["spins"], 0);
    desk.refuses("eval duelist --game research", 1, "cannot play the research game");
    desk.refuses("eval duelist --size 8x8", 1, "applies only if variant is research");
    desk.refuses("eval duelist --method split", 1, "only for the research game");
    desk.refuses("eval lame --objective attack", 1, "this game has no attack");
    desk.refuses("eval lame --preview 9", 2, "research game");
    desk.write("empty.toml", "\n");
    desk.refuses("eval duelist --rules empty.toml", 1, "the file is empty");
    desk.refuses("eval lame --think 1ms", 1, "only for the guideline game");
}

#[test]
fn an_outside_bot_is_scored_like_our_own_and_its_faults_lose_games() {
    let desk = Desk::new();
    let eval = |agent: &str| {
        let output = desk
            .command("eval --game guideline --think 0ms --games 2 --max-pieces 30 --json")
            .arg(agent)
            .output()
            .unwrap();
        serde_json::from_slice::<serde_json::Value>(&output.stdout).unwrap()
    };
    let outside = eval(&format!("tbp:'{}' bot duelist --nodes 3000", binary()));
    let inside = desk.json("eval duelist --nodes 3000 --games 2 --max-pieces 30");
    assert_eq!(outside["attack_per_piece"], inside["attack_per_piece"]);
    let broken = eval(&format!("tbp:'{}' agents", binary()));
    assert!(
        broken["forfeits"][1].as_str().unwrap().contains("is no message") && broken["capped"] == 0
    );
}

#[test]
fn no_file_can_name_a_command() {
    let desk = Desk::new();
    desk.write("recipe.toml", "base = 'versus'\nstart = 'tbp:touch ran'");
    desk.refuses("evolve recipe.toml", 1, "unknown agent");
    assert!(!desk.0.path().join("ran").exists());
}

#[test]
fn explain_takes_hold_and_queue_from_its_own_fumen() {
    let desk = Desk::new();
    desk.write("board", "##........\n#...######\n##.#######");
    let first = desk.json("explain duelist --position board --piece SZLJOI --hold T");
    assert!(
        first["line"][0].as_str().unwrap().contains("spin double")
            && first["keys"].as_str().unwrap().starts_with('H')
    );
    assert_eq!(
        desk.json(&format!("explain duelist --position {}", first["fumen"].as_str().unwrap())),
        first
    );
}

#[test]
fn a_match_and_a_trace_go_out_as_fumens() {
    let desk = Desk::new();
    desk.text("versus duelist random --nodes 500 --games 2 --trace match");
    desk.text("eval lame --max-pieces 9 --games 2 --trace research");
    let (code, fumens, _) = desk.output("replay match --fumen=2");
    assert_eq!((code, fumens.matches("v115@").count()), (Some(0), 2));
    let fumen = desk.text("replay research --fumen=2");
    assert_eq!(desk.json(&format!("explain lame --piece T --position {fumen}"))["pages"], 10);
    desk.refuses("replay match --fumen=3", 1, "no game 3");
}

#[test]
fn a_run_that_keeps_its_brain_by_pieces_still_reports_the_attack() {
    let summary = Desk::new().text("evolve --game guideline --nodes 1 --objective pieces --population 8 --generations 1 --max-pieces 10 --set validation.games=2 --set validation.max-pieces=10");
    let head = summary.lines().find(|line| line.trim_start().starts_with("pieces")).unwrap();
    assert!(head.ends_with("attack per piece"), "{summary}");
}

#[test]
fn any_weights_can_be_evolved_for_it_and_the_run_brings_its_game() {
    let desk = Desk::new();
    desk.write("rules.toml", "attack.plain = [0, 1, 2, 3, 4]");
    desk.text("evolve --game guideline --rules rules.toml --nodes 1 --objective attack --population 8 --generations 2 --max-pieces 30 --set validation.games=2 --set validation.max-pieces=30 --out run");
    std::fs::remove_file(desk.0.path().join("rules.toml")).unwrap();
    let scored = desk.json("eval run --games 2 --max-pieces 50");
    assert!(
        scored["attack_per_piece"]["mean"].as_f64().unwrap()
            * scored["pieces"]["mean"].as_f64().unwrap()
            >= scored["lines"]["mean"].as_f64().unwrap() - 1e-9
    );
    assert!(
        desk.json("eval run --game research --games 2 --max-pieces 50")["attack_per_piece"]
            .is_null()
    );
    desk.text("report run --games 2 --max-pieces 20");
    assert!(
        String::from_utf8(desk.read("run/report.html")).unwrap().contains("<th>attack per piece")
    );
    desk.refuses(
        "evolve cma --game guideline",
        1,
        "only for the research game; use --game research",
    );
    desk.refuses(
        "learn contour --game guideline",
        1,
        "only for the research game; use --game research",
    );
}

#[test]
fn a_game_is_saved_as_a_picture_but_never_over_its_trace() {
    let desk = Desk::new();
    desk.text("versus duelist random --nodes 500 --games 2 --trace match");
    desk.text("eval lame --max-pieces 9 --games 2 --trace research");
    assert!(desk.text("replay match --gif a.gif --steps 4").contains("4 steps; the game goes on"));
    assert_eq!(desk.text("replay research --gif a.gif --from 13"), "a.gif has 8 steps.\n");
    assert!(desk.read("a.gif").starts_with(b"GIF89a"));
    desk.refuses("replay research --gif a.gif --from 21", 1, "past the last step, 20");
    desk.refuses("replay research --gif research", 1, "is not a picture");
}
