//! The `tetris` binary, run as a user runs it.

mod scoring;
mod training;
mod workspace;

use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run commands in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tetris"));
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

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap_or_default()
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
fn a_closed_pipe_ends_the_program_quietly() {
    let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
    drop(reader);
    let output = desk.command("agents").stdout(writer).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
