//! A program written against the first release. It must build and pass as it is, so only add to it.

#![allow(deprecated, reason = "old names must keep working")]

use std::{ops::ControlFlow, path::PathBuf, sync::Arc, time::Duration};

use tetris_agents::{
    Adversary, Brain, BrainError, Builtin, Contour, Evaluator, KeyDesign, KeyNet, Linear, Search,
    Steering, ValueNet, Wiring,
};
use tetris_core::{Board, Gravity, Piece, Player, PositionError, Rules, Size, TopOut, View};
use tetris_features::{Feature, Kernel, Weights};
use tetris_files::{EnvelopeError, FileError, SettingError};
use tetris_sim::{
    End, Method, Monitor, Pieces, Plan, Score, SimError, Splitting, TetrisSim, Trace, TraceError,
};
use tetris_train::{
    Event, Generation, Published, Recipe, Run, Setup, TrainError, Trainer, Workforce,
    fitness_chart, weights_chart, work,
};
use tetris_view::{Lab, Play, Replay, ViewError, Watch, report};

type Outcome = Result<(), Box<dyn std::error::Error>>;

#[test]
fn agents_are_built_and_scored() -> Outcome {
    let size = Size::new(8, 10)?;
    let weights = Weights::new([(Feature::Holes, -4.0), (Feature::LandingHeight, -1.0)])?;
    let judge: Arc<dyn Evaluator> = Arc::new(Linear::new(&weights));
    let player = Player::from(Search::new(Linear::on(&weights, Kernel::PORTABLE)));
    let sim = TetrisSim::new(Rules::new(size, TopOut::AfterClear))
        .with_pieces(Arc::new(Adversary::new(10, judge, "mine")))
        .with_monitor(Monitor::default());
    let plan: Plan = Plan::default().with_method(Method::Play).with_games(20);
    let Score::Played(games) = sim.assess(&player, 0, plan)? else { panic!("they were played") };
    assert!(games.results().iter().all(|game| game.end() == End::Lost));

    let by_keys = Player::Controller(Steering::of(player));
    let sim = sim.with_pieces(Arc::new("bag".parse::<Pieces>()?)).with_gravity(Gravity::default());
    assert!(sim.split(&by_keys, 0, Splitting::new(20_000).with_spacing(3))?.pieces_played() > 0);

    let brains = [
        Brain::Linear(weights),
        Brain::Contour(Contour::new(vec![0.0; Contour::VALUES], 12, 0.4)?),
        Brain::KeyNet(KeyNet::new(KeyDesign::new(size, Wiring::Dense, vec![4]).with_holes(true))?),
        Brain::ValueNet(ValueNet::new(size, vec![4])?.with_shortlist(4)),
        Builtin::named("random").unwrap().brain(),
    ];
    let board = Board::position(size, "###.####")?;
    for brain in brains {
        assert_eq!(Brain::from_toml(&brain.to_toml())?, Brain::from_bytes(&brain.to_bytes())?);
        assert_eq!(brain.explain(&View::new(&board, Piece::O), None)?.candidates().len(), 7);
    }
    Ok(())
}

struct Here;

impl Workforce for Here {
    fn workers(&self) -> usize {
        1
    }

    fn run(&self, jobs: Vec<Vec<u8>>, _: &Monitor) -> Result<Vec<Vec<u8>>, String> {
        jobs.iter()
            .map(|job| work(job, Monitor::default()).map_err(|error| error.to_string()))
            .collect()
    }
}

#[test]
fn a_run_is_trained_and_shown() -> Outcome {
    let folder = tempfile::tempdir()?;
    let changes = [("size", "4x4"), ("population", "8"), ("generations", "2")];
    let recipe = Recipe::from_toml("base = 'genetic'")?.with(changes)?;
    let mut seen: Vec<Generation> = Vec::new();
    let trainer = Trainer::start(recipe.clone(), Some(folder.path()))?
        .with_workforce(Arc::new(Here))
        .with_time_limit(Duration::MAX);
    let run: Run = trainer.train(|event| {
        if let Event::Generation { generation, .. } = event {
            seen.push(generation.clone());
        }
        ControlFlow::Continue(())
    })?;
    assert_eq!(Run::open(folder.path())?.history(), seen);
    assert!(fitness_chart(&[&run]).contains("<svg") && weights_chart(&run).contains("<svg"));
    assert!(report(std::slice::from_ref(&run), |setup: Setup| setup)?.contains("dt-20"));

    let brain = run.kept().unwrap().0.clone();
    let setup: Setup = recipe.setup().clone().with_pieces("bag")?.with_preview(1)?;
    let path = folder.path().join("trace");
    setup.sim().trace(&setup.player(&brain)?, 0, 1, Trace::create(&path)?)?;
    Replay::open(&path)?;
    let _ = Play::new(setup.clone(), "mine", &brain, 0)?.with_autopilot(true);
    Watch::new(setup, vec![("mine".into(), brain)], 0)?;
    let _ = Lab::new(recipe, None, Kernel::fastest()).with_run(run);
    assert_eq!((Published::ALL[0].agent(), Published::ALL[0].lines()), ("bcts", 3800.0));
    Ok(())
}

#[test]
fn errors_keep_their_types() {
    fn converts<From, To: std::convert::From<From>>() {}
    converts::<BrainError, TrainError>();
    converts::<EnvelopeError, TrainError>();
    converts::<FileError, TrainError>();
    converts::<PositionError, TrainError>();
    converts::<SettingError, TrainError>();
    converts::<SimError, TrainError>();
    converts::<tetris_evo::EvoError, TrainError>();
    converts::<tetris_nn::ShapeError, BrainError>();
    converts::<TraceError, ViewError>();
    converts::<TrainError, ViewError>();
    assert_eq!(TrainError::Invalid("why".into()).to_string(), "why");
    assert!(matches!(Brain::find("nobody"), Err(BrainError::Unknown(_))));
    assert!(matches!(Setup::new(Size::MIN).with_preview(8), Err(TrainError::Sim(_))));
    assert!(matches!(Setup::new(Size::MIN).with_pieces("x"), Err(TrainError::Pieces(_))));
    assert!(matches!(Run::open(&PathBuf::from("nowhere")), Err(TrainError::NoRun(_))));
}

#[test]
fn moved_and_renamed_types_keep_their_paths() {
    use tetris_guideline::{Game, Hand, RuleSet};

    let kernel: tetris_features::Kernel = tetris_hatetris::Kernel::PORTABLE;
    assert_eq!(kernel, tetris_guideline::Kernel::PORTABLE);
    let error: tetris_features::KernelError = "none".parse::<Kernel>().unwrap_err();
    assert!(error.to_string().contains("portable"));
    let error: SettingError = RuleSet::from_toml("previews = 99").unwrap_err();
    assert_eq!(error.key(), Some("previews"));

    let quiz = tetris_core::Quiz { hold: None, queue: vec![tetris_core::Piece::T] };
    let game = Game::new(RuleSet::default(), 0, 0).with_queue(&quiz.queue);
    assert_eq!(Hand::new(game.situation()).unwrap().location().piece, quiz.queue[0]);
}
