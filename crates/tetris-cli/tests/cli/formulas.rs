//! Features of one's own, and objectives.

use crate::{Desk, SMALL};

const REWRITTEN: &str = "[features]
covered = 'sum(holes)'
eroded = 'eroded-cells * (lines > 0)'
[weights]
landing-height = -1
eroded = 1
row-transitions = -1
column-transitions = -1
covered = -4
cumulative-wells = -1";

#[test]
fn the_walk_through_works() {
    let printed = Desk::new().walk_through(include_str!("../../../../docs/formulas.md"));
    assert!(
        printed.contains("Kept") && printed.contains("\nroughness = \"sum(abs(diff(heights)))\"")
    );
}

#[test]
fn formulas_make_the_moves_of_the_features_that_they_rewrite() {
    let desk = Desk::new();
    desk.write("mine.toml", REWRITTEN);
    desk.write("shown.toml", desk.text("show mine.toml"));
    for game in ["--preview 0", "--preview 2 --size 7x9", "--kernel portable --size 16x40"] {
        for agent in ["dellacherie", "shown.toml"] {
            desk.text(&format!(
                "eval {agent} {game} --games 3 --max-pieces 400 --trace {agent}.jsonl"
            ));
        }
        assert!(desk.read("dellacherie.jsonl") == desk.read("shown.toml.jsonl"), "{game}");
    }
    assert_eq!(
        desk.json("explain mine.toml --piece S")["placements"][0]["features"]["covered"],
        1.0
    );
}

#[test]
fn more_than_32_features_evolve_and_resume() {
    let desk = Desk::new();
    let formulas: String = (0..40).map(|i| format!("over-{i} = 'sum(heights > {i})'\n")).collect();
    desk.write("r.toml", format!("brain.features = ['holes', 'rbf-2']\n[features]\n{formulas}"));
    desk.text(&format!("{SMALL} r.toml --generations 1 --out run"));
    desk.text("evolve --resume run --generations 2");
    assert_eq!(desk.json("show run")["weights"].as_object().unwrap().len(), 42);
}

#[test]
fn faulty_formulas_are_refused_with_their_place() {
    let desk = Desk::new();
    for (features, weights, cause) in [
        ("a = '1 + hols'", "a = 1", "features.a: column 5: unknown name"),
        ("a = 'heights[12]'", "a = 1", "the formula a: column 8: this list has 10 entries"),
        ("a = 'holes'", "holes = 1", "features.a: it is defined, but has no line"),
        ("holes = '1'", "holes = 1", "cannot name a formula"),
        ("rough = '1'", "rogh = 1", "did you mean \"rough\"?"),
    ] {
        desk.write("bad.toml", format!("[features]\n{features}\n[weights]\n{weights}"));
        desk.refuses("eval bad.toml", 1, cause);
    }
}

#[test]
fn an_objective_decides_the_ranking_and_the_fitness() {
    let desk = Desk::new();
    let compare = "compare dt-20 scorer --games 20 --max-pieces 300 --objective tetris-rate";
    assert!(desk.text(compare).contains("scorer is better than dt-20."));
    assert!(desk.json("eval dt-20 --budget 1M")["tetris_rate"]["high"].as_f64().unwrap() < 0.05);
    let summary = desk
        .text(&format!("{SMALL} cma --objective score --games 2 --max-pieces 50 --generations 2"));
    assert!(summary.contains("points per piece"), "{summary}");
    desk.refuses("learn contour --objective score", 1, "--objective does not apply");
}
