//! Whatever a visitor drops on the page.

use std::{collections::BTreeMap, path::Path, time::Duration};

use anyhow::{Context, Result, bail};
use tetris_agents::Brain;
use tetris_arena::{FileKind, Frame, LabError, Playback};
use tetris_picture::Animation;
use tetris_train::{Progress, Recipe};

use super::{catalogue, film::MOST_PICTURES, frames};
use crate::protocol::{Contents, RecordedStep, Recording, Setting};

/// How long a picture shows each step.
const PACE: Duration = Duration::from_millis(150);

/// Says what the file at `path` is, once its own reader has accepted it. A recording goes to `viewer`.
pub(super) fn file(
    path: &Path,
    options: &BTreeMap<String, String>,
    viewer: &mut Option<Viewer>,
) -> Result<Contents> {
    let name = path.display();
    match FileKind::of_file(path)? {
        FileKind::Brain => {
            Brain::load(path)?;
            Ok(Contents::Brain)
        }
        FileKind::Recipe => {
            Recipe::load(path)?;
            Ok(Contents::Recipe)
        }
        FileKind::Checkpoint => {
            Progress::from_bytes(&tetris_files::read(path)?).with_context(|| name.to_string())?;
            Ok(Contents::Checkpoint)
        }
        kind if kind.is_playback() => {
            let (playback, options) = open_recording(path, options)?;
            let recording = Recording {
                summary: playback.summary().into(),
                game: playback.description().map(|game| game.name.into()),
                steps: playback.steps(),
                games: playback.games(),
                warnings: playback.warnings().to_vec(),
                options,
            };
            *viewer = Some(Viewer(playback));
            Ok(Contents::Recording(recording))
        }
        other => bail!("{name} is {other}, which the page cannot open"),
    }
}

/// Also gives the options that a replay leaves open. Any other recording passes over `given`.
fn open_recording(
    path: &Path,
    given: &BTreeMap<String, String>,
) -> Result<(Playback, Vec<Setting>)> {
    let playback = Playback::open_with(path, &[])?;
    let is_replay = playback.score().is_some();
    let Some(game) = playback.description().filter(|_| is_replay) else {
        return Ok((playback, Vec::new()));
    };
    let mut settings = Vec::new();
    for option in game.options().iter().filter(|all| game.replay_options.contains(&all.name())) {
        let value = given.get(option.name()).map_or(option.default(), String::as_str);
        settings.push(catalogue::setting(option, value));
    }
    let options: Vec<_> = settings.iter().map(|own| (&own.name[..], &own.value[..])).collect();
    Ok((Playback::open_with(path, &options)?, settings))
}

pub(super) struct Viewer(pub(super) Playback);

impl Viewer {
    pub(super) fn show(&mut self, step: u64) -> Result<RecordedStep> {
        let game = self.0.game_at(step);
        Ok(RecordedStep {
            frames: frames::all_drawn(&self.0.frames(step)?),
            names: self.0.names(step).into(),
            game,
            next_game: self.0.game(game + 1).map_or(0, |steps| steps.start),
        })
    }

    /// Of the first board.
    pub(super) fn fumen(&mut self, step: u64) -> Result<String> {
        let first = self.0.frames(step)?.into_iter().take(1);
        let (fumen, _pages) = Frame::fumen(first).ok_or(LabError::NoFumen)?;
        Ok(fumen)
    }

    /// The game that has `step`; of a long one, the part from there on.
    pub(super) fn picture(&mut self, step: u64) -> Result<Vec<u8>> {
        let game = self.0.game(self.0.game_at(step)).context("there is no such game")?;
        let first = step.min(game.end.saturating_sub(MOST_PICTURES as u64)).max(game.start);
        let frames = self.0.frames(first)?;
        let mut animation = Animation::new(self.0.names(first), &frames);
        for step in (first..game.end).take(MOST_PICTURES) {
            animation.add(&self.0.frames(step)?, PACE);
        }
        Ok(animation.finish())
    }
}
