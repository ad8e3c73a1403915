//! `tetris replay`.

mod picture;

use std::{io::IsTerminal, path::PathBuf};

use anyhow::{Context, Result, bail};
use clap::Args;
use serde_json::json;
use tetris_arena::{Playback, Setup};
use tetris_text::counted;

use crate::{flags::count, output::say};
use picture::PictureFlags;

#[derive(Args)]
pub(crate) struct Replay {
    /// A file written by `eval --trace` or `versus --trace`; or a fumen, its URL or a file with one. With
    /// --game hatetris, a replay or a file with one
    #[arg(value_name = "FILE|TEXT")]
    trace: PathBuf,
    /// The game that it is of. Only a replay of HATETRIS does not say so itself
    #[arg(long, value_name = "GAME", value_parser = ["research", "guideline", "hatetris"], ignore_case = true)]
    game: Option<String>,
    /// The enemy of HATETRIS: the one that prevents loops, or the older one
    #[arg(long, value_name = "ENEMY", value_parser = ["hatetris", "mild"], ignore_case = true, requires = "game")]
    enemy: Option<String>,
    /// Print its Nth game as a fumen for each board, and open no screen [default: 1]
    #[arg(long, value_name = "N", num_args = 0..=1, require_equals = true, default_missing_value = "1", value_parser = count(1, u64::MAX))]
    fumen: Option<u64>,
    /// Print the score of a replay of HATETRIS and the replay in each encoding, and open no screen
    #[arg(long, conflicts_with = "fumen")]
    json: bool,
    #[command(flatten)]
    picture: PictureFlags,
}

impl Replay {
    pub(crate) fn run(self) -> Result<()> {
        if !self.game.as_ref().is_some_and(|game| game.eq_ignore_ascii_case("hatetris")) {
            if self.json || self.enemy.is_some() {
                bail!("--json and --enemy are only for --game hatetris");
            }
            return self.show(Playback::open(&self.trace)?, &self.trace.to_string_lossy());
        }
        let setup = Setup::from_options([
            ("variant", "hatetris"),
            ("enemy", self.enemy.as_deref().unwrap_or("hatetris")),
        ])?;
        let name = self.trace.to_string_lossy();
        let is_file = self.trace.exists() || name.contains(['.', '/', '\\']);
        let text = if is_file { tetris_files::read_text(&self.trace)? } else { name.to_string() };
        let name = if is_file { &name } else { "the replay" };
        let replay: tetris_hatetris::Replay = text.parse().context(name.to_owned())?;
        let game = replay.play(setup.enemy());
        if self.json {
            let played = game.replay();
            let fields = json!({
                "lines": game.lines(),
                "pieces": game.pieces(),
                "moves": played.letters(),
                "replay": played.base2048(),
                "hex": played.hex(),
                "base65536": played.base65536(),
                "over": game.is_over(),
            });
            say!("{fields}");
            return Ok(());
        }
        if self.fumen.is_none() && self.picture.gif.is_none() {
            let ending = if game.is_over() { "" } else { "; it stops before the game is over" };
            say!(
                "{setup}: {} in {}{ending}.",
                counted(game.lines(), "line"),
                counted(game.pieces(), "piece")
            );
            if !std::io::stdout().is_terminal() {
                return Ok(());
            }
        }
        self.show(Playback::of_replay(&replay, setup.enemy()), name)
    }

    fn show(&self, mut playback: Playback, name: &str) -> Result<()> {
        if let Some(path) = &self.picture.gif {
            return self.picture.save(&mut playback, path);
        }
        let Some(number) = self.fumen else {
            return Ok(tetris_view::Replay::of_playback(playback, name).show()?);
        };
        for (fumen, left_out) in playback.fumens(number - 1)? {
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
}
