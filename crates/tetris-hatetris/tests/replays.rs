//! Replays as people paste them.

use tetris_hatetris::*;

fn letters(text: &str) -> Result<String, ReplayError> {
    text.parse().map(|replay: Replay| replay.letters())
}

#[test]
fn the_first_encoding_that_fits_is_taken() {
    assert_eq!(letters("DDD").unwrap(), "DDD");
    assert_eq!(letters("DD D").unwrap(), "URURUR");
    assert_eq!(letters("A9 #\nE").unwrap(), "DDDRUD");
    assert_eq!(letters("LR DU\r\nLL").unwrap(), "LRDULL");
}

#[test]
fn what_is_no_replay_says_why() {
    for (text, error) in [
        (" \n", ReplayError::Empty),
        ("a9e", ReplayError::LowerCase),
        ("lrd", ReplayError::LowerCase),
        ("\u{A39} !\u{507}", ReplayError::Foreign { place: 3, mark: '!' }),
        ("\u{24EA4}x", ReplayError::Foreign { place: 2, mark: 'x' }),
        ("\u{A39}", ReplayError::CutShort),
        (&"D".repeat(Replay::LONGEST + 1), ReplayError::TooLong),
    ] {
        assert_eq!(letters(text), Err(error));
    }
}

#[test]
fn a_lock_above_the_bar_ends_the_game_and_later_moves_are_ignored() {
    let game = "D".repeat(500).parse::<Replay>().unwrap().play(Enemy::Hatetris);
    assert_eq!((game.is_over(), game.pieces(), game.lines(), game.moves()), (true, 9, 0, 90));
}
