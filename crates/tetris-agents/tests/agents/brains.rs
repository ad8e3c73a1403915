//! Brains as files and as text.

use tetris_agents::*;

#[test]
fn every_built_in_brain_survives_both_formats() {
    for builtin in Builtin::all() {
        let brain = builtin.brain();
        assert!(brain.to_bytes().len() < 4_000_000, "{}", builtin.name());
        assert!(Brain::from_bytes(&brain.to_bytes()).unwrap() == brain, "{}", builtin.name());
        assert!(Brain::from_toml(&brain.to_toml()).unwrap() == brain, "{}", builtin.name());
    }
}

#[test]
fn a_brain_is_found_by_name_file_or_folder() {
    let folder = tempfile::tempdir().unwrap();
    let lame = Brain::find("LAME").unwrap();
    lame.save(&folder.path().join("best.brain")).unwrap();
    let typed =
        "\u{feff}[Weights]\r\n\r\nMax_Height = -8\r\nholes = -1.25\r\n\"mean height\" = -4e1\r\n";
    std::fs::write(folder.path().join("typed.toml"), typed).unwrap();
    for name in ["", "best.brain", "typed.toml"] {
        assert_eq!(Brain::find(folder.path().join(name).to_str().unwrap()).unwrap(), lame);
    }
    assert!(
        Brain::find("delacherie")
            .unwrap_err()
            .to_string()
            .ends_with("did you mean \"dellacherie\"?")
    );
}

#[test]
fn bad_weights_name_their_fault() {
    for (text, message) in [
        ("[weights]\nhols = 1", "weights.hols: unknown feature \"hols\"; did you mean \"holes\"?"),
        ("[weights]\nholes = inf", "weights.holes: inf is not a finite number"),
        ("[weights]\nholes = 1e39", "weights.holes: 1e39 is out of range"),
        ("[wieghts]\nholes = 1", "did you mean \"weights\"?"),
        ("holes = 1", "write a [weights] table"),
        ("", "write a [weights] table"),
    ] {
        let error = Brain::from_toml(text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_column_beyond_the_wall_is_refused() {
    let brain = Brain::from_toml("[weights]\nstep-9 = 1").unwrap();
    let error = brain.check(Size::default()).unwrap_err().to_string();
    assert_eq!(
        error,
        "this brain uses step-9, which needs a board at least 11 wide; this one is 10x20"
    );
}
