//! A person plays the falling game.

use std::{io::Write, ops::ControlFlow, time::Duration};

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Size},
    style::Stylize,
    text::{Line, Text},
};
use tetris_arena::{Brain, Control, Rival, Session, Setup};
use tetris_sim::End;
use tetris_text::grouped;

use crate::{
    error::Result,
    screen::{Input, Screen},
    terminal,
    widgets::{
        self, BAD, Buttons, GOOD, QUIET, Slider, WARM, Well, fact, heading, piece_lines,
        small_pieces,
    },
};

/// Rows a second at each notch of the speed slider.
const SPEEDS: [f64; 12] = [0.5, 1.0, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0, 20.0, 40.0, 100.0];

/// The same for a rival's pieces a second.
const PACES: [f64; 10] = [0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 5.0];

/// The bot that a person plays against.
struct Opponent {
    name: String,
    brain: Brain,
    rival: Rival,
}

/// The screen of `tetris play`.
pub struct Play {
    setup: Setup,
    helper: Brain,
    name: String,
    seed: u64,
    /// Games started.
    games: u64,
    session: Box<dyn Session>,
    opponent: Option<Opponent>,
    paused: bool,
    hinting: bool,
    /// Whether the helper has the controls.
    autopilot: bool,
    speed: Slider,
    /// The adversary's share of the pieces in the research game, and a rival's pace in a duel.
    hardship: Option<Slider>,
    buttons: Buttons,
}

impl Play {
    /// A game of `setup` on the pieces of `seed`. `helper` gives hints and can take the controls.
    ///
    /// # Errors
    /// If the helper cannot play on this board.
    pub fn new(setup: Setup, name: &str, helper: &Brain, seed: u64) -> Result<Self> {
        Ok(Self {
            session: setup.arena().start_by_hand(helper, seed, 0)?,
            helper: helper.clone(),
            name: name.into(),
            hardship: setup
                .is_research()
                .then(|| Slider::new("adversary", setup.adversary().into(), 100)),
            speed: Slider::new("speed", 2, SPEEDS.len() as u64 - 1),
            buttons: Buttons::default(),
            setup,
            seed,
            games: 1,
            opponent: None,
            paused: false,
            hinting: false,
            autopilot: false,
        })
    }

    /// Makes it a duel with `brain`.
    ///
    /// # Errors
    /// If this game has no duels, or that brain cannot play it.
    pub fn against(self, name: &str, brain: &Brain) -> Result<Self> {
        let rival = Rival::new(self.setup.arena().start_rival(brain, self.seed, 0)?);
        Ok(Self {
            opponent: Some(Opponent { name: name.into(), brain: brain.clone(), rival }),
            hardship: Some(Slider::new("its pace", 1, PACES.len() as u64 - 1)),
            ..self
        })
    }

    /// Whether the helper has the controls from the start.
    #[must_use]
    pub fn with_autopilot(self, on: bool) -> Self {
        Self { autopilot: on, ..self }
    }

    /// Shows the screen until the user quits, and then prints the replay of a game that has one.
    ///
    /// # Errors
    /// If there is no terminal, or it fails.
    pub fn show(mut self) -> Result<()> {
        terminal::show(&mut self)?;
        if let Some(replay) = self.session.replay().filter(|replay| !replay.is_empty()) {
            writeln!(std::io::stdout(), "{replay}")?;
        }
        Ok(())
    }

    fn hardship(&self) -> u64 {
        self.hardship.as_ref().map_or(0, Slider::value)
    }

    fn dealing(&self) -> Setup {
        self.setup.clone().with_adversary(self.hardship() as u8)
    }

    fn restart(&mut self) {
        let arena = self.dealing().arena();
        let next = arena.start_by_hand(&self.helper, self.seed, self.games);
        self.session = next.expect("the helper could play the first game");
        if let Some(Opponent { brain, rival, .. }) = &mut self.opponent {
            *rival = Rival::new(
                arena.start_rival(brain, self.seed, self.games).expect("so could the rival"),
            );
        }
        self.paused = false;
        self.games += 1;
    }

    fn rival(&self) -> Option<&dyn Session> {
        self.opponent.as_ref().map(|opponent| opponent.rival.session())
    }

    fn is_running(&self) -> bool {
        !self.paused && self.session.end().or(self.rival().and_then(Session::end)).is_none()
    }

    fn press(&mut self, control: Control) {
        if self.is_running() && !self.autopilot {
            self.session.press(control);
        }
    }

    fn wells(&self) -> Vec<Well> {
        let hint = self.hinting.then(|| self.session.aim()).flatten();
        let rival = self.rival().map(|rival| Well::of(&rival.frame()));
        [Well::of(&self.session.frame()).hinting(hint)].into_iter().chain(rival).collect()
    }

    fn status(&self) -> Line<'static> {
        match self.session.end() {
            Some(End::Lost) => "Game over. r starts another.".fg(BAD),
            Some(End::Capped) => "The pieces have run out.".fg(GOOD),
            None if self.rival().and_then(Session::end).is_some() => {
                "You win. r starts another.".fg(GOOD)
            }
            None if self.paused => "Paused.".fg(WARM),
            None if self.autopilot => format!("{} has the controls.", self.name).fg(GOOD),
            None if self.hinting => format!("The pale shape is {}'s choice.", self.name).into(),
            None => "".into(),
        }
        .into()
    }

    fn keys(&self) -> Vec<(&'static str, &'static str)> {
        let mut keys =
            vec![("←", "left"), ("→", "right"), ("↑", "turn"), ("↓", "down"), ("space", "drop")];
        if self.setup.game() == "guideline" {
            keys.extend([("z", "turn back"), ("c", "hold")]);
        }
        if self.setup.game() == "hatetris" {
            keys.push(("u", "undo"));
        }
        keys.extend([
            ("p", "pause"),
            ("r", "restart"),
            ("h", "hint"),
            ("a", "autopilot"),
            ("-", "slower"),
            ("+", "faster"),
        ]);
        if self.hardship.is_some() {
            keys.extend([("[", "kinder"), ("]", "meaner")]);
        }
        keys.push(("q", "quit"));
        keys
    }

    fn facts(&self) -> Vec<Line<'static>> {
        let game = self.session.frame();
        let alone = if self.setup.game() == "hatetris" { "HATETRIS" } else { "Tetris" };
        let title = self
            .opponent
            .as_ref()
            .map_or(alone.into(), |opponent| format!("Against {}", opponent.name));
        let mut lines = vec![
            heading(title),
            Line::styled(
                format!("seed {}, game {}, {}", self.seed, self.games, game.stack.size()),
                QUIET,
            ),
        ];
        if game.current.is_some() {
            lines.extend([
                small_pieces("next", &game.queue),
                Line::default(),
                small_pieces("hold", game.hold.as_slice()),
            ]);
        } else if self.setup.is_research() {
            lines.push(Line::styled("next", QUIET));
            lines.extend(piece_lines(&game.queue));
        }
        lines.push(Line::default());
        lines.extend(game.counters.iter().map(|&(name, count)| fact(name, grouped(count))));
        lines
    }
}

impl Screen for Play {
    fn least_size(&self) -> Size {
        widgets::least_beside_panel(&self.wells())
    }

    fn draw(&mut self, frame: &mut Frame<'_>) {
        let panel = widgets::wells_and_panel(frame, &self.wells(), false);
        let panel = self.buttons.draw(frame, panel, &self.keys());
        let lines = self.facts();
        let rows = [lines.len() as u16 + 1, 1, 2, 1].map(Constraint::Length);
        let [facts, speed, hardship, status] = Layout::vertical(rows).areas(panel);
        frame.render_widget(Text::from(lines), facts);
        self.speed.draw(frame, speed, format!("{} rows/s", SPEEDS[self.speed.value() as usize]));
        if let Some(slider) = &mut self.hardship {
            let value = slider.value();
            let reading = if self.opponent.is_some() {
                format!("{}/s", PACES[value as usize])
            } else {
                format!("{value}%")
            };
            slider.draw(frame, hardship, reading);
        }
        frame.render_widget(self.status(), status);
    }

    fn handle(&mut self, input: Input) -> ControlFlow<()> {
        let before = self.hardship();
        let notch = if self.opponent.is_some() { 1 } else { 5 };
        match self.buttons.translate(input) {
            Input::Key(KeyCode::Left) => self.press(Control::Left),
            Input::Key(KeyCode::Right) => self.press(Control::Right),
            Input::Key(KeyCode::Up) => self.press(Control::Turn),
            Input::Key(KeyCode::Down) => self.press(Control::SoftDrop),
            Input::Key(KeyCode::Char(letter)) => match letter.to_ascii_lowercase() {
                ' ' => self.press(Control::HardDrop),
                'x' => self.press(Control::Turn),
                'z' => self.press(Control::TurnBack),
                'c' => self.press(Control::Hold),
                'u' if !self.autopilot => self.session.press(Control::Undo),
                'p' => self.paused ^= true,
                'r' => self.restart(),
                'h' => self.hinting ^= true,
                'a' => self.autopilot ^= true,
                '-' => self.speed.nudge(-1),
                '+' | '=' => self.speed.nudge(1),
                '[' => self.hardship.iter_mut().for_each(|slider| slider.nudge(-notch)),
                ']' => self.hardship.iter_mut().for_each(|slider| slider.nudge(notch)),
                'q' => return ControlFlow::Break(()),
                _ => {}
            },
            mouse => [&mut self.speed]
                .into_iter()
                .chain(&mut self.hardship)
                .for_each(|slider| _ = slider.handle(mouse)),
        }
        if self.hardship() != before {
            self.session.set_pieces(&self.dealing());
        }
        ControlFlow::Continue(())
    }

    fn pace(&self) -> Option<Duration> {
        self.is_running().then_some(Duration::from_millis(25))
    }

    fn advance(&mut self, elapsed: Duration) {
        // After a stall of the terminal, the piece must not jump.
        let seconds = elapsed.as_secs_f64().min(0.1);
        self.session.pass(seconds, SPEEDS[self.speed.value() as usize], self.autopilot);
        let notch = self.hardship() as usize;
        if let Some(opponent) = &mut self.opponent {
            opponent.rival.pass(&mut *self.session, seconds, PACES[notch]);
        }
    }
}
