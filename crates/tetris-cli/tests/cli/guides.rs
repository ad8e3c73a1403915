//! The manual's commands print what it says that they print.
//!
//! In a `console` block, `$ tetris` starts a command and the lines below it are its output, where a
//! line of `...` stands for any number of lines. A word after the block's language changes how it
//! is treated: `slow` blocks run only in an ignored test, `timed` ones need only succeed because
//! their games do not repeat, and `file=NAME` is a file that the reader is told to save.

use std::{fs, path::Path};

use crate::Desk;

/// A fenced block of a page.
struct Block {
    language: String,
    /// The word after the language, or nothing.
    mark: String,
    text: String,
}

fn read(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs").join(name);
    fs::read_to_string(path).unwrap().replace("\r\n", "\n")
}

fn blocks(page: &str) -> Vec<Block> {
    let mut blocks = Vec::new();
    for fenced in read(page).split("```").skip(1).step_by(2) {
        let (opening, text) = fenced.split_once('\n').unwrap();
        let (language, mark) = opening.split_once(' ').unwrap_or((opening, ""));
        blocks.push(Block { language: language.into(), mark: mark.into(), text: text.into() });
    }
    blocks
}

/// Runs the page's commands in order, and returns how many there were.
fn follow(desk: &Desk, page: &str, is_wanted: impl Fn(&Block) -> bool) -> usize {
    let mut commands = 0;
    for block in blocks(page) {
        if let Some(name) = block.mark.strip_prefix("file=") {
            desk.write(name, &block.text);
        }
        if block.language != "console" || !is_wanted(&block) {
            continue;
        }
        for example in block.text.split("$ tetris ").skip(1) {
            let (line, shown) = example.split_once('\n').unwrap();
            let output = desk.command("").args(shlex::split(line).unwrap()).output().unwrap();
            let errors = String::from_utf8(output.stderr).unwrap();
            assert!(output.status.success(), "{page}: `tetris {line}` failed: {errors}");
            let printed = String::from_utf8(output.stdout).unwrap();
            assert!(
                block.mark == "timed" || agrees(shown, &printed),
                "{page} shows other output for `tetris {line}` than this:\n{printed}"
            );
            commands += 1;
        }
    }
    commands
}

fn agrees(shown: &str, printed: &str) -> bool {
    let shown: Vec<&str> = shown.lines().map(without_timing).collect();
    let printed: Vec<&str> = printed.lines().map(without_timing).collect();
    lines_agree(&shown, &printed)
}

fn lines_agree(shown: &[&str], printed: &[&str]) -> bool {
    match shown {
        [] => printed.is_empty(),
        ["...", rest @ ..] => (0..=printed.len()).any(|skip| lines_agree(rest, &printed[skip..])),
        [line, rest @ ..] => printed.first() == Some(line) && lines_agree(rest, &printed[1..]),
    }
}

/// Cuts off "in 6.1 s on the avx512 kernel.", which depends on the machine.
fn without_timing(line: &str) -> &str {
    match line.rsplit_once(" in ") {
        Some((work, _)) if line.ends_with(" kernel.") => work,
        _ => line.trim_end(),
    }
}

fn is_quick(block: &Block) -> bool {
    block.mark != "slow"
}

#[test]
fn only_dots_and_timings_may_differ() {
    assert!(agrees(
        "a\n...\nd in 1 s on the neon kernel.",
        "a\nb\nc\nd in 2 s on the avx2 kernel."
    ));
    assert!(!agrees("a\n...\nc", "a\nb\nc\nd"));
    assert!(!agrees("a\nc", "a\nb\nc"));
    assert!(!agrees("5 pieces in 1 s on the neon kernel.", "6 pieces in 1 s on the neon kernel."));
}

#[test]
fn the_guide_to_evolving_is_true() {
    assert!(follow(&Desk::new(), "guides/evolve.md", is_quick) > 0);
}

#[test]
fn the_quick_hobby_systems_are_reproduced() {
    assert!(follow(&Desk::new(), "guides/origins.md", is_quick) > 0);
}

#[test]
#[ignore = "it plays over 300 million pieces"]
fn the_slow_hobby_systems_are_reproduced() {
    assert!(follow(&Desk::new(), "guides/origins.md", |block| !is_quick(block)) > 0);
}

#[test]
#[ignore = "it needs Python, so `cargo xtask test-python` runs it"]
fn the_guide_to_bots_is_true() {
    let desk = Desk::new();
    desk.write("bot.py", read("guides/bot.py"));
    assert!(follow(&desk, "guides/bot.md", is_quick) > 0);

    // Garbage restarts the bot, and at last buries it. It must have a legal move until then.
    let duels = desk
        .command("versus --games 2 --think 1ms --json --rules attack.plain=[0,4]")
        .args(["tbp:python3 bot.py", "dt-20"])
        .output()
        .unwrap();
    let result: serde_json::Value = serde_json::from_slice(&duels.stdout).unwrap();
    assert_eq!(result["forfeits"], serde_json::json!([0, 0]), "{result}");
}

#[test]
#[ignore = "it needs Python, and takes minutes"]
fn the_slow_page_on_tuning_is_true() {
    let desk = Desk::new();
    desk.write("bot.py", read("guides/bot.py"));
    assert!(follow(&desk, "tuning.md", |_| true) > 0);
}

#[test]
fn the_reference_pages_show_real_output() {
    for page in [
        "champion.md",
        "guideline.md",
        "hatetris.md",
        "nes.md",
        "perfect-clears.md",
        "review.md",
        "scoring.md",
        "sites.md",
        "wellnet.md",
    ] {
        assert!(follow(&Desk::new(), page, is_quick) > 0, "{page}");
    }
}
