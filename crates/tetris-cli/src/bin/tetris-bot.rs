//! `tetris-bot`: our strongest bot, as a program that needs no arguments. Some front ends of the
//! Tetris Bot Protocol, such as Battletris and Quadspace, start a bot by its path alone.

use std::{io, process::ExitCode, time::Duration};

use tetris_agents::Kernel;
use tetris_bots::protocol::serve;
use tetris_guideline::RuleSet;
use tetris_versus::{Budget, Contender};

const AGENT: &str = "duelist";
const THINK: Duration = Duration::from_millis(20);

const USAGE: &str = "\
Usage: tetris-bot

Plays modern Tetris as `duelist`, with 20 ms for a move, by the Tetris Bot Protocol on stdin and stdout.
It takes no arguments. For another agent, time or rule set, use `tetris bot`.";

fn play() -> anyhow::Result<()> {
    let maker = Contender::find(AGENT, Kernel::fastest())?.maker(Budget::Time(THINK))?;
    let mut bot = maker.start(&RuleSet::default());
    Ok(serve(&mut *bot, AGENT, io::stdin().lock(), io::stdout().lock())?)
}

fn main() -> ExitCode {
    match std::env::args_os().nth(1) {
        Some(flag) if flag == "--help" || flag == "-h" => println!("{USAGE}"),
        Some(_) => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
        None => {
            if let Err(error) = play() {
                eprintln!("error: {error}");
                return ExitCode::FAILURE;
            }
        }
    }
    ExitCode::SUCCESS
}
