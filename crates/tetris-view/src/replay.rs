//! Stepping through a trace or a fumen, both ways.

use std::{
    io::{Write, stdout},
    ops::{ControlFlow, Range},
    path::Path,
    sync::{Mutex, PoisonError},
    time::Duration,
};

use base64::{Engine, prelude::BASE64_STANDARD};
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Size},
    style::Stylize,
    text::{Line, Text},
    widgets::{Paragraph, Wrap},
};
use tetris_arena::{LabError, Playback};
use tetris_text::grouped;

use crate::{
    ViewError,
    error::Result,
    screen::{Input, Screen},
    terminal,
    widgets::{self, BAD, Buttons, QUIET, Slider, Well, fact, heading, piece_letters},
};

/// How many moves before a game's end a jump lands.
const LEAD: u64 = 10;

/// The screen of `tetris replay`.
pub struct Replay {
    /// The lock only makes the screen `Sync`.
    playback: Mutex<Playback>,
    name: String,
    step: u64,
    frames: Vec<tetris_arena::Frame>,
    playing: bool,
    message: Line<'static>,
    slider: Slider,
    buttons: Buttons,
}

impl Replay {
    /// Stands at the start of whatever [`Playback::open`] finds at `path`.
    ///
    /// # Errors
    /// As that.
    pub fn open(path: &Path) -> Result<Self> {
        let playback = Playback::open(path).map_err(|error| match error {
            LabError::Trace(error) => ViewError::Trace(error),
            other => other.into(),
        })?;
        Ok(Self::of_playback(playback, &path.to_string_lossy()))
    }

    /// Stands at the start of `playback`, which is shown as `name`.
    pub fn of_playback(playback: Playback, name: &str) -> Self {
        let mut replay = Self {
            slider: Slider::new("step", 0, playback.steps() - 1),
            playback: playback.into(),
            name: name.into(),
            step: 0,
            frames: Vec::new(),
            playing: false,
            message: Line::default(),
            buttons: Buttons::default(),
        };
        replay.go(0);
        replay
    }

    /// Shows the screen until the user quits.
    ///
    /// # Errors
    /// If there is no terminal, or it fails.
    pub fn show(mut self) -> Result<()> {
        terminal::show(&mut self)
    }

    fn playback(&mut self) -> &mut Playback {
        self.playback.get_mut().unwrap_or_else(PoisonError::into_inner)
    }

    /// Goes to `step`, or else to the last.
    fn go(&mut self, step: u64) {
        let step = step.min(self.playback().steps() - 1);
        match self.playback().frames(step) {
            Ok(frames) => {
                self.step = step;
                self.frames = frames;
            }
            Err(error) => {
                self.message = error.to_string().fg(BAD).into();
                self.playing = false;
            }
        }
        self.slider.set(self.step);
    }

    fn skip(&mut self, steps: i64) {
        self.go(self.step.saturating_add_signed(steps));
    }

    /// Goes to the first step after this one that `wanted` picks from a game's steps.
    fn jump(&mut self, wanted: impl Fn(Range<u64>) -> u64) {
        let here = self.step;
        let playback = self.playback();
        let games = (playback.game_at(here)..).map_while(|number| playback.game(number));
        let found = games.map(wanted).find(|&step| step > here);
        if let Some(step) = found {
            self.go(step);
        }
    }

    fn wells(&self) -> Vec<Well> {
        self.frames.iter().map(Well::of).collect()
    }

    fn facts(&mut self) -> Vec<Line<'static>> {
        let step = self.step;
        let playback = self.playback();
        let summary = Line::styled(playback.summary().to_owned(), QUIET);
        let game = (playback.games() > 1).then(|| playback.game_at(step) as u64 + 1);
        let names = playback.names(step).to_vec();
        let mut facts = vec![heading(self.name.clone()), summary, Line::default()];
        facts.extend(game.map(|game| fact("game", grouped(game))));
        for (side, frame) in self.frames.iter().enumerate() {
            let counters = frame.counters.iter().map(|&(name, count)| (name, grouped(count)));
            if let Some(name) = names.get(side) {
                facts.push(fact(["left", "right"][side], name));
                let counters = counters.take(3).map(|(name, count)| format!("{name} {count}"));
                facts.push(counters.collect::<Vec<_>>().join(", ").into());
            } else {
                facts.extend(counters.map(|(name, count)| fact(name, count)));
                facts.extend((!frame.keys.is_empty()).then(|| fact("keys", &frame.keys)));
            }
            facts.push(frame.cause.as_ref().map_or_else(
                || piece_letters(frame),
                |cause| format!("lost: {cause}").fg(BAD).into(),
            ));
        }
        facts
    }

    fn copy(&mut self, side: usize) {
        let frame = self.frames.get(side).or(self.frames.last()).cloned();
        self.message = match tetris_arena::Frame::fumen(frame) {
            Some((fumen, _)) => {
                // OSC 52 asks the terminal to fill the clipboard, also across SSH. Not all of them
                // do.
                if !cfg!(test) {
                    write!(stdout(), "\x1b]52;c;{}\x07", BASE64_STANDARD.encode(&fumen)).ok();
                }
                format!("Copied: {fumen}").into()
            }
            None => LabError::NoFumen.to_string().fg(BAD).into(),
        };
    }
}

impl Screen for Replay {
    fn least_size(&self) -> Size {
        widgets::least_beside_panel(&self.wells())
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let wells = self.wells();
        let panel = widgets::wells_and_panel(frame, &wells, true);
        let keys = [
            &[("←", "back"), ("→", "on"), ("↑", "back 50"), ("↓", "on 50")][..],
            &[("space", if self.playing { "pause" } else { "play" })],
            &[("l", "before the next end"), ("n", "next game")],
            if wells.len() > 1 {
                &[("c", "copy left as fumen"), ("v", "right")]
            } else {
                &[("c", "copy as fumen")]
            },
            &[("q", "quit")],
        ];
        let panel = self.buttons.draw(frame, panel, &keys.concat());
        let rows = [Constraint::Length(11), Constraint::Length(2), Constraint::Fill(1)];
        let [facts, slider, message] = Layout::vertical(rows).areas(panel);
        frame.render_widget(Text::from(self.facts()), facts);
        self.slider.draw(frame, slider, grouped(self.step + 1));
        frame
            .render_widget(Paragraph::new(self.message.clone()).wrap(Wrap { trim: true }), message);
    }

    fn handle(&mut self, input: Input) -> ControlFlow<()> {
        self.message = Line::default();
        match self.buttons.translate(input) {
            Input::Key(KeyCode::Char('q') | KeyCode::Esc) => return ControlFlow::Break(()),
            Input::Key(KeyCode::Char(' ')) => self.playing ^= true,
            Input::Key(KeyCode::Char('c')) => self.copy(0),
            Input::Key(KeyCode::Char('v')) => self.copy(1),
            Input::Key(KeyCode::Char('l')) => {
                self.jump(|game| game.end.saturating_sub(LEAD + 1).max(game.start))
            }
            Input::Key(KeyCode::Char('n')) => self.jump(|game| game.start),
            Input::Key(KeyCode::Left) => self.skip(-1),
            Input::Key(KeyCode::Right) => self.skip(1),
            Input::Key(KeyCode::Up | KeyCode::PageUp) => self.skip(-50),
            Input::Key(KeyCode::Down | KeyCode::PageDown) => self.skip(50),
            Input::Key(KeyCode::Home) => self.go(0),
            Input::Key(KeyCode::End) => self.go(u64::MAX),
            Input::Scroll(down) => self.skip(down as i64),
            mouse if self.slider.handle(mouse) => self.go(self.slider.value()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn pace(&self) -> Option<Duration> {
        self.playing.then_some(Duration::from_millis(150))
    }

    fn advance(&mut self, _: Duration) {
        self.skip(1);
        self.playing &= self.step + 1 < self.playback().steps();
    }
}
