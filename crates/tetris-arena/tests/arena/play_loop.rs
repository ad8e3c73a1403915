//! Held keys and frames in, frames out.

use std::time::Duration;

use tetris_arena::{Control::*, *};

use crate::{brain, descriptions::quick, setup};

const AT_ONCE: AutoRepeat = AutoRepeat::new(0, 0, 0);

fn left_edge(frame: &Frame) -> usize {
    frame.falling.unwrap().cells.iter().map(|&(x, _)| x).min().unwrap()
}

/// An O in columns 7 and 8 of a wide board.
fn wide() -> PlayLoop {
    PlayLoop::new(setup(&[("size", "16x20"), ("pieces", "only:O")]), &Brain::Random, 0, 0).unwrap()
}

fn each_game_at_once() -> impl Iterator<Item = PlayLoop> {
    let games = Description::all().iter().filter(|game| !game.can(Ability::OwnClock));
    games.map(|game| {
        let mut play = PlayLoop::new(quick(game), &Brain::Random, 0, 0).unwrap();
        play.set_auto_repeat(AT_ONCE);
        play
    })
}

#[test]
fn a_held_key_moves_at_once_and_repeats_after_its_delay() {
    let mut play = wide();
    // A frame lasts 16.7 ms, so repeats at 160, 210 and 260 ms fall in frames 10, 13 and 16.
    play.set_auto_repeat(AutoRepeat::new(160, 50, 50));
    assert_eq!(left_edge(&play.advance(&[Left], 0)), 6);
    let edges: Vec<usize> = (0..16).map(|_| left_edge(&play.advance(&[Left], 1))).collect();
    assert_eq!(edges, [6, 6, 6, 6, 6, 6, 6, 6, 6, 5, 5, 5, 4, 4, 4, 3]);
    assert_eq!(left_edge(&play.advance(&[], 30)), 3);
}

#[test]
fn of_left_and_right_the_later_wins_until_it_is_let_go() {
    let mut play = wide();
    play.set_auto_repeat(AT_ONCE);
    assert_eq!(left_edge(&play.advance(&[Left], 1)), 0);
    assert_eq!(left_edge(&play.advance(&[Right, Left], 1)), 14);
    assert_eq!(left_edge(&play.advance(&[Left], 1)), 0);
}

#[test]
fn keys_that_act_at_once_go_all_the_way_and_lock_nothing() {
    for mut play in each_game_at_once() {
        let frame = play.advance(&[Left, SoftDrop], 2);
        let falling = frame.falling.unwrap();
        assert_eq!((left_edge(&frame), falling.cells), (0, falling.ghost), "{}", play.setup());
        assert_eq!(frame.counter("pieces"), Some(0));
    }
}

#[test]
fn a_soft_drop_that_is_held_does_not_run_on_into_the_next_piece() {
    for mut play in each_game_at_once() {
        play.advance(&[SoftDrop], 1);
        let appeared = play.advance(&[SoftDrop, HardDrop], 0);
        assert_eq!(appeared.counter("pieces"), Some(1));
        assert_eq!(play.advance(&[SoftDrop, HardDrop], 5), appeared, "{}", play.setup());
    }
}

#[test]
fn without_gravity_no_held_key_ever_locks_a_piece() {
    for repeat in [AT_ONCE, AutoRepeat::default()] {
        let mut play =
            PlayLoop::new(setup(&[("variant", "hatetris")]), &Brain::Random, 0, 0).unwrap();
        play.set_auto_repeat(repeat);
        assert_eq!(play.advance(&[SoftDrop, Right], 600).counter("pieces"), Some(0));
        play.advance(&[], 0);
        assert_eq!(play.advance(&[SoftDrop], 600).counter("pieces"), Some(1), "a new press locks");
    }
}

#[test]
fn time_becomes_frames_without_loss_but_a_stall_is_cut_short() {
    let mut play = wide();
    let frames: u32 = (0..101).map(|_| play.frames_due(Duration::from_millis(10))).sum();
    assert_eq!(frames, 60);
    assert_eq!(play.frames_due(Duration::from_secs(5)), 6);
}

#[test]
fn a_rival_keeps_its_pace_and_the_duel_ends_with_it() {
    let play = PlayLoop::new(setup(&[("variant", "guideline")]), &Brain::Random, 0, 0).unwrap();
    let mut play = play.against(&Brain::Random).unwrap();
    play.set_speed(0);
    play.set_pace(usize::MAX);
    play.advance(&[], 125);
    assert_eq!(play.frames()[1].counter("pieces"), Some(10));
    let last = play.advance(&[], 3000);
    assert!(play.has_won() && play.advance(&[HardDrop], 60) == last);
    play.next_game();
    assert!(!play.is_over() && play.game() == 1);
    assert!(matches!(wide().against(&Brain::Random), Err(LabError::NoDuels)));
}

#[test]
fn after_a_hold_the_hint_is_for_the_piece_in_hand() {
    let setup = setup(&[("variant", "guideline"), ("nodes", "2000")]);
    let mut play = PlayLoop::new(setup, &brain("duelist"), 0, 0).unwrap();
    play.set_hints(true);
    for _ in 0..8 {
        play.advance(&[], 0);
        let frame = play.advance(&[Hold], 0);
        assert_eq!(frame.aimed_piece(), Some(frame.falling.unwrap().piece));
        play.tap(HardDrop);
    }
}

#[test]
fn each_rung_of_the_ladder_is_rated_higher_and_plays_at_its_own_pace() {
    let game = Description::first_with(Ability::Duels).unwrap();
    assert!(game.ladder.is_sorted_by(|lower, higher| lower.rating < higher.rating));
    let setup = setup(&[("variant", game.name), ("nodes", "500")]);
    let start = || PlayLoop::new(setup.clone(), &Brain::Random, 0, 0).unwrap();
    let mut play = start().on_rung(0).unwrap();
    assert!(!play.climb(-1));
    for (number, rung) in (1..).zip(game.ladder) {
        play.advance(&[], 500);
        let pieces = (rung.pps * 500.0 / 60.0) as u64;
        assert_eq!((rung.number, play.frames()[1].counter("pieces")), (number, Some(pieces)));
        assert_eq!(play.climb(1), number < game.ladder.len());
    }
    let refusal = start().on_rung(game.ladder.len()).err().unwrap();
    assert_eq!(refusal.to_string(), "the ladder has rungs 1 to 12");
}
