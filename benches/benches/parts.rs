//! Criterion benchmarks of the parts: board operations, kernels, whole games, a generation, perft,
//! both searches and the move generator of NES Tetris.
//! Each checks its answer, so that none can get faster by going wrong.

use std::{hint::black_box, ops::ControlFlow, time::Duration};

use criterion::{Criterion, Throughput};
use tetris_agents::{Brain, Kernel};
use tetris_bots::BotMaker;
use tetris_core::{Board, Piece, Placed, Placement, Size, UndoBoard, View};
use tetris_guideline::{Field, Game, Generator, RuleSet};
use tetris_hatetris::{Enemy, Well};
use tetris_solver::{Beam, Hatetris, Step};
use tetris_train::{Recipe, Setup, Trainer};

/// Two rows wait for an upright I on the right.
const NEARLY_TWO: &str = "##........\n####..###.\n#########.\n#########.";

fn board(criterion: &mut Criterion) {
    let start = Board::parse(Size::default(), NEARLY_TWO).unwrap();
    let upright = |x| Placement::new(Piece::I.shape(), x);
    let mut group = criterion.benchmark_group("board");
    group.bench_function("drop height", |b| {
        b.iter(|| assert_eq!(black_box(&start).drop_height(upright(1)), Some(4)));
    });
    for (name, x, lines) in [("play", 4, 0), ("play and clear", 9, 2)] {
        group.bench_function(name, |b| {
            b.iter(|| assert_eq!(black_box(start).play(upright(x)).unwrap().lines(), lines));
        });
    }
    let mut board = UndoBoard::from(start);
    group.bench_function("place, clear and undo", |b| {
        b.iter(|| {
            assert_eq!(board.place(black_box(upright(9)), 0), Ok(Placed::RowFull));
            assert_eq!(board.clear_rows(), 2);
            board.undo();
        });
    });
}

fn kernels(criterion: &mut Criterion) {
    let tall = format!("{NEARLY_TWO}{}", "\n####.#####".repeat(11));
    let brain = Brain::find("dt-20").unwrap();
    for (name, drawing) in [("low stack", NEARLY_TWO), ("tall stack", &tall)] {
        let board = Board::parse(Size::default(), drawing).unwrap();
        let views: Vec<View<'_>> =
            Piece::ALL.repeat(4).into_iter().map(|piece| View::new(&board, piece)).collect();
        let best = |kernel| {
            let evaluator = brain.evaluator(kernel).unwrap();
            let views = &views;
            move || {
                let mut best = [None; 28];
                evaluator.best(views, &mut best);
                best
            }
        };
        let expected = best(Kernel::PORTABLE)();
        let mut group = criterion.benchmark_group(name);
        group.throughput(Throughput::Elements(28));
        for kernel in Kernel::available() {
            let best = best(kernel);
            group.bench_function(kernel.to_string(), |b| b.iter(|| assert_eq!(best(), expected)));
        }
    }
}

fn games(criterion: &mut Criterion) {
    let setup = Setup::new(Size::default());
    let sim = setup.sim().with_max_pieces(1000);
    let mut group = criterion.benchmark_group("64 games");
    group.throughput(Throughput::Elements(64_000));
    for name in ["dellacherie", "dt-20"] {
        let player = setup.player(&Brain::find(name).unwrap()).unwrap();
        group.bench_function(name, |b| {
            b.iter(|| assert_eq!(sim.play(&player, 0, 64).unwrap().capped(), 64))
        });
    }
}

fn generation(criterion: &mut Criterion) {
    let changes = [
        ("generations", "1"),
        ("start", "genetic"),
        ("max-pieces", "1000"),
        ("validation.games", "1"),
    ];
    let recipe = Recipe::find("genetic").unwrap().with(changes).unwrap();
    criterion.bench_function("a generation of genetic", |b| {
        b.iter(|| {
            let folder = tempfile::tempdir().unwrap();
            let trainer = Trainer::start(recipe.clone(), Some(folder.path())).unwrap();
            assert!(
                trainer.train(|_| ControlFlow::Continue(())).unwrap().history()[0].mean() > 900.0
            );
        });
    });
}

fn perft(criterion: &mut Criterion) {
    const NODES: u64 = 3_497_187;
    let queue = [Piece::I, Piece::O, Piece::L, Piece::J, Piece::S];
    let mut group = criterion.benchmark_group("perft");
    group.throughput(Throughput::Elements(NODES));
    for kernel in Kernel::available() {
        let generator = Generator::new(kernel);
        group.bench_function(kernel.to_string(), |b| {
            b.iter(|| assert_eq!(generator.perft(&[Field::EMPTY], &queue), NODES));
        });
    }
}

fn guideline_search(criterion: &mut Criterion) {
    const PIECES: u64 = 50;
    let rules = RuleSet::default();
    let maker = BotMaker::of(&Brain::find("duelist").unwrap(), Kernel::fastest()).unwrap();
    let mut group = criterion.benchmark_group("guideline search");
    group.throughput(Throughput::Elements(PIECES));
    group.bench_function("duelist", |b| {
        b.iter(|| {
            let mut bot = maker.start(&rules);
            let mut game = Game::new(rules.clone(), 0, 0);
            for _ in 0..PIECES {
                game.play(bot.suggest(game.situation()).unwrap()).unwrap();
            }
            assert_eq!((game.tally().attack, bot.nodes()), (43, 949_843));
        });
    });
}

fn shared_search(criterion: &mut Criterion) {
    const PIECES: usize = 20;
    // About as many as the champion rates in 20 ms.
    const NODES: u64 = 150_000;
    let maker = BotMaker::of(&Brain::find("champion").unwrap(), Kernel::fastest()).unwrap();
    let moves_on = |threads| {
        let mut game = Game::new(RuleSet::default(), 1, 0).with_garbage(0.4);
        let mut bot = maker.clone().with_nodes(NODES).with_threads(threads).start(game.rules());
        let mut moves = Vec::new();
        for _ in 0..PIECES {
            let next = bot.suggest(game.situation()).unwrap();
            game.play(next).unwrap();
            moves.push(next);
        }
        moves
    };
    let expected = moves_on(1);
    let mut group = criterion.benchmark_group("champion's threads");
    group.throughput(Throughput::Elements(PIECES as u64));
    for threads in [1, 2] {
        group.bench_function(threads.to_string(), |b| {
            b.iter(|| assert_eq!(moves_on(threads), expected));
        });
    }
}

fn hatetris_search(criterion: &mut Criterion) {
    const WIDTH: usize = 1000;
    const DEPTH: usize = 30;
    const EXPANDED: u64 = 27_222;
    let brain = Brain::find("well-weights").unwrap();
    let puzzle = Hatetris::new(&brain, Enemy::Hatetris, Kernel::fastest()).unwrap();
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let search = || {
        let mut beam = Beam::new(&[Well::default()]);
        for _ in 0..DEPTH {
            assert_eq!(beam.advance(&puzzle, WIDTH, || false), Step::Deeper);
        }
        assert_eq!((beam.expanded(), Beam::cleared(beam.best())), (EXPANDED, 80));
    };
    let mut group = criterion.benchmark_group("HATETRIS search");
    group.throughput(Throughput::Elements(EXPANDED));
    group.bench_function("well-weights", |b| b.iter(|| one_thread.install(search)));
}

fn nes_moves(criterion: &mut Criterion) {
    use tetris_nes::{Field, Generator, Hands, Moves, Rules, Situation, Taps};

    // A ragged stack, with overhangs to tuck under.
    let field = Field::from_fn(|x, y| y < 2 + x * 7 % 5 && (x + 2 * y) % 7 != 0);
    let situations = Piece::ALL.map(|piece| Situation::new(field, piece, Rules::new(18)));
    let mut generator = Generator::new(Hands::new(Taps::PerSecond(30), Some(18)));
    let mut moves = Moves::default();
    let mut group = criterion.benchmark_group("NES moves");
    group.throughput(Throughput::Elements(situations.len() as u64));
    group.bench_function("30 taps a second", |b| {
        b.iter(|| {
            let mut found = 0;
            for situation in &situations {
                generator.generate(situation, &mut moves);
                found += moves.adjustable().map(|open| open.placements.len()).sum::<usize>();
            }
            assert_eq!(found, 4415);
        });
    });
}

fn main() {
    let brief = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(200));
    let mut criterion = brief.measurement_time(Duration::from_secs(1)).configure_from_args();
    for benchmarks in [
        board,
        kernels,
        games,
        generation,
        perft,
        guideline_search,
        shared_search,
        hatetris_search,
        nes_moves,
    ] {
        benchmarks(&mut criterion);
    }
    criterion.final_summary();
}
