//! Numbers that say whether a change altered play or training. Tuning must leave them alone.

use std::{fs, ops::ControlFlow};

use tetris_agents::{Brain, Kernel};
use tetris_core::{Rules, TopOut};
use tetris_train::{Progress, Recipe, Setup, Trainer, Training};

#[test]
fn fixed_games_have_their_signature_on_every_kernel() {
    for kernel in Kernel::available() {
        let mut signature = crc32fast::Hasher::new();
        for (name, size, top_out, pieces, preview) in [
            ("dt-20", "10x20", TopOut::BeforeClear, "uniform", 0),
            ("bcts", "10x20", TopOut::AfterClear, "adversary:60", 0),
            ("lame", "16x40", TopOut::BeforeClear, "uniform", 0),
            ("lee", "8x15", TopOut::AfterClear, "bag", 2),
            ("random", "5x9", TopOut::BeforeClear, "only:SZT", 0),
        ] {
            let setup = Setup::new(Rules::new(size.parse().unwrap(), top_out)).with_kernel(kernel);
            let setup = setup.with_pieces(pieces).unwrap().with_preview(preview).unwrap();
            let (player, mut trace) =
                (setup.player(&Brain::find(name).unwrap()).unwrap(), Vec::new());
            let sim = setup.sim().with_max_pieces(500);
            assert_eq!(
                sim.trace(&player, 1, 4, &mut trace).unwrap(),
                sim.play(&player, 1, 4).unwrap()
            );
            signature.update(&trace);
        }
        assert_eq!(signature.finalize(), 3_548_008_278, "{kernel}");
    }
}

/// The number is that of the first release.
#[test]
fn the_released_brains_keep_their_play_on_every_kernel() {
    for kernel in Kernel::available() {
        let mut signature = crc32fast::Hasher::new();
        for (name, preview) in [
            ("valuenet", 0),
            ("valuenet-10", 1),
            ("keynet", 0),
            ("keynet-evolved", 0),
            ("contour", 2),
            ("dellacherie", 1),
            ("dt-10", 3),
        ] {
            let brain = Brain::find(name).unwrap();
            let setup = Setup::new(brain.size().unwrap_or_default())
                .with_kernel(kernel)
                .with_preview(preview)
                .unwrap();
            let mut trace = Vec::new();
            setup
                .sim()
                .with_max_pieces(400)
                .trace(&setup.player(&brain).unwrap(), 1, 3, &mut trace)
                .unwrap();
            signature.update(&trace);
        }
        assert_eq!(signature.finalize(), 229_148_249, "{kernel}");
    }
}

#[test]
fn short_training_runs_have_their_signature() {
    let mut signature = crc32fast::Hasher::new();
    for (name, change) in [
        ("genetic@1", ("population", "40")),
        ("keynet", ("boards", "1")),
        ("valuenet", ("boards", "2000")),
    ] {
        let changes = [
            ("size", "6x10"),
            ("generations", "3"),
            ("validation.measure", "lines"),
            ("validation.games", "4"),
            change,
        ];
        let (recipe, folder) =
            (Recipe::find(name).unwrap().with(changes).unwrap(), tempfile::tempdir().unwrap());
        Trainer::start(recipe, Some(folder.path()))
            .unwrap()
            .train(|_| ControlFlow::Continue(()))
            .unwrap();
        for file in ["best.brain", "history.csv"] {
            signature.update(&fs::read(folder.path().join(file)).unwrap());
        }
    }
    assert_eq!(signature.finalize(), 2_578_197_273);
}

/// Training and play, with a search and without. Arm's tests take the same number.
#[test]
fn integer_networks_have_their_signature_on_every_kernel() {
    for kernel in Kernel::available() {
        let mut signature = crc32fast::Hasher::new();
        let changes =
            [("size", "6x10"), ("generations", "2"), ("boards", "2000"), ("measure", "lines")];
        let recipe = Recipe::find("valuenet-fast").unwrap().with(changes).unwrap();
        let mut progress = Progress::new(recipe.with([("validation.games", "4")]).unwrap());
        let mut training = Training::new(&progress).unwrap().with_kernel(kernel);
        while !progress.is_finished() {
            progress.add(&training.step().unwrap());
        }
        signature.update(&progress.to_bytes());
        for name in ["valuenet-fast", "valuenet-10-best"] {
            let brain = Brain::find(name).unwrap();
            // The adversary raises the stack to where the search begins.
            let setup = Setup::new(brain.size().unwrap()).with_kernel(kernel);
            let setup = setup.with_pieces("adversary:30").unwrap();
            let mut trace = Vec::new();
            let sim = setup.sim().with_max_pieces(300);
            sim.trace(&setup.player(&brain).unwrap(), 1, 3, &mut trace).unwrap();
            signature.update(&trace);
        }
        assert_eq!(signature.finalize(), 1_151_144_878, "{kernel}");
    }
}
