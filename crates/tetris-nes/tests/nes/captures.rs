//! Games of our own, written as NestrisChamps would have read them, and then recovered.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use tetris_core::Stream;
use tetris_nes::{Capture, CaptureError, Field, Game, Phase, Placement, Randomiser, Rules};

use crate::play;

const PIECES: u64 = 120;

/// A frame of version 3.
fn frame(game: &Game) -> Vec<u8> {
    let preview = "TJZOSLI".find(game.next_piece().letter()).unwrap() as u64;
    let progress = game.progress();
    let mut numbers = vec![(3, 3), (1, 2), (0, 3), (7, 16), (0, 28)];
    numbers.extend([(progress.lines.into(), 12), (progress.level.into(), 8), (game.score(), 24)]);
    numbers.extend([(31, 5), (preview, 3), (31, 5), (7, 3), (0, 36), (0, 36)]);
    let (field, falling) = (game.field(), game.active().cells());
    for (y, x) in (0..Field::HEIGHT).rev().flat_map(|y| (0..Field::WIDTH).map(move |x| (y, x))) {
        let is_falling = game.phase() == Phase::Falling && falling.contains(&(x, y));
        numbers.push((u64::from(field.is_filled(x, y) || is_falling), 2));
    }
    let bits = numbers
        .into_iter()
        .flat_map(|(number, count)| (0..count).rev().map(move |bit| (number >> bit & 1) as u8));
    bits.collect::<Vec<_>>()
        .chunks(8)
        .map(|byte| byte.iter().fold(0, |sum, bit| sum << 1 | bit))
        .collect()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Every other frame of a game, its placements, and the game at its end.
fn filmed() -> (Vec<Vec<u8>>, Vec<Placement>, Game) {
    let mut game = Game::new(Rules::new(18), Randomiser::gym(0x87AB12));
    let (mut frames, mut placements) = (Vec::new(), Vec::new());
    play(&mut game, PIECES, |_, game| {
        frames.push(frame(game));
        if game.pieces() > placements.len() as u64 {
            placements.push(game.active());
        }
    });
    for _ in 0..50 {
        game.step(Default::default());
        frames.push(frame(&game));
    }
    (frames.into_iter().step_by(2).collect(), placements, game)
}

#[test]
fn every_placement_is_recovered_though_cells_are_misread() {
    let (mut frames, placements, game) = filmed();
    let mut stream = Stream::new(0, "noise", 0);
    for frame in frames.iter_mut().step_by(7) {
        frame[23 + stream.below(50) as usize] ^= 1 << (2 * stream.below(4));
    }
    let file = packed(&frames.concat());
    assert!(Capture::is_ngf(&file));
    let recovered = Capture::from_ngf(&file).unwrap().recover();
    assert_eq!(
        Vec::from_iter(recovered.turns().iter().filter_map(|turn| turn.placement)),
        placements
    );
    let end = recovered.end();
    assert_eq!(
        (end.progress, end.score, recovered.unrecovered()),
        (game.progress(), game.score(), 0)
    );
}

#[test]
fn placements_in_a_gap_of_the_video_are_counted_as_unrecovered() {
    let (mut frames, _, game) = filmed();
    frames.drain(1000..1150);
    let recovered = Capture::from_ngf(&packed(&frames.concat())).unwrap().recover();
    assert!((3..=9).contains(&recovered.unrecovered()), "{}", recovered.unrecovered());
    assert_eq!((recovered.end().pieces, recovered.end().progress), (PIECES, game.progress()));
}

#[test]
fn a_damaged_file_is_refused_with_the_cause() {
    let first = frame(&Game::new(Rules::new(18), Randomiser::POWER_ON));
    let with_second = |change: fn(&mut Vec<u8>)| {
        let mut second = first.clone();
        change(&mut second);
        packed(&[&first[..], &second].concat())
    };
    let megabyte = packed(&[0; 1 << 20]);
    for (file, expected) in [
        (packed(&[]), CaptureError::Empty),
        (with_second(|frame| frame.truncate(50)), CaptureError::CutShort { frame: 2 }),
        (with_second(|frame| frame[0] = 4 << 5), CaptureError::Version { frame: 2, version: 4 }),
        (with_second(|frame| frame[2] += 1), CaptureError::OtherGame { frame: 2 }),
        (megabyte.repeat(65), CaptureError::TooLarge),
    ] {
        assert_eq!(Capture::from_ngf(&file).unwrap_err(), expected);
    }
    assert!(matches!(Capture::from_ngf(&first), Err(CaptureError::Packing(_))));
}
