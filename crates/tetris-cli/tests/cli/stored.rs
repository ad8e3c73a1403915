//! What releases have stored of journals, searches, matches and experiments still opens, whole, and
//! means what it meant. The expected figures are those that the release which wrote each file gave.

use std::{fs, io::Read, path::Path};

use flate2::read::GzDecoder;
use serde_json::json;

use crate::Desk;

const RULES: &str = "attack.plain=[0,4,6,8,10]";

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
            copy(&entry.path(), &to.join(entry.file_name()));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

/// A desk with a copy of the stored file or folder `name`, under the name `stored`.
fn desk_with(name: &str) -> Desk {
    let desk = Desk::new();
    let all = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tetris-train/tests/stored/v1");
    copy(&all.join(name), &desk.0.path().join("stored"));
    desk
}

#[test]
fn the_later_kinds_of_brain_play_as_they_did() {
    let desk = desk_with("brains");
    for (arguments, pieces) in [
        ("contour-large.brain --size 6x8 --games 20 --max-pieces 200", 794),
        ("valuenet-search.brain --games 20 --max-pieces 200", 177),
        ("valuenet-search.toml --games 20 --max-pieces 200", 177),
        ("well-planner.toml --beam 20 --games 1", 71),
    ] {
        assert_eq!(desk.json(&format!("eval stored/{arguments}"))["pieces_played"], pieces);
    }
    for name in ["planner.brain", "planner.toml"] {
        let score =
            desk.json(&format!("eval stored/{name} --games 1 --max-pieces 60 --nodes 1000"));
        assert_eq!((&score["clears"], &score["spins"]), (&json!([3, 4, 1, 2]), &json!(4)));
    }
}

/// Their weights are a short pattern over and over, which packs small and still tells the inputs apart.
#[test]
fn the_networks_of_searches_play_as_they_did() {
    let desk = desk_with("brains");
    let score = |name: &str, flags: &str| {
        let mut brain = Vec::new();
        let packed = desk.read(&format!("stored/{name}.brain.gz"));
        GzDecoder::new(&packed[..]).read_to_end(&mut brain).unwrap();
        desk.write("unpacked.brain", brain);
        desk.json(&format!("eval unpacked.brain {flags}"))
    };
    let duels = score("duelnet", "--games 2 --max-pieces 40 --nodes 300");
    assert_eq!((&duels["clears"], &duels["pieces_played"]), (&json!([13, 6, 1, 0]), &json!(80)));
    assert_eq!(score("wellnet", "--beam 20 --games 1")["pieces_played"], 49);
    assert_eq!(score("nesnet", "--games 2 --max-pieces 60")["score"]["mean"], 51_870.0);
}

#[test]
fn a_journal_gives_back_the_generations_after_its_checkpoint() {
    let desk = desk_with("killed-run");
    let history = desk.read_text("stored/history.csv");
    let opened = tetris_train::Run::open(&desk.0.path().join("stored")).unwrap();
    assert_eq!(opened.history().len(), 8);
    desk.text("evolve --resume stored --generations 10");
    desk.text("evolve stored/recipe.toml --out fresh");
    assert!(desk.read_text("stored/history.csv").starts_with(&history));
    for name in ["history.csv", "best.brain"] {
        assert!(desk.read(&format!("stored/{name}")) == desk.read(&format!("fresh/{name}")));
    }

    let desk = desk_with("killed-run");
    fs::remove_file(desk.0.path().join("stored/journal")).unwrap();
    assert!(tetris_train::Run::open(&desk.0.path().join("stored")).unwrap().history().len() < 8);
}

#[test]
fn searches_go_on_from_the_middle_of_their_beams() {
    for (name, lines, pieces, expanded) in [("hatetris", 19, 77, 2643), ("sequence", 28, 42, 4045)]
    {
        let found = desk_with(&format!("searches/{name}")).json("solve --resume stored");
        assert_eq!((&found["lines"], &found["pieces"]), (&json!(lines), &json!(pieces)));
        // A search that had begun again would expand more.
        assert_eq!((&found["expanded"], &found["finished"]), (&json!(expanded), &json!(true)));
    }
}

#[test]
fn a_search_goes_on_from_the_middle_of_its_restarts() {
    let desk = desk_with("../v2/restarts");
    let found = desk.json("solve --resume stored");
    assert_eq!([&found["lines"], &found["restarts"]], [13, 3]);
    let task = "well-planner --game hatetris --width 3 --restarts --memory 31490k";
    let fresh = desk.json(&format!("solve {task} --out fresh"));
    assert!(desk.read("stored/best.txt") == desk.read("fresh/best.txt"));
    assert!(found["expanded"].as_u64() < fresh["expanded"].as_u64());
}

#[test]
fn traces_of_the_guideline_game_replay_every_move() {
    for (name, games, steps) in [("guideline", 2, 52), ("match", 4, 92)] {
        let desk = desk_with(&format!("traces/{name}.jsonl"));
        let playback = tetris_arena::Playback::open(&desk.0.path().join("stored")).unwrap();
        assert_eq!((playback.games(), playback.steps()), (games, steps), "{name}");
    }
}

#[test]
fn a_match_goes_on_with_the_same_players_only() {
    for name in ["match", "match-with-contents"] {
        let desk = desk_with(&format!("traces/{name}.jsonl"));
        let before = desk.read("stored");
        let line = format!("versus dt-20 lee --nodes 1 --rules {RULES}");
        let kept = desk.json(&format!("{line} --games 4 --trace stored --resume"));
        assert_eq!((&kept["wins"], &kept["rounds"]), (&json!([2, 2]), &json!(88)));
        desk.text(&format!("{line} --games 6 --trace stored --resume"));
        desk.text(&format!("{line} --games 6 --trace fresh"));
        assert!(desk.read("stored").starts_with(&before));
        assert!(
            desk.read_text("stored").lines().skip(1).eq(desk.read_text("fresh").lines().skip(1))
        );

        desk.write("stored", desk.read_text("stored").replace("\"lee\"", "\"mine.toml\""));
        desk.write("mine.toml", "[weights]\nholes = -1");
        let changed = line.replace("lee", "mine.toml");
        desk.refuses(&format!("{changed} --trace stored --resume"), 1, "has changed");
    }
}

#[test]
fn a_match_at_two_paces_goes_on_as_if_it_had_never_stopped() {
    let desk = Desk::new();
    let stored = include_bytes!("../../../tetris-train/tests/stored/v2/match.jsonl");
    desk.write("stored", stored);
    let line = "versus random lee --nodes 1 --rules tetrio --pps 3,2 --games 4";
    desk.text(&format!("{line} --trace stored --resume"));
    desk.text(&format!("{line} --trace fresh"));
    assert!(desk.read("stored").starts_with(stored));
    assert!(desk.read("stored") == desk.read("fresh"));
}

#[test]
fn an_experiment_keeps_its_results_and_takes_more_seeds() {
    // The record of the variants was added after the first release with experiments.
    for has_record in [false, true] {
        let desk = desk_with("experiment");
        if has_record {
            desk.write("stored/variants", desk_with("experiment-variants").read("stored"));
        }
        let runs = desk.read("stored/runs.csv");
        let score = desk.read("stored/1-population-4/seed-0/score");
        desk.text("experiment --resume stored");
        assert!(desk.read("stored/runs.csv") == runs);
        assert!(desk.read("stored/1-population-4/seed-0/score") == score);

        let file = desk.read_text("stored/experiment.toml");
        desk.write("stored/experiment.toml", file.replace("6x6", "6x7"));
        desk.refuses("experiment --resume stored", 1, "size was 6x6 and is now 6x7");
        desk.write("stored/experiment.toml", file.replace("seeds = 2", "seeds = 3"));
        let found = desk.json("experiment --resume stored");
        assert_eq!(found["variants"][1]["runs"][2]["seed"], 2);
    }
}

#[test]
fn an_experiment_keeps_its_fixed_agent() {
    let desk = desk_with("experiment-with-agent");
    let runs = desk.read("stored/runs.csv");
    assert_eq!(desk.json("experiment --resume stored")["variants"][1]["name"], "mine");
    assert!(desk.read("stored/runs.csv") == runs);
}

#[cfg(unix)]
#[test]
fn a_tuning_takes_more_iterations_as_if_it_had_never_stopped() {
    use std::os::unix::fs::PermissionsExt;

    let desk = desk_with("tuning");
    // A tuning is bound to its program, so that is a script which is the same everywhere.
    desk.write("bot.sh", "#!/bin/sh\nexec \"$TETRIS\" bot \"$1\"\n");
    fs::set_permissions(desk.0.path().join("bot.sh"), fs::Permissions::from_mode(0o755)).unwrap();
    let history = desk.read_text("stored/history.csv");
    let file = desk.read_text("stored/tune.toml").replace("iterations = 2", "iterations = 4");
    desk.write("stored/tune.toml", &file);
    desk.write("tune.toml", &file);
    desk.write("weights.toml", "[weights]\nholes = {holes}\nlanding-height = -1\n");
    for line in ["tune --resume stored --bot", "tune tune.toml --out fresh --bot"] {
        let mut tune = desk.command(line);
        let output =
            tune.arg("tbp:./bot.sh {config}").env("TETRIS", crate::binary()).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    assert!(desk.read_text("stored/history.csv").starts_with(&history));
    assert_eq!(desk.read_text("stored/history.csv"), desk.read_text("fresh/history.csv"));
}
