//! What an agent would play, in any game.

use tetris_arena::*;

use crate::{brain, descriptions::quick, setup};

fn queue(letters: &str) -> Question {
    Question::default().with_queue(letters).unwrap()
}

#[test]
fn each_game_answers_with_the_move_that_its_session_then_makes() {
    for &game in Description::all() {
        let question = if game.can(Ability::Queue) { queue("t, s z") } else { Question::default() };
        let helper = brain(game.helper);
        let analysis = quick(game).analyse(&helper, &question).unwrap();
        assert_eq!(analysis.candidates.is_empty(), !game.can(Ability::Candidates));
        let mut session = quick(game).start_at(&helper, &question).unwrap();
        session.finish_move();
        let stack = session.frame().stack;
        let cells = analysis.frame.aim.unwrap();
        assert!(cells.iter().all(|&(x, y)| stack.cell(x, y) != Cell::Empty), "{game:?}");
    }
}

#[test]
fn a_question_that_does_not_suit_the_game_is_refused_with_its_mend() {
    let mend = |options: &[(&str, &str)], question: Question| {
        setup(options).analyse(&brain("lame"), &question).unwrap_err().mend().unwrap()
    };
    let set = |option: &str, value: &str| Mend::Set { option: option.into(), value: value.into() };
    assert_eq!(mend(&[], Question::default()), set("piece", "T"));
    assert_eq!(mend(&[("preview", "2")], queue("T")), set("piece", "TSS"));
    assert_eq!(
        mend(&[], queue("T").with_hold("I").unwrap()),
        Mend::Remove { option: "hold".into() }
    );
    assert_eq!(
        mend(&[("variant", "hatetris")], queue("T")),
        Mend::Remove { option: "piece".into() }
    );
    assert_eq!(
        mend(&[("variant", "guideline"), ("preview", "1")], queue("TSZL")),
        set("preview", "3")
    );
}

#[test]
fn a_key_network_shows_the_largest_output_behind_each_key() {
    let analysis = setup(&[("size", "8x15")]).analyse(&brain("keynet-dense"), &queue("T")).unwrap();
    assert_eq!(analysis.presses.len(), analysis.keys.len());
    for press in &analysis.presses {
        let pressed = press.outputs.iter().find(|(key, _)| *key == press.key).unwrap().1;
        assert!(press.outputs.iter().all(|&(_, output)| output <= pressed), "{press:?}");
    }
}
