//! The rules of the sites in every command, duels on the clock, and TETR.IO's replays.

use serde_json::{Value, json};

use crate::Desk;

#[test]
fn a_rule_set_is_a_name_a_printed_file_or_a_base_and_a_file_of_its_name_wins() {
    let desk = Desk::new();
    let perft =
        |rules: &str| desk.json(&format!("perft --queue IOLJ --rules {rules}"))["nodes"].clone();
    desk.write("printed.toml", desk.text("rules tetrio"));
    desk.write("based.toml", "base = 'tetrio'\nrounds = 9");
    assert_eq!([perft("tetrio"), perft("printed.toml"), perft("based.toml")], [188_561; 3]);
    desk.write("tetrio", "rounds = 9");
    assert_eq!(perft("tetrio"), 188_374);
    desk.refuses("perft --queue I --rules jstirs", 1, "did you mean \"jstris\"");
    assert!(desk.text("rules").contains("garbage.travel = 0"));
}

#[test]
fn our_bots_play_every_rule_set_and_their_matches_replay() {
    let desk = Desk::new();
    for name in ["tetrio", "tetrio-s1", "jstris", "ppt", "botris"] {
        let result = desk.json(&format!(
            "versus duelist dt-20 --nodes 500 --games 2 --rules {name} --trace {name}.jsonl"
        ));
        assert_eq!(
            (&result["wins"], &result["forfeits"]),
            (&json!([2, 0]), &json!([0, 0])),
            "{name}"
        );
        let games = desk.json(&format!("replay {name}.jsonl"))["games"].clone();
        let attack = |game: usize| games[game]["attack"].as_f64().unwrap();
        let minutes = result["rounds"].as_f64().unwrap() / 2.5 / 60.0;
        assert!(
            (result["apm"][0].as_f64().unwrap() - (attack(0) + attack(3)) / minutes).abs() < 1e-6
        );
    }
}

#[test]
fn each_agent_keeps_its_pace_on_either_side_and_the_match_repeats() {
    let desk = Desk::new();
    let line = "versus duelist duelist --nodes 300 --rules tetrio --pps 3,1";
    let result = desk.json(&format!("{line} --games 4 --trace whole --threads 1"));
    assert_eq!(result["wins"], json!([4, 0]));
    let pps = |side: usize| result["pps"][side].as_f64().unwrap();
    assert!((pps(0) - 3.0).abs() < 0.1 && (pps(1) - 1.0).abs() < 0.1, "{result}");
    desk.text(&format!("{line} --games 2 --trace parts"));
    desk.text(&format!("{line} --games 4 --trace parts --resume --threads 3"));
    assert!(desk.read("whole") == desk.read("parts"));
    let games = desk.json("replay whole")["games"].clone();
    let pieces = |game: usize| games[game]["pieces"].as_u64().unwrap();
    assert_eq!([pieces(0) / 3, pieces(3) / 3], [pieces(1), pieces(2)]);

    desk.refuses(&format!("{} --trace parts --resume", line.replace("3,1", "3,2")), 1, "paces was");
    desk.refuses("versus lee lee --pps 1,2,3", 1, "3 paces for 2 agents");
    desk.refuses("versus lee lee --pps 0", 2, "from 0.05 to 1000");
    desk.refuses("eval duelist --pps 2,3", 1, "no second side");
}

#[cfg(unix)]
#[test]
fn over_the_protocol_our_bot_learns_the_rules_and_the_garbage_and_plays_the_same_games() {
    let desk = Desk::new();
    desk.write("rules.toml", "base = 'tetrio'\nrounds = 60");
    desk.write("bot.sh", format!("tee -a heard | '{}' bot duelist --nodes 1", crate::binary()));
    let mut outside =
        desk.command("versus --games 2 --think 0ms --rules rules.toml --trace outside --threads 1");
    assert!(outside.args(["tbp:sh bot.sh", "duelist"]).output().unwrap().status.success());
    desk.text("versus duelist duelist --games 2 --think 0ms --rules rules.toml --trace inside");
    assert!(desk.read_text("outside").lines().skip(1).eq(desk.read_text("inside").lines().skip(1)));

    let heard: Vec<Value> =
        desk.read_text("heard").lines().map(|line| line.parse().unwrap()).collect();
    assert!(heard[0]["rule_set"].as_str().unwrap().contains("all-mini"));
    let has = |pointer: &str| heard.iter().any(|message| message.pointer(pointer).is_some());
    assert!(has("/context/opponent/board/0/9") && has("/context/chain"));
}

#[test]
fn moves_are_listed_with_their_spins_and_keys_in_every_game() {
    let desk = Desk::new();
    let placements = |flags: &str| {
        desk.json(&format!("moves {flags}"))["placements"].as_array().unwrap().clone()
    };
    let dropped = placements("--piece O --size 4x4");
    assert_eq!(dropped.iter().map(|next| &next["keys"]).collect::<Vec<_>>(), ["LD", "D", "RD"]);
    assert_eq!(dropped[0]["cells"], json!([[0, 0], [0, 1], [1, 0], [1, 1]]));
    assert_eq!(placements("--game hatetris").len(), 17);
    assert_eq!(placements("--game guideline --piece O --hold T").len(), 9 + 34);

    desk.write("slot.txt", "####..####\n###..#####");
    for (rules, spin) in [("usual", "none"), ("tetrio", "mini"), ("botris", "full")] {
        let all = placements(&format!("--piece S --position slot.txt --rules {rules}"));
        let double = all.iter().find(|next| next["lines"] == 2).unwrap();
        assert_eq!(double["spin"], spin);
        assert!(double["keys"].as_str().unwrap().ends_with(['C', 'A', 'F']), "{double}");
    }
}

/// One round in which two made-up players drop three pieces each. The second's file claims `pieces`.
fn made_up_match(pieces: u64) -> String {
    let player = |name: &str, first_frame: u64, pieces: u64| {
        let drop = |turn: u64| json!({"frame": first_frame + 30 * turn, "type": "keydown", "data": {"key": "hardDrop", "subframe": 0.5}});
        let results = json!({"stats": {"piecesplaced": pieces, "lines": 0}});
        json!({"username": name, "replay": {"events": [drop(0), drop(1), drop(2)], "options": {"seed": 7}, "results": results}})
    };
    json!({"replay": {"rounds": [[player("left", 10, 3), player("right\u{1b}[2J", 20, pieces)]]}})
        .to_string()
}

#[test]
fn a_replay_of_tetrio_opens_and_a_wrong_game_is_never_shown_as_right() {
    let desk = Desk::new();
    desk.write("good.ttrm", format!("\u{feff}{}", made_up_match(3)));
    let totals = desk.json("replay good.ttrm");
    assert_eq!(
        (&totals["games"][1]["pieces"], &totals["games"][1]["attack"]),
        (&json!(3), &json!(0))
    );
    assert_eq!(totals["warnings"], json!([]));
    assert_eq!(desk.text("replay good.ttrm --fumen").matches("v115@").count(), 2);
    desk.text("replay good.ttrm --gif good.gif");
    assert!(desk.read("good.gif").starts_with(b"GIF"));

    desk.write("odd.ttrm", made_up_match(4));
    let (code, _, stderr) = desk.output("replay odd.ttrm --fumen");
    assert!(code == Some(0) && stderr.contains("pieces as 3 and the file says 4"), "{stderr}");
    assert!(!stderr.contains('\u{1b}'));
    assert!(
        desk.json("replay odd.ttrm")["games"][1]["player"]
            .as_str()
            .unwrap()
            .ends_with("(doubtful)")
    );
    desk.write("cut.ttrm", &made_up_match(3)[..200]);
    desk.refuses("replay cut.ttrm", 1, "no whole TETR.IO replay");
}

#[test]
fn a_name_that_only_looks_like_a_file_gets_the_right_advice() {
    let desk = Desk::new();
    desk.refuses("versus lee lame --rules tetr.io", 1, "did you mean \"tetrio\"");
    let refused = desk.command("versus lee").arg("python3 bot.py").output().unwrap();
    let stderr = String::from_utf8_lossy(&refused.stderr);
    assert!(stderr.contains("write \"tbp:python3 bot.py\""), "{stderr}");

    desk.text("versus random lee --nodes 1 --games 2 --trace games.jsonl");
    desk.refuses("replay games.jsonl", 1, "or add --json");
}
