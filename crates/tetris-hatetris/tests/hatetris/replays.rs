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

/// A whole game, in which each piece goes where it leaves the lowest stack.
fn whole_game() -> Replay {
    let mut game = Game::new(Enemy::Hatetris);
    while let Some(lowest) = game.outcomes().into_iter().min_by_key(Well::height) {
        for key in game.route(&lowest).unwrap() {
            game.press(key);
        }
    }
    game.hard_drop();
    assert!(game.is_over());
    game.replay()
}

fn encodings(replay: &Replay) -> [String; 4] {
    [replay.letters(), replay.hex(), replay.base65536(), replay.base2048()]
}

#[test]
fn words_are_no_replay() {
    for words in ["best", "bestgame", "Hatetris", "my best game", "record99", "runs\nrecord"] {
        assert!(matches!(letters(words), Err(ReplayError::Words { line: 1, .. })), "{words}");
    }
    for words in ["моя игра", "Ergebnisgröße", "καλημερα", "我的最好的一局", "เกมของผม"]
    {
        assert!(letters(words).is_err(), "{words}");
    }
}

#[test]
fn a_title_is_named_rather_than_played() {
    for text in encodings(&whole_game()) {
        for title in ["My best game", "Hatetris", "27", "Рекорд", "记录"] {
            let titled = letters(&format!("\n{title}\r\n{text}\r\n"));
            assert!(matches!(titled, Err(ReplayError::Words { line: 2, .. })), "{title}: {text}");
        }
        let signed = letters(&format!("{text}\nby myself"));
        assert!(matches!(signed, Err(ReplayError::Words { line: 2, .. })), "{text}");
        assert!(letters(&format!("Hatetris {text}")).is_err(), "{text}");
    }
}

#[test]
fn a_slip_among_letters_or_hex_is_named() {
    assert_eq!(letters("56AA AAéA AAAA"), Err(ReplayError::Foreign { place: 8, mark: 'é' }));
    assert_eq!(
        letters("AAAA AAAA\nAAAA AXAA AA"),
        Err(ReplayError::Foreign { place: 17, mark: 'X' })
    );
    assert_eq!(letters("LLLLDDDDDDDDEDDD"), Err(ReplayError::Foreign { place: 13, mark: 'E' }));
}

#[test]
fn zero_width_spaces_and_wrapping_change_nothing() {
    for text in encodings(&whole_game()) {
        let characters: Vec<char> = text.chars().collect();
        for (width, separator) in [(1, "\u{200B}"), (1, "\n"), (7, "\r\n"), (30, "\u{200B}\n")] {
            let parts: Vec<String> = characters.chunks(width).map(String::from_iter).collect();
            assert_eq!(letters(&parts.join(separator)).unwrap(), letters(&text).unwrap());
        }
    }
}

#[test]
fn a_whole_game_is_read_even_if_its_runs_are_cut_short() {
    // Each byte is two runs of one down, and 90 downs are a whole game.
    let downs = |count: usize| letters(&base65536::encode(&vec![0x88; count / 2], None));
    assert_eq!(downs(90), Ok("D".repeat(90)));
    assert_eq!(downs(80), Err(ReplayError::NotMoves));
}
