//! The replay texts of the original, as recordings.

use tetris_hatetris::{Enemy, Replay};
use tetris_text::counted;

use super::{GAME, Hatetris, options::Options, player::Player, review, session::HatetrisSession};
use crate::{
    LabError, Playback, ReplayScore, Session, Setup,
    error::Result,
    opening::{RecordingFormat, Sample},
    playback::{Scripted, Scripts},
};

pub(super) const FORMAT: RecordingFormat =
    RecordingFormat { name: "replay", is_text: true, recognises, open };

/// A replay is moves as letters or in hex, or else has characters of other scripts. Plain words may
/// also decode as Base2048, but no real game is written so.
fn recognises(sample: &Sample<'_>) -> bool {
    let is_plain =
        |mark: char| mark.is_whitespace() || mark.is_ascii_hexdigit() || "LRU#lru".contains(mark);
    let text = sample.text().unwrap_or_default().trim();
    !text.is_empty() && (!text.is_ascii() || text.chars().all(is_plain))
}

fn open(sample: &Sample<'_>, setup: &Setup) -> Result<Playback> {
    let replay = sample.text().unwrap_or_default().parse();
    let replay = replay.map_err(|error| LabError::Replay(error).in_file(sample.name()))?;
    if !recognises(sample) {
        return Err(sample.unrecognised());
    }
    Ok(playback(&replay, setup.enemy()))
}

/// As [`Playback::of_replay`].
pub(crate) fn playback(replay: &Replay, enemy: Enemy) -> Playback {
    let game = replay.play(enemy);
    // Keys after the end of the game are no part of it.
    let played = game.replay();
    let score = ReplayScore {
        game: Options::against(enemy).to_string(),
        lines: game.lines(),
        pieces: game.pieces(),
        is_over: game.is_over(),
        encodings: vec![
            ("moves", played.letters()),
            ("replay", played.base2048()),
            ("hex", played.hex()),
            ("base65536", played.base65536()),
        ],
    };
    let summary = format!(
        "{}, {} in {}",
        score.game,
        counted(score.lines, "line"),
        counted(score.pieces, "piece")
    );
    let options = Options::against(enemy);
    let setup = Setup::of(&GAME).with_options(options).with_max_pieces(Some(u64::MAX));
    let arena = Hatetris { setup, options };
    let reviewed = played.clone();
    let moments = Box::new(move || review::moments(&reviewed, enemy));
    let start = move || -> Vec<Box<dyn Session>> {
        let player = Player::Script(played.clone());
        vec![Box::new(HatetrisSession::new(arena.clone(), player, &Replay::default()))]
    };
    let scripted =
        Scripted { names: Vec::new(), moves: score.pieces, start: Box::new(start), moments };
    Playback::new(Some(&GAME), summary, Scripts::new(vec![scripted])).with_score(score)
}
