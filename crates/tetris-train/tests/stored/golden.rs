//! Each stored kind still means what it meant when it was written.

use std::{fs, ops::ControlFlow, path::Path};

use tetris_agents::{Brain, Size};
use tetris_sim::Trace;
use tetris_train::{Recipe, Run, Setup, TrainError, Trainer};

use crate::{files_in, v1};

#[test]
fn brains_play_as_they_did() {
    for (name, pieces) in [
        ("brains/random.brain", 158),
        ("brains/random.toml", 158),
        ("brains/weights.toml", 633),
        ("brains/keynet.toml", 62),
        ("brains/valuenet.toml", 645),
        ("runs/cem", 649),
        ("runs/contour", 336),
        ("runs/es", 99),
        ("runs/keynet", 171),
        ("runs/keynet-dense", 62),
        ("runs/valuenet", 645),
        ("runs/valuenet-integer", 521),
    ] {
        let brain = Brain::load(&v1(name)).unwrap();
        let setup = Setup::new(brain.size().unwrap_or(Size::new(6, 8).unwrap()));
        let games = setup.sim().play(&setup.player(&brain).unwrap(), 0, 20).unwrap();
        assert_eq!(games.pieces_played(), pieces, "{name}");
    }
}

fn finish(trainer: Result<Trainer, TrainError>) -> Run {
    trainer.unwrap().train(|_| ControlFlow::Continue(())).unwrap()
}

/// The checkpoint alone gives back the results, and goes on as its recipe does from the start.
#[test]
fn runs_resume_whole_and_their_recipes_repeat_them() {
    let results = ["best.brain", "history.csv"];
    let read = |folder: &Path| {
        (Brain::load(folder).unwrap(), fs::read_to_string(folder.join("history.csv")).unwrap())
    };
    for stored in files_in(&v1("runs")) {
        let copy = tempfile::tempdir().unwrap();
        let fresh = tempfile::tempdir().unwrap();
        for file in
            files_in(&stored).iter().filter(|file| !results.iter().any(|name| file.ends_with(name)))
        {
            fs::copy(file, copy.path().join(file.file_name().unwrap())).unwrap();
        }
        let longer = [("generations", "4")];
        let trainer = Trainer::resume(copy.path(), longer);
        assert!(read(copy.path()) == read(&stored), "{stored:?}");
        let recipe = Recipe::load(&stored).unwrap().with(longer).unwrap();
        let resumed = finish(trainer);
        let repeated = finish(Trainer::start(recipe, Some(fresh.path())));
        assert_eq!(resumed.history(), repeated.history(), "{stored:?}");
        assert!(read(copy.path()) == read(fresh.path()), "{stored:?}");
    }
}

#[test]
fn traces_replay_every_move() {
    for (name, expected) in [("placement", (24, 11, 0)), ("falling", (15, 5, 63))] {
        let mut trace = Trace::open(&v1(&format!("traces/{name}.jsonl"))).unwrap();
        let mut moves = 0;
        let mut lines = 0;
        let mut keys = 0;
        while let Some(played) = trace.next_move().unwrap() {
            moves += 1;
            lines += played.landing().lines();
            keys += played.keys().len();
        }
        assert_eq!((moves, lines, keys), expected, "{name}");
    }
}
