//! The falling game, key by key.

use tetris_core::*;

/// The piece's orientation, column, row and whether it is locked, after some keys.
fn after(board: &Board, piece: Piece, gravity: u64, keys: &str) -> (usize, usize, usize, bool) {
    let mut falling = Falling::new(board, piece, Gravity::new(gravity).unwrap());
    keys.chars().for_each(|key| falling.press(board, Key::from_letter(key).unwrap()));
    (
        falling.placement().shape().orientation(),
        falling.placement().x(),
        falling.y(),
        falling.is_locked(),
    )
}

#[test]
fn pieces_appear_in_the_middle_and_turn_about_it() {
    let empty = Board::default();
    assert_eq!(after(&empty, Piece::T, 9, ""), (0, 3, 22, false));
    assert_eq!(after(&empty, Piece::T, 9, "U"), (1, 3, 22, false));
    assert_eq!(after(&empty, Piece::I, 9, ""), (0, 4, 20, false));
    assert_eq!(after(&empty, Piece::I, 9, "U"), (1, 3, 21, false));
    assert_eq!(after(&empty, Piece::I, 9, "UU"), (0, 4, 20, false));
}

#[test]
fn a_blocked_key_does_nothing_and_there_are_no_kicks() {
    let empty = Board::default();
    assert_eq!(after(&empty, Piece::I, 99, "LLLLLLU"), (0, 0, 20, false));
    assert_eq!(after(&empty, Piece::T, 99, "URRRRRRRU"), (1, 8, 22, false));
    assert_eq!(after(&empty, Piece::I, 99, &format!("U{}U", "S".repeat(30))), (1, 3, 0, false));
}

#[test]
fn gravity_acts_after_the_key_of_every_nth_tick() {
    let empty = Board::new(Size::MIN);
    assert_eq!(after(&empty, Piece::O, 3, ".."), (0, 1, 6, false));
    assert_eq!(after(&empty, Piece::O, 3, "..L"), (0, 0, 5, false));
    assert_eq!(after(&empty, Piece::O, 1, "......"), (0, 1, 0, false));
    assert_eq!(after(&empty, Piece::O, 1, "......RL"), (0, 2, 0, true));
}

#[test]
fn a_piece_can_slide_under_a_roof_and_drop_from_there() {
    let board = Board::parse(Size::new(4, 6).unwrap(), "##..\n....\n....\n....").unwrap();
    assert_eq!(after(&board, Piece::O, 99, "D"), (0, 1, 4, true));
    assert_eq!(after(&board, Piece::O, 99, "RSSSSSSSLLD"), (0, 0, 0, true));
}

#[test]
fn the_top_out_rule_applies_at_the_lock() {
    let mut board = Board::parse(Size::MIN, ".#..\n.#..\n.#..").unwrap();
    let mut falling = Falling::new(&board, Piece::O, Gravity::default());
    assert_eq!(falling.land(&mut board), Err(PlaceError::TopOut));
    falling.press(&board, Key::Right);
    assert_eq!(falling.land(&mut board).unwrap().y(), 0);
}
