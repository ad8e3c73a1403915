//! A person plays any game.

use std::{io::Write, ops::ControlFlow, time::Duration};

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Size},
    style::Stylize,
    text::{Line, Text},
};
use tetris_arena::{Ability, Brain, Description, PlayLoop, Setup};
use tetris_sim::End;
use tetris_text::grouped;

use crate::{
    error::Result,
    keyboard::{self, Keyboard},
    screen::{Input, Screen},
    terminal,
    widgets::{
        self, BAD, Buttons, GOOD, QUIET, Slider, WARM, Well, fact, heading, piece_lines,
        small_pieces,
    },
};

/// The time between two drawings of a game that is running.
const REDRAW: Duration = Duration::from_millis(25);

/// The screen of `tetris play`.
pub struct Play {
    game: PlayLoop,
    keyboard: Keyboard,
    helper_name: String,
    rival_name: Option<String>,
    seed: u64,
    is_paused: bool,
    shows_hints: bool,
    is_on_autopilot: bool,
    speed: Slider,
    /// A rival's pace in a duel, or else the adversary's share of the pieces in a game that has one.
    hardship: Option<Slider>,
    buttons: Buttons,
}

/// A slider over the places of `table`.
fn slider_over(label: &'static str, table: &[f64], usual: usize) -> Slider {
    Slider::new(label, usual as u64, table.len() as u64 - 1)
}

impl Play {
    /// A game of `setup` on the pieces of `seed`. `helper` gives hints and can take the controls.
    ///
    /// # Errors
    /// If the helper cannot play on this board.
    pub fn new(setup: Setup, name: &str, helper: &Brain, seed: u64) -> Result<Self> {
        let has_adversary = setup.description().can(Ability::Adversary);
        let adversary = Slider::new("adversary", setup.adversary().into(), 100);
        Ok(Self {
            game: PlayLoop::new(setup, helper, seed, 0)?,
            keyboard: Keyboard::default(),
            helper_name: name.into(),
            rival_name: None,
            seed,
            is_paused: false,
            shows_hints: false,
            is_on_autopilot: false,
            speed: slider_over("speed", PlayLoop::SPEEDS, PlayLoop::USUAL_SPEED),
            hardship: has_adversary.then_some(adversary),
            buttons: Buttons::default(),
        })
    }

    /// Makes it a duel with `brain`.
    ///
    /// # Errors
    /// If this game has no duels, or that brain cannot play it.
    pub fn against(self, name: &str, brain: &Brain) -> Result<Self> {
        let game = self.game.against(brain)?;
        Ok(Self {
            rival_name: Some(name.into()),
            hardship: Some(slider_over("its pace", PlayLoop::PACES, game.pace())),
            game,
            ..self
        })
    }

    /// Makes it a duel with the opponent at `place` on its game's ladder, from 0.
    ///
    /// # Errors
    /// If this game has no duels, or no such rung.
    pub fn on_rung(self, place: usize) -> Result<Self> {
        Ok(Self { game: self.game.on_rung(place)?, rival_name: None, hardship: None, ..self })
    }

    /// Whether the helper has the controls from the start.
    #[must_use]
    pub fn with_autopilot(mut self, on: bool) -> Self {
        self.is_on_autopilot = on;
        self.apply_settings();
        self
    }

    /// Shows the screen until the user quits, and then prints the replay of a game that has one.
    ///
    /// # Errors
    /// If there is no terminal, or it fails.
    pub fn show(mut self) -> Result<()> {
        terminal::show(&mut self)?;
        if let Some(replay) = self.game.replay().filter(|replay| !replay.is_empty()) {
            writeln!(std::io::stdout(), "{replay}")?;
        }
        Ok(())
    }

    fn description(&self) -> &'static Description {
        self.game.setup().description()
    }

    /// Whether the speed can be chosen. Where nothing falls, it is still that of the autopilot.
    fn has_speed(&self) -> bool {
        !self.description().can(Ability::OwnClock)
    }

    /// Tells the game how the sliders and the switches stand.
    fn apply_settings(&mut self) {
        self.game.set_speed(self.speed.value() as usize);
        self.game.set_hints(self.shows_hints);
        self.game.set_autopilot(self.is_on_autopilot);
        match &self.hardship {
            Some(pace) if self.rival_name.is_some() => self.game.set_pace(pace.value() as usize),
            Some(percent) => self.game.set_adversary(percent.value() as u8),
            None => {}
        }
    }

    fn nudge_hardship(&mut self, direction: i64) {
        if self.game.climb(direction as isize) {
            self.is_paused = false;
        }
        let step = if self.rival_name.is_some() { 1 } else { 5 };
        if let Some(slider) = &mut self.hardship {
            slider.nudge(direction * step);
        }
    }

    /// Takes a key that is the screen's rather than the game's.
    fn command(&mut self, letter: char) -> ControlFlow<()> {
        match letter.to_ascii_lowercase() {
            'p' => self.is_paused ^= true,
            'r' => {
                self.game.next_game();
                self.is_paused = false;
            }
            'h' => self.shows_hints ^= true,
            'a' => self.is_on_autopilot ^= true,
            '-' => self.speed.nudge(-1),
            '+' | '=' => self.speed.nudge(1),
            '[' => self.nudge_hardship(-1),
            ']' => self.nudge_hardship(1),
            'q' => return ControlFlow::Break(()),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    fn wells(&self) -> Vec<Well> {
        let mut wells = Vec::new();
        for mut frame in self.game.frames() {
            let hint = frame.aim.take();
            wells.push(Well::of(&frame).hinting(hint));
        }
        wells
    }

    fn has_higher_rung(&self) -> bool {
        self.game.rung().is_some_and(|rung| rung.number < self.description().ladder.len())
    }

    fn status(&self, own: &tetris_arena::Frame) -> Line<'static> {
        let helper = &self.helper_name;
        match own.end {
            Some(End::Lost) => "Game over. r starts another.".fg(BAD),
            Some(End::Capped) => "The pieces have run out.".fg(GOOD),
            None if self.game.has_won() && self.has_higher_rung() => {
                "You win. ] takes the next rung.".fg(GOOD)
            }
            None if self.game.has_won() => "You win. r starts another.".fg(GOOD),
            None if self.is_paused => "Paused.".fg(WARM),
            None if self.is_on_autopilot => format!("{helper} has the controls.").fg(GOOD),
            None if self.shows_hints => format!("The pale shape is {helper}'s choice.").into(),
            None => "".into(),
        }
        .into()
    }

    /// Each key with its meaning, the game's first.
    fn keys(&self) -> Vec<(String, &'static str)> {
        let mut own = vec![("p", "pause"), ("r", "restart"), ("h", "hint"), ("a", "autopilot")];
        if self.has_speed() {
            own.extend([("-", "slower"), ("+", "faster")]);
        }
        if self.hardship.is_some() {
            own.extend([("[", "kinder"), ("]", "meaner")]);
        } else if self.game.rung().is_some() {
            own.extend([("[", "rung down"), ("]", "rung up")]);
        }
        own.push(("q", "quit"));
        let mut keys = keyboard::legend(self.game.setup());
        keys.extend(own.into_iter().map(|(key, meaning)| (key.into(), meaning)));
        keys
    }

    fn facts(&self, own: &tetris_arena::Frame) -> Vec<Line<'static>> {
        let game = self.description();
        let title = match (&self.rival_name, self.game.rung()) {
            (Some(rival), _) => format!("Against {rival}"),
            (None, Some(rung)) => format!("Rung {}: {}", rung.number, rung.agent),
            (None, None) => game.title.into(),
        };
        let number = self.game.game() + 1;
        let origin = format!("seed {}, game {number}, {}", self.seed, own.stack.size());
        let mut lines = vec![heading(title), Line::styled(origin, QUIET)];
        if game.can(Ability::Hold) {
            lines.push(small_pieces("next", &own.queue));
            lines.push(Line::default());
            lines.push(small_pieces("hold", own.hold.as_slice()));
        } else if game.can(Ability::Previews) {
            lines.push(Line::styled("next", QUIET));
            lines.extend(piece_lines(&own.queue));
        }
        lines.push(Line::default());
        lines.extend(own.counters.iter().map(|&(name, count)| fact(name, grouped(count))));
        lines
    }
}

impl Screen for Play {
    const WANTS_RELEASES: bool = true;

    fn least_size(&self) -> Size {
        widgets::least_beside_panel(&self.wells())
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let panel = widgets::wells_and_panel(frame, &self.wells(), false);
        let keys = self.keys();
        let keys: Vec<_> = keys.iter().map(|(key, meaning)| (key.as_str(), *meaning)).collect();
        let panel = self.buttons.draw(frame, panel, &keys);
        let own = self.game.frames().remove(0);
        let lines = self.facts(&own);
        let rows = [lines.len() as u16 + 1, 1, 2, 1].map(Constraint::Length);
        let [facts, speed, hardship, status] = Layout::vertical(rows).areas(panel);
        frame.render_widget(Text::from(lines), facts);
        let rows_per_second = PlayLoop::SPEEDS[self.speed.value() as usize];
        if self.has_speed() {
            self.speed.draw(frame, speed, format!("{rows_per_second} rows/s"));
        }
        if let Some(slider) = &mut self.hardship {
            let reading = match self.rival_name {
                Some(_) => format!("{}/s", PlayLoop::PACES[slider.value() as usize]),
                None => format!("{}%", slider.value()),
            };
            slider.draw(frame, hardship, reading);
        } else if let Some(rung) = self.game.rung() {
            let strength = format!("{}/s, rated {}", rung.pps, grouped(rung.rating.into()));
            frame.render_widget(fact("its pace", strength), hardship);
        }
        frame.render_widget(self.status(&own), status);
    }

    fn handle(&mut self, input: Input) -> ControlFlow<()> {
        let is_typed = matches!(input, Input::Key(_));
        match self.buttons.translate(input) {
            Input::Key(key) => match (keyboard::control_of(self.description(), key), key) {
                (Some(_), _) if self.is_paused => {}
                (Some(control), _) if is_typed => self.keyboard.press(&mut self.game, control),
                (Some(control), _) => self.game.tap(control),
                (None, KeyCode::Char(letter)) => self.command(letter)?,
                (None, _) => {}
            },
            mouse => {
                self.speed.handle(mouse);
                if let Some(slider) = &mut self.hardship {
                    slider.handle(mouse);
                }
            }
        }
        self.apply_settings();
        ControlFlow::Continue(())
    }

    fn release(&mut self, key: KeyCode) {
        let control = keyboard::control_of(self.description(), key);
        self.keyboard.release(&mut self.game, control);
    }

    fn release_all(&mut self) {
        self.keyboard.release_all(&mut self.game);
    }

    fn pace(&self) -> Option<Duration> {
        (!self.is_paused && !self.game.is_over()).then_some(REDRAW)
    }

    fn advance(&mut self, elapsed: Duration) {
        let frames = self.game.frames_due(elapsed);
        self.game.advance(self.keyboard.held(), frames);
    }
}
