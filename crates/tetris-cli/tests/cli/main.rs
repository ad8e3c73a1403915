//! The `tetris` binary, run as a user runs it.

#[cfg(target_os = "linux")]
mod background;
#[cfg(unix)]
mod debugging;
mod experiments;
mod formulas;
mod guideline;
mod guides;
mod hatetris;
mod honesty;
mod inputs;
mod nes;
mod opening;
#[cfg(unix)]
mod protocol;
mod released;
mod resuming;
mod scoring;
mod settings;
#[cfg(target_os = "linux")]
mod signals;
mod sites;
mod stored;
mod structure;
mod studying;
#[cfg(unix)]
mod terminals;
mod text;
#[cfg(target_os = "linux")]
mod timing;
mod training;
#[cfg(unix)]
mod tuning;
mod unused;
#[cfg(unix)]
mod versus;

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// `TETRIS_BINARY` lets these tests judge another build.
fn binary() -> String {
    std::env::var("TETRIS_BINARY").unwrap_or_else(|_| env!("CARGO_BIN_EXE_tetris").into())
}

/// A run that takes moments.
const SMALL: &str = "evolve --size 6x8 --population 30 --set validation.games=10";

/// An empty folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(binary());
        command
            .args(line.split_whitespace())
            .current_dir(self.0.path())
            .env_remove("TETRIS_COMMAND");
        command
    }

    fn output(&self, line: &str) -> (Option<i32>, String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
    }

    /// The result of a command that succeeds, and says nothing on stderr.
    #[track_caller]
    fn text(&self, line: &str) -> String {
        let (code, stdout, stderr) = self.output(line);
        assert_eq!((code, stderr.as_str()), (Some(0), ""), "{line}");
        stdout
    }

    #[track_caller]
    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{line} --json"))).unwrap()
    }

    #[track_caller]
    fn refuses(&self, line: &str, code: i32, message: &str) {
        let (found, stdout, stderr) = self.output(line);
        assert!(
            found == Some(code) && stdout.is_empty() && stderr.contains(message),
            "{line}: {found:?} {stderr}"
        );
    }

    /// Follows the first section of a page of the docs: saves each TOML block under the name in its
    /// first line, and runs each command. Returns what those printed.
    fn walk_through(&self, page: &str) -> String {
        let mut printed = String::new();
        for block in page.split("\n## ").next().unwrap().split("```").skip(1).step_by(2) {
            if let Some(toml) = block.strip_prefix("toml\n# ") {
                let (name, contents) = toml.split_once('\n').unwrap();
                self.write(name, contents);
            }
            for line in block.lines().filter_map(|line| line.strip_prefix("tetris ")) {
                printed += &self.text(line.split('#').next().unwrap());
            }
        }
        printed
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap_or_default()
    }

    fn read_text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), contents).unwrap();
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let desk = Desk::new();
    let help = desk.text("--help");
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<&str> = listed
        .filter_map(|line| line[2..].split(' ').next())
        .filter(|name| !["", "help"].contains(name))
        .collect();
    assert!(names.len() >= 7);
    for name in names {
        assert!(
            desk.text(&format!("{name} --help")).contains(&format!("\n  tetris {name}")),
            "{name}"
        );
    }
}

#[test]
fn completions_and_manual_pages_know_the_commands() {
    let desk = Desk::new();
    assert!(desk.text("completions fish").contains("max-pieces"));
    desk.text("manual man1");
    assert!(String::from_utf8(desk.read("man1/tetris.1")).unwrap().contains("reproduce"));
    assert!(String::from_utf8(desk.read("man1/tetris-eval.1")).unwrap().contains("budget"));
}

#[test]
fn every_limit_is_stated_when_it_is_passed() {
    let desk = Desk::new();
    for (name, start, length) in [("huge.toml", "", 33), ("huge.brain", "TETRISAI", 257)] {
        desk.write(name, start);
        let file = std::fs::File::options().write(true).open(desk.0.path().join(name));
        file.unwrap().set_len(length << 20).unwrap();
    }
    desk.write("long.txt", "#.........\n".repeat(100_000));
    for (line, code, limit) in [
        ("eval huge.toml", 1, "32 MiB"),
        ("eval huge.brain", 1, "256 MiB"),
        ("eval lame --position long.txt", 1, "1 MiB"),
        ("eval lame --games 11M", 2, "10,000,000"),
        ("eval lame --budget 2T", 2, "1,000,000,000,000"),
        ("eval lame --gravity 1001", 2, "1,000"),
        ("eval lame --threads 1025", 2, "1,024"),
        (&format!("watch{}", " lame".repeat(17)), 2, "16 agents"),
        ("evolve --population 100001", 2, "100,000"),
        ("evolve --population 100k --games 101", 1, "from 1 to 100, not 101"),
        ("evolve keynet-dense --population 100k", 1, "25000000"),
        ("evolve keynet-evolved --set optimizer.kind=cma", 1, "from 1 to 1000"),
        ("learn valuenet --set hidden=257", 1, "1 to 256 units"),
        ("learn valuenet --set hidden=1,1,1,1,1,1,1,1,1", 1, "up to 8 hidden layers"),
        ("learn keynet --set hidden=256,256", 1, "up to 2,000,000 parameters"),
    ] {
        desk.refuses(line, code, limit);
    }
    assert!(!desk.0.path().join("runs").exists());
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let desk = Desk::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = desk.command("agents").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
