//! Built-in agents in the games that a `Setup` can describe.

use std::{fs::File, ops::ControlFlow};

use tetris_agents::{Brain, Builtin, Size};
use tetris_core::{Board, Falling, Gravity, Piece, Player};
use tetris_sim::{Games, Splitting, Trace};
use tetris_train::{Recipe, Run, Setup, Trainer, fitness_chart};

fn setup(size: &str, pieces: &str) -> Setup {
    Setup::new(size.parse::<Size>().unwrap()).with_pieces(pieces).unwrap()
}

fn player(setup: &Setup, name: &str) -> Player {
    setup.player(&Brain::find(name).unwrap()).unwrap()
}

fn play(setup: &Setup, name: &str, games: u64) -> Games {
    setup.sim().play(&player(setup, name), 0, games).unwrap()
}

#[test]
fn lines_fall_as_the_adversary_gets_meaner() {
    let games = [0, 25, 50, 100]
        .map(|percent| play(&setup("10x10", &format!("adversary:{percent}")), "dellacherie", 100));
    assert!(games.windows(2).all(|pair| pair[1].lines().high().unwrap() < pair[0].lines().low()));
    assert_eq!(games[0], play(&setup("10x10", "uniform"), "dellacherie", 100));
}

#[test]
fn the_adversary_never_changes_a_piece_that_was_shown() {
    let setup = setup("10x20", "adversary:60:lame").with_preview(2).unwrap();
    let mut game = setup.sim().game(0, 0);
    let lame = player(&setup, "lame");
    for _ in 0..30 {
        let shown = game.view().unwrap().previews().to_vec();
        game.step(&lame);
        assert_eq!(shown, [game.view().unwrap().piece(), game.view().unwrap().previews()[0]]);
    }
}

#[test]
fn alternating_s_and_z_ends_every_built_in_agent_as_burgiel_proved() {
    // The proof needs an odd number of pairs of columns, so it says nothing of a board 8 wide.
    for builtin in Builtin::all()
        .iter()
        .filter(|builtin| Setup::game_of(&builtin.brain()) == "research")
        .filter(|builtin| builtin.brain().size().unwrap_or_default().width() == 10)
    {
        let setup =
            Setup::new(builtin.brain().size().unwrap_or_default()).with_pieces("cycle:SZ").unwrap();
        let games = setup
            .sim()
            .with_max_pieces(69_600)
            .play(&player(&setup, builtin.name()), 0, 1)
            .unwrap();
        assert_eq!(games.capped(), 0, "{}", builtin.name());
    }
}

#[test]
fn a_preview_makes_an_agent_many_times_better() {
    let blind = setup("10x8", "uniform");
    for name in ["dellacherie", "utility"] {
        let sighted = blind.clone().with_preview(1).unwrap();
        let estimate =
            sighted.sim().split(&player(&sighted, name), 0, Splitting::new(100_000)).unwrap();
        let gain = estimate.lines().mean() / play(&blind, name, 300).lines().mean();
        assert!(gain > if name == "utility" { 2.0 } else { 20.0 }, "{name}: {gain}");
    }
}

#[test]
fn replaying_a_traces_keys_gives_its_cells() {
    let folder = tempfile::tempdir().unwrap();
    for (name, size, ticks) in [
        ("keynet", "10x20", 4),
        ("keynet-evolved", "8x15", 1),
        ("lame", "10x8", 1),
        ("random", "6x6", 2),
    ] {
        let path = folder.path().join(name);
        let gravity = Gravity::new(ticks);
        let setup = setup(size, "uniform").with_gravity(gravity);
        let games = setup.sim().with_max_pieces(200).trace(
            &player(&setup, name),
            0,
            5,
            File::create(&path).unwrap(),
        );
        let mut trace = Trace::open(&path).unwrap();
        let mut pieces = 0;
        while let Some(played) = trace.next_move().unwrap() {
            let mut falling = Falling::new(
                played.before(),
                played.landing().placement().shape().piece(),
                gravity.unwrap(),
            );
            for &key in played.keys() {
                assert!(!falling.is_locked());
                falling.press(played.before(), key);
            }
            assert!(falling.is_locked() && falling.cells() == played.landing().cells());
            pieces += 1;
        }
        assert_eq!(pieces, games.unwrap().pieces_played());
    }
}

#[test]
fn a_steered_agent_chooses_only_what_it_can_reach_in_time() {
    // The one good place for the I is beyond a tower that it clears only if it falls slowly.
    let rows = "..#.......\n".repeat(4) + &".#########\n".repeat(4);
    let landing_column = |ticks| {
        let setup = setup("10x8", "only:I").with_gravity(Gravity::new(ticks));
        let mut game =
            setup.sim().with_start(Board::parse(setup.rules(), &rows).unwrap()).game(0, 0);
        assert_eq!(game.view().unwrap().piece(), Piece::I);
        game.step(&player(&setup, "dt-20")).unwrap().placement().x()
    };
    assert!(landing_column(4) == 0 && landing_column(1) > 2);
}

#[test]
fn the_shipped_brains_are_strong() {
    for (name, size, least) in
        [("genetic", "10x20", 2100.0), ("contour", "10x20", 75.0), ("keynet-evolved", "8x15", 50.0)]
    {
        assert!(play(&setup(size, "uniform"), name, 300).lines().low() > least, "{name}");
    }
    for (name, size, least) in
        [("keynet", "10x20", 5e4), ("valuenet-10", "10x10", 2.5e4), ("valuenet", "10x20", 1e8)]
    {
        let setup = setup(size, "uniform");
        let estimate =
            setup.sim().split(&player(&setup, name), 0, Splitting::new(1_000_000)).unwrap();
        assert!(estimate.rating() > least, "{name}: {estimate:?}");
    }
}

#[test]
fn a_dense_network_masters_o_and_moves_on_through_its_curriculum() {
    let changes = [("stages", "O:500,OI:100000"), ("generations", "5"), ("pieces", "only:OIT")];
    let recipe = Recipe::find("keynet-dense@1").unwrap().with(changes).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let run = Trainer::start(recipe, Some(folder.path()))
        .unwrap()
        .train(|_| ControlFlow::Continue(()))
        .unwrap();
    assert_eq!((run.history()[0].stage(), run.history()[4].stage()), (1, 2));
}

#[test]
fn each_learner_improves_on_its_first_brain() {
    for name in ["contour", "keynet", "valuenet", "valuenet-fast"] {
        let changes = [
            ("size", "6x8"),
            ("generations", "1"),
            ("boards", "100k"),
            ("horizon", "1"),
            ("measure", "lines"),
        ];
        let score = |rate: Option<(&str, &str)>| {
            let recipe = Recipe::find(name).unwrap().with(changes.into_iter().chain(rate)).unwrap();
            let folder = tempfile::tempdir().unwrap();
            let run = Trainer::start(recipe, Some(folder.path()))
                .unwrap()
                .train(|_| ControlFlow::Continue(()))
                .unwrap();
            run.history()[0].validation().unwrap()
        };
        let trained = score(None);
        let untrained = score(Some(("rate", "0")));
        assert!(trained > 1.5 * untrained, "{name}: {trained} and {untrained}");
    }
}

fn trained(name: &str, changes: &[(&str, &str)], folder: &std::path::Path) -> Run {
    let recipe = Recipe::find(name).unwrap().with(changes.iter().copied()).unwrap();
    Trainer::start(recipe, Some(folder)).unwrap().train(|_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn elitism_and_roulette_master_i_and_leave_the_other_pieces_alone() {
    let folder = tempfile::tempdir().unwrap();
    let run = trained(
        "keynet-dense",
        &[("pieces", "only:I"), ("generations", "20"), ("validation.games", "1")],
        folder.path(),
    );
    let (Brain::KeyNet(net), kept) = run.kept().unwrap() else { unreachable!() };
    assert_eq!(kept.validation(), Some(10_000.0));
    assert!(
        net.parameters()[net.parameters_of(tetris_core::Piece::T)]
            .iter()
            .all(|&weight| weight == 0.0)
    );
}

#[test]
fn each_stage_leaves_its_brain_and_a_mark_also_across_a_resume() {
    let folder = tempfile::tempdir().unwrap();
    let small = |generations| {
        [
            ("stage-generations", "3"),
            ("population", "6"),
            ("validation.games", "5"),
            ("generations", generations),
        ]
    };
    let whole = trained("keynet-curriculum", &small("11"), &folder.path().join("whole"));
    let part = trained("keynet-curriculum", &small("5"), &folder.path().join("part"));
    let resumed = Trainer::resume(part.folder(), [("generations", "11")]).unwrap();
    let resumed = resumed.train(|_| ControlFlow::Continue(())).unwrap();
    assert!(resumed.progress().to_bytes() == whole.progress().to_bytes());
    assert_eq!(resumed.stages().len(), 3);
    let chart = fitness_chart(&[&whole]);
    assert!(chart.contains("only:IO\n") && chart.contains("only:ILJO\n"));
}

/// The mean fitness in each generation of networks that stay as they began, with `change` to the points.
fn points_of_unchanging_networks(change: (&str, &str)) -> Vec<f64> {
    let settings = [
        ("generations", "3"),
        ("stage-generations", "1"),
        ("population", "2"),
        ("sigma", "0.000000001"),
        ("rate", "0"),
        // The O piece has only one orientation, so it always keeps it.
        ("pieces", "only:O"),
        ("stages", "O:1M,O:1M"),
        ("tick-penalty", "0"),
        ("orientation-reward", "0"),
        ("validation.games", "1"),
        ("validation.max-pieces", "1"),
    ];
    let others = settings.into_iter().filter(|&(name, _)| name != change.0);
    let changes: Vec<_> = others.chain([change]).collect();
    let folder = tempfile::tempdir().unwrap();
    let run = trained("keynet-dense-large", &changes, folder.path());
    run.history().iter().map(|generation| generation.mean()).collect()
}

#[test]
fn the_reward_for_orientations_fades_with_the_stages_and_the_cost_of_ticks_stays() {
    let plain = points_of_unchanging_networks(("tick-penalty", "0"));
    let gains = |change| -> Vec<f64> {
        let changed = points_of_unchanging_networks(change);
        changed.iter().zip(&plain).map(|(changed, plain)| changed - plain).collect()
    };
    for (gain, expected) in gains(("orientation-reward", "4")).into_iter().zip([4.0, 2.0, 0.0]) {
        assert!((gain - expected).abs() < 1e-9, "{gain} is not {expected}");
    }
    // Every piece takes at least one tick.
    assert!(gains(("tick-penalty", "1")).iter().all(|&gain| gain < -0.999));
}

#[test]
fn a_plain_base_keeps_its_first_meaning() {
    let based = |base: &str| Recipe::from_toml(&format!("base = '{base}'")).unwrap().to_string();
    assert!(based("genetic").contains("population = 300"));
    assert!(based("keynet-curriculum").contains("hidden = [20, 20]"));
    assert_eq!(based("genetic@2"), Recipe::find("genetic").unwrap().to_string());
    assert_eq!(based("cma@1"), based("cma"));
}

#[test]
fn the_newer_built_in_brains_are_as_good_as_is_said() {
    for (name, options, cap, objective, least) in [
        ("keynet-dense", ("size", "8x15"), None, "lines", 12.0),
        ("keynet-dense-large", ("size", "8x15"), None, "lines", 25.0),
        ("contour-large", ("size", "10x20"), None, "lines", 1000.0),
        ("scorer", ("preview", "1"), Some(500), "tetris-rate", 0.6),
    ] {
        let arena = Setup::from_options([options]).unwrap().with_max_pieces(cap).arena();
        let results = arena.play(&[Brain::find(name).unwrap()], 9, 150).unwrap();
        assert!(results[0].get(objective).unwrap().low() > least, "{name}");
    }
}
