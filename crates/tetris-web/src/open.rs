//! Whatever a visitor drops on the page.

use std::{io::Read, path::Path, time::Duration};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use tetris_agents::{Board, Brain};
use tetris_arena::{Frame, LabError, Playback, Setup};
use tetris_files::{Envelope, EnvelopeError};
use tetris_hatetris::{Replay, ReplayError};
use tetris_picture::Animation;
use tetris_train::{Progress, Recipe};

use crate::{film::MOST_PICTURES, frames};

const PACE: Duration = Duration::from_millis(150);

enum Contents {
    Brain,
    Checkpoint,
    Recipe,
    Recording(Playback),
    Replay(Replay),
}

/// Tells by the look of a file what it is meant to be, so that its own reader can say what is wrong.
fn read(path: &Path) -> Result<Contents> {
    let named = || path.display().to_string();
    let ends_in = |wanted| path.extension().is_some_and(|end| end.eq_ignore_ascii_case(wanted));
    let brain = || Ok(Brain::load(path).map(|_| Contents::Brain)?);
    // A trace may be far larger than any text that is read whole.
    let mut start = Vec::new();
    tetris_files::open(path)?.take(64).read_to_end(&mut start)?;
    if Envelope::recognises(&start) || ends_in("brain") {
        return match Progress::from_bytes(&tetris_files::read(path)?) {
            Err(LabError::Checkpoint(EnvelopeError::Foreign(_))) => brain(),
            Err(_) if ends_in("brain") => brain(),
            progress => progress.map(|_| Contents::Checkpoint).with_context(named),
        };
    }
    if tetris_files::decode_text(&start).is_ok_and(|start| start.trim_start().starts_with('{')) {
        return Ok(Contents::Recording(Playback::open(path)?));
    }
    let text = tetris_files::read_text(path)?;
    let mut lines =
        text.lines().map(|line| line.trim_start_matches([' ', '\t', '[']).to_lowercase());
    if text.trim().is_empty() {
        bail!("{} is empty", named())
    } else if ends_in("dat")
        || lines.any(|line| line.starts_with("weights") || line.starts_with("parameters"))
    {
        brain()
    } else if Board::is_fumen(&text) && !ends_in("toml") {
        Ok(Contents::Recording(Playback::open(path)?))
    } else if text.contains('=') || ends_in("toml") {
        brain().or_else(|_: anyhow::Error| Ok(Recipe::load(path).map(|_| Contents::Recipe)?))
    } else {
        // Almost any run of letters is Base2048, but a real replay has some from other scripts.
        let is_plain = text.chars().all(|mark| {
            mark.is_whitespace() || mark.is_ascii_hexdigit() || "LRU#lru".contains(mark)
        });
        match text.parse() {
            Ok(replay) if is_plain || !text.is_ascii() => Ok(Contents::Replay(replay)),
            Err(error) if !text.is_ascii() || error == ReplayError::LowerCase => {
                Err(error).with_context(|| format!("{}, read as a HATETRIS replay", named()))
            }
            _ => bail!(
                "{} is no brain, weights, recipe, checkpoint, trace, fumen or HATETRIS replay",
                named()
            ),
        }
    }
}

/// Says what the file at `path` is. A recording goes to `viewer`.
pub(crate) fn file(path: &Path, enemy: &str, viewer: &mut Option<Viewer>) -> Result<Value> {
    let (playback, is_replay) = match read(path)? {
        Contents::Brain => return Ok(json!({"kind": "brain"})),
        Contents::Checkpoint => return Ok(json!({"kind": "checkpoint"})),
        Contents::Recipe => return Ok(json!({"kind": "recipe"})),
        Contents::Recording(playback) => (playback, false),
        Contents::Replay(replay) => {
            let enemy = Setup::from_options([("variant", "hatetris"), ("enemy", enemy)])?.enemy();
            (Playback::of_replay(&replay, enemy), true)
        }
    };
    let Viewer(playback) = viewer.insert(Viewer(playback));
    Ok(json!({
        "kind": "recording",
        "isReplay": is_replay,
        "summary": playback.summary(),
        "steps": playback.steps(),
        "games": playback.games(),
    }))
}

pub(crate) struct Viewer(Playback);

impl Viewer {
    pub(crate) fn show(&mut self, step: u64) -> Result<Value> {
        let game = self.0.game_at(step);
        Ok(json!({
            "frames": frames::all(&self.0.frames(step)?),
            "names": self.0.names(step),
            "game": game,
            "span": self.0.game(game).map(|steps| [steps.start, steps.end]),
        }))
    }

    /// Of the first board.
    pub(crate) fn fumen(&mut self, step: u64) -> Result<Value> {
        let first = self.0.frames(step)?.into_iter().take(1);
        Ok(Frame::fumen(first).ok_or(LabError::NoFumen)?.0.into())
    }

    /// The game that has `step`; of a long one, the part from there on.
    pub(crate) fn picture(&mut self, step: u64) -> Result<Vec<u8>> {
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
