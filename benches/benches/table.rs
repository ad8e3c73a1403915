//! The table of docs/performance.md: pieces a second, all taken in one run, with ratios.
//! Each row checks its answer, so that none can get faster by going wrong.

use std::{ops::ControlFlow, time::Instant};

use tetris_agents::{Brain, Builtin, Kernel};
use tetris_core::{Agent, Placement, Player, Size, View};
use tetris_oracle::{Grid, feature};
use tetris_sim::{Games, Monitor, Splitting};
use tetris_train::{Recipe, Setup, Trainer};

/// The pieces played by `work`, over the time that it took on so many threads.
fn rate(threads: usize, work: impl FnOnce() -> u64 + Send) -> f64 {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let started = Instant::now();
    pool.install(work) as f64 / started.elapsed().as_secs_f64()
}

fn brain(name: &str) -> Brain {
    Brain::find(name).unwrap()
}

/// About `pieces` pieces, in 64 games or in more short ones. The last game is checked against the
/// same game played alone on the portable kernel.
fn play(setup: &Setup, brain: &Brain, threads: usize, pieces: u64) -> f64 {
    let sim = setup.sim().with_max_pieces(pieces / 64);
    let player = setup.player(brain).unwrap();
    let length = sim
        .clone()
        .with_max_pieces(pieces / 640)
        .play(&player, 1, 16)
        .unwrap()
        .uncapped_pieces()
        .mean();
    let count = if length < (pieces / 640) as f64 { pieces / length as u64 } else { 64 };
    let mut played: Option<Games> = None;
    let rate =
        rate(threads, || played.insert(sim.play(&player, 0, count).unwrap()).pieces_played());
    let mut game = sim.game(0, count - 1);
    let plain = setup.clone().with_kernel(Kernel::PORTABLE).player(brain).unwrap();
    while game.step(&plain).is_some() {}
    assert_eq!(game.result().as_ref(), played.unwrap().results().last());
    rate
}

/// `dt-20` on rows of booleans, checked move by move against the real one.
fn cell_by_cell() -> f64 {
    let (setup, Brain::Linear(weights)) = (Setup::new(Size::default()), brain("dt-20")) else {
        unreachable!()
    };
    let mut game = setup.sim().game(0, 0);
    let player = setup.player(&brain("dt-20")).unwrap();
    let landings: Vec<_> = (0..2000).map(|_| game.step(&player).unwrap()).collect();
    let weights: Vec<_> = weights.iter().map(|(f, w)| (f.to_string(), w)).collect();
    let mut grid = Grid::new(10, 20, false);
    rate(1, || {
        for landing in &landings {
            let moves =
                grid.moves(landing.placement().shape().piece().letter()).into_iter().flatten();
            let scored = moves.map(|m| {
                (weights.iter().fold(0.0, |sum, (name, w)| sum + w * feature(name, &m) as f32), m)
            });
            let (_, best) =
                scored.reduce(|best, next| if next.0 > best.0 { next } else { best }).unwrap();
            assert_eq!(best.cells, landing.cells());
            grid = best.after;
        }
        landings.len() as u64
    })
}

/// Lays O pieces from left to right, which takes no thought and never loses.
struct Bricklayer;

impl Agent for Bricklayer {
    fn choose(&self, view: &View<'_>) -> Option<Placement> {
        Some(Placement::new(view.piece().shape(), view.board().cells() / 2))
    }
}

fn ceiling() -> f64 {
    let sim =
        Setup::new(Size::default()).with_pieces("only:O").unwrap().sim().with_max_pieces(500_000);
    rate(1, || {
        let games = sim.play(&Player::from(Bricklayer), 0, 64).unwrap();
        assert_eq!(games.lines().mean(), 200_000.0);
        games.pieces_played()
    })
}

fn splitting() -> f64 {
    let setup = Setup::new(Size::default());
    let player = setup.player(&brain("dt-20")).unwrap();
    rate(1, || {
        let estimate = setup.sim().split(&player, 0, Splitting::new(10_000_000)).unwrap();
        assert!((35e6..70e6).contains(&estimate.lines().mean()));
        estimate.pieces_played()
    })
}

/// One generation of good players, with its validation and its files.
fn generation(threads: usize) -> f64 {
    let recipe = Recipe::find("genetic")
        .unwrap()
        .with([("generations", "1"), ("start", "genetic")])
        .unwrap();
    let folder = tempfile::tempdir().unwrap();
    let monitor = Monitor::default();
    rate(threads, || {
        let trainer =
            Trainer::start(recipe, Some(folder.path())).unwrap().with_monitor(monitor.clone());
        assert!(trainer.train(|_| ControlFlow::Continue(())).unwrap().history()[0].mean() > 1000.0);
        monitor.pieces()
    })
}

fn main() {
    let standard = Setup::new(Size::default());
    let fastest = Kernel::fastest();
    let dt20 = brain("dt-20");
    let plain = cell_by_cell();
    let reference = play(&standard, &dt20, 1, 16_000_000);
    println!(
        "\n| What | Threads | Pieces a second | Times cell by cell | Times the first row |\n|---|---|---|---|---|"
    );
    let row = |what: &str, threads: usize, rate: f64| {
        println!(
            "| {what} | {threads} | {:.3} M | {:.0} | {:.2} |",
            rate / 1e6,
            rate / plain,
            rate / reference
        );
    };
    row(&format!("`dt-20`, {fastest}"), 1, reference);
    row(&format!("`dt-20`, {fastest}"), 2, play(&standard, &dt20, 2, 32_000_000));
    for kernel in Kernel::available().into_iter().rev().skip(1) {
        let pieces = if kernel == Kernel::PORTABLE { 2_000_000 } else { 8_000_000 };
        row(
            &format!("`dt-20`, {kernel}"),
            1,
            play(&standard.clone().with_kernel(kernel), &dt20, 1, pieces),
        );
    }
    row("`dt-20`, cell by cell", 1, plain);
    row("`dt-20`, a splitting estimate", 1, splitting());
    row(
        "`dt-10` on 10x10",
        1,
        play(&Setup::new(Size::new(10, 10).unwrap()), &brain("dt-10"), 1, 16_000_000),
    );
    row("the game loop, with no evaluation", 1, ceiling());
    for threads in [1, 2] {
        row("a generation of `genetic`", threads, generation(threads));
    }
    for builtin in Builtin::all().iter().filter(|builtin| builtin.name() != "dt-20") {
        let brain = builtin.brain();
        if Setup::game_of(&brain) != "research" {
            continue;
        }
        let name = builtin.name();
        let setup = Setup::new(brain.size().unwrap_or_default());
        let pieces = 6_400_000 / u64::from(setup.player(&brain).unwrap().effort(0));
        row(&format!("`{name}` on {}", setup.rules().size()), 1, play(&setup, &brain, 1, pieces));
    }
}
