//! No input is accepted and ignored, and an agent's own game is known in time.

use crate::Desk;

#[test]
fn explain_shows_the_agent_every_piece_that_is_named() {
    let desk = Desk::new();
    assert_eq!(desk.json("explain duelist --piece IOLJSZTIOLJ")["queue"], "IOLJSZTIOLJ");
    desk.refuses("explain duelist --piece IOLJSZT --preview 2", 1, "use --preview 6");
    desk.refuses("explain duelist --piece IOLJSZTIOLJSZTIO", 1, "the piece and 14 more");
}

#[test]
fn a_flag_that_nothing_reads_is_refused() {
    let desk = Desk::new();
    desk.text("eval lame --max-pieces 3 --trace moves");
    for (line, flag) in [
        ("explain duelist --garbage 0.8", "--garbage"),
        ("explain duelist --pending hidden", "--pending"),
        ("explain lame --piece T --pieces only:SZ", "--pieces"),
        ("explain lame --piece TSZ --preview 1", "--preview"),
        ("explain lame --game hatetris --beam 3", "--beam"),
        ("eval lame --game hatetris --beam 3", "--beam"),
        ("compare lame lee --game hatetris --beam 3", "--beam"),
        ("watch lame --game hatetris --beam 3", "--beam"),
        ("play lame --game hatetris --beam 3", "--beam"),
        ("evolve --game hatetris --beam 3 --population 4 --generations 1", "--beam"),
        ("eval lame --method play --spacing 3 --budget 10k", "--spacing"),
        ("replay moves --fumen --enemy mild", "--enemy"),
    ] {
        desk.refuses(line, 1, &format!("leave {flag} out"));
    }
    desk.refuses("replay moves --fumen --game guideline", 1, "is a trace of the research game");
    desk.text("compare lame well-weights --beam 3 --max-pieces 5");
}

#[test]
fn what_holds_for_the_game_but_makes_no_difference_is_pointed_out() {
    let desk = Desk::new();
    let fumen = desk.json("explain duelist --piece TSZ --hold I")["fumen"].clone();
    let quick = "--games 2 --max-pieces 5";
    for (line, note) in [
        (format!("eval keynet --preview 2 {quick}"), "preview makes no difference"),
        (format!("eval random --game guideline --nodes 9 {quick}"), "nodes makes no difference"),
        (format!("eval duelist --pending hidden {quick}"), "pending makes no difference"),
        (format!("eval lame --position {} {quick}", fumen.as_str().unwrap()), "hold and queue"),
        ("explain lame --piece T --seed 3".into(), "seed makes no difference"),
        ("eval lame --game hatetris --seed 3".into(), "seed makes no difference"),
        ("eval lame --pieces fixed:TSZ --seed 3".into(), "seed makes no difference"),
        ("explain keynet --piece TSZ".into(), "does not look ahead"),
    ] {
        assert!(desk.text(&line).contains(note), "{line}");
        assert!(desk.json(&line)["notes"].to_string().contains(note), "{line}");
    }
    assert!(desk.json(&format!("eval lame --preview 2 --seed 3 {quick}"))["notes"].is_null());
}

#[test]
fn an_agents_own_game_decides_what_its_flags_may_be() {
    let desk = Desk::new();
    assert!(desk.text("eval duelist --preview 10 --games 1 --max-pieces 3").contains("preview 10"));
    assert!(desk.text("settings versus --preview 10").contains("game.preview = 10"));
    desk.refuses("settings genetic --preview 10", 2, "in the research game");
}

#[test]
fn an_agent_of_another_game_is_sent_there() {
    let desk = Desk::new();
    for (line, message) in [
        (
            "eval duelist --game hatetris",
            "plays the guideline game, and cannot play HATETRIS; use --game guideline",
        ),
        (
            "explain well-weights --game guideline --think 1ms",
            "plays HATETRIS, and cannot play the guideline game",
        ),
        ("compare duelist well-weights", "agent 2: this agent plays HATETRIS"),
        ("eval valuenet-10 --game guideline", "a board of 10x20; use --game research\n"),
        ("eval valuenet-10 --size 8x8", "cannot play on 8x8; use --size 10x10\n"),
        ("versus valuenet-10 lee", "10x20\n"),
        ("versus duelist well-weights", "well-weights plays HATETRIS"),
        ("bot well-weights", "well-weights plays HATETRIS"),
    ] {
        desk.refuses(line, 1, message);
    }
}
