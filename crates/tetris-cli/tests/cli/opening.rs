//! A file is opened as what it is, or refused as what it is.

use crate::Desk;

#[test]
fn the_best_game_of_a_search_just_opens() {
    let desk = Desk::new();
    let solved = desk.json("solve --game hatetris --width 20 --out search");
    assert_eq!(desk.json("replay search/best.txt")["lines"], solved["lines"]);
    assert!(desk.text("replay search/best.txt").starts_with("HATETRIS: "));
    assert!(desk.text("replay search/best.txt --enemy mild").starts_with("HATETRIS Mild: "));
    let text = solved["replay"].as_str().unwrap();
    assert_eq!(desk.json(&format!("replay {text}"))["lines"], solved["lines"]);
}

#[test]
fn a_mistyped_name_or_plain_words_are_no_replay() {
    let desk = Desk::new();
    desk.write("notes", "My best game so far");
    for game in ["", "--game hatetris"] {
        for name in ["best", "besttxt", "myrecord", "rekordä"] {
            desk.refuses(&format!("replay {name} {game}"), 1, &format!("there is no file {name}"));
        }
        desk.refuses(&format!("replay notes {game}"), 1, "notes");
    }
    desk.refuses("replay 2024", 1, "there is no file 2024");
    desk.refuses("replay notes", 1, "notes is text that begins \"My best game so far\"");
}

#[test]
fn a_file_of_another_kind_is_called_what_it_is() {
    let desk = Desk::new();
    desk.write("photo.jpg", b"\xFF\xD8\xFF\xE0\0\x10JFIF\0");
    for command in ["replay", "eval", "show", "evolve", "eval lame --position"] {
        desk.refuses(&format!("{command} photo.jpg"), 1, "photo.jpg is a picture (JPG)");
    }
    desk.write("mine.toml", "[weights]\nholes = -1");
    desk.text("eval lame --max-pieces 3 --trace moves");
    desk.refuses("replay mine.toml", 1, "mine.toml is an agent, not a recording");
    desk.refuses("evolve mine.toml", 1, "mine.toml is an agent, not a recipe");
    desk.refuses("eval moves", 1, "moves is a trace of the research game, not an agent");
}
