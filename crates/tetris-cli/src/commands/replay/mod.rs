//! `tetris replay`.

mod picture;

use std::{io::IsTerminal, path::PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use serde_json::{Value, json};
use tetris_arena::{Description, Playback, ReplayScore, Setting};
use tetris_text::counted;
use tetris_view::ViewError;

use crate::{
    flags::{OptionFlags, Selection, count},
    output::{merged, say},
};
use picture::PictureFlags;

#[derive(Args)]
pub(crate) struct Replay {
    /// A file written by `eval --trace`, `versus --trace` or `solve`; a .ttrm or .ttr of TETR.IO; an .fm2 or
    /// .ngf of NES Tetris; or a fumen, its URL or a replay text, as it is or in a file
    #[arg(value_name = "FILE|TEXT")]
    trace: PathBuf,
    #[command(flatten)]
    options: OptionFlags<ReplayOptions>,
    /// Print its Nth game as a fumen for each board, and open no screen [default: 1]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1", value_parser = count(1, u64::MAX))]
    fumen: Option<u64>,
    /// Print each game's totals, and for a replay text each of its encodings, and open no screen
    #[arg(long, conflicts_with = "fumen")]
    json: bool,
    #[command(flatten)]
    picture: PictureFlags,
}

/// The game, and the options that its replay texts do not state.
pub(super) struct ReplayOptions;

impl Selection for ReplayOptions {
    fn takes(name: &str) -> bool {
        name == "variant"
            || Description::all().iter().any(|game| game.replay_options.contains(&name))
    }

    fn help(option: &Setting) -> String {
        let values = option.values();
        let Some((_, games)) = option.condition() else {
            return format!("Refuse a recording of another game than this [{values}]");
        };
        let games = games.join(" or ");
        format!(
            "For a replay of {games}: {} [{values}; default: {}]",
            option.help(),
            option.default()
        )
    }
}

impl Replay {
    pub(crate) fn run(self) -> Result<()> {
        let mut playback = Playback::open_with(&self.trace, &self.options.given())?;
        if self.json {
            let totals = json!({"games": totals(&mut playback)?, "warnings": playback.warnings()});
            say!("{}", merged(playback.score().map(score_json).into_iter().chain([totals])));
            return Ok(());
        }
        for warning in playback.warnings() {
            eprintln!("warning: {warning}");
        }
        if let Some(path) = &self.picture.gif {
            return self.picture.save(&mut playback, path);
        }
        if let Some(number) = self.fumen {
            return print_fumens(&mut playback, number);
        }
        let mut name = self.trace.to_string_lossy();
        if let Some(score) = playback.score() {
            say!("{}", score_text(score));
            // The score is worth having without a screen too.
            if !std::io::stdout().is_terminal() {
                return Ok(());
            }
            if !self.trace.exists() {
                name = "the replay".into();
            }
        }
        match tetris_view::Replay::of_playback(playback, &name).show() {
            Err(error @ ViewError::NoTerminal) => bail!("{error}, or add --json, --fumen or --gif"),
            shown => Ok(shown?),
        }
    }
}

/// What each board has counted at the end of each game, such as its pieces and its lines.
fn totals(playback: &mut Playback) -> Result<Vec<Value>> {
    let mut totals = Vec::new();
    for game in 0..playback.games() {
        let Some(steps) = playback.game(game) else { continue };
        let names = playback.names(steps.start).to_vec();
        for (side, frame) in playback.frames(steps.end - 1)?.into_iter().enumerate() {
            let mut fields = json!({});
            if let Some(name) = names.get(side) {
                fields = json!({"game": game + 1, "player": name});
            }
            for (name, count) in frame.counters {
                fields[name.to_lowercase()] = count.into();
            }
            totals.push(fields);
        }
    }
    Ok(totals)
}

fn score_text(score: &ReplayScore) -> String {
    let lines = counted(score.lines, "line");
    let pieces = counted(score.pieces, "piece");
    let ending = if score.is_over { "" } else { "; it stops before the game is over" };
    format!("{}: {lines} in {pieces}{ending}.", score.game)
}

fn score_json(score: &ReplayScore) -> Value {
    let mut fields = json!({"lines": score.lines, "pieces": score.pieces});
    for (encoding, text) in &score.encodings {
        fields[encoding] = text.as_str().into();
    }
    fields["over"] = score.is_over.into();
    fields
}

/// Games count from 1.
fn print_fumens(playback: &mut Playback, game: u64) -> Result<()> {
    for (fumen, left_out) in playback.fumens(game - 1)? {
        say!("{fumen}");
        if left_out > 0 {
            eprintln!(
                "Its last {} did not fit: a fumen has up to 23 rows, and we write up to 10,000 pages.",
                counted(left_out, "step")
            );
        }
    }
    Ok(())
}
