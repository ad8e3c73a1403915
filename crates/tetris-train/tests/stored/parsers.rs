//! Each parser as a function of any bytes. It says whether they were accepted, and uses what it
//! accepts, since a bad value may do its harm only later. `folder` is its own to write in.

use std::{fs, io::Write, path::Path, sync::LazyLock};

use flate2::{Compression, write::GzEncoder};
use tetris_agents::{Brain, Formula, Kernel, Weights};
use tetris_arena::Playback;
use tetris_bots::{BotMaker, protocol};
use tetris_core::{Board, Fumen, Piece, Size, View};
use tetris_guideline::{Field, RuleSet};
use tetris_hatetris::{Enemy, Replay};
use tetris_nes::{Capture, Movie};
use tetris_pc::{Chance, Goal};
use tetris_sim::Trace;
use tetris_train::{
    Experiment, Recipe, Run, Setup, TrainError, Trainer, fitness_chart, weights_chart,
};
use tetris_tune::{Commands, TuneError, Tuning};

/// With its length and checksum made good, as otherwise nothing spoilt would get past the header.
fn resealed(bytes: &[u8]) -> Vec<u8> {
    let (Some(start), Some(data)) = (bytes.get(..16), bytes.get(28..)) else { return bytes.into() };
    let start = [start, &(data.len() as u64).to_le_bytes()].concat();
    [&start, &crc32fast::hash(&[&start, data].concat()).to_le_bytes()[..], data].concat()
}

fn play(setup: &Setup, brain: &Brain) {
    if Setup::game_of(brain) != "research" {
        for options in [
            [("variant", "guideline"), ("nodes", "500")],
            [("variant", "hatetris"), ("beam", "2")],
            [("variant", "nes"), ("depth", "0")],
        ] {
            let arena = Setup::from_options(options).unwrap().with_max_pieces(Some(3)).arena();
            arena.play(std::slice::from_ref(brain), 0, 1).ok();
        }
    }
    let Ok(player) = setup.player(brain) else { return };
    let mut game = setup.sim().with_max_pieces(6).game(0, 0);
    while game.step(&player).is_some() {}
}

fn brain(bytes: &[u8], _: &Path) -> bool {
    let brain = match tetris_files::decode_text(bytes) {
        Ok(text) => Brain::from_toml(&text),
        Err(_) => Brain::from_bytes(&resealed(bytes)),
    };
    let Ok(brain) = brain else { return false };
    assert!(Brain::from_bytes(&brain.to_bytes()).unwrap() == brain);
    play(&Setup::new(brain.size().unwrap_or_default()), &brain);
    true
}

/// The folder's own recipe is taken from the checkpoint, if one can be found there.
fn checkpoint(bytes: &[u8], folder: &Path) -> bool {
    let length =
        bytes.get(28..30).map_or(0, |two| usize::from(two[0] & 127) + 128 * usize::from(two[1]));
    fs::write(folder.join("recipe.toml"), bytes.get(30..30 + length).unwrap_or(b"seed = 0"))
        .unwrap();
    fs::write(folder.join("checkpoint"), resealed(bytes)).unwrap();
    let Ok(run) = Run::open(folder) else { return false };
    assert!(fitness_chart(&[&run]).contains("</svg>") && weights_chart(&run).contains("</svg>"));
    Trainer::resume(folder, [("generations", "3")]).is_ok()
}

fn position(bytes: &[u8], _: &Path) -> bool {
    let Ok(Ok(board)) =
        tetris_files::decode_text(bytes).map(|text| Board::position(Size::default(), &text))
    else {
        return false;
    };
    for text in [board.to_string(), board.fumen(None).unwrap()] {
        assert_eq!(Board::position(Size::default(), &text), Ok(board));
    }
    let judge = Brain::find("lame").unwrap().evaluator(Kernel::fastest()).unwrap();
    let view = View::new(&board, Piece::T);
    assert_eq!(
        judge.scores(&view).iter().filter(|score| score.is_finite()).count(),
        view.outcomes().count()
    );
    true
}

fn pieces(bytes: &[u8], _: &Path) -> bool {
    let standard = || Setup::new(Size::default());
    let Ok(setup) = standard().with_pieces(&String::from_utf8_lossy(bytes)) else { return false };
    let text = setup.pieces().to_string();
    assert_eq!(standard().with_pieces(&text).unwrap().pieces().to_string(), text);
    play(&setup, &Brain::Random);
    true
}

fn recipe(bytes: &[u8], _: &Path) -> bool {
    let Ok(Ok(recipe)) = tetris_files::decode_text(bytes).map(|text| Recipe::from_toml(&text))
    else {
        return false;
    };
    assert_eq!(Recipe::from_toml(&recipe.to_string()).unwrap().settings(), recipe.settings());
    true
}

fn trace(bytes: &[u8], folder: &Path) -> bool {
    let path = folder.join("trace");
    fs::write(&path, bytes).unwrap();
    let Ok(mut trace) = Trace::open(&path) else { return false };
    loop {
        match trace.next_move() {
            Ok(Some(played)) => assert_eq!(played.before().sanity_check(), Ok(())),
            Ok(None) => break,
            Err(_) => return false,
        }
    }
    Playback::open(&path).is_ok_and(|mut playback| playback.frames(u64::MAX).unwrap().len() == 1)
}

fn fumen(bytes: &[u8], _: &Path) -> bool {
    let Ok(fumen) = Fumen::parse(&String::from_utf8_lossy(bytes)) else { return false };
    for page in (1..=fumen.page_count()).flat_map(|number| fumen.page(Size::default(), number)) {
        assert_eq!(page.board().sanity_check(), Ok(()));
    }
    Playback::of_fumen(&fumen).ok();
    true
}

fn rules(bytes: &[u8], _: &Path) -> bool {
    let Ok(rules) = RuleSet::from_toml(&String::from_utf8_lossy(bytes)) else { return false };
    assert_eq!(RuleSet::from_toml(&rules.to_string()).unwrap(), rules);
    let mut game = tetris_guideline::Game::new(rules, 0, 0).with_garbage(4.0);
    for _ in 0..4 {
        game.moves().pop().map(|next| game.play(next).unwrap());
    }
    true
}

/// What a front end says to our bot; and each line also as what a bot says.
fn messages(bytes: &[u8], _: &Path) -> bool {
    bytes
        .split(|&byte| byte == b'\n')
        .for_each(|mut line| _ = protocol::read::<protocol::FromBot>(&mut line));
    static MAKER: LazyLock<BotMaker> = LazyLock::new(|| {
        BotMaker::of(&Brain::find("duelist").unwrap(), Kernel::fastest()).unwrap().with_nodes(2500)
    });
    protocol::serve(&mut *MAKER.start(&RuleSet::default()), "ours", bytes, std::io::sink()).is_ok()
}

fn guideline_trace(bytes: &[u8], _: &Path) -> bool {
    let Ok(Some(mut playback)) = Playback::of_trace(bytes) else { return false };
    for game in 0..playback.games() {
        let last = playback.game(game).unwrap().end - 1;
        assert!(!playback.frames(last).unwrap().is_empty());
    }
    true
}

fn tetrio(bytes: &[u8], _: &Path) -> bool {
    tetris_tetrio::Replay::parse(&String::from_utf8_lossy(bytes)).is_ok()
}

fn replay(bytes: &[u8], _: &Path) -> bool {
    let Ok(replay) = String::from_utf8_lossy(bytes).parse::<Replay>() else { return false };
    let game = replay.play(Enemy::Hatetris);
    let mut playback = Playback::of_replay(&replay, Enemy::Hatetris);
    assert_eq!(playback.frames(u64::MAX).unwrap()[0].counter("pieces"), Some(game.pieces()));
    true
}

fn movie(bytes: &[u8], _: &Path) -> bool {
    let Ok(movie) = String::from_utf8_lossy(bytes).parse::<Movie>() else { return false };
    assert_eq!(movie.to_string().parse::<Movie>().unwrap().frames(), movie.frames());
    movie.play().is_ok_and(|game| game.unrecovered() == 0)
}

/// The frames of an NGF file. They are packed here, as nothing spoilt would get past gzip's checksum.
fn capture(frames: &[u8], _: &Path) -> bool {
    Capture::from_ngf(frames).ok();
    let mut packer = GzEncoder::new(Vec::new(), Compression::none());
    packer.write_all(frames).unwrap();
    let Ok(capture) = Capture::from_ngf(&packer.finish().unwrap()) else { return false };
    let game = capture.recover();
    game.unrecovered() <= game.end().pieces
}

fn mdptetris(bytes: &[u8], folder: &Path) -> bool {
    let path = folder.join("weights.dat");
    fs::write(&path, bytes).unwrap();
    Brain::load(&path).is_ok_and(|found| brain(&found.to_bytes(), folder))
}

fn formula(bytes: &[u8], folder: &Path) -> bool {
    let Ok(formula) = Formula::new("own", &String::from_utf8_lossy(bytes)) else { return false };
    let weights = Weights::default().with_formulas([(formula, -1.5)]).unwrap();
    brain(Brain::Linear(weights).to_toml().as_bytes(), folder)
}

/// Its folder is taken, so that it is checked in full and no run is made.
fn experiment(bytes: &[u8], folder: &Path) -> bool {
    let file = folder.join("experiment.toml");
    fs::write(&file, bytes).unwrap();
    matches!(Experiment::start(&file, folder), Err(TrainError::Occupied(_)))
}

/// Lines of `KEY=VALUE`, as `--set` takes them.
fn changes(bytes: &[u8], folder: &Path) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let changes = text.lines().filter_map(|line| line.split_once('='));
    let changed = Recipe::find("genetic").unwrap().with(changes);
    changed.is_ok_and(|changed| recipe(changed.to_string().as_bytes(), folder))
}

fn patterns(bytes: &[u8], _: &Path) -> bool {
    let Ok(patterns) = String::from_utf8_lossy(bytes).parse() else { return false };
    // One piece would fill it, so no more than the first two of a queue are listed.
    let field = Field::from_fn(|x, y| y == 0 && x > 3);
    let goal = Goal::default().with_lines(1);
    Chance::of(&RuleSet::default(), &field, None, &patterns, &goal, &|_| true).is_ok()
}

/// A file is sound if only the bot's program is then found to be missing.
fn tuning(bytes: &[u8], folder: &Path) -> bool {
    let file = folder.join("given.toml");
    fs::write(&file, bytes).unwrap();
    let started = Tuning::start(&file, &folder.join("out"), &Commands::new("./no-such-bot"));
    matches!(started, Err(TuneError::Match(_)))
}

/// Whether a parser accepts some bytes, given a folder to write in.
pub(crate) type Parser = fn(&[u8], &Path) -> bool;

pub(crate) fn named(name: &str) -> Parser {
    match name {
        "brain" => brain,
        "capture" => capture,
        "changes" => changes,
        "checkpoint" => checkpoint,
        "experiment" => experiment,
        "formula" => formula,
        "fumen" => fumen,
        "guideline-trace" => guideline_trace,
        "mdptetris" => mdptetris,
        "messages" => messages,
        "movie" => movie,
        "patterns" => patterns,
        "pieces" => pieces,
        "position" => position,
        "recipe" => recipe,
        "replay" => replay,
        "rules" => rules,
        "tetrio" => tetrio,
        "trace" => trace,
        "tuning" => tuning,
        _ => panic!("no parser is called {name}"),
    }
}
