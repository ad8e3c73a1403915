//! Quizzes in fumens' comments. The fumens were written by the npm package tetris-fumen, and each
//! page plays the current piece.

use tetris_core::{Fumen, PositionErrorKind};

/// Each page's quiz as a comment would have it, or `-` if it has none.
fn quizzes(fumen: &str) -> Vec<String> {
    let fumen = Fumen::parse(fumen).unwrap();
    let on_page = |number| match fumen.try_quiz(number).unwrap() {
        Some(quiz) => quiz.to_string(),
        None => "-".into(),
    };
    (1..=fumen.page_count()).map(on_page).collect()
}

#[test]
fn the_next_quiz_of_a_chain_starts_when_the_first_runs_out() {
    // #Q=[](T)I;#Q=[](S)ZO
    let chain =
        "v115@vhDVQYuAFLDmClcJSAVDEHBEooRBUoAVBJ4azBFLDm?ClcJSAVDEHBEooRBToAVBaHBAARmBXXBAAA";
    assert_eq!(quizzes(chain), ["#Q=[](T)I", "#Q=[](I)", "#Q=[](S)ZO", "#Q=[](Z)O"]);
    // #Q=[](T)I;well done
    let remark = "v115@vhCVQYjAFLDmClcJSAVDEHBEooRBUoAVBJ4azB3oMD?EFbEmDPGdCARmBAAA";
    assert_eq!(quizzes(remark), ["#Q=[](T)I", "#Q=[](I)", "-"]);
}

#[test]
fn the_held_piece_becomes_current_when_the_queue_runs_out() {
    // #Q=[I](T)
    let fumen = "v115@vhCVQYVAFLDmClcJSAVDVSAVG88AYe88AZAAAARmBA?AA";
    assert_eq!(quizzes(fumen), ["#Q=[I](T)", "#Q=[](I)", "-"]);
}

#[test]
fn a_remark_after_a_space_gives_no_pieces() {
    // #Q=[I](T)SZO opener
    let opener = "v115@vhFVQYhAFLDmClcJSAVDVSAVG88AYe88A5srgCFbML?EwIprDSBAAAXhBUXBTNBRIBAAA";
    assert_eq!(
        quizzes(opener),
        ["#Q=[I](T)SZO", "#Q=[I](S)ZO", "#Q=[I](Z)O", "#Q=[I](O)", "#Q=[](I)", "-"]
    );
    // #Q=[](T)SZ LST stacking
    let stacking = "v115@vhDVQYnAFLDmClcJSAVDEHBEooRBUoAVBzn88AQyTx?CFbsYE0Sg/DJmhCAXhBUXBAAA";
    assert_eq!(quizzes(stacking), ["#Q=[](T)SZ", "#Q=[](S)Z", "#Q=[](Z)", "-"]);
    // #Q=[](T)SZ, an ideographic space, and a Japanese word.
    let japanese = "v115@vhBVQYoAFLDmClcJSAVDEHBEooRBUoAVBznEfETYk2?AlPyHBYDEfE1HoHBAAA";
    assert_eq!(quizzes(japanese), ["#Q=[](T)SZ", "#Q=[](S)Z"]);
}

#[test]
fn spaces_may_part_the_pieces() {
    // #Q=[](T)SZ OI
    let fumen = "v115@vhBVQYbAFLDmClcJSAVDEHBEooRBUoAVBzn88AwWdB?AAAA";
    assert_eq!(quizzes(fumen), ["#Q=[](T)SZOI", "#Q=[](S)ZOI"]);
}

#[test]
fn a_stray_letter_is_an_error() {
    // #Q=[](T)SXZ
    let fumen = Fumen::parse("v115@vhBVQYXAFLDmClcJSAVDEHBEooRBUoAVBz0DCAAAA").unwrap();
    for number in [1, 2] {
        let error = fumen.try_quiz(number).unwrap_err();
        assert_eq!((error.kind(), error.page()), (PositionErrorKind::QuizLetter('X'), Some(1)));
        assert_eq!(fumen.quiz(number), None);
    }
}
