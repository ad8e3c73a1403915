//! `tetris replay --gif`.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Result, bail};
use clap::Args;
use tetris_arena::Playback;
use tetris_picture::Animation;
use tetris_text::{counted, grouped};

use crate::{
    flags::{count, duration},
    output::say,
};

#[derive(Args)]
#[command(next_help_heading = "Picture")]
pub(super) struct PictureFlags {
    /// Save a game as an animated picture, and open no screen
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fumen", "json"])]
    pub(super) gif: Option<PathBuf>,
    /// Its first step, as the screen counts them
    #[arg(long, value_name = "STEP", default_value = "1", value_parser = count(1, u64::MAX), requires = "gif")]
    from: u64,
    /// The most steps in it. It ends with its game
    #[arg(long, value_name = "N", default_value = "500", value_parser = count(1, 10_000), requires = "gif")]
    steps: u64,
    /// The time for each step, in hundredths of a second and at least 20ms
    #[arg(long, value_name = "DURATION", default_value = "150ms", value_parser = duration, requires = "gif")]
    pace: Duration,
}

impl PictureFlags {
    pub(super) fn save(&self, playback: &mut Playback, path: &Path) -> Result<()> {
        let first = self.from - 1;
        let game = playback.game(playback.game_at(first)).filter(|game| game.contains(&first));
        let Some(game) = game else {
            bail!("--from {} is past the last step, {}", self.from, grouped(playback.steps()));
        };
        // A slip of the hand must not cost the trace.
        if path.exists() && !path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gif")) {
            bail!("{} exists and is not a picture; choose another name", path.display());
        }
        let end = game.end.min(first + self.steps);
        let frames = playback.frames(first)?;
        let mut animation = Animation::new(playback.names(first), &frames);
        for step in first..end {
            animation.add(&playback.frames(step)?, self.pace);
        }
        tetris_files::write(path, &animation.finish())?;
        let rest = if end < game.end { "; the game goes on, and --steps takes more" } else { "" };
        say!("{} has {}{rest}.", path.display(), counted(end - first, "step"));
        Ok(())
    }
}
