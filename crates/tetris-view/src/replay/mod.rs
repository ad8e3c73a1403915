//! Stepping through a trace or a fumen, both ways.

mod games;
mod moves;
mod recording;

use std::{
    fs::File,
    io::{BufReader, Write, stdout},
    ops::ControlFlow,
    path::Path,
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
use tetris_core::{Board, Fumen};
use tetris_sim::TraceErrorKind;
use tetris_text::grouped;

use crate::{
    ViewError,
    error::Result,
    screen::{Input, Screen},
    terminal,
    widgets::{self, BAD, Buttons, QUIET, Slider, Well, heading},
};
use games::Games;
use moves::Moves;
use recording::Recording;

/// The screen of `tetris replay`.
pub struct Replay {
    recording: Box<dyn Recording>,
    name: String,
    playing: bool,
    message: Line<'static>,
    slider: Slider,
    buttons: Buttons,
}

impl Replay {
    /// Checks a whole trace, or a fumen in a file or in place of the path, and stands at its start.
    ///
    /// # Errors
    /// If it cannot be read, has no moves, is cut short, or has a line that makes no sense.
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.to_string_lossy();
        let pages = |text: &str, name: &str| {
            let fumen = Fumen::parse(text).map_err(|error| LabError::from(error).in_file(name))?;
            Ok(Self::of_playback(Playback::of_fumen(&fumen)?, name))
        };
        if Board::is_fumen(&name) && !path.exists() {
            return pages(&name, "the fumen");
        }
        // A file that cannot be opened is reported below.
        if path.is_file()
            && let Ok(file) = File::open(path)
            && let Some(playback) =
                Playback::of_trace(BufReader::new(file)).map_err(|error| error.in_file(path))?
        {
            return Ok(Self::of_playback(playback, &name));
        }
        match Moves::open(path) {
            Err(ViewError::Trace(error)) if *error.kind() == TraceErrorKind::NotATrace => {
                let text = tetris_files::read_text(path).ok().filter(|text| Board::is_fumen(text));
                pages(&text.ok_or(error)?, &name)
            }
            moves => Ok(Self::of(moves?, &name)),
        }
    }

    /// Stands at the start of `playback`, which is shown as `name`.
    pub fn of_playback(playback: Playback, name: &str) -> Self {
        Self::of(Games::new(playback), name)
    }

    fn of(recording: impl Recording + 'static, name: &str) -> Self {
        Self {
            slider: Slider::new("step", 0, recording.steps() - 1),
            recording: Box::new(recording),
            name: name.into(),
            playing: false,
            message: Line::default(),
            buttons: Buttons::default(),
        }
    }

    /// Shows the screen until the user quits.
    ///
    /// # Errors
    /// If there is no terminal, or it fails.
    pub fn show(mut self) -> Result<()> {
        terminal::show(&mut self)
    }

    /// Game `number`, from 0, as a fumen for each board. With each
    /// comes the number of steps that it leaves out: see [`Frame::fumen`](tetris_arena::Frame::fumen).
    ///
    /// # Errors
    /// If there is no such game, or no fumen can hold its first step.
    pub fn fumens(&mut self, number: u64) -> Result<Vec<(String, u64)>> {
        let mut boards: Vec<Vec<tetris_arena::Frame>> = Vec::new();
        let mut steps = 0;
        for step in 0..self.recording.steps() {
            self.recording.go(step)?;
            if self.recording.game() > number {
                break;
            }
            steps += u64::from(self.recording.game() == number);
            if (1..=Fumen::MOST_PAGES as u64).contains(&steps) {
                let frames = self.recording.frames();
                boards.resize(frames.len(), Vec::new());
                boards.iter_mut().zip(frames).for_each(|(board, frame)| board.push(frame));
            }
        }
        let fumen = |frames| {
            tetris_arena::Frame::fumen(frames).map(|(fumen, pages)| (fumen, steps - pages as u64))
        };
        if steps == 0 {
            return Err(ViewError::NoSuchGame(number + 1));
        }
        boards.into_iter().map(fumen).collect::<Option<_>>().ok_or(ViewError::NoFumen)
    }

    fn wells(&self) -> Vec<Well> {
        self.recording.frames().iter().map(Well::of).collect()
    }

    fn copy(&mut self, side: usize) {
        self.message = match tetris_arena::Frame::fumen(
            self.recording.frames().into_iter().take(side + 1).next_back(),
        ) {
            Some((fumen, _)) => {
                // OSC 52 asks the terminal to fill the clipboard, also across SSH. Not all of them
                // do.
                if !cfg!(test) {
                    write!(stdout(), "\x1b]52;c;{}\x07", BASE64_STANDARD.encode(&fumen)).ok();
                }
                format!("Copied: {fumen}").into()
            }
            None => ViewError::NoFumen.to_string().fg(BAD).into(),
        };
    }

    fn attempt(&mut self, result: Result<()>) {
        self.slider.set(self.recording.index());
        if let Err(error) = result {
            self.message = error.to_string().fg(BAD).into();
            self.playing = false;
        }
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
            self.recording.jumps(),
            if wells.len() > 1 {
                &[("c", "copy left as fumen"), ("v", "right")]
            } else {
                &[("c", "copy as fumen")]
            },
            &[("q", "quit")],
        ];
        let panel = self.buttons.draw(frame, panel, &keys.concat());
        let rows = [
            Constraint::Length(7 + 2 * wells.len() as u16),
            Constraint::Length(2),
            Constraint::Fill(1),
        ];
        let [facts, slider, message] = Layout::vertical(rows).areas(panel);
        let summary = Line::styled(self.recording.summary(), QUIET);
        let mut lines = vec![heading(self.name.clone()), summary, Line::default()];
        lines.extend(self.recording.facts());
        frame.render_widget(Text::from(lines), facts);
        self.slider.draw(frame, slider, grouped(self.recording.index() + 1));
        frame
            .render_widget(Paragraph::new(self.message.clone()).wrap(Wrap { trim: true }), message);
    }

    fn handle(&mut self, input: Input) -> ControlFlow<()> {
        self.message = Line::default();
        let input = self.buttons.translate(input);
        match input {
            Input::Key(KeyCode::Char('q') | KeyCode::Esc) => return ControlFlow::Break(()),
            Input::Key(KeyCode::Char(' ')) => self.playing ^= true,
            Input::Key(KeyCode::Char('c')) => self.copy(0),
            Input::Key(KeyCode::Char('v')) => self.copy(1),
            _ => {}
        }
        let moved = match input {
            Input::Key(KeyCode::Left) => self.recording.skip(-1),
            Input::Key(KeyCode::Right) => self.recording.skip(1),
            Input::Key(KeyCode::Up | KeyCode::PageUp) => self.recording.skip(-50),
            Input::Key(KeyCode::Down | KeyCode::PageDown) => self.recording.skip(50),
            Input::Key(KeyCode::Home) => self.recording.go(0),
            Input::Key(KeyCode::End) => self.recording.go(u64::MAX),
            Input::Key(KeyCode::Char(key)) => self.recording.jump(key),
            Input::Scroll(down) => self.recording.skip(down as i64),
            mouse if self.slider.handle(mouse) => self.recording.go(self.slider.value()),
            _ => Ok(()),
        };
        self.attempt(moved);
        ControlFlow::Continue(())
    }

    fn pace(&self) -> Option<Duration> {
        self.playing.then_some(Duration::from_millis(150))
    }

    fn advance(&mut self, _: Duration) {
        let moved = self.recording.skip(1);
        self.attempt(moved);
        self.playing &= self.recording.index() + 1 < self.recording.steps();
    }
}
