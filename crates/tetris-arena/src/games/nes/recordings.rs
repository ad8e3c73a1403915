//! An emulator's movies and NestrisChamps's captures, as recordings.

use tetris_core::Cell;
use tetris_guideline::RuleSet;
use tetris_nes::{Capture, Field, Movie, Recorded};
use tetris_sim::End;
use tetris_text::{counted, grouped};

use super::{
    GAME, Options, review,
    session::{SKY, counters},
};
use crate::{
    Frame, GameError, LabError, Playback, Setup, Stack,
    error::Result,
    opening::{RecordingFormat, Sample},
    playback::Recording,
    review::Moment,
};

pub(super) const MOVIE: RecordingFormat =
    RecordingFormat { name: "movie", is_text: false, recognises: is_movie, open: open_movie };
pub(super) const CAPTURE: RecordingFormat =
    RecordingFormat { name: "capture", is_text: false, recognises: is_capture, open: open_capture };

/// The most bytes of a file of either kind. A movie of [`Movie::MOST_FRAMES`] needs a third of them.
const MOST_BYTES: u64 = 64 << 20;

fn is_movie(sample: &Sample<'_>) -> bool {
    // The header may name its author in any encoding, so only its first words are looked for.
    let start = sample.text().map_or(sample.bytes(), str::as_bytes).trim_ascii_start();
    start.starts_with(b"version 3") || (sample.ends_in("fm2") && sample.foreign_format().is_none())
}

fn is_capture(sample: &Sample<'_>) -> bool {
    Capture::is_ngf(sample.bytes()) || sample.ends_in("ngf")
}

fn whole(sample: &Sample<'_>) -> Result<Vec<u8>> {
    let Some(path) = sample.file() else { return Ok(sample.bytes().into()) };
    Ok(tetris_files::read_up_to(path, MOST_BYTES)?)
}

fn open_movie(sample: &Sample<'_>, setup: &Setup) -> Result<Playback> {
    let bytes = whole(sample)?;
    let text = tetris_files::decode_text(&bytes)
        .unwrap_or_else(|_| String::from_utf8_lossy(&bytes).into());
    let refusal = |cause| LabError::from(GameError::Movie(cause)).in_file(sample.name());
    let movie: Movie = text.parse().map_err(refusal)?;
    let warning = "The movie was made with another cartridge than the NTSC one, on which it may go otherwise.";
    let warnings = Vec::from_iter(movie.is_of_other_rom().then(|| warning.into()));
    Ok(playback(movie.play().map_err(refusal)?, setup, warnings))
}

fn open_capture(sample: &Sample<'_>, setup: &Setup) -> Result<Playback> {
    let refusal = |cause| LabError::from(GameError::Capture(cause)).in_file(sample.name());
    let game = Capture::from_ngf(&whole(sample)?).map_err(refusal)?.recover();
    let warning = format!(
        "{} of {} could not be recovered from the screen's readings, and a step that skips any has no aim.",
        grouped(game.unrecovered()),
        counted(game.end().pieces, "placement"),
    );
    let warnings = Vec::from_iter((game.unrecovered() > 0).then_some(warning));
    Ok(playback(game, setup, warnings))
}

fn playback(game: Recorded, setup: &Setup, warnings: Vec<String>) -> Playback {
    let (start, end) = (game.turns()[0].progress, *game.end());
    let mut summary = format!(
        "NES Tetris from level {}, {} and {} in {}",
        start.level,
        counted(end.score, "point"),
        counted(end.progress.lines.into(), "line"),
        counted(end.pieces, "piece"),
    );
    if game.unrecovered() > 0 {
        summary += &format!(", of which {} not recovered", grouped(game.unrecovered()));
    }
    let options = *setup.options_as::<Options>().expect("a format is opened in its own game");
    Playback::new(Some(&GAME), summary, Turns { game, options, shown: None })
        .with_warnings(warnings)
}

pub(super) fn plain_stack(field: &Field) -> Stack {
    Stack::from_fn(Default::default(), |x, y| {
        if field.is_filled(x, y) { Cell::Plain } else { Cell::Empty }
    })
}

struct Turns {
    game: Recorded,
    options: Options,
    /// The step that was last asked for, and its colours. A later step goes on from there.
    shown: Option<(usize, Stack)>,
}

impl Turns {
    fn stack_at(&mut self, step: usize) -> Stack {
        let turns = self.game.turns();
        let earlier = self.shown.filter(|&(shown, _)| shown <= step);
        let (first, mut stack) = earlier.unwrap_or_else(|| (0, plain_stack(&turns[0].field)));
        for pair in turns[first..=step].windows(2) {
            if let Some(placement) = pair[0].placement {
                stack.add(placement.piece(), placement.cells());
            }
            // Colours are lost where a placement is unknown, or the console has done something odd.
            let is_whole = pair[0].placement.is_some_and(|placement| placement.is_inside());
            if !is_whole || Field::from_fn(|x, y| stack.cell(x, y) != Cell::Empty) != pair[1].field
            {
                stack = plain_stack(&pair[1].field);
            }
        }
        self.shown = Some((step, stack));
        stack
    }
}

impl Recording for Turns {
    fn steps(&self) -> Vec<u64> {
        vec![self.game.turns().len() as u64]
    }

    fn frames(&mut self, _: usize, step: u64) -> Result<Vec<Frame>> {
        let stack = self.stack_at(step as usize);
        let turn = self.game.turns()[step as usize];
        let is_last = step as usize + 1 == self.game.turns().len();
        Ok(vec![Frame {
            sky: SKY,
            current: turn.placement.map(|placement| placement.piece()),
            queue: turn.next.into_iter().collect(),
            aim: turn.placement.map(|placement| placement.cells()),
            counters: counters(turn.score, turn.progress, turn.pieces),
            end: (is_last && self.game.is_lost()).then_some(End::Lost),
            ..Frame::new(stack)
        }])
    }

    fn moments(&mut self, _: usize, _: &RuleSet) -> Result<Vec<Moment>> {
        Ok(review::moments(&self.game, self.options))
    }
}
