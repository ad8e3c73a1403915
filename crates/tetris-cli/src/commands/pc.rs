//! `tetris pc`.

use std::path::Path;

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::{Value, json};
use tetris_arena::{GameError, LabError, Line, Question, Setup};
use tetris_core::Piece;
use tetris_guideline::Field;
use tetris_pc::{Chance, Goal, Patterns};
use tetris_text::{counted, grouped};

use super::versus::RulesFlag;
use crate::{
    boards::{line_text, moves_json},
    flags::{MachineFlags, PositionFlags, count},
    output::{merged, say},
    progress::counter,
};

#[derive(Args)]
pub(crate) struct Pc {
    /// The pieces to come, such as TIOLJ [default: those of a fumen's quiz]
    #[arg(long, value_name = "PIECES")]
    queue: Option<String>,
    /// Count the queues that have a perfect clear. They are given in solution-finder's syntax, such as
    /// 'T,*p7', or by a file with a pattern on each line
    #[arg(long, value_name = "PATTERNS|FILE", conflicts_with = "queue")]
    patterns: Vec<String>,
    #[command(flatten)]
    position: PositionFlags,
    /// The piece in hold
    #[arg(long, value_name = "PIECE", conflicts_with = "no_hold")]
    hold: Option<Piece>,
    /// Clear exactly so many lines [default: for a queue, the fewest possible; for patterns, 4]
    #[arg(long, value_name = "N", value_parser = count(1, Goal::MOST_LINES as u64))]
    lines: Option<u64>,
    /// Do not use hold
    #[arg(long)]
    no_hold: bool,
    /// List the queues that have no perfect clear
    #[arg(long, requires = "patterns")]
    failed: bool,
    #[command(flatten)]
    rules: RulesFlag,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineFlags,
}

/// Patterns as they are given, or from the file that they name.
fn read_patterns(given: &[String]) -> Result<Patterns> {
    let mut texts = Vec::new();
    for source in given {
        // No pattern has a dot or a slash.
        if source.contains(['.', '/', '\\']) || Path::new(source).is_file() {
            let text = tetris_files::read_text(source.as_ref())?;
            text.parse::<Patterns>().with_context(|| source.clone())?;
            texts.push(text);
        } else {
            texts.push(source.clone());
        }
    }
    Ok(texts.join("\n").parse()?)
}

impl Pc {
    pub(crate) fn run(self) -> Result<()> {
        self.machine.engage()?;
        let (setup, position) = self.position.applied_to(self.rules.setup()?)?;
        let goal = Goal::default().with_hold(!self.no_hold);
        let goal = self.lines.map_or(goal, |lines| goal.with_lines(lines as usize));
        let (json, text) = match self.patterns[..] {
            [] => self.solve(&setup, &goal)?,
            _ => self.count(&setup, &goal)?,
        };
        if self.json {
            say!("{}", merged([json, position.json()]));
        } else {
            say!("{}{text}", position.note());
        }
        Ok(())
    }

    fn solve(&self, setup: &Setup, goal: &Goal) -> Result<(Value, String)> {
        if self.queue.is_none() && setup.quiz().queue.is_empty() {
            bail!("name the pieces, as in --queue TIOLJ or --patterns '*p7'");
        }
        let question = Question::default()
            .with_queue(self.queue.as_deref().unwrap_or_default())?
            .with_hold(&self.hold.map(|piece| piece.to_string()).unwrap_or_default())?;
        let none = |reason: &str| {
            let json = json!({"queues": 1, "solved": 0, "solution": null, "reason": reason});
            (json, format!("There is no perfect clear: {reason}."))
        };
        Ok(match setup.perfect_clear(&question, goal) {
            Ok(Some(line)) => solution(&line),
            Ok(None) => none(&match self.lines {
                Some(lines) => {
                    format!("no way to place these pieces clears {}", counted(lines, "line"))
                }
                None => format!(
                    "no way to place these pieces empties the board within {} lines",
                    Goal::MOST_LINES
                ),
            }),
            Err(LabError::Game(GameError::PerfectClear(why)))
                if self.lines.is_none() && why.rules_one_out() =>
            {
                none(&why.to_string())
            }
            Err(error) => return Err(error.into()),
        })
    }

    fn count(&self, setup: &Setup, goal: &Goal) -> Result<(Value, String)> {
        let patterns = read_patterns(&self.patterns)?;
        let field =
            Field::from_board(&setup.start()).context("the position does not fit the board")?;
        let progress = counter("queues");
        let goes_on = |queues| {
            progress.inc(queues);
            true
        };
        let hold = self.hold.or(setup.quiz().hold);
        let chance = Chance::of(&setup.rule_set(), &field, hold, &patterns, goal, &goes_on)?;
        let Chance { lines, queues, solved, .. } = chance;
        let mut json = json!({"queues": queues, "solved": solved, "lines": lines});
        // A share that is short of all must not be rounded up to 100%.
        let share = (10_000.0 * solved as f64 / queues as f64).round().min(if solved < queues {
            9999.0
        } else {
            1e4
        });
        let mut text = format!(
            "{} of {} ({:.2}%) have a perfect clear of {}.",
            grouped(solved),
            counted(queues, "queue"),
            share / 100.0,
            counted(lines as u64, "line")
        );
        if patterns.count() > queues {
            text +=
                "\nQueues count once if they differ only in pieces that come too late to be used.";
        }
        if self.failed {
            json["failed"] = chance.failed().collect();
            if solved < queues {
                text += &format!(
                    "\n\nThese have none:\n{}",
                    chance.failed().collect::<Vec<_>>().join("\n")
                );
            }
        }
        Ok((json, text))
    }
}

fn solution(line: &Line) -> (Value, String) {
    let fumen = line.fumen().unwrap_or_default();
    let json = json!({"queues": 1, "solved": 1, "solution": fumen, "moves": moves_json(line)});
    let pieces = counted(line.moves.len() as u64, "piece");
    (
        json,
        format!("There is a perfect clear with {pieces}:\n{}\n\nFumen: {fumen}", line_text(line)),
    )
}
