//! What a GIF shows, read back by a decoder.

use std::time::Duration;

use tetris_arena::{Brain, Frame, Setup};
use tetris_picture::Animation;

/// Each picture as it is seen, with its delay.
fn seen(moments: &[Frame]) -> Vec<(Vec<u8>, u16)> {
    let mut animation = Animation::new(&["\u{1b}a\nname".into()], &moments[..1]);
    for frame in moments {
        animation.add(std::slice::from_ref(frame), Duration::from_millis(100));
    }
    let bytes = animation.finish();
    let mut decoder = gif::DecodeOptions::new().read_info(&bytes[..]).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![0; width * usize::from(decoder.height())];
    let mut all = Vec::new();
    while let Some(picture) = decoder.read_next_frame().unwrap() {
        let under = &mut screen[usize::from(picture.top) * width..];
        for (old, &new) in under.iter_mut().zip(picture.buffer.iter()) {
            *old = if Some(new) == picture.transparent { *old } else { new };
        }
        all.push((screen.clone(), picture.delay));
    }
    all
}

#[test]
fn each_picture_shows_its_own_moment_and_equal_ones_are_joined() {
    let setup = Setup::from_options([("variant", "guideline"), ("garbage", "1")]).unwrap();
    let mut session = setup.arena().start(&Brain::find("lame").unwrap(), 0, 0).unwrap();
    let mut moments = vec![session.frame(); 3];
    for _ in 0..12 {
        session.finish_move();
        moments.push(session.frame());
    }
    let all = seen(&moments);
    let delays: Vec<u16> = all.iter().map(|picture| picture.1).collect();
    assert_eq!(delays, [&[30][..], &[10; 11], &[210]].concat());
    for (picture, moment) in all.iter().zip(&moments[2..]) {
        assert!(picture.0 == seen(std::slice::from_ref(moment))[0].0);
    }
}
