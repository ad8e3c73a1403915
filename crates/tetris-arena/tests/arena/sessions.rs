//! A setup's options, batches and sessions agree with each other.

use tetris_arena::*;

use crate::brain;

fn cells_of(frame: &Frame) -> u64 {
    (0..16 * 48).filter(|cell| frame.stack.cell(cell % 16, cell / 16) != Cell::Empty).count() as u64
}

#[test]
fn a_session_plays_the_batchs_game_by_ticks_or_by_moves() {
    for (name, gravity) in [("lame", "0"), ("random", "0"), ("lame", "1"), ("keynet-evolved", "0")]
    {
        let options = [("size", "8x15"), ("preview", "1"), ("gravity", gravity)];
        let arena = Setup::from_options(options).unwrap().with_max_pieces(Some(300)).arena();
        let results = arena.play(&[brain(name)], 7, 1).unwrap().remove(0);
        for step in [Session::tick, Session::finish_move] {
            let mut session = arena.start(&brain(name), 7, 0).unwrap();
            while session.end().is_none() {
                assert!(session.reasons().is_some());
                step(&mut *session);
            }
            let frame = session.frame();
            for &(what, mean) in &results.named()[..2] {
                assert_eq!(frame.counter(what), Some(mean.mean() as u64), "{name}: {what}");
            }
            let cells = 4 * session.pieces() - 8 * frame.counter("lines").unwrap();
            assert_eq!(cells_of(&frame), cells);
        }
    }
}

#[test]
fn a_person_sees_the_next_piece_and_the_helper_goes_on_from_their_keys() {
    let setup = Setup::from_options([("pieces", "cycle:OT")]).unwrap();
    let mut session = setup.arena().start_by_hand(&brain("lame"), 0, 0).unwrap();
    session.press(Control::Right);
    assert_eq!(session.frame().queue, [tetris_core::Piece::T]);
    assert_eq!(session.frame().falling.unwrap().ghost, [(5, 0), (5, 1), (6, 0), (6, 1)]);
    let aim = session.aim().unwrap();
    session.finish_move();
    let stack = session.frame().stack;
    assert!(aim.iter().all(|&(x, y)| stack.cell(x, y) == Cell::Of(tetris_core::Piece::O)));
}

#[test]
fn errors_can_be_told_apart_without_reading_them() {
    let standard = || Setup::new(tetris_core::Size::default());
    assert!(matches!(standard().with_pieces("adversary:101"), Err(LabError::AdversaryPercent(_))));
    assert!(matches!(standard().with_pieces("adversary:1:random"), Err(LabError::NoJudge(_))));
    let Err(LabError::Setting(error)) = Setup::from_options([("Preview", "8")]) else { panic!() };
    assert_eq!((error.key(), error.kind()), (Some("preview"), SettingErrorKind::OutOfRange));
}

#[test]
fn the_other_games_sessions_play_the_batchs_game_too() {
    let guideline = [("variant", "guideline"), ("nodes", "2000")];
    let hatetris = [("variant", "hatetris"), ("beam", "10")];
    for (name, options) in [
        ("duelist", guideline),
        ("lame", guideline),
        ("well-weights", hatetris),
        ("dt-20", hatetris),
    ] {
        let arena = Setup::from_options(options).unwrap().with_max_pieces(Some(60)).arena();
        let results = arena.play(&[brain(name)], 7, 1).unwrap().remove(0);
        for start in [Arena::start, Arena::start_by_hand] {
            let mut session = start(&*arena, &brain(name), 7, 0).unwrap();
            while session.end().is_none() {
                assert!(session.reasons().is_some());
                session.pass(0.1, 2.0, true);
            }
            let frame = session.frame();
            for &(what, mean) in &results.named()[..2] {
                assert_eq!(frame.counter(what), Some(mean.mean() as u64), "{name}: {what}");
            }
            assert_eq!(
                cells_of(&frame),
                4 * session.pieces() - 10 * frame.counter("lines").unwrap()
            );
        }
    }
}

#[test]
fn two_sessions_that_exchange_garbage_play_the_arenas_duel() {
    let arena = Setup::from_options([("variant", "guideline"), ("nodes", "2000")]).unwrap().arena();
    let [ours, theirs] = ["duelist", "dt-20"].map(brain);
    let mut first = arena.start(&ours, 1, 2).unwrap();
    let mut second = arena.start_rival(&theirs, 1, 2).unwrap();
    while first.end().or(second.end()).is_none() {
        first.finish_move();
        second.finish_move();
        exchange(&mut *first, &mut *second);
    }
    assert_eq!(arena.duel([&ours, &theirs], 1, 2).unwrap(), (1.0, first.pieces()));
    assert!(
        second.frame().cause.is_some()
            && second.frame().stack.cell(0, 0) != Cell::Of(tetris_core::Piece::I)
    );
}

#[test]
fn sessions_show_a_bot_its_opponent_as_the_arenas_duel_does() {
    let setup = Setup::from_options([("variant", "guideline"), ("nodes", "1000")]).unwrap();
    let [ours, theirs] = ["champion", "dt-20"].map(brain);
    let mut first = setup.arena().start(&ours, 1, 2).unwrap();
    let mut second = setup.arena().start_rival(&theirs, 1, 2).unwrap();
    while first.end().or(second.end()).is_none() {
        exchange(&mut *first, &mut *second);
        first.finish_move();
        second.finish_move();
    }
    assert_eq!(setup.arena().duel([&ours, &theirs], 1, 2).unwrap(), (1.0, first.pieces()));
}

#[test]
fn a_whole_game_goes_out_as_a_fumen_and_any_page_comes_back_with_its_pieces() {
    let setup =
        Setup::from_options([("variant", "guideline"), ("garbage", "0.5"), ("nodes", "2000")])
            .unwrap();
    let mut trace = Vec::new();
    setup
        .clone()
        .with_max_pieces(Some(40))
        .arena()
        .trace(&brain("duelist"), 0, 1, &mut trace)
        .unwrap();
    let mut playback = Playback::of_trace(&trace[..]).unwrap().unwrap();
    let frames: Vec<Frame> = (0..41).map(|step| playback.frames(step).unwrap().remove(0)).collect();
    let (fumen, pages) = Frame::fumen(frames.clone()).unwrap();
    assert!(pages == 41 && frames[40].counter("lines") > Some(10));
    let mut read = Playback::of_fumen(&tetris_core::Fumen::parse(&fumen).unwrap()).unwrap();
    for (step, frame) in frames.iter().enumerate().rev() {
        let seen = |frame: &Frame| {
            (
                cells_of(frame),
                frame.stack.max_height(),
                frame.hold,
                frame.current,
                frame.queue.clone(),
            )
        };
        let (from_there, _) = setup.clone().starting_at(&fumen, step + 1).unwrap();
        assert_eq!(
            seen(&from_there.arena().start(&Brain::Random, 0, 0).unwrap().frame()),
            seen(frame)
        );
        let sorted = |frame: &Frame| frame.aim.map(std::collections::BTreeSet::from);
        let page = read.frames(step as u64).unwrap().remove(0);
        assert_eq!(sorted(&page), sorted(frame));
        assert_eq!(page.stack, frame.stack, "with its colours");
        assert_eq!(&playback.frames(step as u64).unwrap()[0], frame);
    }
}

#[test]
fn a_trace_that_is_cut_short_or_changed_is_refused_by_line() {
    let setup = Setup::from_options([("variant", "guideline")]).unwrap().with_max_pieces(Some(5));
    let mut trace = Vec::new();
    setup.arena().trace(&brain("lame"), 0, 2, &mut trace).unwrap();
    let trace = String::from_utf8(trace).unwrap();
    for (spoilt, message) in [
        (
            trace.lines().take(2).collect::<Vec<_>>().join("\n"),
            "line 3: the trace is cut short after 1 game",
        ),
        (trace[..trace.len() - 9].into(), "line 3"),
        (trace.replace("\"y\":0", "\"y\":9"), "line 2: move 1 is illegal"),
        (trace.replace("\"version\":1", "\"version\":2"), "newer"),
    ] {
        let error = Playback::of_trace(spoilt.as_bytes()).err().unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_person_can_take_a_piece_of_hatetris_back() {
    let arena = Setup::from_options([("variant", "hatetris")]).unwrap().arena();
    let mut session = arena.start_by_hand(&Brain::Random, 0, 0).unwrap();
    session.press(Control::HardDrop);
    let first = (session.frame(), session.replay());
    for control in [Control::Turn, Control::HardDrop, Control::Left, Control::Undo, Control::Undo] {
        session.press(control);
    }
    assert_eq!((session.frame(), session.replay()), first);
}

#[test]
fn a_lineup_keeps_its_games_on_one_piece_and_lists_every_alternative() {
    let setup = Setup::from_options([("pieces", "cycle:TO"), ("gravity", "20")]).unwrap();
    let mut lineup = Lineup::new(&setup, vec![brain("lame"), brain("dt-20")], 0, 0).unwrap();
    for _ in 0..60 {
        assert!(lineup.tick());
        let pieces: Vec<_> = lineup.sessions().map(Session::pieces).collect();
        assert!(pieces[0].abs_diff(pieces[1]) <= 1, "{pieces:?}");
    }
    lineup.next_game();
    assert!(lineup.set_brain(0, brain("dt-20")).unwrap());
    assert!(!lineup.set_brain(0, brain("dt-20")).unwrap());
    for placements in [34, 9] {
        for session in lineup.sessions() {
            assert_eq!(session.alternatives().len(), placements);
        }
        lineup.finish_move();
    }
    let frames: Vec<_> = lineup.sessions().map(Session::frame).collect();
    assert_eq!(frames[0], frames[1]);
}
