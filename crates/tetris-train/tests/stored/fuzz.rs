//! Sound files, spoilt at random. `cargo xtask fuzz` goes on from the same files, guided by coverage.

use std::{
    env, fs, panic,
    path::{Path, PathBuf},
};

use tetris_core::Stream;

use crate::{files_in, parsers, v1};

/// Values at the edges of what the formats hold.
const SPLINTERS: [&[u8]; 16] = [
    b"0",
    b"-1",
    b"255",
    b"1e99",
    b"nan",
    b"18446744073709551615",
    b"\"",
    b"[",
    b":",
    b"\r\n",
    b"%4",
    "\u{feff}é".as_bytes(),
    b"\0",
    b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
    b"\0\0\x80\x7f",
    b"\xff\xff",
];

fn spoil(bytes: &mut Vec<u8>, stream: &mut Stream) {
    let mut below = |bound: usize| stream.below(bound as u32) as usize;
    // The structure of a file is near its start, before the long lists of numbers.
    let reach = [64, 1024, usize::MAX][below(3)].min(bytes.len());
    let at = below(reach + 1);
    let span = at..bytes.len().min(at + below(12));
    let splinter = SPLINTERS[below(SPLINTERS.len())];
    let (replaced, with) = match below(6) {
        0 => (at..bytes.len(), Vec::new()),
        1 => (at..at, bytes[span].repeat(1 + below(40))),
        2 => (span, Vec::new()),
        3 => (span, splinter.into()),
        4 => (at..bytes.len().min(at + splinter.len()), splinter.into()),
        _ => (at..bytes.len().min(at + 1), vec![bytes.get(at).unwrap_or(&0) ^ 1 << below(8)]),
    };
    bytes.splice(replaced, with);
}

fn fuzz(name: &str, sound: &[Vec<u8>]) {
    if let Some(corpus) = env::var_os("FUZZ_CORPUS") {
        let corpus = Path::new(&corpus).join(name);
        fs::create_dir_all(&corpus).unwrap();
        for (number, bytes) in sound.iter().enumerate() {
            fs::write(corpus.join(format!("sound-{number}")), bytes).unwrap();
        }
    }
    let parser = parsers::named(name);
    let cases = 2000;
    let folder = tempfile::tempdir().unwrap();
    let mut accepted = 0;
    assert!(sound.iter().all(|bytes| parser(bytes, folder.path())));
    for case in 0..cases {
        let mut stream = Stream::new(0, "fuzz", case);
        let mut bytes = sound[case as usize % sound.len()].clone();
        (0..=stream.below(3)).for_each(|_| spoil(&mut bytes, &mut stream));
        let outcome = panic::catch_unwind(|| parser(&bytes, folder.path()));
        accepted +=
            u64::from(outcome.unwrap_or_else(|_| panic!("case {case}: {}", bytes.escape_ascii())));
    }
    assert!((1..cases).contains(&accepted), "{accepted} of {cases} were accepted");
}

fn contents(files: impl IntoIterator<Item = PathBuf>) -> Vec<Vec<u8>> {
    files.into_iter().map(|file| fs::read(file).unwrap()).collect()
}

/// The file called `name` of each stored run that names no brain files.
fn of_each_run(name: &str) -> Vec<Vec<u8>> {
    let runs = files_in(&v1("runs")).into_iter().filter(|run| !run.join("start.brain").exists());
    contents(runs.map(|run| run.join(name)))
}

#[test]
fn brains() {
    let planner = "kind = 'planner'\n[features]\nhigh = 'max(max-height - 8, 0)^2'\n[weights]\nhigh = -1\nholes = -4";
    let mut stored = files_in(&v1("brains"));
    // The packed ones have a megabyte each, which would take minutes to spoil so often.
    stored.retain(|file| file.extension().is_none_or(|ending| ending != "gz"));
    fuzz("brain", &[of_each_run("best.brain"), contents(stored), vec![planner.into()]].concat());
}

#[test]
fn checkpoints() {
    fuzz("checkpoint", &of_each_run("checkpoint"));
}

#[test]
fn positions() {
    let sound = [
        "##....X...\r\n###.TTT_##\r\n",
        "+----------+\n|##    X   |\n|### TTT ##|\n+----------+",
        "#\n#### #####",
        "v115@9gF8DeF8DeF8DeF8NeAgH",
        "https://fumen.example/?v115%40vhAAgWBABBAAA#english.js",
    ];
    fuzz("position", &sound.map(Vec::from));
}

#[test]
fn piece_sources() {
    let sound = ["uniform", "Bag", "only:sz", "cycle:S, Z", "fixed:OLZSZJJ", "adversary:25%:lame"];
    fuzz("pieces", &sound.map(Vec::from));
}

#[test]
fn recipes() {
    let short = b"base = 'cma'\nseed = '1e6'\n[Optimizer]\nkind = 'es'\nweight_decay = 0".to_vec();
    fuzz("recipe", &[of_each_run("recipe.toml"), vec![short]].concat());
}

#[test]
fn traces() {
    fuzz("trace", &contents(["traces/placement.jsonl", "traces/falling.jsonl"].map(v1)));
}

#[test]
fn fumens() {
    let sound = ["v115@RhC8EeF8CeC8JeTLJvhAAAA", "v115@RhC8EeF8zhB8JeAgH", "v110@7eAA4G"];
    fuzz("fumen", &sound.map(Vec::from));
}

#[test]
fn mdptetris_weights() {
    fuzz("mdptetris", &[b"1\n-1\n5\n0 3\n8 -1.5e0 100\n8 2\n9 1\n-14 0.5\n".into()]);
}

#[test]
fn changes_to_recipes() {
    let sound = ["kind=cem\npopulation=1.5k\nfeatures=[\"holes\"]", "stages=O:5,OI:1e2\nsize=6x8"];
    fuzz("changes", &sound.map(Vec::from));
}

#[test]
fn formulas() {
    let sound = [
        "sum(abs(diff(heights[1:-1]))) / 2^2",
        "max(holes[0], -1e1) * (lines >= exp(mean(covers)))",
    ];
    fuzz("formula", &sound.map(Vec::from));
}

#[test]
fn experiments() {
    let sound = "seeds = 2\n[test]\ngames = 5\n[recipe]\npopulation = 4\n[variants.'A b']\nbase = 'cem'\n[grid]\nsize = ['6x6', '8x8']";
    fuzz("experiment", &[sound.into()]);
}

#[test]
fn rule_sets() {
    fuzz(
        "rules",
        &[
            tetris_guideline::RuleSet::default().to_string().into(),
            b"attack.combo = []\n[garbage]\ncap = 40".into(),
        ],
    );
}

#[test]
fn protocol_messages() {
    let row = r#"[null,"G","G",null,null,null,null,null,null,null]"#;
    let board = [row]
        .repeat(3)
        .into_iter()
        .chain([&*row.replace("\"G\"", "null")].repeat(37))
        .collect::<Vec<_>>()
        .join(",");
    let next = r#"{"location":{"type":"O","orientation":"north","x":4,"y":0},"spin":"none"}"#;
    let start = r#""type":"start","hold":null,"queue":["O","T"],"combo":1,"back_to_back":true"#;
    let rest = r#"{"type":"new_piece","piece":"I"}"#;
    let bag = r#""randomizer":{"type":"seven_bag","bag_state":["I"]}"#;
    let lines = [
        format!(
            "{{{start},{bag},\"board\":[{board}]}}\n{{\"type\":\"play\",\"move\":{next}}}\n{rest}\n{{\"type\":\"suggest\"}}"
        ),
        format!("{{\"type\":\"suggestion\",\"moves\":[{next}],\"move_info\":{{\"nodes\":5}}}}"),
    ];
    fuzz("messages", &lines.map(Vec::from));
}

#[test]
fn guideline_traces() {
    let setup =
        tetris_train::Setup::from_options([("variant", "guideline"), ("garbage", "2")]).unwrap();
    let mut solo = Vec::new();
    setup
        .with_max_pieces(Some(4))
        .arena()
        .trace(&tetris_agents::Brain::Random, 0, 2, &mut solo)
        .unwrap();
    let header =
        r#"{"format":"tetris-versus","version":1,"players":["a","b"],"seed":0,"rules":""}"#;
    let game = r#"{"pair":0,"players":[1,0],"forfeits":["it ended",null],"moves":[]}"#;
    fuzz("guideline-trace", &[solo, format!("{header}\n{game}\n").into()]);
}

#[test]
fn replays() {
    let replay: tetris_hatetris::Replay =
        "LLLDDDDDDDDDDDDDDDDDDURRDDDDDDDDDDDDDDDDDD".parse().unwrap();
    fuzz(
        "replay",
        &[replay.letters(), replay.hex(), replay.base65536(), replay.base2048()].map(Vec::from),
    );
}

#[test]
fn replays_of_tetrio() {
    let key = |frame: u32, key: &str| {
        format!(r#"{{"frame":{frame},"type":"keydown","data":{{"key":"{key}","subframe":0.5}}}}"#)
    };
    let attack = |kind: &str| {
        format!(
            r#"{{"frame":9,"type":"ige","data":{{"type":"{kind}","data":{{"amt":4,"iid":1}}}}}}"#
        )
    };
    let events = [
        key(1, "moveLeft"),
        key(5, "rotateCW"),
        attack("interaction"),
        attack("interaction_confirm"),
        key(20, "softDrop"),
        key(30, "hold"),
        key(60, "hardDrop"),
    ];
    let options =
        r#"{"seed":7,"g":0.02,"lockresets":15,"garbagecap":8,"handling":{"arr":2,"das":10}}"#;
    let solo = format!(r#"{{"replay":{{"options":{options},"events":[{}]}}}}"#, events.join(","));
    fuzz("tetrio", &[solo.into_bytes()]);
}

#[test]
fn movies() {
    fuzz("movie", &contents([v1("traces/nes.fm2")]));
}

#[test]
fn captures() {
    // Frames of each version, in which an O appears, lands at the left wall, and is followed by an I.
    let film = |version: u8| {
        let frame = |cells: &[usize]| {
            let mut frame = vec![0; 70 + usize::from(version)];
            frame[0] = version << 5;
            let field = frame.len() - 50 - usize::from(version == 1);
            cells.iter().for_each(|cell| frame[field + cell / 4] |= 0x40 >> (cell % 4 * 2));
            frame.repeat(3)
        };
        let landed = [180, 181, 190, 191];
        [frame(&[4, 5, 14, 15]), frame(&landed), frame(&[landed, [3, 4, 5, 6]].concat())].concat()
    };
    fuzz("capture", &[1, 2, 3].map(film));
}

#[test]
fn patterns() {
    fuzz("patterns", &["[SZ],*p7", "T, [^TI]p2 # why\r\n*!;[szo]!"].map(Vec::from));
}

#[test]
fn tunings() {
    let sound = "method = 'cma'\nthink = '5ms'\nopponents = ['start']\n[parameters]\n\
                 a = { start = 1, min = 0, max = 9, integer = true }\n\
                 b = { start = -0.5, min = -1, max = 0, step = 0.1 }";
    fuzz("tuning", &[sound.into()]);
}
