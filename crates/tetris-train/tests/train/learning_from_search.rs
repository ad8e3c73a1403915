//! The learner that fits a network to the search that it guides.

use std::sync::Arc;

use tetris_agents::Kernel;
use tetris_train::{Progress, Recipe, Training};

use crate::stepping::{Here, finished};

fn small(name: &str, changes: &[(&str, &str)]) -> Recipe {
    let common = [
        ("start", "none"),
        ("hidden", "32"),
        ("generations", "2"),
        ("rounds", "2"),
        ("searches", "3"),
        ("width", "16"),
        ("moves", "40"),
        ("validation.games", "1"),
        ("validation.max-pieces", "10"),
    ];
    Recipe::find(name).unwrap().with([&common[..], changes].concat()).unwrap()
}

fn stepped(mut progress: Progress, change: impl Fn(Training) -> Training) -> Progress {
    // Each generation starts from a checkpoint, as a resumed run does.
    while !progress.is_finished() {
        progress = Progress::from_bytes(&progress.to_bytes()).unwrap();
        progress.add(&change(Training::new(&progress).unwrap()).step().unwrap());
    }
    progress
}

#[test]
fn a_run_has_its_signature_across_a_resume_on_any_kernel_and_as_jobs() {
    for (recipe, signature) in [
        (small("champion", &[("rules", "tetrio")]), 2_596_137_650),
        (small("wellnet", &[("beam", "5"), ("share", "0.1")]), 3_526_606_078),
        (small("nes-player", &[("width", "4")]), 1_659_907_140),
    ] {
        let start = Progress::new(recipe);
        let whole = finished(start.clone());
        let brain = whole.kept().unwrap().0.parameters();
        let bytes: Vec<u8> = brain.iter().flat_map(|parameter| parameter.to_le_bytes()).collect();
        assert_eq!(crc32fast::hash(&bytes), signature);

        let portable = stepped(start.clone(), |training| training.with_kernel(Kernel::PORTABLE));
        let as_jobs =
            stepped(start, |training| training.with_workforce(Arc::new(Here { validates: true })));
        assert!(portable.to_bytes() == whole.to_bytes() && as_jobs.to_bytes() == whole.to_bytes());
    }
}

#[test]
fn a_network_that_knows_nothing_learns_to_attack() {
    let changes = [
        ("generations", "6"),
        ("rounds", "6"),
        ("searches", "4"),
        ("moves", "100"),
        ("reuse", "3"),
    ];
    let run = finished(Progress::new(small("champion", &changes)));
    let [first, .., last] = run.history() else { panic!("there are six") };
    assert!(last.mean() > 1.5 * first.mean(), "{} and then {}", first.mean(), last.mean());
}

#[test]
fn what_cannot_be_learned_says_why() {
    let in_hatetris = [("variant", "hatetris"), ("validation.measure", "lines")];
    for (name, changes, cause) in [
        ("champion", &in_hatetris[..], "plays the guideline game"),
        (
            "champion",
            &[("width", "100k"), ("moves", "10k")],
            "width times moves may be up to 20,000,000",
        ),
        ("champion", &[("learner.kind", "imitation")], "teaches only"),
        ("wellnet", &[("brain.planner", "dt-20")], "needs a planner, such as well-weights"),
        ("wellnet", &[("brain.planner", "duelist")], "the formula"),
    ] {
        let recipe = Recipe::find(name).unwrap().with(changes.iter().copied());
        let error = recipe.and_then(|recipe| Training::new(&Progress::new(recipe))).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
