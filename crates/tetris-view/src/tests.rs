//! The screens, driven without a terminal and held against snapshots.
//!
//! After a deliberate change, run the tests with `UPDATE_SNAPSHOTS=1` and read the diff.

use std::{fs, ops::ControlFlow, path::Path, time::Duration};

use ratatui::{Terminal, backend::TestBackend, crossterm::event::KeyCode, layout::Position};
use tetris_agents::{Brain, Kernel, Size};
use tetris_train::{Recipe, Run, Setup, Trainer};

use crate::{
    screen::{Input, Screen, draw},
    *,
};

/// The window's text. Blank cells read alike, with colours or under `NO_COLOR`.
fn text(screen: &mut impl Screen, width: u16, height: u16) -> String {
    let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
    let frame = terminal.draw(|frame| _ = draw(screen, frame)).unwrap();
    let row = |cells: &[ratatui::buffer::Cell]| {
        cells.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().to_owned() + "\n"
    };
    frame.buffer.content.chunks(width.into()).map(row).collect()
}

#[track_caller]
fn assert_snapshot(name: &str, screen: &mut impl Screen) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("snapshots/{name}.txt"));
    let found = text(screen, 80, 24);
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        fs::write(&path, &found).unwrap();
    }
    // Whether a cell is inked in halves depends on NO_COLOR; where it is inked does not.
    let plain = |text: &str| text.replace(['▀', '▄'], "█").replace('░', " ").replace("\r\n", "\n");
    let expected = fs::read_to_string(path).unwrap_or_default();
    assert!(plain(&found) == plain(&expected), "{name} is now:\n{found}");
    for (width, height) in [(1, 1), (40, 12), (72, 20), (81, 25), (200, 60), (300, 23), (75, 100)] {
        assert!(width < 40 || !text(screen, width, height).trim().is_empty());
    }
}

fn press(screen: &mut impl Screen, keys: &str) {
    for key in keys.chars() {
        let code = match key {
            '<' => KeyCode::Left,
            '>' => KeyCode::Right,
            '^' => KeyCode::Up,
            '↓' => KeyCode::Down,
            '\n' => KeyCode::Enter,
            letter => KeyCode::Char(letter),
        };
        assert!(screen.handle(Input::Key(code)).is_continue());
    }
}

/// Where `needle` stands on an 80x24 window.
fn find(screen: &mut impl Screen, needle: &str) -> Position {
    let text = text(screen, 80, 24);
    let found = (0..)
        .zip(text.lines())
        .find_map(|(y, line)| Some((line[..line.find(needle)?].chars().count() as u16, y)));
    found.unwrap_or_else(|| panic!("no {needle:?} in:\n{text}")).into()
}

fn setup(pieces: &str) -> Setup {
    Setup::new(Size::default()).with_pieces(pieces).unwrap()
}

fn play(pieces: &str) -> Play {
    Play::new(setup(pieces), "lame", &Brain::find("lame").unwrap(), 0).unwrap()
}

fn watch(names: &[&str]) -> Watch {
    let brains = names.iter().map(|&name| (name.into(), Brain::find(name).unwrap())).collect();
    Watch::new(setup("uniform"), brains, 0).unwrap()
}

fn small_recipe() -> Recipe {
    let changes =
        [("size", "6x12"), ("population", "30"), ("generations", "12"), ("validation.games", "10")];
    Recipe::find("genetic").unwrap().with(changes).unwrap()
}

fn train(recipe: Recipe, folder: &Path) -> Run {
    Trainer::start(recipe, Some(folder)).unwrap().train(|_| ControlFlow::Continue(())).unwrap()
}

#[test]
fn a_person_clears_a_line_and_asks_for_a_hint() {
    let mut play = play("cycle:IIOTL");
    press(&mut play, "^<<< ^> >>>> h↓↓↓↓");
    assert_snapshot("play", &mut play);
    find(&mut play, "score     100");
    assert!(text(&mut play, 30, 10).starts_with("This window is too small"));
}

#[test]
fn where_the_terminal_tells_of_releases_a_held_key_repeats_by_itself() {
    let after = |keys: &str, tells_of_releases: bool| {
        let mut play = play("only:O");
        if tells_of_releases {
            play.release(KeyCode::Enter);
        }
        press(&mut play, keys);
        for _ in 0..4 {
            play.advance(Duration::from_millis(100));
        }
        play.release(KeyCode::Left);
        press(&mut play, " ");
        text(&mut play, 80, 24)
    };
    assert_eq!(after("<", true), after("<<<<", false));
    assert_ne!(after("<", true), after("<", false));
}

#[test]
fn the_mouse_works_sliders_and_buttons_and_a_pause_is_idle() {
    let mut play = play("uniform");
    let Position { x, y } = find(&mut play, "adversary");
    let pause = find(&mut play, "p pause");
    for input in
        [Input::Click((x + 12, y).into()), Input::Drag((79, 0).into()), Input::Click(pause)]
    {
        assert!(play.handle(input).is_continue());
    }
    assert_eq!((find(&mut play, "100%").y, play.pace()), (y, None));
}

#[test]
fn the_autopilot_plays_jtetriss_test_mode() {
    let sequence = "fixed:OLZSZJJTTTLILISTIZJOTSOOOOSTIITOOLSIIJJTTTZLLOIZOZLOTIJOOTTLTOZOSSOSTTJIIISTTOSLJOIIJIOIJSTLTZTIZSSS";
    let mut play = play(sequence).with_autopilot(true);
    while play.pace().is_some() {
        play.advance(Duration::from_millis(100));
    }
    find(&mut play, "lines     34");
    assert_snapshot("test-mode", &mut play);
}

#[test]
fn watching_shows_each_kind_of_reason() {
    let mut watch = watch(&["dellacherie", "contour", "keynet"]);
    press(&mut watch, &">".repeat(60));
    for name in ["watch-linear", "watch-contour", "watch-keynet"] {
        assert_snapshot(name, &mut watch);
        press(&mut watch, "c");
    }
    assert_eq!(watch.pace(), None);
}

#[test]
fn watching_a_run_follows_its_best_brain() {
    let folder = tempfile::tempdir().unwrap();
    let best = folder.path().join(Brain::IN_RUN);
    Brain::find("lame").unwrap().save(&best).unwrap();
    let mut watch = watch(&[folder.path().to_str().unwrap()]);
    find(&mut watch, "mean-height");
    Brain::find("gaps").unwrap().save(&best).unwrap();
    watch.advance(Duration::ZERO);
    find(&mut watch, "squared-gaps");
}

#[test]
fn the_lab_trains_what_the_command_line_would() {
    let folder = tempfile::tempdir().unwrap();
    let ours = folder.path().join("lab");
    let saved = folder.path().join("mine.brain");
    let mut lab = Lab::new(small_recipe(), Some(ours.clone()), Kernel::fastest());
    let settle = |lab: &mut Lab| {
        while lab.pace().is_some() {
            std::thread::sleep(Duration::from_millis(1));
            lab.advance(Duration::ZERO);
        }
    };
    press(&mut lab, "↓>↓\nmany\n");
    find(&mut lab, "is not a whole number");
    press(&mut lab, "ss");
    settle(&mut lab);
    press(&mut lab, "s");
    settle(&mut lab);
    press(&mut lab, &format!("w{}\n", saved.display()));

    let headless =
        train(small_recipe().with([("seed", "1")]).unwrap(), &folder.path().join("headless"));
    assert_eq!(Run::open(&ours).unwrap().history(), headless.history());
    assert_eq!(&Brain::load(&saved).unwrap(), headless.kept().unwrap().0);
    let mut reopened =
        Lab::new(headless.recipe().clone(), None, Kernel::fastest()).with_run(headless);
    press(&mut reopened, "↓");
    (0..20).for_each(|_| reopened.advance(Duration::ZERO));
    assert_snapshot("lab", &mut reopened);
}

#[test]
fn a_replay_steps_both_ways_and_finds_the_losses() {
    let folder = tempfile::tempdir().unwrap();
    let setup = setup("uniform");
    let path = folder.path().join("trace");
    let lame = setup.player(&Brain::find("lame").unwrap()).unwrap();
    let games = setup.sim().trace(&lame, 0, 2, fs::File::create(&path).unwrap()).unwrap();
    let mut replay = Replay::open(&path).unwrap();
    for (game, result) in games.results().iter().enumerate() {
        press(&mut replay, "l");
        find(&mut replay, &format!("game      {}", game + 1));
        find(&mut replay, &format!("pieces    {}", result.pieces() - 10));
    }
    let before = text(&mut replay, 80, 24);
    press(&mut replay, "^^>>↓↓<<");
    assert_eq!(text(&mut replay, 80, 24), before);
    let without_path = before.replace(path.to_str().unwrap(), "");
    assert!(without_path.contains("copy as fumen") && without_path.contains('█'));
    press(&mut replay, "c");
    find(&mut replay, "v115@");
}

#[test]
fn a_report_stands_alone_and_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let recipe = small_recipe().with([("name", "<img src=x>"), ("size", "4x4")]).unwrap();
    let runs = ["a&b", "it's"].map(|name| train(recipe.clone(), &folder.path().join(name)));
    let html = report(&runs, |setup| setup).unwrap();
    assert!(
        html.contains("a&amp;b: best")
            && html.contains("&lt;img src=x&gt;")
            && !html.contains("<img")
    );
    assert_eq!((html.matches("<svg").count(), html.matches("<canvas").count()), (3, 2));
    assert!(!html.replace("http://www.w3.org/2000/svg", "").contains("http"));
}

fn guideline() -> Setup {
    Setup::from_options([("variant", "guideline"), ("nodes", "3000")]).unwrap()
}

#[test]
fn a_person_holds_and_turns_both_ways_while_a_rival_sends_garbage() {
    let duelist = Brain::find("duelist").unwrap();
    let mut play = Play::new(guideline(), "duelist", &duelist, 0)
        .unwrap()
        .against("duelist", &duelist)
        .unwrap();
    press(&mut play, "cz<<<<< x>>> ]]]]]]]]--");
    (0..60).for_each(|_| play.advance(Duration::from_millis(100)));
    // The third row is due at exactly six seconds, so one more frame leaves no doubt.
    play.advance(Duration::from_millis(20));
    assert_snapshot("duel", &mut play);
}

#[test]
fn two_watched_bots_duel_and_show_their_plans() {
    let brains = ["duelist", "dt-20"].map(|name| (name.into(), Brain::find(name).unwrap()));
    let mut watch = Watch::new(guideline(), brains.into(), 0).unwrap();
    press(&mut watch, &">".repeat(24));
    assert_snapshot("watch-duel", &mut watch);
    press(&mut watch, &(">".repeat(400) + "c"));
    find(&mut watch, "The game is over: ");
}

#[test]
fn hatetris_is_played_and_taken_back() {
    let setup = Setup::from_options([("variant", "hatetris")]).unwrap();
    let mut play = Play::new(setup, "lame", &Brain::find("lame").unwrap(), 0).unwrap();
    press(&mut play, &" ".repeat(9));
    find(&mut play, "Game over");
    press(&mut play, "uu<<< ^↓↓");
    assert_snapshot("hatetris", &mut play);
}
