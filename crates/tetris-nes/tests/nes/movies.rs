use tetris_nes::{Buttons, Movie, MovieError};

use crate::play;

fn short_movie() -> String {
    let (mut movie, mut game) = Movie::starting(18, [3, 5]).unwrap();
    play(&mut game, 5, |buttons, _| movie.push(buttons));
    movie.to_string()
}

#[test]
fn a_movie_plays_as_the_game_that_it_was_made_of() {
    for level in 0..20 {
        let (mut movie, mut game) = Movie::starting(level, [level, 7]).unwrap();
        assert_eq!(game.progress().level, level);
        play(&mut game, 30, |buttons, _| movie.push(buttons));
        while game.phase() != tetris_nes::Phase::Spawning {
            game.step(Buttons::NONE);
            movie.push(Buttons::NONE);
        }
        let read: Movie = movie.to_string().parse().unwrap();
        let end = *read.play().unwrap().end();
        assert_eq!((end.field, end.score, end.pieces), (game.field(), game.score(), 30));
        assert!(end.score > 0 && !read.is_of_other_rom());
    }
}

#[test]
fn line_ends_and_spaces_for_released_buttons_change_nothing() {
    let text = short_movie();
    for other in [text.replace('\n', "\r\n"), text.replace('.', " "), format!("{text}\n\n")] {
        assert_eq!(other.parse::<Movie>(), text.parse());
    }
}

#[test]
fn what_cannot_be_played_is_refused_by_name() {
    let text = short_movie();
    let line = text.lines().count() + 1;
    for (spoilt, expected) in [
        (text.replace("palFlag 0", "palFlag 1"), MovieError::Pal),
        (text.replace("FDS 0", "savestate base64:AAAA"), MovieError::SavedState),
        (text.replace("FDS 0", "binary 1"), MovieError::Binary),
        (format!("{text}|0|..."), MovieError::Frame { line }),
        (format!("{text}|1|........|||"), MovieError::Command { line }),
        ("|0|........|||\n".repeat(Movie::MOST_FRAMES + 1), MovieError::TooLong),
    ] {
        assert_eq!(spoilt.parse::<Movie>(), Err(expected));
    }
    assert_eq!("version 3".parse::<Movie>().unwrap().play(), Err(MovieError::NoGame));
}

#[test]
fn a_b_type_game_is_refused_by_name() {
    // The third Start leaves the menu on which Right chooses the B-type game.
    let (start, _) = Movie::starting(0, [4, 0]).unwrap();
    let starts = start.frames().iter().enumerate().filter(|(_, held)| held.any(Buttons::START));
    let leaving = starts.map(|(frame, _)| frame).nth(2).unwrap();
    let mut movie = Movie::default();
    for (frame, &held) in start.frames().iter().enumerate() {
        movie.push(if frame + 2 == leaving { Buttons::RIGHT } else { held });
    }
    assert_eq!(movie.play(), Err(MovieError::BType));
}
