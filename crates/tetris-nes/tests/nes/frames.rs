//! Timing, levels and score, against the figures that negative-seven measured.

use tetris_nes::{Buttons, Field, Game, Phase, Piece, Randomiser, Rules};

use crate::field;

fn game(level: u8, start: &Field, piece: Piece) -> Game {
    Game::new(Rules::new(level), Randomiser::gym(0x123456)).with_field(start).with_queue(&[piece])
}

/// Holds `buttons` until the game is in `phase`, and gives the frames that took.
fn frames_until(game: &mut Game, buttons: Buttons, phase: Phase) -> usize {
    let mut reached = (1..5000).filter(|_| {
        game.step(buttons);
        game.phase() == phase
    });
    reached.next().expect("the phase comes")
}

/// The frames, counted from 1, in which the piece moves sideways while `buttons` are held.
fn shifts(game: &mut Game, buttons: Buttons, frames: usize) -> Vec<usize> {
    let moves = |_: &usize| {
        let before = game.active().pivot().0;
        game.step(buttons);
        game.active().pivot().0 != before
    };
    (1..=frames).filter(moves).collect()
}

#[test]
fn auto_repeat_waits_sixteen_frames_and_then_six() {
    assert_eq!(shifts(&mut game(0, &Field::EMPTY, Piece::T), Buttons::LEFT, 40), [1, 17, 23, 29]);
}

#[test]
fn a_tap_against_a_wall_charges_auto_repeat() {
    let mut game = game(0, &Field::EMPTY, Piece::T);
    for _ in 0..4 {
        game.step(Buttons::NONE);
        game.step(Buttons::LEFT);
    }
    assert_eq!(game.charge(), 0);
    game.step(Buttons::NONE);
    game.step(Buttons::LEFT);
    assert_eq!(game.charge(), 16);
}

#[test]
fn each_level_has_its_gravity() {
    for (level, frames_per_row) in
        [(0, 48), (8, 8), (9, 6), (12, 5), (15, 4), (18, 3), (19, 2), (28, 2), (29, 1)]
    {
        let frames =
            frames_until(&mut game(level, &Field::EMPTY, Piece::O), Buttons::NONE, Phase::Locking);
        assert_eq!(frames, 19 * frames_per_row, "level {level}");
    }
}

#[test]
fn the_next_piece_comes_later_after_a_higher_one() {
    for (height, delay) in [(0, 10), (1, 12), (5, 14), (9, 16), (13, 18)] {
        let mut game = game(18, &Field::from_fn(|x, y| x == 4 && y < height), Piece::O);
        frames_until(&mut game, Buttons::NONE, Phase::Locking);
        assert_eq!(
            frames_until(&mut game, Buttons::NONE, Phase::Falling),
            delay,
            "on {height} rows"
        );
    }
}

#[test]
fn the_first_new_level_comes_at_the_consoles_count_of_lines() {
    for (level, lines) in [(0, 10), (9, 100), (15, 100), (16, 110), (18, 130), (19, 140), (29, 200)]
    {
        let level_at = |lines| Rules::new(level).start().after(lines).level;
        assert_eq!([lines - 1, lines, lines + 10].map(level_at), [level, level + 1, level + 2]);
    }
}

#[test]
fn a_tetris_is_scored_at_the_level_that_it_brings() {
    let start = field(&["#####.####"; 4]);
    let mut game = game(18, &start, Piece::I).with_progress(Rules::new(18).start().after(128));
    game.step(Buttons::A);
    frames_until(&mut game, Buttons::NONE, Phase::Spawning);
    assert_eq!((game.score(), game.progress().level, game.field()), (24_000, 19, Field::EMPTY));
}

#[test]
fn the_clear_that_reaches_the_line_cap_counts_and_ends_the_game() {
    let rules = Rules::new(18).with_line_cap(Some(3));
    let mut game = game(18, &field(&["#####.####"; 4]), Piece::I).with_rules(rules);
    game.step(Buttons::A);
    frames_until(&mut game, Buttons::NONE, Phase::Capped);
    assert_eq!((game.score(), game.is_over()), (22_800, true));
}
