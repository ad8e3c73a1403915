//! `tetris review`. The arena reviews, and this prints.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};
use tetris_arena::{
    FileKind, Line, Mistake, Playback, PlayerSummary, Review as Findings, Reviewer,
};
use tetris_sim::Monitor;
use tetris_text::{counted, fixed, grouped, shortened};

use super::{replay::ReplayOptions, versus::find_rules};
use crate::{
    boards::{cells_text, moves_json, side_by_side},
    flags::{MachineFlags, OptionFlags, count},
    output::{row, say, table},
    progress::spinner,
};

/// How many moves of the better line are drawn in a terminal.
const DRAWN: usize = 4;

#[derive(Args)]
pub(crate) struct Review {
    /// Any recording that `tetris replay` opens
    #[arg(value_name = "FILE|TEXT")]
    recording: PathBuf,
    /// The agent that judges [default: one that suits the recording's game and rules]
    #[arg(long, value_name = "AGENT")]
    by: Option<String>,
    /// Also write an HTML report, in which each line can be stepped through
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// How many moves to list
    #[arg(long, value_name = "N", default_value = "5", value_parser = count(0, 1000))]
    top: u64,
    /// Review only its Nth game
    #[arg(long, value_name = "N", value_parser = count(1, u32::MAX as u64))]
    only: Option<u64>,
    /// The placements that a search rates for its first look at a move
    #[arg(long, value_name = "N", default_value_t = Reviewer::NODES, value_parser = count(1000, 10_000_000))]
    nodes: u64,
    /// The rules that a fumen was played by; other recordings state their own [default: usual]
    #[arg(long, value_name = "NAME|FILE|TOML")]
    rules: Option<String>,
    #[command(flatten)]
    options: OptionFlags<ReplayOptions>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineFlags,
}

impl Review {
    pub(crate) fn run(self) -> Result<()> {
        let kernel = self.machine.engage()?;
        let mut playback = Playback::open_with(&self.recording, &self.options.given())?;
        if self.rules.is_some() && playback.description().is_some() {
            bail!("--rules is only for a fumen; this recording says itself how it was played");
        }
        let rules = self.rules.as_deref().map(find_rules).transpose()?.unwrap_or_default();
        let agent = self.by.as_deref().unwrap_or(Reviewer::usual_agent(&playback, &rules));
        let monitor = Monitor::default();
        let mut reviewer = Reviewer::new(FileKind::find_brain(agent)?)
            .with_nodes(self.nodes)
            .with_rules(rules)
            .with_most_listed(self.top as usize)
            .with_kernel(kernel)
            .with_monitor(monitor.clone());
        if let Some(game) = self.only {
            reviewer = reviewer.with_only_game(game as usize - 1);
        }
        let progress = spinner(&monitor, "reviewing");
        let review = reviewer.review(&mut playback)?;
        drop(progress);

        if self.json {
            say!("{}", json(&review, agent, playback.warnings()));
        } else {
            for warning in playback.warnings() {
                eprintln!("warning: {warning}");
            }
            say!("{}", text(&review, agent));
        }
        if let Some(path) = &self.out {
            tetris_view::write_review(
                path,
                &review,
                &shortened(&self.recording.to_string_lossy(), 60),
                agent,
            )?;
            if !self.json {
                say!("\nWrote {}.", path.display());
            }
        }
        Ok(())
    }
}

fn text(review: &Findings, agent: &str) -> String {
    let mut rows = vec![row!["player", "moves", "same move", "loss per move", "blunders"]];
    for player in &review.players {
        let (same, loss) = (100.0 * player.agreement(), player.mean_loss());
        rows.push(row![
            player.name,
            grouped(player.moves),
            format!("{same:.0}%"),
            fixed(loss, 2),
            grouped(player.blunders)
        ]);
    }
    let mut parts = vec![
        format!("Reviewed by {agent}. Losses are its estimates, in {}.", review.unit),
        table("lrrrr", &rows),
    ];
    let unjudged = review.players.iter().map(|player| player.unjudged).sum();
    if unjudged > 0 {
        parts.push(format!(
            "It left out {}. Either the game was lost there whatever was played, or the rules cannot make that move.",
            counted(unjudged, "move")
        ));
    }
    parts.extend((1..).zip(&review.mistakes).map(|(rank, mistake)| mistake_text(rank, mistake)));
    parts.join("\n\n")
}

fn mistake_text(rank: u32, mistake: &Mistake) -> String {
    let Mistake { player, game, number, played, better, .. } = mistake;
    let loss = fixed(mistake.loss, 1);
    let mut lines = vec![format!(
        "{rank}. {player}, game {}, move {number}: loss {loss}, {}",
        game + 1,
        mistake.grade()
    )];
    let (mut rows, mut boards) = (Vec::new(), Vec::new());
    for (name, line, drawn) in [("played", played, 1), ("better", better, DRAWN)] {
        for (place, next) in line.moves.iter().enumerate() {
            let title = if place == 0 { name } else { "then" };
            let indent = if place == 0 { "  " } else { "    " };
            rows.push(row![
                format!("{indent}{title}"),
                next.piece,
                cells_text(next.cells),
                next.effect
            ]);
            boards.extend((place < drawn).then(|| (title.to_owned(), &next.frame)));
        }
    }
    let pieces = boards.first().map(|(_, frame)| frame.pieces_in_words()).unwrap_or_default();
    lines.extend((!pieces.is_empty()).then(|| format!("  With {pieces}.")));
    lines.extend([table("llll", &rows), String::new(), side_by_side(&boards)]);
    lines.join("\n")
}

fn json(review: &Findings, agent: &str, warnings: &[String]) -> Value {
    let player = |player: &PlayerSummary| {
        json!({
            "name": player.name,
            "moves": player.moves,
            "unjudged": player.unjudged,
            "same": player.same,
            "mean_loss": player.mean_loss(),
            "blunders": player.blunders,
        })
    };
    let line = |line: &Line| json!({"moves": moves_json(line), "fumen": line.fumen()});
    let mistake = |mistake: &Mistake| {
        json!({
            "player": mistake.player,
            "game": mistake.game + 1,
            "move": mistake.number,
            "loss": mistake.loss,
            "blunder": mistake.is_blunder,
            "fatal": mistake.is_fatal,
            "played": line(&mistake.played),
            "better": line(&mistake.better),
        })
    };
    json!({
        "agent": agent,
        "unit": review.unit,
        "players": review.players.iter().map(player).collect::<Value>(),
        "mistakes": review.mistakes.iter().map(mistake).collect::<Value>(),
        "warnings": warnings,
    })
}
