//! The `tetris` command: arguments in, text out.

mod boards;
mod commands;
mod flags;
mod interrupt;
mod mend;
mod output;
mod progress;
mod shell;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use clap::{CommandFactory, Parser};
use tetris_text::printable;

/// A Tetris AI laboratory: evolve players, score them honestly, and see why they move as they do.
#[derive(Parser)]
#[command(name = "tetris", version, after_help = "Start with:\n  tetris evolve")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// Clap repeats what it refuses, so it is made to refuse a printable copy.
fn parse() -> Cli {
    let words = commands::join_sprt_bounds(std::env::args_os());
    Cli::try_parse_from(&words).unwrap_or_else(|error| {
        let safe = words.iter().map(|word| printable(&word.to_string_lossy()).into_owned());
        Cli::try_parse_from(safe).err().unwrap_or(error).exit()
    })
}

/// The command that was run, with its flags.
fn running_command() -> Option<clap::Command> {
    let matches = Cli::command().try_get_matches().ok()?;
    Cli::command().find_subcommand(matches.subcommand_name()?).cloned()
}

fn main() -> ExitCode {
    let Err(error) = parse().command.run(Cli::command) else { return ExitCode::SUCCESS };
    if let Some(wrong_usage) = error.downcast_ref::<clap::Error>() {
        wrong_usage.exit();
    }
    if let Some(error) = error.downcast_ref::<io::Error>()
        && error.kind() == io::ErrorKind::BrokenPipe
    {
        return ExitCode::SUCCESS;
    }
    let message = mend::message(error, &running_command().unwrap_or_else(Cli::command));
    // There is nowhere left to report a failure to report.
    writeln!(io::stderr(), "error: {}", printable(&message)).ok();
    ExitCode::FAILURE
}
